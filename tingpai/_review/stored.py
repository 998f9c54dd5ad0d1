"""Verdicts as JSON and back. Stored files hold these keys, so none may go or change its meaning."""

from typing import Any

from tingpai._advice.results import Action, Parts
from tingpai._hand import Meld
from tingpai._position import Position, brief_keywords
from tingpai._results import fields_to_dict
from tingpai._review.verdicts import KINDS, Verdict
from tingpai._tiles import Tile

Record = dict[str, Any]
_FIGURES = ("danger", "win", "tsumo", "ron", "deal_in", "net")


def action_record(action: Action) -> Record:
    found = fields_to_dict(action)
    found |= {key: round(found[key], 1 if key == "net" else 5) for key in _FIGURES}
    return found | {"parts": {name: round(it, 1) for name, it in found["parts"].items()}}


def _action_from(record: Record) -> Action:
    return Action(
        type=str(record["type"]),
        discard=record["discard"] and Tile(record["discard"]),
        meld=record["meld"] and Meld(record["meld"]),
        shanten=int(record["shanten"]),
        K=int(record["K"]),
        stance=str(record["stance"]),
        parts=Parts(**{name: float(it) for name, it in record["parts"].items()}),
        chi=tuple(map(Tile, record["chi"])),
        pon=tuple(map(Tile, record["pon"])),
        **{key: float(record[key]) for key in _FIGURES},
    )


def verdict_record(verdict: Verdict) -> Record:
    """Only a mistake has its position, to keep the files small."""
    return {
        "name": verdict.name,
        "round": verdict.round,
        "seat": verdict.seat,
        "offer": verdict.offer,
        "source": verdict.source,
        "verdict": verdict.grade,
        "kind": verdict.kind,
        "loss": round(verdict.loss, 1),
        "last_round": verdict.last_round,
        "played": verdict.played and action_record(verdict.played),
        "best": action_record(verdict.best),
        "position": brief_keywords(verdict.position) if verdict.kind else None,
    }


def mistake_from(record: Record) -> Verdict:
    """Raises KeyError, TypeError, AttributeError or ValueError if the record is damaged."""
    best, played = _action_from(record["best"]), _action_from(record["played"])
    verdict = Verdict(
        str(record["name"]),
        int(record["round"]),
        int(record["seat"]),
        Position(**record["position"]),
        record["offer"] and Tile(record["offer"]),
        record["source"] and str(record["source"]),
        (best, played),
        played,
        bool(record["last_round"]),
    )
    # It stays the mistake that it was judged to be, whatever the margins are today.
    if record["kind"] not in KINDS:
        raise ValueError(record["kind"])
    vars(verdict).update(grade="mistake", kind=record["kind"])
    return verdict
