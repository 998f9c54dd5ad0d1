"""The practice game: one hand from a seeded wall, with each discard graded."""

import random
from typing import Any

from tingpai._analysis.analyze import run_analysis
from tingpai._analysis.engine import Watcher
from tingpai._analysis.settings import Settings
from tingpai._errors import TingpaiError
from tingpai._hand import Hand
from tingpai._messages import say
from tingpai._notation import read_tiles
from tingpai._position import Position
from tingpai._render.html import render
from tingpai._render.words import held_apart_from_draw
from tingpai._review.grades import Grade
from tingpai._spelling import address
from tingpai._table.legal import may_tsumo
from tingpai._tiles import TILES, code_of_id
from tingpai._web.form import Form
from tingpai.replay._decisions import Decision

_TURNS = 18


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


def _feedback(seed: str, cuts: list[int], watcher: Watcher) -> str:
    before = _deal(seed, cuts[:-1])
    decision = Decision(0, 0, len(cuts), "", "", before, TILES[cuts[-1]], False, False, ())
    grade = Grade(decision, run_analysis(before, Settings(), watcher), {})
    return render("served.feedback", grade, address(before, {}))


def practice(form: Form, watcher: Watcher) -> dict[str, Any]:
    seed, cuts = form.get("seed", ""), read_tiles(form.get("cuts", ""), "cuts").codes
    position = _deal(seed, cuts)
    won, over = may_tsumo(position), len(cuts) == _TURNS
    status = f"Turn {len(cuts) + 1} of {_TURNS}. Choose a discard."
    if over or won:
        status = "The draws have run out." if over else "Tsumo! The hand is complete."
    return {
        "hand": [] if over else [*held_apart_from_draw(position.hand), position.hand.drawn],
        "finished": won or over,
        "status": status,
        "table": render("served.practice_table", position),
        "html": _feedback(seed, cuts, watcher) if cuts else "",
    }
