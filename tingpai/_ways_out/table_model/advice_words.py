"""Why one action beats another, in a player's words."""

from collections.abc import Sequence

from tingpai._basics.language import tr
from tingpai._study.review.verdicts import gains, mean_win, wins_more_often
from tingpai._table_model.placings.placing import points_ahead
from tingpai._table_model.results import Action, Advice
from tingpai._values.payoffs import Payoff, counts_places
from tingpai._ways_out.parts import words
from tingpai._ways_out.table_model.placing_words import place_reason

TOO_CLOSE = 30  # net points: less than the model can tell apart
_LEADING = 3


def action_name(action: Action) -> str:
    name, tile = words.action_type(action.type), words.tile(action.discard)
    if action.type == "discard":
        return tr("cut {tile}", tile=tile)
    if action.type == "riichi":
        return tr("riichi {tile}", tile=tile)
    name = f"{name} {words.meld(action.meld)}" if action.meld else name
    return tr("{call}, cut {tile}", call=name, tile=tile) if tile else name


def _chances(ours: float, theirs: float) -> dict[str, str]:
    return {"ours": words.percent(ours, 1), "theirs": words.percent(theirs, 1)}


def _why_wins(best: Action, other: Action) -> str:
    if wins_more_often(best, other):
        return tr("it wins more often ({ours} against {theirs})", **_chances(best.win, other.win))
    ours, theirs = words.points(mean_win(best)), words.points(mean_win(other))
    return tr("its wins are bigger ({ours} against {theirs})", ours=ours, theirs=theirs)


def _why_safer(best: Action, other: Action) -> str:
    if 2 * (other.danger - best.danger) >= other.deal_in - best.deal_in > 0:
        ours, theirs = words.risk(best.danger), words.risk(other.danger)
        return tr("it is safer now ({ours} against {theirs})", ours=ours, theirs=theirs)
    if best.deal_in >= other.deal_in:
        return tr("its deal-ins cost less")
    return tr("it deals in less ({ours} against {theirs})", **_chances(best.deal_in, other.deal_in))


def reason(best: Action, other: Action) -> str:
    """From the part of the net in which `best` gains most."""
    gained = gains(best, other)
    part = max(gained, key=gained.__getitem__)
    # A win also spares the others' self-draws, and collects the sticks.
    by_winning = part == "others" or (part == "sticks" and other.type != "riichi")
    if by_winning and best.win > other.win:
        return tr("it wins more often ({ours} against {theirs})", **_chances(best.win, other.win))
    if part == "wins":
        return _why_wins(best, other)
    if part == "deal_ins":
        return _why_safer(best, other)
    if part == "sticks":
        keeps = other.type == "riichi"
        return tr("it keeps its stick") if keeps else tr("it does better on riichi sticks")
    return (
        tr("it does better on the tenpai payment") if part == "draw" else tr("the others win less")
    )


def later_calls(action: Action) -> str:
    pon, chi = words.tiles(action.pon), words.tiles(action.chi)
    if pon and chi:
        return tr("Then pon {pon} or chi {chi}.", pon=pon, chi=chi)
    if pon:
        return tr("Then pon {pon}.", pon=pon)
    return tr("Then chi {chi}.", chi=chi) if chi else ""


def _best_by_points(actions: Sequence[Action]) -> Action:
    return max(actions, key=lambda it: (it.type == "win", it.net))


def leading(advice: Advice) -> list[Action]:
    """The first few, and the best by points."""
    by_points = _best_by_points(advice.actions)
    return [it for at, it in enumerate(advice.actions) if at < _LEADING or it is by_points]


def overruling(actions: Sequence[Action], payoff: Payoff | None) -> str:
    """Where the places decide against a clearly better net."""
    best, by_points = actions[0], _best_by_points(actions)
    if not counts_places(payoff) or by_points is best:
        return ""
    if by_points.type != "win" and by_points.net - best.net < TOO_CLOSE:
        return ""
    names = action_name(best), action_name(by_points)
    if (best.type, by_points.type) == ("discard", "riichi") and best.discard == by_points.discard:
        names = tr("dama"), tr("riichi")
    return tr(
        "By points, {other}; but {best} is worth more, as {reason}.",
        other=names[1],
        best=names[0],
        reason=place_reason(best, by_points, payoff),
    )


def _comparison(advice: Advice, name: str) -> str:
    best, other = advice.actions[:2]
    gap = points_ahead(best, other, advice.payoff, advice.position)
    if gap < TOO_CLOSE * min(1.0, advice.stakes or 1.0):
        return tr("{best}; {other} is as good.", best=name, other=action_name(other))
    if advice.payoff and best.net - other.net < gap / 2:
        return tr(
            "{best}: better than {other}, as {reason}.",
            best=name,
            other=action_name(other),
            reason=place_reason(best, other, advice.payoff),
        )
    return tr(
        "{best}: {points} points better than {other}, as {reason}.",
        best=name,
        points=words.points(best.net - other.net),
        other=action_name(other),
        reason=reason(best, other),
    )


def _lead(advice: Advice) -> str:
    best, name = advice.best, words.sentence(action_name(advice.best))
    if best.type == "win":
        return tr("Win, for about {points} points.", points=words.points(best.net))
    if len(advice.actions) == 1:
        return tr("{best}: there is no other choice.", best=name)
    if best.stance == "fold" and best.discard:
        name = tr("{action} and fold", action=name)
    if overruled := overruling(advice.actions, advice.payoff):
        return words.sentences(words.full_stop(name), overruled)
    return _comparison(advice, name)


def verdict(advice: Advice) -> str:
    return words.sentences(_lead(advice), later_calls(advice.best))
