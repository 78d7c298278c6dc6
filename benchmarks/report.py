"""Markdown tables of figures beside their targets."""

from typing import NamedTuple


class Target(NamedTuple):
    sign: str
    bound: float

    def judge(self, figure):
        met = {"≤": figure <= self.bound, "<": figure < self.bound, "≥": figure >= self.bound}
        return f"{self.sign} {self.bound:g}: {'met' if met[self.sign] else '**missed**'}"


def table(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def judged(figure, target=None, digits=2):
    """Two cells: the figure, and how it stands against its target."""
    return f"{figure:,.{digits}f}", target.judge(figure) if target else ""
