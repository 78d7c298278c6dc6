"""The notebook cells that the benchmarks run."""

from pathlib import Path

from benchmarks.contenders import ALPHA, ITERATIONS

ROOT = Path(__file__).resolve().parents[1]
KING_COUNTY = "import gdlib as gd\nx, y = gd.size_and_price(gd.load_king_county())"


def explorer(data="x, y", iterations=ITERATIONS):
    return f"gd.explore.learning_rate({data}, alpha={ALPHA}, iterations={iterations})"


def from_contenders(code):
    """`code`, after the import of benchmarks/contenders.py that it needs."""
    return f"import sys\nsys.path.append({str(ROOT)!r})\nfrom benchmarks import contenders\n{code}"


FLOOR = from_contenders("contenders.empty_round_trip()")
INTERACT = from_contenders("contenders.with_interact(x, y)")
BQPLOT = from_contenders("contenders.with_bqplot(x, y)")
