"""The `possible_actions` that a host lists. It is the judge of what is legal at its table."""

from contextlib import suppress
from typing import Any

from tingpai._basics.checks import quote
from tingpai._basics.errors import ReplayError
from tingpai._basics.messages import say
from tingpai._logs.formats.fields import reading
from tingpai._logs.mjai_actions import Answer, is_same_move

REQUEST = "request_action"  # RiichiLab's question, which follows the event that it is about


def offers_in(event: dict[str, Any], seat: int | None) -> list[Answer]:
    with reading(say("the_event", kind=quote(event["type"], 20))):
        offers = event.get("possible_actions") or []
        for offer in offers:
            tiles = offer.get("consumed", [])
            if not all(isinstance(text, str) for text in (offer["type"], *tiles)):
                raise TypeError
        return [it for it in offers if seat is None or it.get("actor", seat) == seat]


def offer_of(kind: str, offers: list[Answer]) -> Answer | None:
    return next((offer for offer in offers if offer["type"] == kind), None)


def pick_offer(wanted: list[Answer], offers: list[Answer], seat: int | None) -> Answer:
    """The first wanted action that is offered, in the host's own words; else a harmless one."""
    for action in wanted:
        for offer in offers:
            if is_same_move(action, offer):
                # An offer without an actor is only an outline of the answer.
                return offer if "actor" in offer else action | offer
    for kind in ("hora", "none", "dahai"):
        if found := offer_of(kind, offers):
            return found if seat is None or kind == "none" else {"actor": seat} | found
    return offers[0] if offers else {"type": "none"}


def with_request_id(action: Answer, request: dict[str, Any]) -> Answer:
    return action | {key: request[key] for key in ("request_id",) if key in request}


def answer_unread(events: list[Any], seat: int | None) -> Answer:
    """For a line that could not be followed. An answer that was not offered would be a chombo."""
    for event in reversed(events):
        if isinstance(event, dict) and event.get("type") == REQUEST:
            offers = []
            with suppress(ReplayError):
                offers = offers_in(event, seat)
            return with_request_id(pick_offer([], offers, seat), event)
    return {"type": "none"}
