"""Helpers for the lessons on linear regression by gradient descent: `import gdlib as gd`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gdlib import explore as explore
    from gdlib import plots as plots
    from gdlib.batches import descend_in_batches as descend_in_batches
    from gdlib.bowl import Bowl as Bowl
    from gdlib.checking import check as check
    from gdlib.checking import progress as progress
    from gdlib.curves import powers as powers
    from gdlib.curves import ridge as ridge
    from gdlib.datasets import data_file as data_file
    from gdlib.datasets import load_burien as load_burien
    from gdlib.datasets import load_king_county as load_king_county
    from gdlib.datasets import size_and_price as size_and_price
    from gdlib.descent import descend as descend
    from gdlib.model import fit as fit
    from gdlib.regression import add_intercept as add_intercept
    from gdlib.regression import cost as cost
    from gdlib.regression import gradient as gradient
    from gdlib.regression import hypothesis as hypothesis
    from gdlib.regression import standardize as standardize
    from gdlib.run import Run as Run
    from gdlib.tables import read_table as read_table

# Each module loads on first use. So the arithmetic never waits for matplotlib or widgets, and
# the server that `gdlib lab` starts for each student holds no NumPy or pandas.
_MODULES = {
    "batches": ["descend_in_batches"],
    "bowl": ["Bowl"],
    "checking": ["check", "progress"],
    "curves": ["powers", "ridge"],
    "datasets": ["data_file", "load_burien", "load_king_county", "size_and_price"],
    "descent": ["descend"],
    "explore": ["explore"],
    "model": ["fit"],
    "plots": ["plots"],
    "regression": ["add_intercept", "cost", "gradient", "hypothesis", "standardize"],
    "run": ["Run"],
    "tables": ["read_table"],
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'gdlib' has no attribute {name!r}")
    module = import_module(f"gdlib.{_HOMES[name]}")
    globals()[name] = module if name == _HOMES[name] else getattr(module, name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
