"""`read_table`: its keywords, and the way from a file to a table."""

import math
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TypeVar

import pandas as pd

from gdlib.tables.layout import Layout, find_layout, rows_of
from gdlib.tables.numbers import GAPS
from gdlib.tables.parsing import Parser
from gdlib.tables.source import WORKBOOK, Source, as_utf8, find, find_delimiter, load, sheet_as_csv

FIRST_ROWS = 50  # enough to show a file's layout
FIRST_BYTES = 1 << 17
TOTAL = re.compile(r"(?i)(grand )?totals?:?|sum(me)?:?|gesamt:?|合计|总计")

Item = TypeVar("Item")


def read_table(
    source: Source,
    *,
    names: Sequence[str] | None = None,
    header: bool | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    gaps: Iterable[str] = (),
    text: Iterable[str] = (),
    skip_lines: Iterable[int] = (),
    encoding: str | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """The table in a CSV, TSV, text or xlsx file, given as a path or a binary file object.

    Nothing ambiguous is guessed: the ValueError names the keyword that settles it.

    names       the columns' names, in place of the file's own
    header      whether the first row holds headings
    delimiter   what separates the cells; " " means any run of spaces and tabs
    decimal     "." or ","
    gaps        more ways to write a missing value, besides blanks, ?, n/a and the like
    text        the columns to keep as they are written
    skip_lines  the lines to leave out, counted from 1
    encoding    such as "cp1251", if not UTF-8, UTF-16, Western European or Chinese
    sheet       the name of the worksheet to read
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n'):
        raise ValueError(f'delimiter must be one character, such as ";", not {delimiter!r}.')
    if header is not None and not isinstance(header, bool):
        raise ValueError(f"header must be True or False, not {header!r}. See also skip_lines=.")
    skipped = frozenset(_listed(skip_lines, "skip_lines", "[1, 2]"))
    missing = GAPS | set(map(str, _listed(gaps, "gaps", '["unknown"]')))
    verbatim = list(map(str, _listed(text, "text", '["zipcode"]')))
    if names is not None:
        names = list(map(str, _listed(names, "names", '["size", "price"]')))

    def prepare(data: bytes) -> tuple[bytes, Parser]:
        if data.startswith(WORKBOOK):
            data, between, plain = sheet_as_csv(data, sheet), ",", False
        else:
            data = as_utf8(data, encoding)
            between = delimiter or find_delimiter(data, skipped)
            # Spreadsheets that write 1.500 for 1500 separate by semicolons or tabs.
            plain = between == "," or (between not in ";\t" and b"," not in data)
        rows = list(islice(rows_of(data, between, skipped), FIRST_ROWS))
        layout = find_layout(rows, between, header, names, missing)
        if unknown := [name for name in verbatim if name not in layout.names]:
            raise ValueError(f"text= lists {unknown}, but the columns are {layout.names}.")
        marks = {"."} if plain else set()
        return data, Parser(
            data[:FIRST_BYTES], rows, layout, between, missing, verbatim, decimal, marks
        )

    def skim(parser: Parser, file: Path | bytes) -> pd.DataFrame | None:
        if (
            len(parser.first_rows) < FIRST_ROWS
            or max(skipped, default=0) > parser.layout.first_line
        ):
            return None
        table = parser.skim(file)
        return None if table is None or _ends_in_totals(table) else table

    if isinstance(source, str | PathLike) and (path := find(source)).stat().st_size > FIRST_BYTES:
        # pandas is several times as fast when it opens a file itself.
        with suppress(ValueError, PermissionError), path.open("rb") as file:
            start = file.read(FIRST_BYTES).rpartition(b"\n")[0]
            data, parser = prepare(start)
            if start.endswith(data) and (table := skim(parser, path)) is not None:
                return _without_margins(table, parser.layout)

    data, parser = prepare(load(source))
    if (table := skim(parser, data)) is None:
        table, _, last = parser.examine(rows_of(data, parser.delimiter, skipped))
        if _ends_in_totals(table):
            raise last.refusal("looks like the totals of the rows above", "Delete it")
    return _without_margins(table, parser.layout)


def _listed(items: Iterable[Item], keyword: str, example: str) -> list[Item]:
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise ValueError(f"{keyword} must be a list, such as {keyword}={example}, not {items!r}.")
    return list(items)


def _ends_in_totals(table: pd.DataFrame) -> bool:
    """Whether the last row is labelled as a total, or is the sum of the others."""
    last = table.iloc[-1].dropna()
    if len(last) and TOTAL.fullmatch(str(last.iloc[0])):
        return bool((table[last.index[0]] == last.iloc[0]).sum() == 1)
    amounts = {name: value for name, value in last.items() if value and not isinstance(value, str)}
    sums = (math.isclose(table[name].sum(), 2 * amounts[name], rel_tol=1e-6) for name in amounts)
    return len(table) > 5 and len(amounts) > 1 and all(sums)


def _without_margins(table: pd.DataFrame, layout: Layout) -> pd.DataFrame:
    """Drop empty columns that have no heading, and make unnamed row numbers the index."""
    empty = [name for name in layout.unnamed if table[name].isna().all()]
    table = table.drop(columns=empty) if empty else table
    if layout.heading and table.shape[1] > 1 and (first := table.columns[0]) in layout.unnamed:
        labels = table[first]
        if labels.dtype.kind == "i":
            return table.set_index(first).rename_axis(None)
    return table
