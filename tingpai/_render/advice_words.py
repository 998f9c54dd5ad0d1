"""Why one action beats another, in a player's words."""

from tingpai._advice.results import Action, Advice
from tingpai._render import words

TOO_CLOSE = 30  # net points: less than the model can tell apart


def action_name(action: Action) -> str:
    if action.type in ("discard", "riichi"):
        return f"{'cut' if action.type == 'discard' else 'riichi'} {action.discard}"
    name = f"{action.type} {action.meld}" if action.meld else action.type
    return f"{name}, cut {action.discard}" if action.discard else name


def _against(ours: float, theirs: float) -> str:
    return f"{words.percent(ours, 1)} against {words.percent(theirs, 1)}"


def _why_wins(best: Action, other: Action) -> str:
    ours, theirs = (it.parts.wins / it.win if it.win else 0.0 for it in (best, other))
    # Which of the two, the chance or the size, brings more of the gain.
    if (best.win - other.win) * theirs >= (ours - theirs) * best.win or not other.win:
        return f"it wins more often ({_against(best.win, other.win)})"
    return f"its wins are bigger ({words.points(ours)} against {words.points(theirs)})"


def reason(best: Action, other: Action) -> str:
    """From the part of the net in which `best` gains most."""
    gains = {name: part - getattr(other.parts, name) for name, part in vars(best.parts).items()}
    part = max(gains, key=gains.__getitem__)
    if part == "wins" or (part == "others" and gains["wins"] > 0):  # a win spares their self-draws
        return _why_wins(best, other)
    if part == "deal_ins" and 2 * (other.danger - best.danger) >= other.deal_in - best.deal_in > 0:
        return f"it is safer now ({words.risk(best.danger)} against {words.risk(other.danger)})"
    if part == "deal_ins":
        fewer = best.deal_in < other.deal_in
        return (
            f"it deals in less ({_against(best.deal_in, other.deal_in)})"
            if fewer
            else "its deal-ins cost less"
        )
    if part == "sticks":
        return "it keeps its stick" if other.type == "riichi" else "it does better on riichi sticks"
    return "it does better on the tenpai payment" if part == "draw" else "the others win less"


def later_calls(action: Action) -> str:
    calls = [
        f"{name} {words.tiles(tiles)}"
        for name, tiles in (("pon", action.pon), ("chi", action.chi))
        if tiles
    ]
    return f" Then {' or '.join(calls)}." if calls else ""


def verdict(advice: Advice) -> str:
    best, name = advice.best, words.sentence(action_name(advice.best))
    if best.type == "win":
        return f"Win, for about {words.points(best.net)} points."
    if len(advice.actions) == 1:
        return f"{name}: there is no other choice.{later_calls(best)}"
    other = advice.actions[1]
    name += " and fold" * (best.stance == "fold" and best.discard is not None)
    if best.net - other.net < TOO_CLOSE:
        return f"{name}; {action_name(other)} is as good.{later_calls(best)}"
    lead = f"{words.points(best.net - other.net)} points better than {action_name(other)}"
    return f"{name}: {lead}, as {reason(best, other)}.{later_calls(best)}"
