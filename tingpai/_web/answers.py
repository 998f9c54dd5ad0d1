"""What the page asks, answered by the same calls as the command line. These run in threads."""

import threading
from collections.abc import Callable
from itertools import islice
from typing import Any

from tingpai._analysis.analyze import analysis_of
from tingpai._analysis.engine import Plan, Watcher
from tingpai._analysis.explain import Route, run_comparison, run_explanation
from tingpai._analysis.settings import Settings
from tingpai._analysis.study import Study
from tingpai._errors import TingpaiError
from tingpai._fields import SEARCH_FIELDS
from tingpai._messages import say
from tingpai._position import Position
from tingpai._render.html import render
from tingpai._review.game import choose_seats, review
from tingpai._review.grades import Grade, Request
from tingpai._spelling import address
from tingpai._web.form import Form, after_draw, read_form, read_tiles
from tingpai.replay._decisions import Decision, walk
from tingpai.replay._games import games_in_bytes

Answer = dict[str, Any]
_REMEMBERED = 32
_MOST_LISTED = 500  # games of an upload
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
    return {key: form[key] for key in SEARCH_FIELDS if form.get(key)}


def counts(form: Form) -> Answer:
    """The tiles as read, and the table without odds. Needs no search."""
    found: Answer = {"tiles": read_tiles(form)}
    try:
        study = Study(*read_form(form), plan=Plan("counts"))
    except TingpaiError as error:
        return found | {"error": str(error), "field": error.field or "hand"}
    return found | {"html": render("results.analysis", analysis_of(study), controls=True)}


def odds(form: Form, watcher: Watcher) -> Answer:
    analysis = analysis_of(_study(form, watcher))
    return {
        "html": render("served.odds", analysis),
        "searched": analysis.model.strategy != "counts",
    }


def routes(form: Form, watcher: Watcher) -> Answer:
    found = run_explanation(_study(form, watcher), form.get("discard") or None)

    def link(route: Route) -> str:
        return address(after_draw(found, route), _options(form))

    return {"html": render("results.explanation", found, link)}


def compare(form: Form, watcher: Watcher) -> Answer:
    found = run_comparison(_study(form, watcher), form.get("first", ""), form.get("second", ""))
    return {"html": render("results.comparison", found)}


def replay(data: bytes, choice: Form, progress: Callable[[int, int], None]) -> Answer:
    """The review of one seat; or the games, and then the seats, to choose from."""
    games = islice(games_in_bytes(data, ""), _MOST_LISTED)
    seat, number = choice.get("seat"), choice.get("game", "")
    if number.isdecimal() and len(number) < 5:
        games = islice(games, int(number), int(number) + 1)
    game, labels = None, []
    for it in games:
        progress(0, 0)  # an abandoned upload stops here
        game = game or it
        labels.append(f"{it.name.strip('/')} {it.fault or ', '.join(it.names)}".strip())
    if game is None:
        raise TingpaiError(say("no_such_game", number=number))
    if len(labels) > 1:
        return {"games": list(enumerate(labels))}
    if seat is None:
        seats = choose_seats([it for it in walk(game.whole()) if isinstance(it, Decision)], None)
        if len(seats) > 1:
            return {"seats": list(seats.items())}
    found = review(game, Request(seat), progress)

    def link(grade: Grade) -> str:
        return address(grade.decision.position, grade.options)

    return {"html": render("review.report", found, link, game.warnings)}
