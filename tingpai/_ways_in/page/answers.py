"""What the page asks, answered by the same calls as the command line. These run in threads."""

import threading
from collections.abc import Callable
from contextlib import closing
from urllib.parse import urlencode

from tingpai._basics.errors import TingpaiError
from tingpai._self_draw.analyze import analysis_of
from tingpai._self_draw.calls import run_call
from tingpai._self_draw.explain import Route, run_comparison, run_explanation
from tingpai._self_draw.search.engine import Plan, Watcher
from tingpai._self_draw.search.searched import SearchedPosition
from tingpai._self_draw.settings import Settings
from tingpai._study.rollouts.rolling import FEWEST_TRIALS, MOST_TRIALS, roll_out
from tingpai._table_model.advise import payoff_for, run_advice
from tingpai._table_model.placings.scoreboards import knows_its_game
from tingpai._table_model.placings.standings import standings
from tingpai._table_model.reading.danger import danger
from tingpai._table_model.reading.profile import profile_for
from tingpai._table_model.results import Advice
from tingpai._values.keywords import SEARCH_FIELDS
from tingpai._values.links import address
from tingpai._values.payoffs import stated_payoff
from tingpai._values.position import Position
from tingpai._ways_in.page.failures import failure
from tingpai._ways_in.page.form import (
    Answer,
    Form,
    after_draw,
    has_red_fives,
    number_in,
    read_form,
    read_offer,
    read_tiles,
)
from tingpai._ways_out.html.pages import render
from tingpai._ways_out.table_model import advice_words

_REMEMBERED = 32
_ACTIONS_SHOWN = 4  # the rest are folded away
_remembered: dict[tuple[Position, Settings], SearchedPosition] = {}
_lock = threading.Lock()


def _searched(form: Form, watcher: Watcher) -> SearchedPosition:
    """Routes and comparisons follow an analysis at once, so its findings are kept."""
    request = read_form(form)
    with _lock:
        known = _remembered.get(request)
    if known:
        return known.again(watcher)
    searched = SearchedPosition(*request, watcher)
    with _lock:
        _remembered[request] = searched.again(None)
        if len(_remembered) > _REMEMBERED:
            del _remembered[next(iter(_remembered))]
    return searched


def _options(form: Form) -> dict[str, str]:
    return {key: form[key] for key in (*SEARCH_FIELDS, "payoff") if form.get(key)}


def counts(form: Form) -> Answer:
    """The tiles as read, and the table without odds. Needs no search."""
    tiles, faults = read_tiles(form)
    found: Answer = {"tiles": tiles, "red_fives": has_red_fives(form)}
    if faults:
        return found | failure(faults[0])
    try:
        searched = SearchedPosition(*read_form(form), plan=Plan("counts"))
        read_offer(form, searched.position)
    except TingpaiError as error:
        return found | failure(error, "hand")
    return found | {"html": render("results.analysis", analysis_of(searched), controls=True)}


def _advice_for(form: Form, watcher: Watcher | None) -> Advice:
    position, settings = read_form(form)
    profile = profile_for(None, position.rules.players)
    payoff = payoff_for(position, stated_payoff(form.get("payoff", "").strip()))
    offered = read_offer(form, position)
    return run_advice(position, profile, settings.effort, *offered, watcher, payoff)


def advice(form: Form, watcher: Watcher) -> Answer:
    found = _advice_for(form, watcher)
    table = standings(found.position) if knows_its_game(found.position) else None
    shown = danger(found.position), table, _ACTIONS_SHOWN, "?" + urlencode(form)
    return {"html": render("served.advice", found, *shown), "verdict": advice_words.verdict(found)}


def rollout(form: Form, report: Callable[..., None]) -> Answer:
    """Its progress has the figures so far."""
    found = _advice_for(form, report)
    trials = min(max(number_in(form, "trials"), FEWEST_TRIALS), MOST_TRIALS)
    profile, html = profile_for(None, found.position.rules.players), ""
    with closing(roll_out(found, profile, form.get("actions"), trials, 0, None)) as results:
        for so_far in results:
            report(so_far.trials, trials, html := render("tables.rollout", so_far))
    return {"html": html}


def odds(form: Form, watcher: Watcher) -> Answer:
    position, settings = read_form(form)
    offer, source = read_offer(form, position)
    if offer:
        call = run_call(position, offer, source, settings, watcher)
        return {"html": render("served.call", call), "searched": False}
    analysis = analysis_of(_searched(form, watcher))
    return {
        "html": render("served.odds", analysis),
        "searched": analysis.model.strategy != "counts",
    }


def routes(form: Form, watcher: Watcher) -> Answer:
    found = run_explanation(_searched(form, watcher), form.get("discard") or None)

    def link(route: Route) -> str:
        return address(after_draw(found, route), _options(form))

    return {"html": render("results.explanation", found, link)}


def compare(form: Form, watcher: Watcher) -> Answer:
    found = run_comparison(_searched(form, watcher), form.get("first", ""), form.get("second", ""))
    return {"html": render("results.comparison", found)}
