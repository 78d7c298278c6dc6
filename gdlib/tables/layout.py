"""Find the table among a file's lines: its header, its rows, and what only surrounds them."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile, pairwise
from typing import NamedTuple

from gdlib.tables.numbers import readings
from gdlib.tables.source import lines_of


class Row(NamedTuple):
    """The cells of one record, and the line where it starts."""

    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        """How many cells are not empty."""
        return len(self.cells) - self.cells.count("")

    def refusal(self, cause: str, remedy: str = "Correct it") -> ValueError:
        """An error that shows this line and how to get past it."""
        shown = " | ".join(self.cells)
        return ValueError(
            f"Line {self.line} ({shown[:60]}{'…' * (len(shown) > 60)}) {cause}. "
            f"{remedy}, or leave it out with skip_lines=[{self.line}]."
        )


def rows_of(text: bytes, delimiter: str, skip_lines: Collection[int]) -> Iterator[Row]:
    """Each record that holds anything."""
    lines = lines_of(text, skip_lines)
    if delimiter == " ":
        lines = (line.strip().replace("\t", " ") + "\n" for line in lines)
    else:  # a strict reader allows no padding after a closing quote
        padding = re.compile(rf'(?<=") +(?=$|{re.escape(delimiter)})')
        lines = (padding.sub("", line) if '" ' in line else line for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if any(cells := list(map(str.strip, cells))):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"Line {line} has a quotation mark without its partner, or a cell of enormous length. "
            f"Correct it, or leave it out with skip_lines=[{line}]."
        ) from error


@dataclass(frozen=True)
class Layout:
    """The shape of a table, as its first rows show it."""

    heading: Row | None
    first_line: int  # of the data
    names: list[str]
    unnamed: list[str]  # the names that were made up
    numeric: list[int]  # the positions of columns that hold mostly numbers

    def body(self, rows: Iterator[Row], gaps: Collection[str]) -> Iterator[Row]:
        """The rows of data, without comments, repeats of the header, or notes at the end."""
        width, repeat, note = len(self.names), self.heading and self.heading.cells, None
        for row in rows:
            cells = row.cells
            if row.line < self.first_line or cells == repeat:
                continue
            if _is_comment(row, gaps):
                continue
            remark = width > 1 and _is_remark(row, gaps)
            if remark and (len(cells) < width or _words(row, self.numeric, gaps)):
                note = note or row
                continue
            if note:
                raise note.refusal("is text in the middle of the table")
            if len(cells) < width or any(cells[width:]):
                raise row.refusal(
                    f"has {_count(len(cells), 'cell')} for {_count(width, 'column')}",
                    "Check for a missing cell or a number such as 1,500 without quotes. "
                    "Correct the line, set delimiter= or names=",
                )
            yield row


def find_layout(
    rows: list[Row],
    delimiter: str,
    header: bool | None,
    names: Sequence[str] | None,
    gaps: Collection[str],
) -> Layout:
    """Where the header and the data start among these first rows of a file."""
    if not rows:
        raise ValueError("The file is empty.")
    sizes = Counter(len(row.cells) for row in reversed(rows) if not _is_remark(row, gaps))
    width = sizes.most_common(1)[0][0] if sizes else 1
    full = [row.cells for row in rows if len(row.cells) == width]
    numeric = [
        position
        for position, column in enumerate(zip(*full, strict=True))
        if _mostly_numbers([cell for cell in column if cell not in gaps][-20:])
    ]
    if header is not None and width > 1:
        rows = list(dropwhile(lambda row: _is_remark(row, gaps), rows))
    start = _find_data(rows, width, numeric, gaps) if header is None else int(header)
    if start >= len(rows):
        raise ValueError("The file holds no rows of data.")
    first, heading = rows[start], _find_heading(rows[:start], width, gaps)
    if header is None and heading is None:
        _check_is_headerless(rows[:start], first, delimiter, numeric, gaps)

    if names is None:
        names = list(heading.cells) if heading else [""] * width
        names[0] = re.sub("^# (?!of )", "", names[0])  # as numpy.savetxt writes it
        while not names[-1] and not any(any(row.cells[len(names) - 1 :]) for row in rows[start:]):
            names.pop()  # a delimiter ends each line
    elif len(names) > width or not names:
        raise ValueError(
            f"names= lists {_count(len(names), 'name')}, but the rows have {_count(width, 'cell')}."
        )
    unique = _unique(names)
    unnamed = [made for made, given in zip(unique, names, strict=True) if not given]
    return Layout(heading, first.line, unique, unnamed, numeric)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _unique(headings: Sequence[str]) -> list[str]:
    """A name of its own for each column, on one line."""
    names: dict[str, None] = {}
    for position, heading in enumerate(headings, 1):
        name = " ".join(heading.split()) or f"column {position}"
        while name in names:
            name += f" (column {position})"
        names[name] = None
    return list(names)


def _mostly_numbers(cells: list[str]) -> bool:
    return 2 * sum(bool(readings(cell)) for cell in cells) >= max(len(cells), 1)


def _is_remark(row: Row, gaps: Collection[str]) -> bool:
    """Whether the row is a lone piece of text, as a title or a footnote is."""
    if row.filled > 1 or (text := max(row.cells)) in gaps or readings(text):
        return False
    return not re.search(r"\d[,;|\t]-?[\d.]+[,;|\t]|^[-\d\s.,;|]*\d$", text)  # data, split wrongly


def _words(row: Row, numeric: list[int], gaps: Collection[str]) -> list[str]:
    """The text that the row has where numbers belong."""
    cells = (row.cells[position] for position in numeric if position < len(row.cells))
    return [cell for cell in cells if cell not in gaps and not readings(cell)]


def _is_comment(row: Row, gaps: Collection[str]) -> bool:
    """Whether the row starts with a # that is no part of the data, as it is in "#12 Elm St"."""
    start = row.cells[0]
    if start[:1] != "#" or start in gaps:
        return False
    return start[:2].rstrip() == "#" or not any(map(readings, row.cells))


