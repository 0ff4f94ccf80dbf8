"""Decides what each look means, for the board as a whole.

The terms are log-chances: the network's view of the look, how it agrees with the
solution, and what the other looks leave for it.
"""

import numpy as np

from nonoscan.vision.arrays import Floats, Ints, Mask
from nonoscan.vision.reader import network
from nonoscan.vision.reader.marks.looks import FLAT, Looks
from nonoscan.vision.reader.marks.surround import Surround

UNTOUCHED_CELL, FILLED_CELL, CROSSED_CELL = range(3)
UNKNOWN = 0
"""In a solution, a cell that differs from one solution to another."""
LEAST_CHANCE = 0.002
RIGHT, FEW = 0.92, 3
"""How often a player's mark is right, and how many cells prove nothing: they may be mistakes."""
BY_CHANCE = 2.0
"""The most that agreement says against a look being untouched: late in a game such cells are all
empty, or all filled."""
ONLY_FILL = 4.0
"""What speaks for a look that keeps to the filled cells, on a board with no other fill."""
IN_ORDER = 15.0
"""What the order of plain shades says. It outweighs the network, to which white is blank."""
DARK, MIDDLING, LIGHT = 70, (95, 205), 235
"""Brightness, of 255."""
APART = 45.0
"""Looks this far apart in colour are no mere shading of each other."""
DRAWN = 1.25
"""A cross has this many times the spread of a blank cell, at least."""
PLAIN_CROSS, ONE_CROSS = 2.0, 3.0
"""What it costs for a plain shade to be a cross, and how much more beside a drawn cross."""


def meanings(
    looks: Looks, seen: Floats, solution: Ints, visible: Mask, surround: Surround
) -> Floats:
    """Each cell's chances of being untouched, filled and crossed.

    ``seen`` holds the network's, and ``solution`` each cell's right mark. A cell with a rare or
    unclear look goes with its wider kind, unless that would make it a mistake.
    """
    groups, kinds = (
        [part for group in some for part in _parts(looks, group[visible[group]], seen)]
        for some in (looks.groups, looks.kinds)
    )
    own, wider = (_verdicts(looks, some, seen, solution, surround) for some in (groups, kinds))
    open_ = own.max(axis=1) < RIGHT
    for group in groups:
        open_[group] |= len(group) <= FEW
    states = wider.argmax(axis=1)
    settled = (wider.max(axis=1) > RIGHT) & ((states == UNTOUCHED_CELL) | (states == solution))
    for kind in kinds:
        cells = kind[open_[kind] & settled[kind] & (len(kind) > FEW)]
        own[cells] = wider[cells]
    return own


def _parts(looks: Looks, group: Ints, seen: Floats) -> list[Ints]:
    """Faint crosses look much like blank cells, and the network can tell them apart."""
    crossed = seen[group, CROSSED_CELL] > 0.5
    parts = [part for part in (group[crossed], group[~crossed]) if len(part)]
    spreads = looks.spreads_of(parts)
    return [group] if len(parts) == 2 and not _is_drawn(spreads[0], spreads[1]) else parts


def _is_drawn(spreads: Floats, blank: float) -> Mask:
    return spreads >= DRAWN * blank + 0.5


def _verdicts(
    looks: Looks, groups: list[Ints], seen: Floats, solution: Ints, surround: Surround
) -> Floats:
    chances = seen.astype(float)
    if not groups:
        return chances
    views = np.array([seen[group].mean(axis=0) for group in groups])
    counts = np.array([np.bincount(solution[group], minlength=3)[1:] for group in groups])
    plain = looks.spreads_of(groups) < FLAT
    terms = np.log(views.clip(LEAST_CHANCE)) + _agreement(looks, groups, counts, views)
    terms[plain, CROSSED_CELL] -= PLAIN_CROSS
    if (~plain & (views[:, CROSSED_CELL] > RIGHT) & (counts[:, 1] >= FEW)).any():
        terms[plain, CROSSED_CELL] -= ONE_CROSS
    else:
        terms += _order_of_shades(looks, groups, solution, surround)
    for group, verdict in zip(groups, network.softmax(terms, 1), strict=True):
        chances[group] = verdict
    return chances


