"""Walk a log, and stop at each choice that a visible hand made."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

from tingpai._basics.errors import ReplayError, TingpaiError
from tingpai._basics.messages import say
from tingpai._logs.mjai_actions import Answer, Speaker, speaker_at, spelled
from tingpai._play.events import Act, Deal, Event, Start
from tingpai._play.game_end import GameEnd
from tingpai._play.legal import Move, legal_calls
from tingpai._play.melding import making
from tingpai._play.outcome import Result
from tingpai._play.state import Table
from tingpai._play.views import outcome_of, place_of, position_of, result_for
from tingpai._values.hand import Hand, Meld
from tingpai._values.json_form import SCHEMA, assemble, fields_to_dict, plain
from tingpai._values.position import Position, changed
from tingpai._values.position_facts import unseen_of
from tingpai._values.tiles import KIND_OF, TILES, Tile, codes_of, in_order

_Seen = TypeVar("_Seen")
Hands = tuple[tuple[Tile, ...] | None, ...]  # by seat; None where the log hides one


class _Hindsight:
    """What the log knows of a decision, and its player did not."""

    _hands: tuple[bytes | None, ...] = ()
    place: int | None = None
    """The seat's final one, from 1. None unless the log finishes the game."""

    @property
    def hands(self) -> Hands:
        """Every seat's concealed tiles at this moment."""
        return tuple([None if codes is None else in_order(codes) for codes in self._hands])

    def to_dict(self) -> dict[str, Any]:
        hindsight = {"place": self.place, "hands": plain(self.hands)}
        return {"schema": SCHEMA, **fields_to_dict(self), **hindsight}


def _with_hands(decision: _Seen, table: Table) -> _Seen:
    vars(decision)["_hands"] = tuple([it.hand and bytes(it.hand) for it in table.seats])
    return decision


@dataclass(frozen=True, repr=False)
class Decision(_Hindsight):
    """One discard. Its `position` has only what its player could see just before it."""

    round: int
    """The round's place in its log, from 0."""
    seat: int
    discard_no: int
    """The seat's n-th discard of the round, from 1."""
    name: str
    """As players say it: `S2-0:8` is South 2, no honba, the eighth discard."""
    player: str
    position: Position
    discarded: Tile
    declares_riichi: bool
    under_riichi: bool
    """An opponent is in riichi."""
    rivers: tuple[tuple[Tile, ...], ...]
    """Every seat's discards so far, called ones included."""
    result: Result | None = None
    """None if the log stops before the round ends."""
    game: int = 0
    """The game's place among those read, from 0."""
    tsumogiri: bool = field(default=False, compare=False)
    """The tile was thrown as it was drawn. Of two like tiles, not every log says which went."""

    @property
    def hand(self) -> Hand:
        """The concealed tiles, the draw included. The melds are in `position`."""
        return Hand._of(codes_of(self.position.hand.tiles))

    @property
    def unseen_count(self) -> int:
        return sum(unseen_of(self.position))

    @property
    def tiles_left(self) -> int:
        return self.position.tiles_left or 0

    def to_mjai(self) -> Answer:
        """As its seat answered the host. For a riichi that is `reach`, and the discard follows."""
        move = Move("riichi" if self.declares_riichi else "discard", self.discarded)
        return spelled(
            move, Speaker(self.seat, self.seat, self.discarded if self.tsumogiri else None)
        )

    def __repr__(self) -> str:
        return f"<Decision {self.name} seat={self.seat} {self.position.hand} cut {self.discarded}>"


@dataclass(frozen=True, repr=False)
class CallDecision(_Hindsight):
    """A discard that a seat could have called, and what it did."""

    round: int
    seat: int
    name: str
    """That of the seat's next discard."""
    player: str
    position: Position
    offer: Tile
    source: str
    meld: Meld | None = None
    consumed: tuple[Tile, ...] = ()
    """The tiles that left the hand for the meld."""
    result: Result | None = None
    game: int = 0

    @property
    def action(self) -> str:
        """`pass`, `chi`, `pon` or `kan`."""
        return self.meld.type if self.meld else "pass"

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"action": self.action}

    def to_mjai(self) -> Answer:
        melding = making(self.position.hand, self.meld, self.offer) if self.meld else None
        speaker = speaker_at(self.position, self.source, self.seat)
        return spelled(Move(self.action, self.offer, melding), speaker)

    def __repr__(self) -> str:
        return f"<CallDecision {self.name} seat={self.seat} {self.offer} {self.action}>"


@dataclass(frozen=True)
class KanDecision:
    """A kan or a north that a seat made on its own turn. It is not public."""

    round: int
    seat: int
    name: str
    player: str
    position: Position
    action: str
    """`kan` or `north`."""
    kind: int
    result: Result | None = None
    game: int = 0


AnyDecision = Decision | CallDecision | KanDecision
_OWN_MELDS = {"conceal_kan": "kan", "add_kan": "kan", "north": "north"}


