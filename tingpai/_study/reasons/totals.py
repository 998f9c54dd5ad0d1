"""Reasons that only name a figure: for placings, and where no fact of the tiles explains a lead."""

from collections.abc import Iterator

from tingpai._study.reasons.contrast import Contrast, mean_win, wins_more_often
from tingpai._study.reasons.reason import Reason
from tingpai._values.payoffs import Payoff


def place_reason(it: Contrast, payoff: Payoff) -> Reason:
    """By the step between two places that brings the best action the most."""
    ours, theirs = it.best.places or (), it.other.places or ()
    gained = {
        step: (sum(ours[:step]) - sum(theirs[:step]))
        * (payoff.by_place[step - 1] - payoff.by_place[step])
        for step in range(1, len(ours))
    }
    step = max(gained, key=gained.__getitem__)
    if gained[step] <= 0:
        return it.comparing("keeps_the_deal", "place")
    if step == len(ours) - 1:
        return it.comparing("last_less_often", "place", chance=(ours[-1], theirs[-1]))
    code = "first_more_often" if step == 1 else "top_two_more_often"
    return it.comparing(code, "place", chance=(sum(ours[:step]), sum(theirs[:step])))


def _by_part(it: Contrast, part: str) -> Reason | None:
    best, other = it.best, it.other
    if part == "sticks" and other.type == "riichi" != best.type:
        return it.comparing("keeps_stick", "value", other_win=other.win)
    if part == "deal_ins" and best.deal_in < other.deal_in:
        return it.comparing("deals_in_less", "safety", deal_in=(best.deal_in, other.deal_in))
    if part == "deal_ins":
        losses = -best.parts.deal_ins, -other.parts.deal_ins
        return (
            it.comparing("cheaper_deal_ins", "safety", cost=losses)
            if best.danger <= other.danger
            else None
        )
    if part == "draw":
        return it.comparing("tenpai_payment", "shape", gain=it.gains["draw"])
    if part == "wins" and it.wins_bigger and not wins_more_often(best, other):
        return it.comparing("wins_bigger", "value", value=(mean_win(best), mean_win(other)))
    if best.win > other.win:  # which also spares the others' self-draws, and collects the sticks
        return it.comparing("wins_more_often", "shape", win=(best.win, other.win))
    return None


def figure_reasons(it: Contrast) -> Iterator[Reason]:
    """From the part of the net in which the best action gains most, and on down."""
    for part in sorted(it.gains, key=lambda name: -it.gains[name]):
        if it.gains[part] > 0 and (found := _by_part(it, part)):
            yield found
