"""`read_table`: every cell is examined, unless a large file proves plain enough for pandas."""

import io
import math
import re
import warnings
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from typing import TypeVar

import numpy as np
import pandas as pd

from gdlib.tables.decimals import Cells
from gdlib.tables.layout import Layout, Row, find_layout, rows_of
from gdlib.tables.numbers import GAPS
from gdlib.tables.source import WORKBOOK, Source, as_utf8, find_delimiter, load, sheet_as_csv

FIRST_ROWS = 100  # enough to show a file's layout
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

    data = load(source)
    if data.startswith(WORKBOOK):
        data, delimiter, usual_marks = sheet_as_csv(data, sheet), ",", set()
    else:
        data = as_utf8(data, encoding)
        delimiter = delimiter or find_delimiter(data, skipped)
        # Spreadsheets that write 1.500 for 1500 separate by semicolons or tabs.
        plain = delimiter == "," or (delimiter not in ";\t" and b"," not in data)
        usual_marks = {"."} if plain else set()

    first_rows = list(islice(rows_of(data, delimiter, skipped), FIRST_ROWS))
    layout = find_layout(first_rows, delimiter, header, names, missing)
    if unknown := [name for name in verbatim if name not in layout.names]:
        raise ValueError(f"text= lists {unknown}, but the columns are {layout.names}.")
    reader = _Reader(layout, missing, verbatim, decimal, usual_marks)
    table = None
    if len(first_rows) == FIRST_ROWS and max(skipped, default=0) < layout.first_line:
        table = reader.skim(data, delimiter, first_rows)
    if table is None or _ends_in_totals(table):
        table, _, last = reader.examine(rows_of(data, delimiter, skipped))
        if _ends_in_totals(table):
            raise last.refusal("looks like the totals of the rows above", "Delete it")
    return _without_margins(table, layout)


def _listed(items: Iterable[Item], keyword: str, example: str) -> list[Item]:
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise ValueError(f"{keyword} must be a list, such as {keyword}={example}, not {items!r}.")
    return list(items)


@dataclass(frozen=True)
class _Reader:
    layout: Layout
    gaps: frozenset[str]
    verbatim: list[str]
    decimal: str | None
    usual_marks: set[str]

    def examine(self, rows: Iterator[Row]) -> tuple[pd.DataFrame, set[str], Row]:
        """The table from a look at every cell, the decimal marks it uses, and its last row."""
        names, body = self.layout.names, self.layout.body(rows, self.gaps)
        distinct = [defaultdict[str, int](count().__next__) for _ in names]
        codes, lines = [array("i") for _ in names], array("i")
        while batch := list(islice(body, 256)):
            last = batch[-1]
            lines.extend(row.line for row in batch)
            by_column = zip(*(row.cells for row in batch), strict=False)
            for known, column, cells in zip(distinct, codes, by_column, strict=False):
                column.extend(map(known.__getitem__, cells))
        if not lines:
            raise ValueError("The file holds no rows of data.")

        columns = [
            Cells(name, list(distinct.pop(0)), np.asarray(column), lines, self.gaps)
            for name, column in zip(names, codes, strict=True)
        ]
        numeric = [cells for cells in columns if cells.name not in self.verbatim and cells.parse()]
        marks = self.usual_marks.union(*(cells.marks for cells in numeric))
        numbers = {cells.name: cells.as_numbers(self.decimal, marks) for cells in numeric}
        table = pd.DataFrame(
            {c.name: numbers[c.name] if c.name in numbers else c.as_text() for c in columns}
        )
        return table, {self.decimal} if self.decimal else marks, last

    def skim(self, data: bytes, delimiter: str, first_rows: list[Row]) -> pd.DataFrame | None:
        """The table as pandas reads it, or None on any sign that `examine` might differ."""
        file = io.BytesIO(data)
        for _ in range(self.layout.first_line - 1):
            file.readline()
        start = file.tell()
        try:
            expected, marks, _ = self.examine(iter(first_rows))
            numeric = np.array([dtype.kind in "if" for dtype in expected.dtypes])
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                table = pd.read_csv(
                    file,
                    sep=r"\s+" if delimiter == " " else delimiter,
                    header=None,
                    decimal="," if marks == {","} else ".",
                    dtype=dict.fromkeys(np.flatnonzero(~numeric).tolist(), str),
                    na_values=list(self.gaps),
                    keep_default_na=False,
                    skipinitialspace=True,
                )
            table.columns = expected.columns
        except ValueError:
            return None

        # A stray quotation mark swallows lines, and pandas fills short rows with gaps.
        tail = data[-1000:]
        if len(table) != data.count(b"\n", start, len(data) - len(tail) + len(tail.rstrip())) + 1:
            return None
        if table.iloc[:, -1].hasnans:
            inside = sum(
                table[name].str.count(re.escape(delimiter)).sum()
                for name in table.columns[~numeric]
            )
            between = data.count(delimiter.encode(), start) - inside
            if between != table.size - len(table) or table.isna().all(axis="columns").any():
                return None
        if marks == {","} and not self.decimal and re.search(rb",\d\d0(?!\d)", data):
            return None  # perhaps 1,500 beside 1,5
        for name in table.columns[numeric]:
            values = table[name].to_numpy()
            sound = values.dtype.kind == "f" and len(marks) == 1 and not np.isinf(values).any()
            if not (sound or values.dtype.kind == "i"):
                return None
        return table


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