def _agreement(looks: Looks, groups: list[Ints], counts: Ints, views: Floats) -> Floats:
    """A look that falls on both filled and empty cells is no mark, whatever it resembles.

    Beside such a look, another that keeps to one kind of cell is a mark. So is one that keeps to
    the filled cells where nothing else is a fill. ``counts`` has each look's cells that are filled
    and empty in the solution.
    """
    mostly, seldom, either = np.log([RIGHT, 1 - RIGHT, 0.5])
    fits: Floats = counts @ np.array([[either, mostly, seldom], [either, seldom, mostly]])
    mixed = fits[:, UNTOUCHED_CELL] - fits[:, 1:].max(axis=1)
    colors = np.array([looks.colors[group].mean(axis=0) for group in groups])
    any_mixed, blank = mixed.max() >= 2 * BY_CHANCE, counts[:, 1].argmax()
    apart = np.linalg.norm(colors - colors[mixed.argmax() if any_mixed else blank], axis=1) > APART
    in_lines = np.array([looks.lines_of(group) for group in groups])
    filled, empty = counts.T
    only_fill = apart & (in_lines > 1) & (empty <= filled // 10)
    only_fill &= not ((views[:, FILLED_CELL] > RIGHT) & (filled > FEW)).any()
    fits[only_fill, FILLED_CELL] += ONLY_FILL
    spreads = looks.spreads_of(groups)
    # A cursor tints its row and column, and draws nothing in them.
    tint = (~apart | (in_lines <= 2)) & ~_is_drawn(spreads, spreads[mixed.argmax()])
    excused = (tint | ~any_mixed) & ~only_fill
    fits[excused, UNTOUCHED_CELL] += (-mixed[excused] - BY_CHANCE).clip(0)
    fits[counts.sum(axis=1) <= FEW] = 0
    return fits


def _order_of_shades(
    looks: Looks, groups: list[Ints], solution: Ints, surround: Surround
) -> Floats:
    """Where cells are plain black, grey and white, the grey is untouched and the white is crossed.

    With no grey left the board is finished, if the page is a shade of its own. A white cell that
    should be filled is then a wrong cross only if the game raises an alarm; else it is still to do.
    """
    terms = np.zeros((len(groups), 3))
    shades = np.full(len(solution), np.nan)
    for group in groups:
        shades[group] = looks.shade_of(group)
    dark, light = shades < DARK, shades > LIGHT
    grey, page = (shades > MIDDLING[0]) & (shades < MIDDLING[1]), surround.ground
    if (dark | grey | light).sum() < 0.9 * sum(map(len, groups)) or page.mean() < MIDDLING[1]:
        return terms
    filled, empty = solution == FILLED_CELL, solution == CROSSED_CELL

    def agrees(look: Mask, right: Mask, wrong: Mask) -> bool:
        return bool((look & wrong).sum() <= 1 + (look & right).sum() // 10)

    if not (solution.any() and agrees(light, empty, filled) and agrees(dark, filled, empty)):
        return terms
    own_page = np.ptp(page) < FLAT and abs(shades[light] - page.mean()).min(initial=255) > 8
    in_play = (grey & filled).sum() > max((light & filled).sum(), 2 * (not own_page))
    in_play |= own_page and grey.sum() > light.sum()
    # Grey that lies on just the filled cells of a board with no black is a pale fill.
    pale = not dark.any() and (grey & filled).sum() > FEW and agrees(grey, filled, empty)
    finished = own_page and dark.any() and surround.alarms[light & filled].all()
    if (in_play and not pale) or finished:
        firsts = [group[0] for group in groups]
        terms[:] = IN_ORDER * np.column_stack([grey, dark, light])[firsts]
    return terms