def _find_data(rows: list[Row], width: int, numeric: list[int], gaps: Collection[str]) -> int:
    """The position of the first row of data."""
    for position, row in enumerate(rows):
        if not numeric:
            if width == 1 or not _is_remark(row, gaps):
                return position + 1
        elif not _is_comment(row, gaps) and not _is_label(rows[position:], numeric, gaps):
            cells = [row.cells[column] for column in numeric if column < len(row.cells)]
            if any(map(readings, cells)) or (row.filled > 1 and set(cells) <= set(gaps) and cells):
                return position
    return len(rows)


def _is_label(rows: list[Row], numeric: list[int], gaps: Collection[str]) -> bool:
    """Whether the first row is one such as "Year, 2020", with a header soon after it."""
    return not readings(rows[0].cells[0]) and any(
        row.filled + (0 in numeric and row.line > before.line + 1) > rows[0].filled
        and row.filled > 1
        and not any(readings(cell) or cell in gaps for cell in row.cells if cell)
        for before, row in pairwise(rows[:12])
    )


def _find_heading(above: list[Row], width: int, gaps: Collection[str]) -> Row | None:
    """The row that names the columns, among those above the data."""
    headings = []
    for line, cells in above:
        row = Row(line, cells[1:] if cells[0] == "#" and len(cells) > width else cells)
        if cells[0][:1] == "#" and (len(row.cells) != width or any(map(readings, cells))):
            continue
        beside_index = len(cells) == width == 2 and not cells[0]
        if width == 1 or beside_index or not _is_remark(row, gaps):
            headings.append(row)
    if not headings:
        return None
    heading = headings.pop()
    for distance, row in enumerate(reversed(headings), 1):
        adjoins = row.line + distance == heading.line
        rivals = row.filled + adjoins > heading.filled or (
            len(row.cells) == width and row.filled == heading.filled > 2
        )
        if rivals and row.cells[0][:2] != "# ":
            raise heading.refusal(
                f"and line {row.line} both look like headings", "Keep only one of the two"
            )
    return heading


def _check_is_headerless(
    above: list[Row], first: Row, delimiter: str, numeric: list[int], gaps: Collection[str]
) -> None:
    """Refuse a first row that could be a header of numbers, or that may be split wrongly."""
    numbers = [int(cell) for cell in first.cells if re.fullmatch("[0-9]{1,4}", cell)]
    years = all(1900 <= number <= 2100 for number in numbers) and numbers == sorted(set(numbers))
    counting = numbers == list(range(first.filled))
    if _words(first, numeric, gaps) or (len(numbers) == len(numeric) > 1 and years) or counting:
        raise first.refusal("could be headings or data", "Say header=True or header=False")
    if above and above[-1].line + 1 == first.line and above[-1].cells[0][:1] not in ("#", "`"):
        raise above[-1].refusal(
            f"is one heading, but line {first.line} has {len(first.cells)} cells",
            'If a number such as 1,5 was split there, use delimiter=";". Otherwise delete the line',
        )
    if delimiter == "," and any(re.fullmatch(r"\d+[ ;]+-?[\d.]+", cell) for cell in first.cells):
        raise ValueError(
            f"Line {first.line} can be split in two ways. If its commas are inside numbers, use "
            'delimiter=" " or delimiter=";". If they separate the columns, use header=False.'
        )
