"""What an exercise is: a right answer, cases to try, and the mistakes that it can name."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypeAlias

import numpy as np

Case: TypeAlias = tuple[Any, ...]
Function: TypeAlias = Callable[..., Any]


class Mistake:
    """A name, a message, and functions that each make the mistake in one way."""

    def __init__(self, name: str, message: str, *imitations: Function) -> None:
        self.name, self.message, self.imitations = name, message, imitations


@dataclass(frozen=True)
class Exercise:
    """`right` is the right function. `cases(rng)` gives tuples of arguments, smallest first."""

    name: str
    right: Function
    cases: Callable[[np.random.Generator], Iterable[Case]]
    mistakes: Sequence[Mistake] = ()
    _: KW_ONLY
    returns: str = "the answer"
    tolerance: float = 1e-5  # relative
    variants: Sequence[Mistake] = ()  # these pass, with their message as a remark
    lookalikes: Sequence[Mistake] = ()  # these fail, though each single result could be right
    takes_lists: bool = False
    one_feature_width: int | None = None  # the first argument's columns when n = 1
    tries_integer_theta: bool = False
    tries_negative_alpha: bool = False

    @property
    def parameters(self) -> list[str]:
        """The names of the arguments."""
        return list(inspect.signature(self.right).parameters)

    @property
    def call(self) -> str:
        """The function's heading, such as `cost(X, y, theta)`."""
        return f"{self.name}({', '.join(self.parameters)})"
