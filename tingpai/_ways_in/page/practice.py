"""The practice game: one hand from a seeded wall, with each discard graded."""

import random
from typing import Any

from tingpai._basics.errors import TingpaiError
from tingpai._basics.language import later, tr, translated
from tingpai._basics.messages import say
from tingpai._logs.decisions import Decision
from tingpai._play.legal import may_tsumo
from tingpai._self_draw.analyze import run_analysis
from tingpai._self_draw.search.engine import Watcher
from tingpai._self_draw.settings import Settings
from tingpai._self_draw.waits import kept_tiles, value_of_win
from tingpai._study.review.self_draw_grades import Grade
from tingpai._values.hand import Hand
from tingpai._values.links import address
from tingpai._values.notation import read_tiles
from tingpai._values.position import Position
from tingpai._values.tiles import CODE_OF, TILES, code_of_id
from tingpai._ways_in.page.form import Form
from tingpai._ways_out.html.pages import render
from tingpai._ways_out.parts import words

_TURNS = 18
_NOTHING = 1e-9
_GOALS = (
    ("win", later("It lowers the chance of a win from {best} to {played}.")),
    ("tenpai", later("It lowers the chance of tenpai from {best} to {played}.")),
)
_REMEMBERED = 200
_grades: dict[tuple[str, tuple[int, ...]], Grade] = {}


def _deal(seed: str, cuts: list[int]) -> Position:
    """The deal of a seed after some discards, each followed by the wall's next tile."""
    wall = [code_of_id(tile, red_fives=True) for tile in range(136)]
    random.Random(seed).shuffle(wall)
    hand = wall[:14]
    for turn, cut in enumerate(cuts):
        if cut not in hand or turn >= _TURNS:
            raise TingpaiError(
                say("practice_cut", tiles=TILES[cut], turn=turn + 1, field="practice")
            )
        hand.remove(cut)
        hand.append(wall[14 + turn])
    river = [TILES[cut] for cut in cuts]
    return Position(
        Hand._of(hand, (), TILES[hand[-1]]), river=river, dora_indicators=TILES[wall[-1]]
    )


def _graded(seed: str, cuts: list[int], watcher: Watcher) -> Grade:
    """The last of the discards. They are remembered, for the summary at the end."""
    key = seed, tuple(cuts)
    if grade := _grades.get(key):
        return grade
    before = _deal(seed, cuts[:-1])
    decision = Decision(0, 0, len(cuts), "", "", before, TILES[cuts[-1]], False, False, ())
    grade = Grade(decision, run_analysis(before, Settings(), watcher), {})
    if len(_grades) > _REMEMBERED:
        _grades.clear()
    return _grades.setdefault(key, grade)


def _is_rough(grade: Grade) -> bool:
    """Whether the search was too narrow to say what the discard costs. It then follows one route
    of many, and a discard that spoils that route looks far worse than it is."""
    codes = {getattr(it, "code", None) for it in grade.analysis.model.assumptions}
    goes_back = grade.played.shanten > grade.analysis.best.shanten
    return "narrow" in codes or (goes_back and bool(codes & {"no_retreats", "narrow_retreats"}))


def _cost(grade: Grade) -> str:
    """In the first measure that tells the discard from the best; nothing, if none does."""
    played, best = grade.played, grade.analysis.best
    for goal, text in () if _is_rough(grade) else _GOALS:
        if (grade.cost(goal) or 0) > _NOTHING:
            chances = {"best": getattr(best, goal), "played": getattr(played, goal)}
            return translated(text).format(
                **{key: words.percent(it) for key, it in chances.items()}
            )
    if played.shanten > best.shanten:
        return tr("It goes back to {shanten}.", shanten=words.shanten_name(played.shanten))
    if played.K < best.K:
        return tr("It leaves {played} effective tiles, not {best}.", played=played.K, best=best.K)
    return ""


def _status(position: Position, turn: int) -> str:
    if turn > _TURNS:
        return tr("The draws have run out.")
    if not (may_tsumo(position) and position.hand.drawn):
        return tr("Turn {turn} of {last}. Choose a discard.", turn=turn, last=_TURNS)
    drawn = position.hand.drawn
    value = value_of_win(position, kept_tiles(position, drawn), CODE_OF[drawn], tsumo=True)
    return tr("Tsumo! {value}", value=words.hand_value(value, "tsumo"))


def _summary(grades: list[Grade]) -> str:
    worst = max(grades, key=lambda it: 0 if _is_rough(it) else it.loss)
    best = tr(
        "{matched} of {count} discards were the best.",
        matched=sum(not _cost(it) for it in grades),
        count=len(grades),
    )
    costliest = tr(
        "The costliest was {tile}, on turn {turn}.",
        tile=words.tile(worst.played.discard),
        turn=worst.decision.discard_no,
    )
    standing = tr(
        "The hand ended {shanten}.", shanten=words.shanten_name(grades[-1].played.shanten)
    )
    return words.sentences(
        standing * (len(grades) == _TURNS),
        best,
        *[costliest, _cost(worst)] * (worst.loss > _NOTHING and not _is_rough(worst)),
    )


def practice(form: Form, watcher: Watcher) -> dict[str, Any]:
    seed, cuts = form.get("seed", ""), read_tiles(form.get("cuts", ""), "cuts").codes
    position, over = _deal(seed, cuts), len(cuts) == _TURNS
    answer = {
        "hand": [*words.held_apart_from_draw(position.hand), *[position.hand.drawn] * (not over)],
        "finished": over or may_tsumo(position),
        "status": _status(position, len(cuts) + 1),
        "table": render("served.practice_table", position),
        "html": "",
    }
    if cuts and form.get("part") != "hand":  # the page shows the new hand before the search ends
        grade = _graded(seed, cuts, watcher)
        link = address(grade.decision.position, {})
        answer["html"] = render("served.feedback", grade, _cost(grade), _is_rough(grade), link)
        if answer["finished"]:
            turns = range(1, len(cuts) + 1)
            answer["summary"] = _summary([_graded(seed, cuts[:turn], watcher) for turn in turns])
    return answer
