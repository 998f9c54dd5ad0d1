"""Verdicts as JSON and back. Stored files hold these keys, so none may go or change its meaning."""

import re
from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import Any, TypeVar

from tingpai._basics.checks import one_of, whole_number
from tingpai._basics.errors import TingpaiError
from tingpai._basics.messages import say
from tingpai._study.review.verdicts import KINDS, Verdict
from tingpai._table_model.results import Action, Parts
from tingpai._values.hand import Meld
from tingpai._values.json_form import fields_to_dict
from tingpai._values.opponent import PLACES
from tingpai._values.payoffs import Payoff, payoff_of, read_payoff
from tingpai._values.position import Position, brief_keywords
from tingpai._values.presets import without_files
from tingpai._values.tiles import Tile

Record = dict[str, Any]
_FIGURES = ("danger", "win", "tsumo", "ron", "deal_in", "net")
_TYPES = ("discard", "riichi", "pass", "chi", "pon", "kan", "north", "win", "abort")
_NAME = re.compile(r"[ESWN][1-4]-[0-9]{1,4}:[0-9]{1,3}")
_LARGEST = 10**7  # no count, and no figure in points, comes near it
Value = TypeVar("Value")


def field(record: Any, key: str, read: Callable[..., Value], *limits: Any) -> Value:
    """A stored value, as `read` takes it. An error names it by its path, like `best.net`."""
    try:
        return read(record[key], *limits)
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError) as error:
        if isinstance(error, TingpaiError) and error.code == "damaged_field":
            key += "." + error.arguments["name"]
        raise TingpaiError(say("damaged_field", name=key)) from None


def text_from(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value


def count_from(value: Any, least: int = 0, most: int = _LARGEST) -> int:
    return whole_number("", value, least, most)


def list_from(value: Any, read: Callable[[Any], Value]) -> list[Value]:
    if not isinstance(value, list):
        raise TypeError
    return [read(it) for it in value]


def or_none(value: Any, read: Callable[[Any], Value]) -> Value | None:
    return None if value is None else read(value)


def _word_from(value: Any, words: Sequence[str]) -> str:
    return one_of("", value, words)


def _figure_from(value: Any) -> float:
    """Chances are not held to 0..1: release 2 stored some outside it."""
    if isinstance(value, bool) or not abs(value) <= _LARGEST:
        raise ValueError
    return round(float(value), 5)


def _name_from(value: Any) -> str:
    if not _NAME.fullmatch(value):
        raise ValueError
    return str(value)


def _switch_from(value: Any) -> bool:
    return bool((False, True).index(value))


def action_record(action: Action) -> Record:
    found = fields_to_dict(action)
    found |= {key: round(found[key], 1 if key == "net" else 5) for key in _FIGURES}
    if action.places and action.worth is not None:
        found |= {"places": [round(it, 5) for it in action.places], "worth": round(action.worth, 4)}
    return found | {"parts": {name: round(it, 1) for name, it in found["parts"].items()}}


def _parts_from(record: Record) -> Parts:
    return Parts(*(field(record, it.name, _figure_from) for it in fields(Parts)))


def _figures_from(record: Record) -> Record:
    """An action that was ranked by net has no places."""
    figures: Record = {key: field(record, key, _figure_from) for key in _FIGURES}
    if record.get("places") is not None:
        figures["places"] = tuple(field(record, "places", list_from, _figure_from))
        figures["worth"] = field(record, "worth", _figure_from)
    return figures


def _action_from(record: Record) -> Action:
    kind = field(record, "type", _word_from, _TYPES)
    cuts = kind in ("discard", "riichi")
    return Action(
        type=kind,
        discard=field(record, "discard", Tile) if cuts else field(record, "discard", or_none, Tile),
        meld=field(record, "meld", or_none, Meld),
        shanten=field(record, "shanten", count_from, -1, 13),
        K=field(record, "K", count_from),
        stance=field(record, "stance", _word_from, ("push", "fold")),
        parts=field(record, "parts", _parts_from),
        chi=tuple(field(record, "chi", list_from, Tile)),
        pon=tuple(field(record, "pon", list_from, Tile)),
        **_figures_from(record),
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
        "payoff": verdict.payoff and verdict.payoff.name,
        "played": verdict.played and action_record(verdict.played),
        "best": action_record(verdict.best),
        "position": brief_keywords(verdict.position) if verdict.kind else None,
    }


def _payoff_from(name: Any, position: Position, *actions: Action) -> Payoff:
    if any(len(it.places or ()) != position.rules.players for it in actions):
        raise ValueError
    return payoff_of(read_payoff(text_from(name)), position.rules, position.length)


def mistake_from(record: Record) -> Verdict:
    """Raises TingpaiError if the record is damaged."""
    best, played = field(record, "best", _action_from), field(record, "played", _action_from)
    position = field(record, "position", lambda keywords: Position(**without_files(keywords)))
    offer, source = field(record, "offer", or_none, Tile), None
    if offer or record.get("source") is not None:
        offer = field(record, "offer", Tile)
        source = field(record, "source", _word_from, PLACES[position.rules.players])
    payoff = (
        field(record, "payoff", _payoff_from, position, best, played)
        if record.get("payoff")
        else None
    )
    verdict = Verdict(
        field(record, "name", _name_from),
        field(record, "round", count_from),
        field(record, "seat", count_from, 0, 3),
        position,
        offer,
        source,
        (best, played),
        played,
        field(record, "last_round", _switch_from),
        payoff=payoff,
    )
    if payoff:
        vars(verdict).update(loss=field(record, "loss", _figure_from))
    # It stays the mistake that it was judged to be, whatever the margins are today.
    vars(verdict).update(grade="mistake", kind=field(record, "kind", _word_from, KINDS))
    return verdict
