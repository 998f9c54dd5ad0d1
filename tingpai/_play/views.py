"""A table as values: what one seat can see, the whole of it, and how its round ended."""

from dataclasses import dataclass, replace

from tingpai._basics.errors import ReplayError
from tingpai._basics.messages import say
from tingpai._kernel.scoring.payments import honba_points, stick_points
from tingpai._kernel.shapes import counting
from tingpai._play.events import NoWinner, Win
from tingpai._play.outcome import Outcome, Result
from tingpai._play.state import Seat, Table
from tingpai._values.hand import Hand, Meld
from tingpai._values.opponent import PLACES, Opponent
from tingpai._values.order import LETTERS
from tingpai._values.position import Position, seen_at_table
from tingpai._values.presets import preset_of
from tingpai._values.rules import Rules
from tingpai._values.tiles import FIVES, TILES, Tile, in_order, tally

_PAO_UNIT = 8000  # half of any yakuman is a multiple of it, and the honba come to less
# For each number of players and seat, from the table's seats to the letters of an order.
_AS_LETTERS = {
    (players, viewer): bytes.maketrans(
        bytes((viewer + step) % players for step in range(players)), LETTERS[players].encode()
    )
    for players in (3, 4)
    for viewer in range(players)
}


def seat_at(table: Table, index: int) -> tuple[Seat, list[int]]:
    """A seat whose hand is known, and that hand."""
    if not table.seats:
        raise ReplayError(say("no_round_yet"))
    if not 0 <= index < len(table.seats):
        raise ReplayError(say("no_seat", seat=index))
    seat = table.seats[index]
    if seat.hand is None:
        raise ReplayError(say("hidden_hand", index=index))
    return seat, seat.hand


def place_of(table: Table, other: int, viewer: int) -> str:
    players = len(table.seats)
    return PLACES[players][(other - viewer) % players - 1]


def waits_of(table: Table, index: int) -> int:
    """The mask of kinds that a known hand waits on, leaving out the tile that it has just drawn."""
    codes = seat_at(table, index)[1]
    if len(codes) % 3 == 2:
        if table.drawn is None:
            return 0
        codes = codes.copy()
        codes.remove(table.drawn)
    return counting.waits(tally(codes)[0], len(table.seats))


def _opponent(seat: Seat, place: str) -> Opponent:
    opponent = object.__new__(Opponent)  # its own __init__ would double the time of reading a log
    opponent.__dict__.update(
        place=place,
        river=tuple(seat.river),
        tsumogiri=tuple(seat.tsumogiri),
        riichi_at=seat.riichi_at,
        melds=tuple(seat.melds),
        norths=seat.norths,
        called=tuple(seat.called),
    )
    return opponent


def position_of(table: Table, index: int) -> Position:
    """What one seat can see now."""
    (seat, codes), rules, players = seat_at(table, index), table.rules, len(table.seats)
    if rules.red_fives and any(table.known[five] == 4 for five in FIVES):
        rules = replace(rules, red_fives=False)  # four plain fives: the log did not say
    acting = table.holding and table.turn == index
    drawn = TILES[table.drawn] if acting and table.drawn is not None else None
    others = table.seats[index + 1 :] + table.seats[:index]
    visible, turned = [code for other in others for code in other.shown], table.turned
    scores = tuple([it.score for it in (seat, *others)])
    offer = table.offer if table.offer and table.offer.seat != index and table.playing else None
    # Out of riichi, the discard that is due will end any furiten from passing.
    passed = seat.passed if seat.riichi or not acting else 0
    fields = {
        "river": tuple(seat.river),
        "norths": seat.norths,
        "riichi": seat.riichi,
        "double_riichi": seat.double_riichi,
        "forbidden": table.forbidden if acting else (),
        "visible": in_order(visible),
        "dora_indicators": tuple([TILES[code] for code in turned]),
        "tiles_left": table.tiles_left,
        "round": table.round_name[:2],
        "length": "east" if table.winds == 1 else "south",
        "round_wind": "ESWN"[table.wind],
        "seat_wind": "ESWN"[(index - table.dealer) % players],
        "rules": rules,
        "opponents": tuple(map(_opponent, others, PLACES[players])),
        "order": table.order.translate(_AS_LETTERS[players, index]).decode(),
        "on_offer": TILES[offer.tile or 0] if offer and offer.type == "discard" else None,
        "passed_win": bool(passed and passed & waits_of(table, index)),
        "rinshan": acting and table.replacing,
        "scores": None if None in scores else scores,
        "honba": table.honba,
        "sticks": table.sticks,
    }
    seen = tally(codes + seat.shown + visible + turned)
    return seen_at_table(Hand._of(codes, seat.melds, drawn), tuple(seat.called), seen, fields)