def _decision(table: Table, act: Act) -> Decision | None:
    if not (table.playing and table.holding) or act.seat != table.turn or act.tile is None:
        return None  # the table will say what is wrong, unless the hand is hidden
    seat = table.seats[act.seat]
    if seat.hand is None:
        return None
    position, number = position_of(table, act.seat), len(seat.river) + 1
    if TILES[KIND_OF[act.tile]] in position.forbidden:
        position = changed(position, forbidden=())  # this table allows swap-calling
    as_drawn = act.tile == table.drawn if act.tsumogiri is None else act.tsumogiri
    decision = Decision(
        table.rounds - 1,
        act.seat,
        number,
        f"{table.round_name}:{number}",
        table.name_of(act.seat),
        position,
        TILES[act.tile],
        seat.declaring,
        any(other.riichi_at is not None for other in position.opponents),
        tuple([tuple(other.river) for other in table.seats]),
        tsumogiri=as_drawn or seat.riichi,
    )
    return _with_hands(decision, table)


def _kan_decision(table: Table, act: Act) -> KanDecision | None:
    if not (table.playing and table.holding) or act.seat != table.turn:
        return None
    seat, player = table.seats[act.seat], table.name_of(act.seat)
    if seat.hand is None:
        return None
    name, position = f"{table.round_name}:{len(seat.river) + 1}", position_of(table, act.seat)
    made = _OWN_MELDS[act.type], KIND_OF[act.tile or 0]
    return KanDecision(table.rounds - 1, act.seat, name, player, position, *made)


def _offers(table: Table, act: Act) -> Iterator[CallDecision]:
    tile = TILES[act.tile or 0]
    for index, seat in enumerate(table.seats):
        near = sum(abs(KIND_OF[code] - tile.kind) <= 2 for code in seat.hand or ())
        if index != act.seat and near >= 2:
            position, source = position_of(table, index), place_of(table, act.seat, index)
            if any(legal_calls(position, tile, source)):
                name, player = f"{table.round_name}:{len(seat.river) + 1}", table.name_of(index)
                offer = CallDecision(table.rounds - 1, index, name, player, position, tile, source)
                yield _with_hands(offer, table)


def _settled(offers: list[CallDecision], table: Table, event: Event) -> list[CallDecision] | None:
    """What became of the offers, or None if the event does not say. Another seat's call or a win
    hides the choice."""
    if not isinstance(event, Act):
        return None if table.playing and table.offer else []
    if event.type == "call":
        made = {"meld": table.seats[event.seat].melds[-1], "consumed": in_order(event.consumed)}
        return [assemble(CallDecision, vars(it) | made) for it in offers if it.seat == event.seat]
    return offers if event.type == "draw" else None


def _with_results(choices: list[AnyDecision], table: Table, game: int) -> list[AnyDecision]:
    outcome = outcome_of(table)
    results = {
        (seat, declared): result_for(outcome, seat, it.stick_laid and not declared)
        for seat, it in enumerate(table.seats)
        for declared in (False, True)
    }
    for choice in choices:
        # They are not yet anyone else's, and a frozen copy of each would slow reading by a tenth.
        choice.__dict__.update(result=results[choice.seat, choice.position.riichi], game=game)
    return choices


def walk(
    events: Iterable[Event], with_calls: bool = False, table: Table | None = None, game: int = 0
) -> Iterator[AnyDecision]:
    """A round's choices come once it has ended, and the table is still as it ended. `with_calls`
    adds the offers, and the kans and norths."""
    table = table or Table()
    choices, offers = list[AnyDecision](), list[CallDecision]()
    try:
        for event in events:
            if isinstance(event, Deal | Start):
                yield from _with_results(choices, table, game)
                choices, offers = [], []
            discard = event if isinstance(event, Act) and event.type == "discard" else None
            decision: AnyDecision | None = discard and _decision(table, discard)
            if with_calls and isinstance(event, Act) and event.type in _OWN_MELDS:
                decision = _kan_decision(table, event)
            table.apply(event)
            if offers and (settled := _settled(offers, table, event)) is not None:
                choices, offers = choices + settled, []
            if decision:
                choices.append(decision)
            if discard and with_calls:
                offers = list(_offers(table, discard))
    except TingpaiError as error:
        yield from _with_results(choices, table, game)
        raise located(error, table) from None
    yield from _with_results(choices, table, game)
    if not table.rounds:
        raise ReplayError(say("no_rounds"))


def played_through(events: Iterable[Event]) -> GameEnd:
    end = GameEnd(Table())
    try:
        for event in events:
            end.watch(event)
            end.table.apply(event)
    except TingpaiError as error:
        raise located(error, end.table) from None
    if not end.table.rounds:
        raise ReplayError(say("no_rounds"))
    return end


def located(error: TingpaiError, table: Table) -> TingpaiError:
    """The error, with the round that the table had come to."""
    if not table.seats:
        return error
    name, cause = table.round_name, error.args[0]
    if table.endings:
        return ReplayError(say("after_round", name=name, cause=cause))
    return ReplayError(say("in_round", name=name, cause=cause))
