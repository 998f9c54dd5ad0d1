"""Walk a log, and stop at each choice that a visible hand made."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from tingpai._analysis.melding import legal_calls
from tingpai._errors import ReplayError, TingpaiError
from tingpai._hand import Hand
from tingpai._position import Position
from tingpai._tiles import KIND_OF, TILES, Tile, expand, in_order
from tingpai.replay._events import Act, Event
from tingpai.replay._formats import FilePath, events_of, load
from tingpai.replay._table import Table


@dataclass(frozen=True, repr=False)
class Decision:
    """One discard, with only what its player could see just before it."""

    round: int
    """The round's place in the file, from 0."""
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

    @property
    def hand(self) -> Hand:
        """The concealed tiles, the draw included. The melds are in `position`."""
        return Hand._of(expand(self.position.hand.counts, self.position.hand._reds))

    @property
    def unseen_count(self) -> int:
        return sum(self.position._unseen)

    @property
    def tiles_left(self) -> int:
        return self.position.tiles_left or 0

    def __repr__(self) -> str:
        return f"<Decision {self.name} seat={self.seat} {self.position.hand} cut {self.discarded}>"


@dataclass(frozen=True)
class Offer:
    """A discard that a seat could have called. `consumed` is empty if it passed."""

    round: int
    seat: int
    name: str
    position: Position
    tile: Tile
    source: str
    consumed: tuple[Tile, ...] = ()


def _decision(table: Table, act: Act) -> Decision | None:
    if table.ending or not table.holding or act.seat != table.turn or act.tile is None:
        return None  # the table will say what is wrong, unless the hand is hidden
    seat = table.seats[act.seat]
    if seat.hand is None:
        return None
    position, number = table.position(act.seat), len(seat.river) + 1
    if TILES[TILES[act.tile].kind] in position.forbidden:
        position = Position(position, forbidden=())  # this table allows swap-calling
    return Decision(
        table.rounds - 1,
        act.seat,
        number,
        f"{table.round_name}:{number}",
        table.names[act.seat] if act.seat < len(table.names) else "",
        position,
        TILES[act.tile],
        seat.declaring,
        any(other.riichi for other in table.seats if other is not seat),
        tuple([tuple([TILES[code] for code in other.river]) for other in table.seats]),
    )


def _offers(table: Table, act: Act) -> Iterator[Offer]:
    tile = TILES[act.tile or 0]
    for index, seat in enumerate(table.seats):
        near = sum(abs(KIND_OF[code] - tile.kind) <= 2 for code in seat.hand or ())
        if index != act.seat and near >= 2:
            position, source = table.position(index), table.source(index)
            if any(legal_calls(position, tile, source)):
                name = f"{table.round_name}:{len(seat.river) + 1}"
                yield Offer(table.rounds - 1, index, name, position, tile, source)


def _settled(offers: list[Offer], event: Event) -> list[Offer] | None:
    """What became of the offers, or None if the event does not say. Another seat's call or a win
    hides the choice."""
    if isinstance(event, Act) and event.type == "reveal":
        return None
    if isinstance(event, Act) and event.type == "call":
        return [
            replace(it, consumed=in_order(event.consumed)) for it in offers if it.seat == event.seat
        ]
    return offers if isinstance(event, Act) and event.type == "draw" else []


def walk(events: Iterable[Event], with_offers: bool = False) -> Iterator[Decision | Offer]:
    table, offers = Table(), list[Offer]()
    try:
        for event in events:
            discard = event if isinstance(event, Act) and event.type == "discard" else None
            decision = discard and _decision(table, discard)
            table.apply(event)
            if offers and (settled := _settled(offers, event)) is not None:
                yield from settled
                offers = []
            if decision:
                yield decision
            if discard and with_offers:
                offers = list(_offers(table, discard))
    except TingpaiError as error:
        if not table.seats:
            raise
        where = f"{'after' if table.ending else 'in'} round {table.round_name}"
        raise ReplayError(f"{where}: {error}") from None
    if not table.rounds:
        raise ReplayError("the log holds no round")


def _lazily(data: bytes) -> Iterator[Event]:
    yield from events_of(data)


def read(path: FilePath) -> Iterator[Decision]:
    """Every discard of every visible hand in a log, in order. The format is told by content."""
    return (found for found in walk(_lazily(load(path))) if isinstance(found, Decision))
