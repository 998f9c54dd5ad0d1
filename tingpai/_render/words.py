"""Figures and results in words, shared by the terminal and the pages."""

from collections.abc import Iterable

from tingpai._analysis.calls import CallAnalysis
from tingpai._analysis.outlook import Outlook
from tingpai._analysis.results import Analysis, Candidate, Model, Option
from tingpai._analysis.waits import HandValue
from tingpai._hand import Hand
from tingpai._opponents.danger import TableModel
from tingpai._position import is_short
from tingpai._tiles import Tile, spell

WINDS = {"E": "East", "S": "South", "W": "West", "N": "North"}
FIGURES = {"tenpai": "Tenpai", "win": "Win", "score": "Points"}


def printable(text: object) -> str:
    """A user's text with its control characters spelled out."""
    return "".join(c if c.isprintable() or c == "\u3000" else ascii(c)[1:-1] for c in str(text))


def percent(value: float | None, places: int = 2) -> str:
    """Never rounds a possibility to 0 or a doubt to 100."""
    if value is None:
        return "-"
    step = 10.0**-places
    if 0 < 100 * value < step / 2:
        return f"<{step:.{places}f}%"
    if 1e-10 < 100 - 100 * value < step / 2:
        return f">{100 - step:.{places}f}%"
    return "100%" if abs(value - 1) < 1e-12 else f"{100 * value:.{places}f}%"


def points(value: float | None) -> str:
    return "-" if value is None else f"{value:,.0f}"


def figure(goal: str, value: float | None) -> str:
    return points(value) if goal == "score" else percent(value)


def change(goal: str, value: float | None) -> str:
    if value is None:
        return "-"
    return f"{round(value):+,}" if goal == "score" else f"{round(100 * value, 2) + 0.0:+.2f}%"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + "s" * (number != 1)


def tiles(names: Iterable[str]) -> str:
    return spell(names, " ")


def shanten_name(shanten: int) -> str:
    return {-1: "complete", 0: "tenpai"}.get(shanten, f"{shanten}-shanten")


def _verdict(analysis: Analysis) -> str:
    found = analysis.complete
    if found is None:
        return ", but a call cannot win: play on as below" if analysis.position.forbidden else ""
    if found.value is None:
        return ", but it has no yaku: play on as below"
    least = "" if analysis.hand.drawn else "at least "
    return f": tsumo wins {least}{hand_value(found.value, 'tsumo')}; or play on as below"


def standing(analysis: Analysis) -> str:
    forms = ", ".join(form.replace("_", " ") for form in analysis.forms)
    if analysis.shanten < 0:
        return f"already complete ({forms}){_verdict(analysis)}"
    return f"{shanten_name(analysis.shanten)} ({forms})"


def shown_goals(candidates: Iterable[Candidate]) -> dict[str, float]:
    """The best of each figure that any of the candidates has."""
    rows = list(candidates)
    found = {goal: [x for row in rows if (x := getattr(row, goal)) is not None] for goal in FIGURES}
    return {goal: max(values) for goal, values in found.items() if values}


def choice_name(value: object) -> str:
    names: dict[object, str] = {True: "Yes", False: "No", **dict(WINDS.items())}
    return names.get(value) or FIGURES.get(str(value)) or sentence(str(value))


def headings(goals: Iterable[str]) -> list[str]:
    return [FIGURES[goal] for goal in goals]


def held_apart_from_draw(hand: Hand) -> list[str]:
    held: list[str] = list(hand.tiles)
    if hand.drawn:
        held.remove(hand.drawn)
    return held


def is_best(value: float | None, best: float) -> bool:
    return value is not None and value > 0 and value >= best * (1 - 1e-9)


def flags(candidate: Candidate) -> list[str]:
    found = [f"dead: {tiles(candidate.dead)}"] if candidate.dead else []
    return found + ["furiten"] * candidate.furiten + ["no yaku"] * candidate.yakuless


def strategy(model: Model) -> str:
    if model.strategy == "counts":
        return "counts only"
    if model.exact:
        return f"{model.strategy} (exact)"
    reach = counted(model.detours or 0, "detour")
    if model.upgrades:
        reach += f", {counted(model.upgrades, 'upgrade')}"
    return f"detour ({reach}; {'played out' if model.trials else 'estimate'})"


