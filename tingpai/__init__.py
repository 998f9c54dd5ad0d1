"""Riichi mahjong analysis: true odds for every discard, advice at a real table, and reviews.

The public surface is the names in `__all__`, here and in `interop`, `odds` and `replay`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tingpai import odds
from tingpai._basics.errors import (
    LimitError,
    NotationError,
    PositionError,
    ReplayError,
    TingpaiError,
)
from tingpai._released import keep_released_paths
from tingpai._self_draw.analyze import analyze
from tingpai._self_draw.calls import CallAnalysis, analyze_call
from tingpai._self_draw.explain import Comparison, Explanation, compare, explain
from tingpai._self_draw.results import Analysis, Candidate
from tingpai._self_draw.simulate import Simulation, simulate
from tingpai._study.reasons.reason import Reason
from tingpai._study.rollouts.results import Rollout
from tingpai._study.rollouts.rolling import rollout
from tingpai._table_model.advise import advise
from tingpai._table_model.placings.standings import Standings, standings
from tingpai._table_model.reading.danger import Danger, danger
from tingpai._table_model.results import Advice
from tingpai._ukeire.batch import UkeireBatch, shanten_batch, ukeire_batch
from tingpai._ukeire.counts import Ukeire, shanten, ukeire
from tingpai._values.hand import Hand, Meld
from tingpai._values.opponent import Opponent
from tingpai._values.position import Position
from tingpai._values.rules import Rules
from tingpai._values.tiles import Tile
from tingpai._version import VERSION

if TYPE_CHECKING:
    from tingpai import interop, replay
    from tingpai._ways_in.bot.bot import Bot
    from tingpai._ways_in.bot.prompt import Prompt
    from tingpai._ways_in.library.exporting import export
    from tingpai._ways_in.library.reviewing import GameReview, review
    from tingpai.replay import Tracker

keep_released_paths()

__version__ = VERSION
__all__ = [
    "Advice",
    "Analysis",
    "Bot",
    "CallAnalysis",
    "Candidate",
    "Comparison",
    "Danger",
    "Explanation",
    "GameReview",
    "Hand",
    "LimitError",
    "Meld",
    "NotationError",
    "Opponent",
    "Position",
    "PositionError",
    "Prompt",
    "Reason",
    "ReplayError",
    "Rollout",
    "Rules",
    "Simulation",
    "Standings",
    "Tile",
    "TingpaiError",
    "Tracker",
    "Ukeire",
    "UkeireBatch",
    "advise",
    "analyze",
    "analyze_call",
    "compare",
    "danger",
    "explain",
    "export",
    "interop",
    "odds",
    "replay",
    "review",
    "rollout",
    "shanten",
    "shanten_batch",
    "simulate",
    "standings",
    "ukeire",
    "ukeire_batch",
]


def _as_html(result: Any) -> str:
    from tingpai._ways_out.html.pages import render

    return render("pages.cell", result, _MACROS[type(result)])


def _reasons_in(advice: Advice) -> tuple[Reason, ...]:
    from tingpai._study.reasons.explaining import reasons_in

    return reasons_in(advice)


def _reason_text(reason: Reason) -> str:
    from tingpai._ways_out.table_model.reason_words import reason_text

    return reason_text(reason)


_MACROS = {
    Advice: "advice",
    Danger: "danger",
    Rollout: "rollout",
    Standings: "standings",
    Analysis: "analysis",
    CallAnalysis: "call",
    Comparison: "comparison",
    Explanation: "explanation",
    Ukeire: "ukeire",
}
# Attached here, so that the analysis layer need not know of rendering.
for _result in _MACROS:
    setattr(_result, "_repr_html_", _as_html)  # noqa: B010
Advice._explaining, Reason._wording = _reasons_in, _reason_text


# These load on first use, to keep `import tingpai` quick.
_LATER = {
    "Bot": "_ways_in.bot.bot",
    "Prompt": "_ways_in.bot.prompt",
    "Tracker": "_logs.tracker",
    "export": "_ways_in.library.exporting",
    **dict.fromkeys(["GameReview", "review"], "_ways_in.library.reviewing"),
}


def __getattr__(name: str) -> Any:
    if name in ("interop", "replay"):
        return import_module(f"tingpai.{name}")
    if name in _LATER:
        return getattr(import_module(f"tingpai.{_LATER[name]}"), name)
    raise AttributeError(f"module 'tingpai' has no attribute {name!r}")
