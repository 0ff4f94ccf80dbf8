"""Which line to show: among the easy ones, the one that leads furthest."""

from collections.abc import Sequence
from operator import itemgetter

from nonoscan.puzzle import CROSSED
from nonoscan.solver.hints.board import Board
from nonoscan.solver.hints.offers import Offer
from nonoscan.solver.hints.steps import Tier

CROSS = 0.05
"""What a cross is worth, where a filled cell is worth 1."""

OPENED = 0.3
"""What a cell is worth that the step doesn't settle, but lets a line across settle next."""

BY_PUSHING = 0.8
"""The share of its worth that a line keeps if it can't be finished at a glance."""

MOST_LINES_FOLLOWED = 12
"""Only for so many, those that settle the most, is it worked out what they open."""


def best_offer(board: Board, offers: Sequence[Offer]) -> Offer:
    """A line that takes case analysis is the last resort, and should then start easily."""
    ranked = sorted(((_worth(offer), offer) for offer in offers), key=itemgetter(0), reverse=True)
    for position, (worth, offer) in enumerate(ranked[:MOST_LINES_FOLLOWED]):
        fills, crosses = board.opened_by(offer)
        ranked[position] = worth + OPENED * (fills + CROSS * crosses), offer
    ranked.sort(key=itemgetter(0), reverse=True)
    pushing, to_beat = None, 0.0
    for worth, offer in ranked:
        if worth < to_beat:
            break
        if offer.is_finished_by(Tier.GLANCE):
            return offer
        if not pushing and offer.is_finished_by(Tier.PUSHING):
            pushing, to_beat = offer, BY_PUSHING * worth
    easy_start = (offer for _, offer in ranked if offer.findings(Tier.PUSHING))
    return pushing or next(easy_start, ranked[0][1])


def _worth(offer: Offer) -> float:
    crosses = offer.after.count(CROSSED) - offer.before.count(CROSSED)
    return offer.size - crosses + CROSS * crosses
