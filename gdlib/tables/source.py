"""From a file to delimited text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Collection, Iterator
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import BinaryIO, TypeAlias

from charset_normalizer import from_bytes
from clevercsv import Detector

Source: TypeAlias = str | PathLike[str] | BinaryIO

MOST_BYTES = 500_000_000
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "gb18030"]
DELIMITERS = "\t;|, "  # ties go to the first, and the last two also occur inside numbers
SAVE_AGAIN = "Open it in a spreadsheet, and save the table as CSV or xlsx."
SEP_LINE = re.compile(r'"?sep=')  # a hint for Excel
WORKBOOK = b"PK\x03\x04"
OTHER_FORMATS = {
    rb"(?i)\s*<(!|\?xml|html|head|body|table|meta|div)": "a web page",
    rb'\s*(\[\s*[\[{]|\{\s*")': "JSON",
    rb"\xd0\xcf\x11\xe0": "an old (.xls) or password-protected workbook",
    rb"%PDF": "a PDF",
}


def find(source: str | PathLike[str]) -> Path:
    """The full path of a file that exists and is within the limit."""
    if re.match(r"\w{2,}://", str(source)):
        raise ValueError(f"{source} is a web address. Download the file, then give its path.")
    path = Path(source).expanduser().absolute()
    if not path.exists():
        raise FileNotFoundError(f"There is no file {path}. Check its name.")
    if path.is_dir():
        raise ValueError(f"{path} is a folder. Give the path of a file.")
    if not path.is_file():
        raise ValueError(f"{path} is not an ordinary file. Save the table to one first.")
    _check_size(path.stat().st_size)
    return path


def load(source: Source) -> bytes:
    """The file's bytes."""
    if isinstance(source, str | PathLike):
        path = find(source)
        try:
            return path.read_bytes()
        except PermissionError as error:
            raise ValueError(f"{path} is locked. Close it in Excel, or copy it.") from error
    if isinstance(source, io.TextIOBase) or not hasattr(source, "read"):
        raise ValueError('Give a path, a file opened with "rb", or io.BytesIO(your_bytes).')
    data = bytearray()
    while piece := source.read(1 << 24):
        data += piece
        _check_size(len(data))
    return bytes(data)


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"The file holds more than the limit of {MOST_BYTES / 1e6:,g} MB. "
            "Save fewer rows or columns."
        )


def as_utf8(data: bytes, encoding: str | None) -> bytes:
    """The text in UTF-8, which pandas reads fastest."""
    try:  # the default threshold takes a column of £ or € amounts for noise
        match = from_bytes(data, cp_isolation=[encoding] if encoding else ENCODINGS, threshold=1)
    except ValueError as error:
        raise ValueError(f'There is no encoding {encoding!r}. Try encoding="cp1251".') from error
    # Valid UTF-8 is almost never an accident, but the ranking prefers "â‚¬" to "€".
    best = next((m for m in match if m.encoding == "utf_8" and b"\0" not in data), match.best())
    text = str(best or "").lstrip("\ufeff").encode().rstrip(b"\x00\x1a")
    for start, name in OTHER_FORMATS.items():
        if re.match(start, data) or re.match(start, text):
            raise ValueError(f"This file is {name}, whatever its name says. {SAVE_AGAIN}")
    if best is None or b"\x00" in text:
        raise ValueError(f"This file is not text. {SAVE_AGAIN} If it is, name its encoding=.")
    return text


def lines_of(text: bytes, skip_lines: Collection[int]) -> Iterator[str]:
    """The lines, whichever way they end. Skipped ones are blank, so the rest keep their numbers."""
    for number, line in enumerate(io.TextIOWrapper(io.BytesIO(text), encoding="utf-8"), 1):
        yield "\n" if number in skip_lines or (number == 1 and SEP_LINE.match(line)) else line


def find_delimiter(text: bytes, skip_lines: Collection[int]) -> str:
    """What separates the cells. A space stands for any run of spaces and tabs."""
    lines = (re.sub(" +", " ", line[:2000]).strip(" \n") for line in lines_of(text, skip_lines))
    sample = list(islice((line for line in lines if line.strip() and line[:2] != "# "), 40))
    del sample[2:-10]  # detection is slow, and the later lines are past any title
    dialect = Detector().detect("\n".join(sample), delimiters=DELIMITERS)
    if dialect is None:
        raise ValueError('It is unclear what separates the columns. Say, as in delimiter=";".')
    return dialect.delimiter or ","


def sheet_as_csv(data: bytes, sheet: str | None) -> bytes:
    """The worksheet's values, with a line for each of its rows."""
    sheets = _read_sheets(data)
    if sheet is None:
        filled = [name for name, (_, numbers) in sheets.items() if numbers > 1] or list(sheets)[:1]
        if len(filled) > 1:
            raise ValueError(
                f"The sheets {filled} all hold numbers. Choose one, as in sheet={filled[0]!r}."
            )
        sheet = filled[0]
    if sheet not in sheets:
        raise ValueError(f"There is no sheet {sheet!r}. Set sheet= to one of {list(sheets)}.")
    return sheets[sheet][0]


def _read_sheets(data: bytes) -> dict[str, tuple[bytes, int]]:
    """Each worksheet as CSV, with how many of its rows hold a number."""
    import openpyxl  # slow to import, and most files are text

    sheets = {}
    unreadable = ValueError(f"This file is a zip archive, but no readable xlsx. {SAVE_AGAIN}")
    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    except zipfile.BadZipFile as error:
        raise unreadable from error
    _check_size(unpacked)
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for page in book.worksheets:
                page.reset_dimensions()  # some programs state too small a size
                rows = [list(map(_spell, row)) for row in page.values]
                width, text = max(map(len, rows), default=0), io.StringIO()
                csv.writer(text).writerows(row + [""] * (width - len(row)) for row in rows)
                digits = sum(any(cell[-1:].isdigit() for cell in row) for row in rows)
                sheets[page.title] = text.getvalue().encode(), digits
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise unreadable from error
    return sheets


def _spell(value: object) -> str:
    text = "" if value is None else str(value).replace("\n", " ")
    # A fourth decimal keeps a true 1.125 from being taken for 1125.
    return text + "0" if isinstance(value, float) and text[-4:-3] == "." else text
