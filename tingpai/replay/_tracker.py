"""Follow a live game."""

import copy
import json
from typing import Any

from tingpai._checks import switch, whole_number
from tingpai._errors import ReplayError
from tingpai._keywords import Rules
from tingpai._position import Position
from tingpai.replay._events import Scores, integer, reading
from tingpai.replay._mjai import translate
from tingpai.replay._table import Table

Message = dict[str, Any] | list[dict[str, Any]] | str


def events_in(message: Message) -> list[Any]:
    if isinstance(message, str | bytes):
        with reading("the JSON"):
            message = json.loads(message)
    return message if isinstance(message, list) else [message]


class Tracker:
    """Feed it mjai events; ask it for the current Position.

    Without `seat`, it takes the `id` of `start_game`, or else the one hand that is not hidden.
    """

    def __init__(
        self,
        seat: int | None = None,
        *,
        red_fives: bool = True,
        open_tanyao: bool = True,
        tsumo_loss: bool = True,
    ) -> None:
        self._given_seat = None if seat is None else whole_number("seat", seat, 0, 3)
        self._told_seat: int | None = None
        switches = {"red_fives": red_fives, "open_tanyao": open_tanyao, "tsumo_loss": tsumo_loss}
        self._table = Table(Rules(4, *(switch(*item) for item in switches.items())))

    @property
    def seat(self) -> int | None:
        known = self._told_seat if self._given_seat is None else self._given_seat
        visible = [index for index, seat in enumerate(self._table.seats) if seat.hand is not None]
        return visible[0] if known is None and len(visible) == 1 else known

    def feed(self, event: Message) -> None:
        """Take an event, a list of them, or either as JSON. A bad one changes nothing at all."""
        events = events_in(event)
        before = copy.deepcopy(vars(self)) if len(events) > 1 else {}
        try:
            for one in events:
                self._feed(one)
        except ReplayError:
            vars(self).update(before)
            raise

    def _feed(self, event: Any) -> None:
        translated = translate(event)
        with reading(f"the event {event['type'][:20]!r}"):
            if event["type"] == "start_game":
                told = event.get("id")
                self._told_seat = None if told is None else whole_number("id", told, 0, 3)
            if translated:
                self._table.apply(translated)
            if event["type"] in ("hora", "ryukyoku", "reach_accepted") and event.get("scores"):
                self._table.apply(Scores([integer(it, "a score") for it in event["scores"]]))

    def position(self, seat: int | None = None) -> Position:
        """What the tracker's seat, or another whose hand is known, can see now."""
        index = self.seat if seat is None else whole_number("seat", seat, 0, 3)
        if index is None and self._table.seats:
            raise ReplayError("the host did not say which seat this is; give the seat")
        with reading("the table"):
            return self._table.position(index or 0)
