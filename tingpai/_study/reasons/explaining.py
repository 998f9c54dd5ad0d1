"""Choose the reasons for an action. A fact is given only if the figures that it bears on favour
that action, and the facts behind the largest gain come first."""

from collections.abc import Sequence
from itertools import islice

from tingpai._study.reasons.contrast import Contrast, wins_more_often
from tingpai._study.reasons.reason import Reason
from tingpai._study.reasons.safety import safety_of_best, safety_reasons, stance_of
from tingpai._study.reasons.shape import shape_of_best, shape_reasons
from tingpai._study.reasons.totals import figure_reasons, place_reason
from tingpai._study.reasons.value import value_of_best, value_reasons
from tingpai._table_model.advise import showing
from tingpai._table_model.placings.placing import points_ahead
from tingpai._table_model.results import Action, Advice
from tingpai._values.payoffs import Payoff, counts_places
from tingpai._values.position import Position

TOO_CLOSE = 30  # points: less than the model can tell apart
_MOST_CAUSES = 3
_SLIGHT = 0.15  # of the largest gain: a topic that gains less is left out
# A fact about the best action alone is left out where one of these has already told it.
_TOLD_BY = {
    "tile_safety": {"safer"},
    "wait": {"better_wait"},
    "pays": {"riichi_for_yaku", "riichi_pays_more", "riichi_adds_little"},
    "effective_tiles": {"wider", "nearer"},
    "lone_tile": {"keeps_better_tile"},
}


def best_by_points(actions: Sequence[Action]) -> Action:
    return max(actions, key=lambda it: (it.type == "win", it.net))


def overruled(actions: Sequence[Action], payoff: Payoff | None) -> Action | None:
    """The action with a clearly better net, where the places decide against it."""
    best, by_points = actions[0], best_by_points(actions)
    if not counts_places(payoff) or by_points is best:
        return None
    return by_points if by_points.type == "win" or by_points.net - best.net >= TOO_CLOSE else None


def rival_in(advice: Advice) -> Action:
    """What the best action is compared with."""
    return overruled(advice.actions, advice.payoff) or advice.actions[:2][-1]


def is_tie(advice: Advice) -> bool:
    gap = points_ahead(advice.best, rival_in(advice), advice.payoff, advice.position)
    close = gap < TOO_CLOSE * min(1.0, advice.stakes or 1.0)
    return close and not overruled(advice.actions, advice.payoff)


def _causes_in_points(it: Contrast) -> list[Reason]:
    by_wins = sum(it.gains[part] for part in ("wins", "others", "draw", "sticks"))
    more_often = wins_more_often(it.best, it.other)
    topics = {
        "shape": by_wins * (1 if more_often else 0.5),
        "value": by_wins * (0.9 if more_often else 1),
        "safety": it.gains["deal_ins"],
    }
    largest = max(topics.values())
    found = [*value_reasons(it), *shape_reasons(it), *safety_reasons(it)]
    # Whether to declare turns on what the hand pays, even where the gain is in safety.
    found = [x for x in found if topics[x.topic] >= _SLIGHT * largest or "dama" in x.figures]
    found.sort(key=lambda x: ("dama" not in x.figures, -topics[x.topic]))
    leading = max(topics, key=topics.__getitem__)
    if not any((x.topic == "safety") == (leading == "safety") for x in found):
        found += islice(figure_reasons(it), 1)
    return found[:_MOST_CAUSES]


def causes(it: Contrast, payoff: Payoff | None) -> list[Reason]:
    """Why the best action beats the other."""
    best, other = it.best, it.other
    if best.type == "win":
        return []
    by_points = _causes_in_points(it) if best.net > other.net else []
    ahead = points_ahead(best, other, payoff, it.position)
    if counts_places(payoff) and best.places and best.net - other.net < ahead / 2:
        return [place_reason(it, payoff), *by_points[: _MOST_CAUSES - 1]]
    return by_points


def reasons_for(
    position: Position, actions: Sequence[Action], other: Action | None, payoff: Payoff | None
) -> tuple[Reason, ...]:
    """For the first of the actions: its stance, why it beats `other`, and what it leaves."""
    it = Contrast(position, actions[0], other or actions[0])
    if it.best.type in ("win", "abort"):
        return (stance_of(it, actions[:1]),)
    found = causes(it, payoff) if other else []
    told = {reason.code for reason in found}
    own = [
        x
        for x in (*safety_of_best(it), *shape_of_best(it), *value_of_best(it))
        if not _TOLD_BY[x.code] & told
    ]
    return stance_of(it, actions), *found, *own


def reasons_in(advice: Advice) -> tuple[Reason, ...]:
    seen = showing(advice.position, advice.offer, advice.source or "left")
    other = None if is_tie(advice) else rival_in(advice)
    return reasons_for(seen, advice.actions, other, advice.payoff)
