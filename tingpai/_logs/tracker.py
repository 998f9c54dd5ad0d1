"""Follow a live game."""

import copy
import json
from typing import Any

from tingpai._basics.checks import quote, switch, whole_number
from tingpai._basics.errors import ReplayError
from tingpai._basics.messages import say
from tingpai._logs.formats.fields import integer, reading
from tingpai._logs.formats.mjai import translate
from tingpai._logs.mjai_actions import Answer, as_action
from tingpai._play.legal import moves_at
from tingpai._play.state import Table
from tingpai._play.views import TableView, position_of, view_of
from tingpai._values.position import Position
from tingpai._values.presets import PresetInput, stated_preset
from tingpai._values.rounds import WINDS_OF, read_length

Message = dict[str, Any] | list[dict[str, Any]] | str
_THE_TABLE = say("the_table")


def events_in(message: Message) -> list[Any]:
    if isinstance(message, str | bytes):
        with reading(say("the_json")):
            message = json.loads(message)
    return message if isinstance(message, list) else [message]


class Tracker:
    """Feed it mjai events; ask it for the current Position, the table, or what is legal.

    Without `seat`, it takes the `id` of `start_game`, or else the one hand that is not hidden.
    """

    _assumed_seat: int | None = None

    def __init__(
        self,
        seat: int | None = None,
        *,
        red_fives: bool = True,
        open_tanyao: bool = True,
        tsumo_loss: bool = True,
        preset: PresetInput = None,
        length: str | None = None,
    ) -> None:
        """Without a `preset`, the rules are those of the host's site, or else Tenhou's. The
        switches can turn a preset's rule off. `length` is for a host that does not say it."""
        self._given_seat = None if seat is None else whole_number("seat", seat, 0, 3)
        self._told_seat: int | None = None
        switches = {"red_fives": red_fives, "open_tanyao": open_tanyao, "tsumo_loss": tsumo_loss}
        switched_off = [name for name, on in switches.items() if not switch(name, on)]
        self._table = Table(stated_preset(preset), switched_off)
        self._table.told_winds = None if length is None else WINDS_OF[read_length("length", length)]

    @property
    def seat(self) -> int | None:
        for known in (self._given_seat, self._told_seat, self._assumed_seat):
            if known is not None:
                return known
        visible = [index for index, seat in enumerate(self._table.seats) if seat.hand is not None]
        return visible[0] if len(visible) == 1 else None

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
        translated = translate(event, len(self._table.seats) or None)
        with reading(say("the_event", kind=quote(event["type"], 20))):
            if event["type"] == "start_game":
                told = event.get("id")
                self._told_seat = (
                    None if told is None else whole_number("id", integer(told, "id"), 0, 3)
                )
            for one in translated:
                self._table.apply(one)

    def _index(self, seat: int | None) -> int:
        index = self.seat if seat is None else whole_number("seat", seat, 0, 3)
        if index is None and self._table.seats:
            raise ReplayError(say("which_seat"))
        return index or 0

    def position(self, seat: int | None = None) -> Position:
        """What the tracker's seat, or another whose hand is known, can see now."""
        index = self._index(seat)
        with reading(_THE_TABLE):
            return position_of(self._table, index)

    @property
    def table(self) -> TableView:
        """All that the events have shown, as a value that later events do not change."""
        return view_of(self._table)

    def legal_actions(self, seat: int | None = None) -> list[Answer]:
        """The mjai actions that the rules allow now; none, if the seat has no choice to make."""
        index = self._index(seat)
        with reading(_THE_TABLE):
            actions = [as_action(move, self._table, index) for move in moves_at(self._table, index)]
        return [action for place, action in enumerate(actions) if action not in actions[:place]]


def table_of(tracker: Tracker) -> Table:
    return tracker._table


def assume_seat(tracker: Tracker, seat: int) -> None:
    """The seat to take where `start_game` has no `id`."""
    tracker._assumed_seat = whole_number("seat", seat, 0, 3)