def _tenpai_at_draw(table: Table, ending: NoWinner) -> tuple[bool, ...] | None:
    players = len(table.seats)
    if table.tiles_left or ending.triple_ron:
        return None
    if ending.tenpai and len(ending.tenpai) >= players:
        return ending.tenpai[:players]
    if all(seat.hand is not None for seat in table.seats):
        return tuple([bool(waits_of(table, index)) for index in range(players)])
    paid = table.payments or ()
    # Larger payments are a nagashi mangan, and none at all means all tenpai or none.
    return tuple([gain > 0 for gain in paid]) if 0 < max(paid, default=0) <= 3000 else None


def outcome_of(table: Table) -> Outcome | None:
    """None while the round goes on."""
    if not table.endings:
        return None
    first, players, payments = table.endings[0], len(table.seats), table.payments
    if isinstance(first, NoWinner):
        return Outcome((), None, payments, (), _tenpai_at_draw(table, first))
    loser = table.offer.seat if table.offer else None
    seats = {it.seat for it in table.endings if isinstance(it, Win) and it.seat is not None}
    winners = sorted(seats, key=lambda seat: (seat - (loser or 0)) % players)
    # The winner next in turn takes the honba, and the sticks, which are all that nobody pays.
    bonus = honba_points(table.honba, players) + sum(payments or ())
    bonuses = [bonus] + [0] * (len(winners) - 1)
    if preset_of(table.rules.preset).honba_to_each_winner:  # the others get their own sticks too
        for place, seat in enumerate(winners[1:], 1):
            own_stick = stick_points(table.seats[seat].stick_laid)
            bonuses[place] = honba_points(table.honba, players) + own_stick
            bonuses[0] -= own_stick
    gains = [_taken(table, it) - extra for it, extra in zip(winners, bonuses, strict=False)]
    values = [gain if payments and gain > 0 else None for gain in gains]
    return Outcome(tuple(winners), loser, payments, tuple(values), None)


def _taken(table: Table, seat: int) -> int:
    """What a winner took, before it paid for any pao on another's win."""
    return sum(max(0, it.payments[seat]) for it in table.endings if it.payments)


def deal_in_of(table: Table, outcome: Outcome) -> int | None:
    """What the discarder paid for the hands, without honba.

    Under pao another seat pays half of a yakuman. Sites differ on which of the two pays the honba.
    """
    if outcome.loser is None or not outcome.payments:
        return None
    shared = sum(
        -change // _PAO_UNIT * _PAO_UNIT
        for ending in table.endings
        for seat, change in enumerate(ending.payments or ())
        if change < 0 and seat != outcome.loser
    )
    return min(sum(filter(None, outcome.values)) - shared, -outcome.payments[outcome.loser])


def result_for(outcome: Outcome | None, seat: int, lays_stick: bool) -> Result | None:
    if outcome is None:
        return None
    net = outcome.payments[seat] - stick_points(lays_stick) if outcome.payments else None
    return Result(seat in outcome.winners, seat == outcome.loser, net, outcome)


@dataclass(frozen=True)
class SeatView:
    """One seat. Its river and melds are as an Opponent has them."""

    name: str
    score: int | None
    hand: tuple[Tile, ...] | None
    """The concealed tiles; None where they are hidden."""
    river: tuple[Tile, ...]
    tsumogiri: tuple[bool, ...]
    riichi_at: int | None
    melds: tuple[Meld, ...]
    norths: int
    called: tuple[int, ...]


@dataclass(frozen=True)
class TableView:
    """The whole table at one moment, by seats from 0."""

    seats: tuple[SeatView, ...]
    rules: Rules
    round: str
    """As players say it: `S2-1` is South 2 with one honba."""
    dealer: int
    honba: int
    sticks: int
    tiles_left: int
    dora_indicators: tuple[Tile, ...]
    outcome: Outcome | None
    """Once the round has ended."""
    final_scores: tuple[int, ...] | None
    date: str | None
    room: str | None


def view_of(table: Table) -> TableView:
    seats = [
        SeatView(
            table.name_of(index),
            seat.score,
            None if seat.hand is None else in_order(seat.hand),
            *list(vars(_opponent(seat, "")).values())[1:],
        )
        for index, seat in enumerate(table.seats)
    ]
    outcome = outcome_of(table)
    return TableView(
        tuple(seats),
        table.rules,
        table.round_name,
        table.dealer,
        table.honba,
        0 if outcome and outcome.winners else table.sticks,
        table.tiles_left,
        tuple([TILES[code] for code in table.turned]),
        outcome,
        table.final_scores,
        table.start.date,
        table.start.room,
    )
