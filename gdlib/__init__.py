"""Helpers for the lessons on linear regression by gradient descent: `import gdlib as gd`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gdlib.batches import descend_in_batches
from gdlib.bowl import Bowl
from gdlib.curves import powers, ridge
from gdlib.datasets import data_file, load_burien, load_king_county, size_and_price
from gdlib.descent import descend
from gdlib.regression import add_intercept, cost, gradient, hypothesis, standardize
from gdlib.run import Run

if TYPE_CHECKING:
    from gdlib import explore, plots
    from gdlib.checking import check, progress
    from gdlib.model import fit
    from gdlib.tables import read_table

__all__ = [
    "Bowl",
    "Run",
    "add_intercept",
    "check",
    "cost",
    "data_file",
    "descend",
    "descend_in_batches",
    "explore",
    "fit",
    "gradient",
    "hypothesis",
    "load_burien",
    "load_king_county",
    "plots",
    "powers",
    "progress",
    "read_table",
    "ridge",
    "size_and_price",
    "standardize",
]

# Loaded on first use, so that the arithmetic never waits for matplotlib, widgets or file readers.
_HOMES = {"check": "checking", "progress": "checking", "fit": "model", "read_table": "tables"}


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"gdlib.{_HOMES[name]}"), name)
    if name in ("explore", "plots"):
        return import_module(f"gdlib.{name}")
    raise AttributeError(f"module 'gdlib' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
