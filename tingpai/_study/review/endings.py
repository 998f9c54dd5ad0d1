"""How a round ended, in all that a player would want to see of it."""

from dataclasses import dataclass

from tingpai._kernel.scoring.payments import win_points
from tingpai._play.events import NoWinner, Win
from tingpai._play.kernel_codes import rule_set
from tingpai._play.state import Seat, Table
from tingpai._play.views import position_of
from tingpai._self_draw.waits import Circumstances, HandValue, Valuer
from tingpai._values.tiles import ORPHANS, Tile, in_order

_TENPAI_PAYMENTS = 3000  # the most that they bring one seat


@dataclass(frozen=True)
class ShownWin:
    """What the log does not say, and cannot be worked out, is empty."""

    seat: int
    hand: tuple[Tile, ...]
    """The concealed tiles, as the log shows them with the win."""
    ura: tuple[Tile, ...]
    han: int | None
    fu: int | None
    points: int | None
    """By its han and fu."""
    yaku: tuple[str, ...]


def _scored(table: Table, index: int, ura: tuple[Tile, ...], ippatsu: bool) -> HandValue | None:
    seat, offer = table.seats[index], table.offer
    tile = offer.tile if offer else table.drawn
    if seat.hand is None or tile is None or len(seat.hand) % 3 != 1 + (offer is None):
        return None
    kept = seat.hand.copy()
    if offer is None:
        kept.remove(tile)
    first_turn = not (offer or seat.river or any(it.melds or it.norths for it in table.seats))
    robbed = offer is not None and offer.type == "add_kan"
    given = Circumstances(ura, ippatsu, robbed, first_turn)
    return Valuer(position_of(table, index)).win_now(kept, tile, offer is None, given)


def win_shown(table: Table, win: Win, index: int, ippatsu: bool) -> ShownWin:
    """Just before the table takes the win. Han and fu are the log's where it has them, and our own
    yaku are given only if they come to the same."""
    stated, ura = win.stated, in_order(win.stated.ura) if table.seats[index].riichi else ()
    value = _scored(table, index, ura, ippatsu)
    if value and stated.han and min(value.han, 13) != min(stated.han, 13):
        value = None
    han, fu, points = stated.han, stated.fu, None
    if value:
        han, fu, points = han or value.han, fu or value.fu, value.points
    if han and not value and (fu or han > 4):
        size = han // 13, han, fu or 30
        points = win_points(rule_set(table.rules), size, index == table.dealer, bool(table.offer))
    return ShownWin(index, in_order(stated.hand), ura, han, fu, points, value.yaku if value else ())


def _could_be_nagashi(seat: Seat) -> bool:
    return not seat.called and all(tile.kind in ORPHANS for tile in seat.river)


def nagashi_seats(table: Table) -> tuple[int, ...]:
    """Of a table whose round is over. Some rules have none, and then the payments tell."""
    paid = table.payments is None or max(table.payments) > _TENPAI_PAYMENTS
    if table.tiles_left or not (paid and isinstance(table.endings[0], NoWinner)):
        return ()
    return tuple([at for at, seat in enumerate(table.seats) if _could_be_nagashi(seat)])


def abort_of(table: Table) -> str | None:
    """Why a round was aborted: the table shows it, in whatever words its log says so."""
    ending, seats = table.endings[0], table.seats
    if not isinstance(ending, NoWinner):
        return None
    if ending.triple_ron:
        return "triple_ron"
    if not table.tiles_left:
        return None
    if table.holding and not seats[table.turn].river:
        return "nine_terminals"
    if len(seats) == 4 and all(seat.riichi for seat in seats):
        return "four_riichi"
    if table.kans == 4:
        return "four_kans"
    first = {seat.river[0] for seat in seats if seat.river}
    return "four_winds" if len(table.order) == 4 and len(first) == 1 else "unknown"
