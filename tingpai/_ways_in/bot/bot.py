"""An mjai player: it follows the events, and asks a player for its moves."""

from typing import Any

from tingpai._basics.checks import quote, switch
from tingpai._basics.errors import ReplayError, TingpaiError
from tingpai._basics.messages import say
from tingpai._logs.mjai_actions import NORTHS, Answer, as_action
from tingpai._logs.tracker import Message, Tracker, events_in, table_of
from tingpai._play.choice import Choice, choice_at
from tingpai._play.legal import Move, moves_at
from tingpai._table_model.reading.profile import Profile, ProfileInput, read_profile
from tingpai._table_model.results import Advice
from tingpai._values.payoffs import PayoffInput
from tingpai._values.presets import PresetInput
from tingpai._values.tiles import TILES
from tingpai._ways_in.bot.meta import meta_of
from tingpai._ways_in.bot.offers import REQUEST, offer_of, offers_in, pick_offer, with_request_id
from tingpai._ways_in.bot.prompt import Chooser, PluggedPlayer, Prompt
from tingpai._ways_in.players.advised import AdvisedPlayer, takes_win
from tingpai._ways_in.players.roster import new_player

_ASIDES = ("dora", "reach_accepted", "action_ack")  # these leave the pending choice as it was
_PROMPTS = ("tsumo", "chi", "pon", "reach", "dahai", "kakan", *NORTHS)


def last_prompt(events: list[Any]) -> int:
    """The place of the event that an answer is to."""
    last = len(events) - 1
    while last > 0 and isinstance(events[last], dict) and events[last].get("type") in _ASIDES:
        last -= 1
    return last


