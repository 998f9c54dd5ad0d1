"""What the page asks, answered by the same calls as the command line. These run in threads."""

import random
import threading
from collections.abc import Callable
from html import escape
from typing import Any

from tingpai._analysis.analyze import analysis_of, run_analysis
from tingpai._analysis.engine import Plan, Watcher
from tingpai._analysis.explain import run_comparison, run_explanation
from tingpai._analysis.settings import SearchKeywords, Settings
from tingpai._analysis.study import Study
from tingpai._errors import TingpaiError
from tingpai._hand import Hand
from tingpai._kernel import counting
from tingpai._notation import read_tiles as read_codes
from tingpai._position import Position
from tingpai._render import fragments, report
from tingpai._review.game import Grade, Request, choose_seats, review
from tingpai._tiles import TILES, code_of_id
from tingpai._web.form import FieldError, Form, address, after_draw, read_form, read_tiles
from tingpai.replay._decisions import Decision, walk
from tingpai.replay._games import read_game

Answer = dict[str, Any]
_REMEMBERED = 32
_PRACTICE_TURNS = 18
_studies: dict[tuple[Position, Settings], Study] = {}
_lock = threading.Lock()


def _study(form: Form, watcher: Watcher) -> Study:
    """Routes and comparisons follow an analysis at once, so its findings are kept."""
    request = read_form(form)
    with _lock:
        known = _studies.get(request)
    if known:
        return known.again(watcher)
    study = Study(*request, watcher)
    with _lock:
        _studies[request] = study.again(None)
        if len(_studies) > _REMEMBERED:
            del _studies[next(iter(_studies))]
    return study


def _options(form: Form) -> dict[str, str]:
    return {key: form[key] for key in SearchKeywords.__annotations__ if form.get(key)}


def counts(form: Form) -> Answer:
    """The tiles as read, and the table without odds. Needs no search."""
    found: Answer = {"tiles": read_tiles(form)}
    try:
        study = Study(*read_form(form), plan=Plan("counts"))
    except TingpaiError as error:
        return found | {"error": str(error), "field": getattr(error, "field", "hand")}
    return found | {"html": fragments.analysis(analysis_of(study), controls=True)}


def odds(form: Form, watcher: Watcher) -> Answer:
    analysis = analysis_of(_study(form, watcher))
    html = fragments.analysis(analysis, controls=True) + fragments.assumptions(analysis.model)
    html += "<p>Click a discard for its routes, then a draw to step on. Tick two to compare.</p>"
    return {"html": html, "searched": analysis.model.strategy != "counts"}


def routes(form: Form, watcher: Watcher) -> Answer:
    found = run_explanation(_study(form, watcher), form.get("discard") or None)
    html = fragments.explanation(
        found, lambda route: address(after_draw(found, route), _options(form))
    )
    return {"html": html}


def compare(form: Form, watcher: Watcher) -> Answer:
    found = run_comparison(_study(form, watcher), form.get("first", ""), form.get("second", ""))
    return {"html": fragments.comparison(found)}


def _practice_hand(seed: str, cuts: list[int]) -> Position:
    """The deal of a seed after some discards, each followed by the wall's next tile."""
    wall = [code_of_id(tile, red_fives=True) for tile in range(136)]
    random.Random(seed).shuffle(wall)
    hand = wall[:14]
    for turn, cut in enumerate(cuts):
        if cut not in hand or turn >= _PRACTICE_TURNS:
            raise FieldError("practice", f"{TILES[cut]} cannot be discarded on turn {turn + 1}")
        hand.remove(cut)
        hand.append(wall[14 + turn])
    river = [TILES[cut] for cut in cuts]
    return Position(
        Hand._of(hand, (), TILES[hand[-1]]), river=river, dora_indicators=TILES[wall[-1]]
    )


def practice(form: Form, watcher: Watcher) -> Answer:
    seed, cuts = form.get("seed", ""), read_codes(form.get("cuts", ""), "cuts").codes
    position = _practice_hand(seed, cuts)
    held = list(position.hand.tiles)
    held.remove(position.hand.drawn or held[-1])
    won = counting.shanten(position.hand.counts, 4) < 0
    over = len(cuts) == _PRACTICE_TURNS
    status = f"Turn {len(cuts) + 1} of {_PRACTICE_TURNS}. Choose a discard."
    found: Answer = {
        "hand": [] if over else [*held, position.hand.drawn],
        "finished": won or over,
        "status": "The draws have run out."
        if over
        else "Tsumo! The hand is complete."
        if won
        else status,
        "table": f"<small>Indicator</small> {fragments.tiles(position.dora_indicators)} "
        f"<small>River</small> {fragments.tiles(position.river, 'small')}",
        "html": "",
    }
    if cuts:
        before, cut = _practice_hand(seed, cuts[:-1]), TILES[cuts[-1]]
        decision = Decision(0, 0, len(cuts), "", "", before, cut, False, False, ())
        grade = Grade(decision, run_analysis(before, Settings(), watcher), {})
        link = f'<a class="step" href="{escape(address(before, {}))}">Open in the analyzer</a>'
        found["html"] = (
            f'<p class="verdict">You cut {report.verdict(grade)}</p>{report.changes(grade)}'
            f"{fragments.analysis(grade.analysis, cut)}"
            f"{fragments.assumptions(grade.analysis.model)}{link}"
        )
    return found


def replay(data: bytes, seat: str | None, progress: Callable[[int, int], None]) -> Answer:
    """The review of one seat, or the seats to choose from."""
    game = read_game("", data)
    if seat is None:
        seats = choose_seats([it for it in walk(game.whole()) if isinstance(it, Decision)], None)
        if len(seats) > 1:
            return {"seats": list(seats.items())}
    found = review(game, Request(seat), progress)
    return {
        "html": report.report(found, lambda grade: address(grade.decision.position, grade.options))
    }
