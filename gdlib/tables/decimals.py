"""Decide which columns hold numbers, and which decimal mark each one uses."""

import math
import re
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gdlib.tables.numbers import readings, unit_of


class Cells:
    """One column of text. Each distinct cell is read once."""

    def __init__(
        self,
        name: str,
        distinct: list[str],
        codes: NDArray[np.intc],  # each row's position in `distinct`
        lines: Sequence[int],
        gaps: Collection[str],
    ) -> None:
        self.name, self._distinct, self._codes = name, distinct, codes
        self._lines, self._gaps = lines, gaps
        self._values: dict[str, list[float]] = {".": [], ",": []}
        self._only: dict[str, str] = {}  # the first cell that needs each mark
        self._either: list[str] = []  # cells such as 1,500, whose value depends on the mark
        self._units: dict[str, str] = {}  # the first cell with each currency or percent sign

    def parse(self) -> bool:
        """Read the cells with both marks. False as soon as one is text."""
        for cell in self._distinct:
            values = {}
            if cell not in self._gaps:
                if not (values := readings(cell)):
                    return False
                if len(values) == 1:
                    self._only.setdefault(min(values), cell)
                elif values["."] != values[","]:
                    self._either.append(cell)
                self._units.setdefault(unit_of(cell), cell)
            self._values["."].append(values.get(".", math.nan))
            self._values[","].append(values.get(",", math.nan))
        return True

    @property
    def marks(self) -> set[str]:
        """The decimal marks that this column is seen to use."""
        return set(self._only)

    def as_text(self) -> NDArray[Any]:
        """The cells as they are written."""
        words = [math.nan if cell in self._gaps else cell for cell in self._distinct]
        return np.array(words, dtype=object)[self._codes]

    def as_numbers(self, stated: str | None, elsewhere: set[str]) -> NDArray[Any]:
        """The values, by the mark that is `stated`, else seen here, else seen `elsewhere`."""
        keep = f"or keep the column as it is with text=[{self.name!r}]."
        units = [cell for unit, cell in self._units.items() if unit or "%" in self._units]
        if len(self._only) == 2 or len(units) > 1:
            first, second, *_ = units if len(units) > 1 else self._only.values()
            raise ValueError(
                f"Column {self.name!r} mixes {'units' if len(units) > 1 else 'decimal marks'}: "
                f"{self._locate(first)}, but {self._locate(second)}. Correct the file, {keep}"
            )
        mark = stated or self._find_mark(elsewhere)
        if self._only and mark not in self._only:
            if self._either:
                cell = next(iter(self._only.values()))
                raise ValueError(
                    f"In column {self.name!r}, {self._locate(cell)}, which is no number with "
                    f"decimal={mark!r}. Use the other mark, correct the file, {keep}"
                )
            (mark,) = self._only
        values = np.array(self._values[mark])
        return (values if values.dtype.kind == "i" else values.astype(float))[self._codes]

    def _find_mark(self, elsewhere: set[str]) -> str:
        doubtful, marks = self._either, self.marks or elsewhere
        currency = set() if self.marks else self._units.keys() - {"", "%"}
        if currency & set("$£¥") and all("," in cell for cell in doubtful):
            marks = {"."}
        elif currency and all("." in cell for cell in doubtful):
            marks = marks - {"."}  # money seldom has three decimals
        elif marks == {","} and not re.search(r",\d{3}(?!\d)", self._only.get(",", "")):
            # Whatever wrote 1,5 drops trailing zeros, so it may not mean the same by 1,500.
            doubtful = [cell for cell in doubtful if re.search(r",\d\d0", cell)]
            marks = set() if doubtful else marks
        if len(marks) == 1 or not doubtful:
            return min(marks, default=".")
        values = readings(doubtful[0])
        beside = "".join(f", and {self._locate(cell)}" for cell in self._only.values())
        raise ValueError(
            f"Column {self.name!r} can be read in two ways: {self._locate(doubtful[0])}{beside}. "
            f'Use decimal="." if {doubtful[0]!r} means {values["."]}, '
            f'or decimal="," if it means {values[","]}.'
        )

    def _locate(self, cell: str) -> str:
        row = int(np.argmax(self._codes == self._distinct.index(cell)))
        return f"line {self._lines[row]} has {cell!r}"
