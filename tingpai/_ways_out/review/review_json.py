"""Reviews as JSON. Stored files hold these keys, so none may go or change its meaning."""

from typing import Any

from tingpai._basics.language import speaking
from tingpai._logs.games import Game
from tingpai._self_draw.results import Candidate, Option
from tingpai._study.review.choosing import review
from tingpai._study.review.judging import TableReview, assumptions_under, review_at_table
from tingpai._study.review.luck import total_luck
from tingpai._study.review.rating import SeatVerdicts
from tingpai._study.review.rounds import Round
from tingpai._study.review.self_draw_grades import ASSUMPTIONS, CallGrade, Grade, Request, Review
from tingpai._study.review.stored import verdict_record
from tingpai._study.review.verdicts import Verdict
from tingpai._values.json_form import SCHEMA, plain
from tingpai._ways_out.review import verdict_words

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


def _self_draw_record(found: Review) -> dict[str, Any]:
    seats = found.seats
    return {
        "schema": SCHEMA,
        "file": found.file,
        "game": found.game,
        "settings": found.request.settings(),
        "assumptions": list(map(str, ASSUMPTIONS)),
        "seats": [{"seat": it.seat, "player": it.player, **it.summary()} for it in seats],
        "decisions": [discard_record(grade) for it in seats for grade in it.grades],
        "calls": [call_record(call) for it in seats for call in it.calls],
    }


def choice_record(verdict: Verdict) -> dict[str, Any]:
    """Only a mistake has its reasons, to keep the files small."""
    with speaking("en"):
        reasons = plain(verdict.reasons) if verdict.kind else None
        why = reasons and " ".join([verdict_words.remark(verdict), *(it["text"] for it in reasons)])
    added = {"hand": str(verdict.position.hand), "why": why, "reasons": reasons}
    return verdict_record(verdict) | added


def _round_record(it: Round) -> dict[str, Any]:
    return {
        "name": it.name,
        "scores": [seat.score for seat in it.start.seats],
        "outcome": plain(it.end.outcome),
        "last_round": it.is_last,
        "wins": plain(it.wins),
        "nagashi": list(it.nagashi),
        "abort": it.abort,
    }


def _summary(found: TableReview, seat: SeatVerdicts) -> dict[str, Any]:
    return {
        "rating": seat.rating,
        "rounds": seat.rounds,
        "choices": seat.choices,
        "mistakes": [it.name for it in seat.mistakes],
        "lost": seat.lost,
        "lost_by_kind": {kind: lost for kind, (_, lost) in seat.by_kind().items()},
        "tally": seat.tally,
        "luck": plain(total_luck(found.luck(seat))),
        "by_round": [
            {"rating": seat.round_rating(number), "luck": plain(luck), "places": plain(places)}
            for number, (luck, places) in enumerate(
                zip(found.luck(seat), found.places(seat), strict=False)
            )
        ],
    }


def _choice_records(found: TableReview, seat: SeatVerdicts) -> list[dict[str, Any]]:
    return [
        choice_record(it)
        | {
            "deal_in": found.deal_in(seat, it.round)
            if it is found.fatal_choice(seat, it.round)
            else None
        }
        for it in seat.verdicts
    ]


def review_record(self_draw: Review, at_table: TableReview | None) -> dict[str, Any]:
    """The two models stay apart: the table's has keys of its own."""
    record = _self_draw_record(self_draw)
    if at_table is None:
        return record
    for summary, seat in zip(record["seats"], at_table.seats, strict=True):
        summary["table"] = _summary(at_table, seat)
    return record | {
        "table_assumptions": list(map(str, assumptions_under(at_table.payoff))),
        "date": at_table.date,
        "players": at_table.players,
        "rounds": list(map(_round_record, at_table.rounds)),
        "choices": [it for seat in at_table.seats for it in _choice_records(at_table, seat)],
    }


def corpus_record(game: Game, request: Request) -> dict[str, Any]:
    """The job for one of many games."""
    at_table = review_at_table(game, request) if request.at_table else None
    record = review_record(review(game, request), at_table)
    return record | {"path": game.path + game.member}
