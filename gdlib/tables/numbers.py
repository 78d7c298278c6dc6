"""How one number may be written: sign, currency, and decimal and thousands marks."""

import re

_GAP_WORDS = "? - -- – — . .. n/a n.a. na NaN <NA> null none missing #N/A #DIV/0! #VALUE! #NUM!"
GAPS = frozenset(
    spelling
    for word in _GAP_WORDS.split()
    for spelling in ("", word, word.lower(), word.upper(), word.title())
)

_NARROW = str.maketrans("０１２３４５６７８９．，－％", "0123456789.,-%")
_SPACERS = "'’ \xa0\u2009\u202f"  # thousands marks that are never decimal marks
_UNIT = re.compile(
    r"(?:US|[ACR])?[$€£¥￥₹₩₽₺₪元円%]|USD|EUR|GBP|CHF|CAD|AUD|CNY|RMB|JPY|INR|kr\.?|zł|Kč"
)
_DRESSED = re.compile(
    rf"([-+−–(']?\s?(?:(?:{_UNIT.pattern})\s*)?[-+−–(]?)"
    rf"([.,]?\d(?:[\d.,{_SPACERS}]{{0,60}}[\d.,])?(?:[eE][-+−]?\d{{1,3}})?)"
    rf"(\)?\s*(?:{_UNIT.pattern})?[-)]?)"
)
_FORMS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?:[{other}{_SPACERS}]\d{{3}})+"
        rf"|[1-9]\d?(?:[{other}]\d\d)+[{other}]\d{{3}})"  # as in India: 12,34,567
        rf"(?:[{mark}]\d*)?(?:[eE][-+−]?\d+)?"
    )
    for mark, other in [(".", ","), (",", ".")]
}
_PLAIN = {
    mark: str.maketrans({mark: ".", "−": "-"} | dict.fromkeys(other + _SPACERS))
    for mark, other in [(".", ","), (",", ".")]
}


def readings(cell: str) -> dict[str, float]:
    """The cell's value for each decimal mark that makes it a number. Empty for text."""
    if cell.isdecimal() and len(cell) < 19:
        return dict.fromkeys(".,", int(cell))
    cell = cell if cell.isascii() else cell.translate(_NARROW)
    match = _DRESSED.fullmatch(cell)
    if not match or cell.count("(") != cell.count(")"):
        return {}
    before, digits, after = match.groups()
    minuses = sum(map((before + after).count, "-−–("))
    return {
        mark: (-1) ** minuses * _value(digits.translate(_PLAIN[mark]))
        for mark, form in _FORMS.items()
        if minuses < 2 and form.fullmatch(digits)
    }


def _value(plain: str) -> float:
    return int(plain) if plain.isdecimal() else float(plain)


def unit_of(cell: str) -> str:
    """The currency or percent sign in a number, if any."""
    match = _UNIT.search(cell)
    return match[0] if match else ""
