"""An mjai player: it follows the events, takes every win, and asks a player about the rest."""

from collections.abc import Callable
from typing import Any

from tingpai._checks import one_of
from tingpai._errors import ReplayError
from tingpai._fields import EFFORTS
from tingpai._messages import say
from tingpai._opponents.profile import Profile, ProfileInput, read_profile
from tingpai._players.advised import AdvisedPlayer
from tingpai._players.choice import Choice, Player
from tingpai._players.self_draw import SelfDrawPlayer
from tingpai._players.simple import RandomPlayer, SimplePlayer, WidestPlayer
from tingpai._table.legal import Move, moves_at
from tingpai._table.views import place_of
from tingpai.replay._answers import Action, as_action
from tingpai.replay._tracker import Message, Tracker, events_in, table_of

PLAYERS: dict[str, Callable[[str, Profile | None], Player]] = {
    "advise": AdvisedPlayer,
    "self-draw": lambda effort, profile: SelfDrawPlayer(effort),
    "simple": lambda effort, profile: SimplePlayer(),
    "widest": lambda effort, profile: WidestPlayer(),
    "random": lambda effort, profile: RandomPlayer(),
}
_ASIDES = ("dora", "reach_accepted")  # events that leave the pending choice as it was
_NORTHS = ("kita", "nukidora")
_PROMPTS = ("tsumo", "chi", "pon", "reach", "dahai", "kakan", *_NORTHS)


def _last_prompt(events: list[Any]) -> int:
    last = len(events) - 1
    while last > 0 and isinstance(events[last], dict) and events[last].get("type") in _ASIDES:
        last -= 1
    return last


class Bot:
    """Takes every legal win, and otherwise does as `advise` says.

    `player="self-draw"` is the player of release 1, which models only its own draws and never
    defends. `seat` is for hosts that send no `id`.
    """

    def __init__(
        self,
        seat: int | None = None,
        *,
        effort: str = "quick",
        player: str = "advise",
        profile: ProfileInput | Profile = None,
        room: str | None = None,
        **rules: bool,
    ) -> None:
        """`room` is the one to join when a host says hello. `rules` are those of Tracker."""
        self.tracker = Tracker(seat, **rules)
        one_of("effort", effort, EFFORTS)
        chosen = (
            profile if profile is None or isinstance(profile, Profile) else read_profile(profile)
        )
        self._player = PLAYERS[one_of("player", player, tuple(PLAYERS))](effort, chosen)
        self._planned: Move | None = None  # the discard that goes with a riichi
        self._room = room
        self._north = "kita"

    def react(self, event: Message) -> Action:
        """Take an mjai event, a list of them, or either as JSON; answer the last one."""
        action: Action = {"type": "none"}
        events = events_in(event)
        last = _last_prompt(events)
        # Mortal's hosts replay a game so far with `can_act` false.
        may_act = not any(
            isinstance(it, dict) and it.get("can_act") is False for it in events[last:]
        )
        for place, one in enumerate(events):
            self.tracker.feed([one])
            if one["type"] in _NORTHS:
                self._north = one["type"]  # answer in the host's own word
            elif one["type"] == "start_kyoku" and len(one.get("tehais", ())) == 4:
                self._north = "nukidora"  # with three players, this is Akagi's dialect
            if place == last and one["type"] == "hello":
                room = self._room or one.get("room", "default")
                action = {"type": "join", "name": "tingpai", "room": room}
            elif place == last and may_act and one["type"] in _PROMPTS:
                action = self._answer()
        return action

    def _answer(self) -> Action:
        table, seat = table_of(self.tracker), self.tracker.seat
        if seat is None:
            raise ReplayError(say("which_seat"))
        return as_action(self._choose(seat), table, seat, self._north)

    def _choose(self, seat: int) -> Move:
        table = table_of(self.tracker)
        moves = moves_at(table, seat) or [Move("pass")]
        planned, self._planned = self._planned, None
        if len(moves) == 1 or moves[0].type == "win":
            return moves[0]
        position, declaring = self.tracker.position(), table.seats[seat].declaring
        if declaring and planned in moves:
            return planned
        source = place_of(table, table.offer.seat, seat) if table.offer else ""
        move = self._player.choose(Choice(position, moves, position.on_offer, source, declaring))
        self._planned = Move("discard", move.tile) if move.type == "riichi" else None
        return move