class Bot:
    """Does as `advise` says, for the final places under a `payoff`: by default the usual one for
    the rules. With `payoff="points"` it ranks by net, and takes every win.

    `player="self-draw"` is the player of release 1, which models only its own draws and never
    defends. `seat` is for hosts that send no `id`.

    `choose` is a function that makes each choice instead, from its Prompt. With `meta`, an answer
    also holds the values behind it.
    """

    def __init__(
        self,
        seat: int | None = None,
        *,
        effort: str = "quick",
        player: str = "advise",
        profile: ProfileInput | Profile = None,
        payoff: PayoffInput = None,
        length: str | None = None,
        room: str | None = None,
        preset: PresetInput = None,
        choose: Chooser | None = None,
        meta: bool = False,
        **rules: bool,
    ) -> None:
        """`room` is the one to join when a host says hello. The rest are as for a Tracker."""
        self.tracker = Tracker(seat, preset=preset, length=length, **rules)
        chosen = (
            profile if profile is None or isinstance(profile, Profile) else read_profile(profile)
        )
        self._player = own = new_player(player, chosen, effort, payoff)
        advised = isinstance(own, AdvisedPlayer)
        self._adviser: Any = own if advised else new_player("advise", chosen, effort, payoff)
        if choose is not None:
            if not callable(choose):
                raise TingpaiError(say("not_a_function", field="choose", value=quote(choose)))
            self._player = PluggedPlayer(choose, self._prompt_for, own)
        self._has_values, self._meta = advised or choose is not None, switch("meta", meta)
        self._asked: Choice | None = None  # by the last call of `react`
        self._planned: Move | None = None  # the discard that goes with a riichi
        self._room = room
        # A host that lets a concealed kan be robbed offers the win, unless we were told the rules.
        self._prompts = _PROMPTS if preset is None else (*_PROMPTS, "ankan")
        self._north = "kita"
        self._host_asks = False  # it sends requests, and wants no move without one

    @property
    def advice(self) -> Advice | None:
        """Behind the last answer. None if there was no choice, or a baseline player made it."""
        return self._adviser.advice(self._asked) if self._asked and self._has_values else None

    def react(self, event: Message) -> Answer:
        """Take an mjai event, a list of them, or either as JSON; answer the last one."""
        action: Answer = {"type": "none"}
        events, self._asked = events_in(event), None
        last = last_prompt(events)
        # Mortal's hosts replay a game so far with `can_act` false.
        may_act = not any(
            isinstance(it, dict) and it.get("can_act") is False for it in events[last:]
        )
        for place, one in enumerate(events):
            self.tracker.feed([one])
            self._learn_dialect(one)
            if place == last and one["type"] == "hello":
                room = self._room or one.get("room", "default")
                action = {"type": "join", "name": "tingpai", "room": room}
            elif place == last and one["type"] == REQUEST:
                action = with_request_id(self._answer_request(one), one)
            elif place == last and may_act and not self._host_asks:
                action = self._answer_event(one)
        if self._meta and self._asked and (advice := self.advice):
            return action | {"meta": meta_of(advice, self._asked.declaring)}
        return action

    def _learn_dialect(self, event: dict[str, Any]) -> None:
        if event["type"] in NORTHS:
            self._north = event["type"]  # answer in the host's own word
        elif event["type"] == "start_kyoku" and len(event.get("tehais", ())) == 4:
            self._north = "nukidora"  # with three players, this is Akagi's dialect
        elif event["type"] in (REQUEST, "start_game"):
            self._host_asks = event["type"] == REQUEST

    def _seat(self) -> int:
        if self.tracker.seat is None:
            raise ReplayError(say("which_seat"))
        return self.tracker.seat

    def _spell(self, move: Move) -> Answer:
        return as_action(move, table_of(self.tracker), self._seat(), self._north)

    def _moves(self) -> list[Move]:
        return moves_at(table_of(self.tracker), self._seat()) or [Move("pass")]

    def _win(self) -> Move:
        """On whatever tile is in play: the host may allow a win that our preset does not."""
        offer = table_of(self.tracker).offer
        return Move("win", TILES[offer.tile or 0] if offer else None)

    def _answer_event(self, event: dict[str, Any]) -> Answer:
        # A list on an event leaves out the discards, so only a win is taken from it.
        win = offer_of("hora", offers_in(event, self.tracker.seat))
        if win and table_of(self.tracker).playing and not self._declines():
            return self._spell(self._win()) | win
        if event["type"] in self._prompts:
            return self._spell(self._choose(self._moves()))
        return {"type": "none"}

    def _answer_request(self, request: dict[str, Any]) -> Answer:
        table, seat = table_of(self.tracker), self._seat()
        if "possible_actions" not in request:
            return self._spell(self._choose(self._moves()))
        offers = offers_in(request, seat)
        if not table.playing:
            return pick_offer([], offers, seat)
        if offer_of("hora", offers) and not self._declines():
            return pick_offer([self._spell(self._win())], offers, seat)
        move = self._choose(self._moves())
        wanted = [move]
        if move.type == "riichi":
            wanted.append(Move("discard", move.tile))
        if table.drawn is not None and table.turn == seat:
            wanted.append(Move("discard", TILES[table.drawn]))
        return pick_offer([self._spell(it) for it in wanted], offers, seat)

    def _choice(self, moves: list[Move]) -> Choice:
        self._asked = choice_at(table_of(self.tracker), self._seat(), moves)
        return self._asked

    def _prompt_for(self, choice: Choice) -> Prompt:
        return Prompt(choice, list(map(self._spell, choice.moves)), self._adviser)

    def _declines(self) -> bool:
        moves = self._moves()
        return moves[0].type == "win" and not takes_win(self._player, self._choice(moves))

    def _choose(self, moves: list[Move]) -> Move:
        if len(moves) == 1:
            return moves[0]
        choice = self._choice(moves)
        if takes_win(self._player, choice):
            return moves[0]
        if choice.declaring and self._planned in moves:
            return self._planned
        move = self._player.choose(choice)
        self._planned = Move("discard", move.tile) if move.type == "riichi" else None
        return move
