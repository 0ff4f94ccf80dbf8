"""The reasons for what a line yields, in the order in which a teacher would give them."""

from collections.abc import Collection, Iterator

from nonoscan.puzzle import CROSSED, Clue, Line
from nonoscan.solver.hints.offers import Offer
from nonoscan.solver.hints.rules import OVERLAP_BY_PUSHING, RULES
from nonoscan.solver.hints.steps import LineStep, Overlap, Technique, Tier
from nonoscan.solver.hints.view import LineView, with_changes

_RULES = {(rule.technique, rule.tier is Tier.PUSHING): rule for rule in RULES}

PUSHED_CELL = 0.5
"""What a cell counts for if its reason is pushing: a reason seen at a glance teaches more."""


def all_steps(offer: Offer) -> tuple[LineStep, ...]:
    """Steps that finish the line. Of those no harder than it needs, the largest comes first."""
    steps: list[LineStep] = []
    cells, tier = offer.before, min(offer.tier, Tier.PUSHING)
    while cells != offer.after:
        steps.append(_largest_step(offer._replace(before=cells), tier))
        cells = with_changes(cells, steps[-1].changes)
    for position in reversed(range(len(steps) - 1)):
        steps[position:] = _without_first(steps[position:], offer) or steps[position:]
    return tuple(steps)


def _largest_step(offer: Offer, tier: Tier) -> LineStep:
    options: list[LineStep] = []
    for needs, step in _steps_in(offer.line, LineView(offer.clue, offer.before)):
        if needs > tier and options:
            break
        options.append(step)
        if len(step.changes) == offer.size:
            break
    return max(options, key=_worth)


def _worth(step: LineStep) -> tuple[float, float]:
    weight = PUSHED_CELL if step.pushed else 1
    fills = sum(value != CROSSED for value in step.changes.values())
    return weight * fills, weight * len(step.changes)


def _without_first(steps: list[LineStep], offer: Offer) -> list[LineStep] | None:
    """The other steps, if one that is no harder can do the first one's work along with its own."""
    first, *others = steps
    redone, cells = [], first.before
    for old in others:
        is_harder = old.pushed and not first.pushed
        step = None if is_harder else _again(old, offer.clue, cells, first.changes)
        if not (step := step or _again(old, offer.clue, cells, ())):
            return None
        redone.append(step)
        cells = with_changes(cells, step.changes)
    return redone if cells == offer.after else None


def _again(old: LineStep, clue: Clue, cells: str, extra: Collection[int]) -> LineStep | None:
    """A step's rule on other marks, if it still settles its cells. It may add ``extra`` ones."""
    if old.technique is Technique.CASE_ANALYSIS:
        return None
    view = LineView(clue, cells, {*old.changes, *extra})
    step = _RULES[old.technique, bool(old.pushed)].apply(old.line, view)
    holds = step and step.changes.keys() >= old.changes.keys() and not _ignores_marks(step, view)
    return step if holds else None


def steps_to(
    line: Line, clue: Clue | None, cells: str, offsets: Collection[int]
) -> tuple[LineStep, ...]:
    """The easiest steps that settle just these cells, all of which the line must force."""
    steps, wanted = [], set(offsets)
    while wanted:
        assert clue is not None
        steps.append(next(_steps_in(line, LineView(clue, cells, wanted)))[1])
        cells = with_changes(cells, steps[-1].changes)
        wanted -= steps[-1].changes.keys()
    return tuple(steps)


def _steps_in(line: Line, view: LineView) -> Iterator[tuple[Tier, LineStep]]:
    """Each rule's best step, from the easiest; case analysis only if there is no other.

    Counting pays no heed to the marks among the runs. Where that has it speak of a place which
    they rule out, its overlap is given last of its tier, and with the places that they allow.
    """
    found = heedless = False
    for rule in RULES:
        if rule is OVERLAP_BY_PUSHING and heedless and (step := rule.apply(line, view)):
            found = True
            yield Tier.GLANCE, step
        elif not (rule.tier is Tier.CASES and found) and (step := rule.apply(line, view)):
            if _ignores_marks(step, view):
                heedless = True
            else:
                found = True
                yield rule.tier, step


def _ignores_marks(step: LineStep, view: LineView) -> bool:
    return isinstance(step.reason, Overlap) and any(
        (earliest, latest) != (view.pushed.earliest[run], view.pushed.latest[run])
        for run, earliest, latest in step.reason.slides
    )
