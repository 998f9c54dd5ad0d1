"""The self-draw model's results in words, shared by the terminal and the pages."""

from collections.abc import Iterable

from tingpai._basics.language import tr
from tingpai._self_draw.calls import CallAnalysis
from tingpai._self_draw.explain import Explanation, Route
from tingpai._self_draw.outlook import Outlook
from tingpai._self_draw.results import Analysis, Candidate, Option
from tingpai._values.position_facts import is_short, tiles_left_of
from tingpai._values.tiles import Tile
from tingpai._ways_out.parts import words


def standing(analysis: Analysis) -> str:
    names = {
        "regular": tr("regular"),
        "seven_pairs": tr("seven pairs"),
        "thirteen_orphans": tr("thirteen orphans"),
    }
    forms, found = words.listed(names[form] for form in analysis.forms), analysis.complete
    if analysis.shanten >= 0:
        return f"{words.shanten_name(analysis.shanten)} ({forms})"
    complete = tr("already complete ({forms})", forms=forms)
    if found is None:
        after_call = tr("{complete}, but a call cannot win: play on as below", complete=complete)
        return after_call if analysis.position.forbidden else complete
    if found.value is None:
        return tr("{complete}, but it has no yaku: play on as below", complete=complete)
    value = words.hand_value(found.value, "tsumo")
    value = value if analysis.hand.drawn else tr("at least {value}", value=value)
    return tr("{complete}: tsumo wins {value}; or play on as below", complete=complete, value=value)


def shown_goals(candidates: Iterable[Candidate]) -> dict[str, float]:
    """The best of each figure that any of the candidates has."""
    rows = list(candidates)
    found = {
        goal: [x for row in rows if (x := getattr(row, goal)) is not None] for goal in words.GOALS
    }
    return {goal: max(values) for goal, values in found.items() if values}


def is_best(value: float | None, best: float) -> bool:
    return value is not None and value > 0 and value >= best * (1 - 1e-9)


def flags(candidate: Candidate) -> list[str]:
    found = [tr("dead: {tiles}", tiles=words.tiles(candidate.dead))] if candidate.dead else []
    return found + [tr("furiten")] * candidate.furiten + [tr("no yaku")] * candidate.yakuless


def baseline_label() -> str:
    return tr("Baseline: any effective tile, with K fixed.")


def riichi_advice(candidate: Candidate) -> str:
    choice = candidate.riichi
    if choice is None:
        return ""
    return tr(
        "riichi now {riichi} points, later or never {waiting}: {verdict} (by self-draw alone)",
        riichi=words.points(choice.riichi),
        waiting=words.points(choice.dama),
        verdict=tr("declare") if choice.declare else tr("wait"),
    )


def rivers_note(analysis: Analysis) -> str:
    """The self-draw model takes its draws from the own river alone, unless it is told more."""
    position = analysis.position
    draws = tiles_left_of(position) // position.rules.players
    if not position.opponents or draws >= analysis.model.draws:
        return ""
    return tr(
        "The rivers leave only {draws}: give --draws {count} to use that.",
        draws=words.draws(draws),
        count=draws,
    )


def table_pointer(analysis: Analysis) -> str:
    """Where ron, calls or defence could change the answer, which the self-draw model leaves out."""
    position, best = analysis.position, analysis.best
    yakuhai = ("5z", "6z", "7z", Tile(position.seat_wind), Tile(position.round_wind))
    if is_short(position):
        return ""
    if any(it.riichi_at is not None or len(it.melds) > 1 for it in position.opponents):
        return tr(
            "An opponent may be tenpai, and defence is not counted here: see `tingpai advise`."
        )
    if best.shanten <= 0 and best.riichi:
        return tr("Ron and the cost of riichi are not counted here: see `tingpai advise`.")
    if best.shanten <= 0:
        return tr("Ron is not counted here: see `tingpai advise`.")
    if position.melds or any(position.hand.tiles.count(Tile(it)) == 2 for it in yakuhai):
        return tr("Later calls are not counted here: see `tingpai advise`.")
    return ""


def ron_advice(call: CallAnalysis) -> str:
    offer = words.tile(call.offer)
    if not call.completes:
        return ""
    if call.ron:
        value = words.hand_value(call.ron, "ron")
        return tr("Ron wins {value}. The options below give that up.", value=value)
    if is_short(call.position):
        return tr(
            "{tile} completes the shape. Give the melds too, to see if it can be won on.",
            tile=offer,
        )
    passing = next(option for option in call.options if option.action == "pass")
    if passing.best.furiten or call.position.passed_win:
        return tr("{tile} completes the shape, but no ron: the hand is furiten.", tile=offer)
    return tr("{tile} completes the shape, but no ron: it has no yaku.", tile=offer)


def kan_advice(analysis: Analysis) -> str:
    if not analysis.kans:
        return ""
    goal = analysis.model.objective
    figures = {option_name(kan): getattr(kan.best, goal) or 0 for kan in analysis.kans}
    name = max(figures, key=figures.__getitem__)
    if figures[name] <= (getattr(analysis.best, goal) or 0):
        return ""
    return tr("By {goal}, {kan} beats every discard.", goal=words.goal_name(goal).lower(), kan=name)


def option_name(option: Option) -> str:
    name = words.action_type(option.action)
    return name if option.meld is None else f"{name} {words.meld(option.meld)}"


def route_action(explanation: Explanation, route: Route) -> str:
    """`win`, `tenpai`, `keep` or `throw`. A winning tile wins, even where only tenpai is asked."""
    candidate = explanation.candidate
    waits = {Tile(it).kind for it in candidate.effective} if candidate.shanten == 0 else ()
    if explanation.model.objective == "tenpai":
        reached = "tenpai" if route.action == "goal" else route.action
        return "win" if route.draw.kind in waits and not candidate.yakuless else reached
    return "win" if route.action == "goal" else route.action


def thrown_routes(explanation: Explanation) -> list[Route]:
    thrown = [it for it in explanation.routes if route_action(explanation, it) == "throw"]
    return sorted(thrown, key=lambda it: (it.draw.kind, it.draw))


def outlook_lines(outlook: Outlook) -> list[tuple[str, str]]:
    def with_copies(found: dict[str, int]) -> str:
        return f"{words.tiles(found)} ({sum(found.values())})" if found else tr("none")

    return [
        (tr("Widening draws"), with_copies(outlook.widening)),
        (tr("Average next K"), "-" if outlook.next_k is None else f"{outlook.next_k:.1f}"),
        (tr("Good wait (5+)"), words.percent(outlook.good_wait, 0)),
        (tr("Can chi"), with_copies(outlook.chi)),
        (tr("Can pon"), with_copies(outlook.pon)),
    ]
