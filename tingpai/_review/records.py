"""Reviews as JSON. Stored files hold these keys, so none may go or change its meaning."""

from typing import Any

from tingpai._analysis.results import Candidate, Option
from tingpai._results import SCHEMA, plain
from tingpai._review.grades import ASSUMPTIONS, CallGrade, Grade, Review

_GOALS = ("tenpai", "win", "score")
_MODEL_KEYS = ("pool", "N", "draws", "strategy", "exact", "detours", "upgrades")


def _brief(row: Candidate) -> dict[str, Any]:
    return {key: plain(getattr(row, key)) for key in ("discard", "shanten", "K", *_GOALS)}


def _option(found: Option) -> dict[str, Any]:
    return {"action": found.action, "meld": plain(found.meld), **_brief(found.best)}


def discard_record(grade: Grade) -> dict[str, Any]:
    decision, best, played = grade.decision, grade.analysis.best, grade.played
    gained, lost = grade.gained_and_lost
    counts = {"shanten": played.shanten - best.shanten, "K": best.K - played.K}
    return {
        "name": decision.name,
        "round": decision.round,
        "seat": decision.seat,
        "discard_no": decision.discard_no,
        "hand": str(decision.hand),
        "status": grade.status,
        "under_riichi": decision.under_riichi,
        "matched": grade.matched if grade.status in ("graded", "under_riichi") else None,
        "played": _brief(played),
        "best": _brief(best),
        "cost": counts | {goal: grade.cost(goal) for goal in _GOALS},
        "gained": dict(gained),
        "lost": dict(lost),
        "model": {key: getattr(grade.analysis.model, key) for key in _MODEL_KEYS},
        "command": grade.command,
    }


def call_record(grade: CallGrade) -> dict[str, Any]:
    decision = grade.decision
    return {
        "name": decision.name,
        "round": decision.round,
        "seat": decision.seat,
        "hand": str(decision.position.hand),
        "offer": str(decision.offer),
        "source": decision.source,
        "played": grade.played and _option(grade.played),
        "best": _option(grade.analysis.best) if grade.evaluated else None,
        "cost": {goal: grade.cost(goal) for goal in _GOALS},
    }


def review_record(review: Review) -> dict[str, Any]:
    seats = review.seats
    return {
        "schema": SCHEMA,
        "file": review.file,
        "game": review.game,
        "settings": dict(vars(review.request)),
        "assumptions": list(map(str, ASSUMPTIONS)),
        "seats": [{"seat": it.seat, "player": it.player, **it.summary()} for it in seats],
        "decisions": [discard_record(grade) for it in seats for grade in it.grades],
        "calls": [call_record(call) for it in seats for call in it.calls],
    }
