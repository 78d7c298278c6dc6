"""Live pictures with sliders. docs/reference.md lists them."""

from gdlib.explore.bends import degree, penalty
from gdlib.explore.descent import learning_rate, step_by_step
from gdlib.explore.faster import batches, momentum
from gdlib.explore.form import own_data
from gdlib.explore.hops import parabola, slope, two_valleys
from gdlib.explore.lines import cost, learning, line
from gdlib.explore.scaled import scaling

__all__ = [
    "batches",
    "cost",
    "degree",
    "learning",
    "learning_rate",
    "line",
    "momentum",
    "own_data",
    "parabola",
    "penalty",
    "scaling",
    "slope",
    "step_by_step",
    "two_valleys",
]