def model_line(model: Model) -> str:
    return (
        f"Pool {model.pool}, N = {model.N}, {counted(model.draws, 'draw')}, "
        f"strategy {strategy(model)}, ranked by {model.objective}."
    )


def risk(chance: float) -> str:
    """A tile that cannot deal in reads 0, and no other does."""
    return percent(chance, 1) if chance else "0"


def table_model_line(model: TableModel) -> str:
    return (
        f"Table model, estimated under the profile {printable(model.profile)}. N = {model.N}, "
        f"{counted(model.tiles_left, 'tile')} left, {counted(model.draws, 'draw')}."
    )


def rules_line(model: Model | TableModel) -> str:
    rules = model.rules
    parts = [
        f"{WINDS[model.round_wind]} round",
        f"{WINDS[model.seat_wind]} seat",
        f"dora {' '.join(model.dora)}" if model.dora else "no dora",
        f"{rules.players} players",
        "red fives" if rules.red_fives else "no red fives",
        "open tanyao" if rules.open_tanyao else "no open tanyao",
    ]
    if rules.players == 3:
        parts.append("tsumo loss" if rules.tsumo_loss else "no tsumo loss")
    return ", ".join(parts) + "."


def hand_value(value: HandValue | None, how: str) -> str:
    if value is None:
        return f"no yaku on {how}"
    size = "yakuman" if value.han >= 13 else f"{value.han} han {value.fu} fu"
    return f"{value.points:,}: {size} ({', '.join(value.yaku)})"


def riichi_advice(candidate: Candidate) -> str:
    choice = candidate.riichi
    if choice is None:
        return ""
    return (
        f"riichi {points(choice.riichi)} points, dama for now {points(choice.dama)}: "
        f"{'declare' if choice.declare else 'stay dama'} (by self-draw alone)"
    )


def table_pointer(analysis: Analysis) -> str:
    """Where ron, calls or defence could change the answer, which the self-draw model leaves out."""
    position, best = analysis.position, analysis.best
    yakuhai = ("5z", "6z", "7z", Tile(position.seat_wind), Tile(position.round_wind))
    if any(it.riichi_at is not None or len(it.melds) > 1 for it in position.opponents):
        left_out = "An opponent may be tenpai, and defence is"
    elif best.shanten <= 0:
        left_out = "Ron and the cost of riichi are" if best.riichi else "Ron is"
    elif position.melds or any(position.hand.tiles.count(Tile(it)) == 2 for it in yakuhai):
        left_out = "Later calls are"
    else:
        return ""
    return "" if is_short(position) else f"{left_out} not counted here: see `tingpai advise`."


def ron_advice(call: CallAnalysis) -> str:
    if not call.completes:
        return ""
    if call.ron:
        return f"Ron wins {hand_value(call.ron, 'ron')}. The options below give that up."
    if is_short(call.position):
        return f"{call.offer} completes the shape. Give the melds too, to see if it can be won on."
    passing = next(option for option in call.options if option.action == "pass")
    reason = (
        "the hand is furiten"
        if passing.best.furiten or call.position.passed_win
        else "it has no yaku"
    )
    return f"{call.offer} completes the shape, but no ron: {reason}."


def kan_advice(analysis: Analysis) -> str:
    if not analysis.kans:
        return ""
    goal = analysis.model.objective
    figures = {option_name(kan): getattr(kan.best, goal) or 0 for kan in analysis.kans}
    name = max(figures, key=figures.__getitem__)
    better = figures[name] > (getattr(analysis.best, goal) or 0)
    return f"By {FIGURES[goal].lower()}, {name} beats every discard." if better else ""


def option_name(option: Option) -> str:
    return option.action if option.meld is None else f"{option.action} {option.meld}"


def outlook_lines(outlook: Outlook) -> list[tuple[str, str]]:
    def listed(found: dict[str, int]) -> str:
        return f"{tiles(found)} ({sum(found.values())})" if found else "none"

    return [
        ("Widening draws", listed(outlook.widening)),
        ("Average next K", "-" if outlook.next_k is None else f"{outlook.next_k:.1f}"),
        ("Good wait (5+)", percent(outlook.good_wait, 0)),
        ("Can chi", listed(outlook.chi)),
        ("Can pon", listed(outlook.pon)),
    ]
