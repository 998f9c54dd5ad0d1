"""The verdict of some advice, in a player's words. reason_words.py says why."""

from collections.abc import Sequence

from tingpai._basics.language import tr
from tingpai._study.reasons.explaining import best_by_points, is_tie, overruled, rival_in
from tingpai._study.rollouts.results import RolledAction
from tingpai._table_model.placings.placing import points_ahead
from tingpai._table_model.results import Action, Advice
from tingpai._values.payoffs import Payoff
from tingpai._ways_out.parts import words
from tingpai._ways_out.table_model.reason_words import NOT_SAFE

_LEADING = 3


def action_name(action: Action | RolledAction) -> str:
    name, tile = words.action_type(action.type), words.tile(action.discard)
    if action.type == "discard":
        return tr("cut {tile}", tile=tile)
    if action.type == "riichi":
        return tr("riichi {tile}", tile=tile)
    name = f"{name} {words.meld(action.meld)}" if action.meld else name
    return tr("{call}, cut {tile}", call=name, tile=tile) if tile else name


def stance_mark(action: Action) -> str:
    """Where every tile is dangerous, even a fold runs a real risk."""
    if action.stance != "fold":
        return ""
    return tr("fold") if action.danger < NOT_SAFE else tr("least risk")


def later_calls(action: Action) -> str:
    pon, chi = words.tiles(action.pon), words.tiles(action.chi)
    if pon and chi:
        return tr("Then pon {pon} or chi {chi}.", pon=pon, chi=chi)
    if pon:
        return tr("Then pon {pon}.", pon=pon)
    return tr("Then chi {chi}.", chi=chi) if chi else ""


def leading(advice: Advice) -> list[Action]:
    """The first few, and the best by points."""
    by_points = best_by_points(advice.actions)
    return [it for at, it in enumerate(advice.actions) if at < _LEADING or it is by_points]


def overruling(actions: Sequence[Action], payoff: Payoff | None) -> str:
    best, by_points = actions[0], overruled(actions, payoff)
    if by_points is None:
        return ""
    names = action_name(best), action_name(by_points)
    if (best.type, by_points.type) == ("discard", "riichi") and best.discard == by_points.discard:
        names = tr("dama"), tr("riichi")
    return tr("By points, {other}; but {best} is worth more.", other=names[1], best=names[0])


def _comparison(advice: Advice, name: str) -> str:
    best, other = advice.best, rival_in(advice)
    names = {"best": name, "other": action_name(other)}
    if is_tie(advice):
        return tr("{best}; {other} is as good.", **names)
    lead = best.net - other.net
    if lead < points_ahead(best, other, advice.payoff, advice.position) / 2:
        return tr("{best}: better for the final place than {other}.", **names)
    return tr("{best}: {points} points better than {other}.", points=words.points(lead), **names)


def _lead(advice: Advice) -> str:
    best, name = advice.best, words.sentence(action_name(advice.best))
    if best.type == "win":
        return tr("Win, for about {points} points.", points=words.points(best.net))
    if best.type == "pass" and not advice.offer:
        return tr("The hand waits to draw. It is worth {net}.", net=words.change("score", best.net))
    if len(advice.actions) == 1:
        return tr("{best}: there is no other choice.", best=name)
    if best.stance == "fold" and best.discard and best.danger < NOT_SAFE:
        name = tr("{action} and fold", action=name)
    if overruling_points := overruling(advice.actions, advice.payoff):
        return words.sentences(words.full_stop(name), overruling_points)
    return _comparison(advice, name)


def verdict(advice: Advice) -> str:
    return words.sentences(_lead(advice), later_calls(advice.best))
