"""Two ways from rows of text to a table: cell by cell, or by pandas where that is safe."""

import io
import re
import warnings
from array import array
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gdlib.tables.decimals import Cells
from gdlib.tables.layout import Layout, Row


@dataclass(frozen=True)
class Parser:
    """What the keywords and a file's first rows have settled."""

    first_bytes: bytes
    first_rows: list[Row]
    layout: Layout
    delimiter: str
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

    def skim(self, file: Path | bytes) -> pd.DataFrame | None:
        """The table as pandas reads it, or None on any sign that `examine` might differ."""
        try:
            expected, marks, _ = self.examine(iter(self.first_rows))
            numeric = np.array([dtype.kind in "if" for dtype in expected.dtypes])
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                table = pd.read_csv(
                    io.BytesIO(file) if isinstance(file, bytes) else file,
                    sep=r"\s+" if self.delimiter == " " else self.delimiter,
                    header=None,
                    skiprows=self.layout.first_line - 1,
                    decimal="," if marks == {","} else ".",
                    dtype=dict.fromkeys(np.flatnonzero(~numeric).tolist(), str),
                    na_values=list(self.gaps),
                    keep_default_na=False,
                    skipinitialspace=f"{self.delimiter} ".encode() in self.first_bytes,  # slow
                    compression=None,
                )
            table.columns = expected.columns
        except ValueError:
            return None
        line_end = "\n" if b"\n" in self.first_bytes else "\r"
        if not _is_plain(table, numeric, marks, line_end):
            return None
        ours, theirs = (
            part.iloc[: len(expected), numeric].to_numpy() for part in (expected, table)
        )
        if ours.shape != theirs.shape or not np.allclose(ours, theirs, 1e-14, 0, equal_nan=True):
            return None

        if table.iloc[:, -1].hasnans:  # pandas fills short rows with gaps, so count the cells
            text = (table[name].str for name in table.columns[~numeric])
            inside = sum(column.count(re.escape(self.delimiter)).sum() for column in text)
            between = self._body(file).count(self.delimiter.encode()) - inside
            if self.delimiter == " " or between != table.size - len(table):
                return None
            if table.isna().all(axis="columns").any():
                return None
        if marks == {","} and not self.decimal and re.search(rb",\d\d0(?!\d)", self._body(file)):
            return None  # perhaps 1,500 beside 1,5
        return table

    def _body(self, file: Path | bytes) -> bytes:
        data = file if isinstance(file, bytes) else file.read_bytes()
        above = re.match(rb"(?:[^\r\n]*(?:\r\n?|\n)){%d}" % (self.layout.first_line - 1), data)
        return data[above.end() :] if above else data


def _is_plain(
    table: pd.DataFrame, numeric: NDArray[np.bool_], marks: set[str], line_end: str
) -> bool:
    """Whether pandas found numbers, beyond doubt, in just the columns that started with them."""
    for (name, column), wanted in zip(table.items(), numeric, strict=True):
        if wanted:
            plain = column.dtype.kind == "i" or (
                column.dtype.kind == "f"
                and len(marks) == 1
                and not np.isinf(column.to_numpy()).any()
            )
        else:  # a stray quotation mark swallows whole lines into one cell
            cells = "\0" + "\0".join(map(str, set(np.asarray(column).tolist())))
            plain = line_end not in cells and not (name == table.columns[0] and "\0#" in cells)
        if not plain:
            return False
    return True
