"""Rank a hand's discards."""

from typing import Any, Unpack

from tingpai._basics.errors import LimitError
from tingpai._kernel.shapes import counting
from tingpai._play.legal import legal_kans
from tingpai._play.melding import Melding
from tingpai._self_draw.after_melding import draws_after_kan, with_hand
from tingpai._self_draw.assumptions import notes_on, noting
from tingpai._self_draw.results import Analysis, Option
from tingpai._self_draw.search.engine import Plan, Watcher
from tingpai._self_draw.search.searched import SearchedPosition
from tingpai._self_draw.settings import Settings, read_settings
from tingpai._self_draw.waits import value_complete_hand
from tingpai._ukeire.counts import FORMS
from tingpai._values.json_form import assemble
from tingpai._values.keywords import (
    SEARCH_FIELDS,
    PositionKeywords,
    SearchKeywords,
)
from tingpai._values.position import Position, PositionInput, as_position


class Keywords(PositionKeywords, SearchKeywords, total=False):
    """Every keyword of `analyze`."""


def read_request(hand: PositionInput, keywords: Keywords) -> tuple[Position, Settings]:
    table: Any = dict(keywords)
    options: Any = {key: table.pop(key) for key in keywords if key in SEARCH_FIELDS}
    return as_position(hand, table), read_settings(options)


def weigh_option(beside: SearchedPosition, after: Position, melding: Melding) -> Option:
    """Search the position after a call or kan as far as the one that it competes with."""
    plan, settings, watcher = beside.outcome.plan, beside.settings, beside.engine.watcher
    shanten = counting.shanten(after.hand.counts, after.rules.players)
    if shanten > beside.engine.shanten and settings.strategy == "detour":
        # A call can turn a cheap hand, such as thirteen orphans, into one that would be refused.
        settings = settings._replace(strategy="auto")
    try:
        searched = SearchedPosition(after, settings, watcher, plan)
    except LimitError:
        searched = SearchedPosition(after, settings, watcher, Plan("counts"))
    model, meld = searched.model, melding.meld
    found = model.draws, model.strategy, searched.ranking.best()
    alike = searched.outcome.plan.core == plan.core
    return Option(meld.type, meld, melding.consumed, *found, after, alike)


def analysis_of(searched: SearchedPosition) -> Analysis:
    position = searched.position
    shanten, forms = counting.shanten_and_forms(position.hand.counts, position.rules.players)
    searched.engine.close()
    kans = [
        weigh_option(
            searched,
            with_hand(position, kan.hand, draws_after_kan(position, searched.model.draws)),
            kan,
        )
        for kan in legal_kans(position)
    ]
    model = noting(searched.model, *notes_on(kans)) if kans else searched.model
    complete = value_complete_hand(position) if shanten < 0 else None
    fields = {
        "position": position,
        "shanten": shanten,
        "forms": FORMS[forms],
        "model": model,
        "kans": tuple(kans),
        "complete": complete,
        "_later": searched.ranking,
    }
    return assemble(Analysis, fields)


def run_analysis(
    position: Position, settings: Settings, watcher: Watcher | None = None
) -> Analysis:
    return analysis_of(SearchedPosition(position, settings, watcher))


def analyze(hand: PositionInput, **keywords: Unpack[Keywords]) -> Analysis:
    """Rank every legal discard by its chance of a win, of tenpai, or its expected points.

    `hand` is text, a Hand, 34 counts or a Position. docs/library.md lists the keywords.
    """
    return run_analysis(*read_request(hand, keywords))
