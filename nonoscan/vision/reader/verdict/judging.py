"""The fitted verdict on one reading."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from nonoscan.errors import CauseName
from nonoscan.puzzle import Clue
from nonoscan.vision.reader import fitted
from nonoscan.vision.reader.evidence import Findings
from nonoscan.vision.reader.verdict.features import features_of

CHECKS = ("no-fluke", "right-edges", "right-numbers", "right-colours")
"""A reading is exactly right when it passes all four. Each presumes those before it."""
ALL_CHECKS = "all checks"
CAUSES: tuple[CauseName, ...] = (
    "unclear", "cut-off", "covered", "too-small", "blurred", "misprint", "other-puzzle",
)  # fmt: skip
"""The answers of the ``cause`` model."""
SUREST = 0.9999
WORTH_GIVING = 0.45
"""The least ``nearness`` of clues that are a puzzle read badly, rather than no puzzle. With one
block of clues right and the other missing it is 0.25."""
FEWEST_SYMBOLS = 2


@dataclass(frozen=True, eq=False)
class Judged:
    findings: Findings
    features: fitted.Features
    checks: dict[str, float]
    """The chance of passing each of ``CHECKS``. Empty unless the clues make one whole puzzle."""
    chance: float
    """That it is exactly right."""
    nearness: float
    """From 0 to 1, how much of the picture's puzzle it is expected to have right."""

    @property
    def rank(self) -> float:
        return self.nearness + self.chance

    @property
    def right_numbers(self) -> float:
        return self.checks["no-fluke"] * self.checks["right-numbers"] if self.checks else 0

    @property
    def is_solved(self) -> bool:
        """Whether its solution is more than luck. Its edges may still be wrong."""
        return self.right_numbers > 0.8

    @cached_property
    def causes(self) -> dict[CauseName, float]:
        """The chance of each, if the reading is not right."""
        return dict(zip(CAUSES, fitted.chances("cause", self.features), strict=True))

    @property
    def is_puzzle(self) -> bool:
        """Whether its clues are worth giving."""
        if has_triangles(self.findings):
            return False
        if self.nearness * self.chance > WORTH_GIVING:
            return True  # Whatever ``cause`` would say, so that model need not load.
        other_game = (1 - self.chance) * self.causes["other-puzzle"]
        return self.nearness * (1 - other_game) > WORTH_GIVING

    @cached_property
    def clues(self) -> tuple[tuple[str, Clue], ...]:
        """The puzzle, if it has a solution, whatever its colours are called."""
        names: dict[str, str] = {}

        def renamed(clue: Clue) -> Clue:
            return tuple(
                run._replace(color=names.setdefault(run.color, str(len(names)))) for run in clue
            )

        lines, solvable = self.findings.choice, self.findings.solvable
        return tuple(
            (at.kind, renamed(clue))
            for at, clue in zip(lines, solvable.clues if solvable else (), strict=False)
        )


def has_triangles(findings: Findings) -> bool:
    """They stand in both blocks. An app's arrows would stand one to a line."""
    counts = [block.symbols for block in findings.blocks]
    return all(sum(block) >= FEWEST_SYMBOLS and len(set(block)) > 1 for block in counts)


def judge(findings: Findings, recoloured: Collection[Findings]) -> Judged:
    features = features_of(findings, recoloured)
    whole = features["solved"] and not has_triangles(findings)
    checks = {name: fitted.chances(name, features)[1] for name in CHECKS if whole}
    chance = _reviewed(features, checks) if checks else 0
    return Judged(findings, features, checks, chance, fitted.chances("nearness", features)[1])


def for_review(features: fitted.Features, checks: Mapping[str, float]) -> fitted.Features:
    chances = {**checks, ALL_CHECKS: math.prod(checks.values())}
    return {**features, **{name: float(fitted.log_odds(one)) for name, one in chances.items()}}


def _reviewed(features: fitted.Features, checks: Mapping[str, float]) -> float:
    """Each check sees a few features. The review sees most, and moves the checks' odds.

    It has met too few other games to overrule ``no-fluke``.
    """
    seen = for_review(features, checks)
    wrong, right = fitted.chances("review", seen)
    right *= math.exp(seen[ALL_CHECKS])
    return min(right / (right + wrong), checks["no-fluke"], SUREST)
