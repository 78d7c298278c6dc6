"""What a descent leaves behind: its histories and a verdict."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal, TypeAlias

from gdlib.inputs import Array

if TYPE_CHECKING:
    from gdlib.bowl import Bowl

Verdict: TypeAlias = Literal["converged", "unfinished", "diverged"]


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """θ and J at the start and after each step."""

    thetas: Array
    costs: Array
    alpha: float
    _find_bowl: Callable[[], "Bowl"]  # put off, as it takes a pass over the rows

    def __post_init__(self) -> None:
        if len(self.costs) == 0:
            raise ValueError("The cost overflows before the first step. Use larger units.")

    @property
    def theta(self) -> Array:
        """The last θ."""
        return self.thetas[-1].copy()  # type: ignore[no-any-return]

    @property
    def steps(self) -> int:
        """How many steps were taken."""
        return len(self.costs) - 1

    @cached_property
    def _bowl(self) -> "Bowl":
        return self._find_bowl()

    @property
    def verdict(self) -> Verdict:
        """How the run ended, judged against the true lowest cost."""
        return self._bowl.judge(self.thetas[0], self.theta, self.alpha)

    def __repr__(self) -> str:
        return describe(self._bowl, self.thetas[0], self.theta, self.alpha, self.steps)


def describe(bowl: "Bowl", start: Array, end: Array, alpha: float, steps: int) -> str:
    """The verdict as a sentence, with how far off the run is or why it failed."""
    verdict = bowl.judge(start, end, alpha)
    after = f"after {steps:,} step{'' if steps == 1 else 's'}"
    if verdict == "diverged":
        return f"Diverged: α = {alpha:.4g} is past this data's limit of {bowl.alpha_limit:.4g}."
    if verdict == "converged":
        return f"Converged: {after} the cost is at its lowest."
    return f"Unfinished: {after} the cost is {describe_gap(bowl, end)}."


def describe_gap(bowl: "Bowl", theta: Array) -> str:
    """How far the cost at θ is above the lowest, as a share of it where that means something."""
    excess = bowl.excess(theta)
    if excess < 1000 * bowl.lowest_cost:
        percent = float(f"{100 * excess / bowl.lowest_cost:.3g}")
        return f"{percent:,g}% above the lowest"
    return f"{excess:.3g} above the lowest"
