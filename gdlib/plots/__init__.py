"""Still pictures, so that a lesson never needs a wall of plotting code."""

from gdlib.plots.boxes import shapes
from gdlib.plots.fits import errors, lines, residuals
from gdlib.plots.landscapes import behaviours, bowl, costs, parabola, paths, valleys
from gdlib.plots.patients import clinic

__all__ = [
    "behaviours",
    "bowl",
    "clinic",
    "costs",
    "errors",
    "lines",
    "parabola",
    "paths",
    "residuals",
    "shapes",
    "valleys",
]
