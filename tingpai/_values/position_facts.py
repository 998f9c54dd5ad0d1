"""What follows plainly from a position: its pool, its draws, and the discards open to it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tingpai._kernel.play.table import discards_allowed
from tingpai._kernel.shapes import counting
from tingpai._values.rules import LIVE_WALL
from tingpai._values.tiles import (
    CODE_OF,
    NAMES,
    NORTH,
    Tile,
    mask_of,
)

if TYPE_CHECKING:
    from tingpai._values.position import Position

_FULL_HORIZON = 18


def pool_of(position: Position) -> bytes:
    """The counts of the tiles that draws come from."""
    return position._pool


def pool_reds(position: Position) -> int:
    return position._pool_reds


def pool_size(position: Position) -> int:
    return sum(position._pool)


def unseen_of(position: Position) -> bytes:
    return position._unseen


def called_places(position: Position) -> tuple[int, ...]:
    """Where in the own river the tiles are that others called."""
    return position._called


def exposed_codes(position: Position) -> list[int]:
    """The own melds and norths."""
    melded = [CODE_OF[tile] for meld in position.melds for tile in meld.tiles]
    return melded + [NORTH] * position.norths


def dealer_of(position: Position) -> int:
    """The dealer's seat, counted in turn order from the player's 0."""
    return -"ESWN".index(position.seat_wind) % position.rules.players


def is_closed(position: Position) -> bool:
    return not position.hand.melds or all(meld.concealed for meld in position.melds)


def is_short(position: Position) -> bool:
    """Whether it is a short hand, whose finished sets are not named."""
    return not position.melds and len(position.hand) < 13


def must_discard(position: Position) -> bool:
    return len(position.hand) % 3 == 2


def horizon_of(position: Position) -> int:
    """The own draws left."""
    if position.draws is not None:
        return position.draws
    if position.tiles_left is not None:
        return min(position.tiles_left // position.rules.players, pool_size(position))
    turn = len(position.river) + must_discard(position) if position.turn is None else position.turn
    return max(0, min(_FULL_HORIZON - turn, pool_size(position)))


def tiles_left_of(position: Position) -> int:
    """The live wall: as given, or as the turn or the rivers suggest."""
    players = position.rules.players
    if position.tiles_left is not None and position.draws is None:
        return position.tiles_left
    draws = horizon_of(position)
    if position.draws is None and position.turn is None and position.opponents:
        longest = max(len(it.river) for it in position.opponents)
        draws = max(0, min(draws, _FULL_HORIZON - longest - must_discard(position)))
    return min(LIVE_WALL[players], players * draws + 1)


def stick_due(position: Position, offer: Tile | None, source: str) -> int | None:
    """The seat whose riichi tile is on offer, if any. It lays its stick once that has passed."""
    for seat, it in enumerate(position.opponents, 1):
        if (it.place, it.river[-1:], it.riichi_at) == (source, (offer,), len(it.river) - 1):
            return seat
    return None


def sticks_now_and_next(position: Position, offer: Tile | None, source: str) -> tuple[int, int]:
    """The sticks on the table, and those there once the tile on offer has passed.

    Each riichi has laid one, even if `sticks` does not say so; but not while its tile is on offer.
    """
    declared = sum(it.riichi_at is not None for it in position.opponents)
    due = stick_due(position, offer, source) is not None
    laid = max(position.sticks, declared + position.riichi - due)
    return laid, laid + due


def discard_mask(position: Position) -> int:
    """The codes that `forbidden` and `riichi` leave; it may include tiles that are not held."""
    hand, frozen = position.hand, position.riichi and must_discard(position)
    if not (frozen or position.forbidden):
        return (1 << len(NAMES)) - 1
    drawn, barred = CODE_OF[hand.drawn] if hand.drawn else -1, mask_of(position.forbidden)
    return discards_allowed(
        (hand.counts, hand._reds), position.rules.players, barred, frozen, drawn
    )


def waits_after(position: Position, discard: Tile | None) -> int:
    """The mask of kinds that the hand then waits on; 0 unless it is tenpai."""
    counts = bytearray(position.hand.counts)
    if discard:
        counts[discard.kind] -= 1
    return counting.waits(bytes(counts), position.rules.players)
