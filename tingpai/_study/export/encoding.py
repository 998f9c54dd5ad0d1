"""A choice as arrays. They are made from its Position alone, which holds nothing hidden.

Users' files and models depend on every number here. A change needs a new VERSION beside this one.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tingpai._play.choice import Choice
from tingpai._play.legal import Move
from tingpai._play.rivers import opponents_of, rivers_of
from tingpai._values.opponent import Opponent
from tingpai._values.order import LETTERS
from tingpai._values.position import Position
from tingpai._values.position_facts import called_places, must_discard, unseen_of
from tingpai._values.tiles import CODE_OF, KINDS, NAMES, Tile

VERSION = 1
Arrays = dict[str, NDArray[Any]]
OWN_PLANES = ("hand", "hand_reds", "drawn", "offer", "offer_red", "dora", "unseen")
SEAT_PLANES = (
    *("river", "river_from_hand", "river_reds", "riichi_tile"),
    *("melded", "melded_reds", "concealed_kans", "passed"),
)
SEATS = 4  # the player's, and then the others in turn order; with three, the last is empty
LONGEST_RIVER = 40
_CODES = len(NAMES)
# The first number of each type of move.
_RIICHI, _CHI, _PON, _KAN = _CODES, 2 * _CODES, 2 * _CODES + 6, 2 * _CODES + 8
_PLAIN_MOVES = {
    name: _KAN + KINDS + at for at, name in enumerate(("north", "win", "pass", "abort"))
}
MOVES = _KAN + KINDS + len(_PLAIN_MOVES)


def move_number(move: Move) -> int:
    if move.type in _PLAIN_MOVES:
        return _PLAIN_MOVES[move.type]
    if not move.melding:
        return CODE_OF[move.tile or ""] + _RIICHI * (move.type == "riichi")
    lowest = move.melding.meld.tiles[0].kind
    with_red = any(tile.red for tile in move.melding.consumed)
    if move.type == "chi" and move.tile:
        return _CHI + 2 * (move.tile.kind - lowest) + with_red
    return _PON + with_red if move.type == "pon" else _KAN + lowest


def _counts(tiles: Iterable[Tile | None]) -> bytes:
    counts = bytearray(KINDS)
    for tile in filter(None, tiles):
        counts[tile.kind] += 1
    return bytes(counts)


def _reds(tiles: Iterable[Tile | None]) -> bytes:
    return _counts(tile for tile in tiles if tile and tile.red)


def _seats(position: Position) -> list[Opponent]:
    """A position does not show which of its own discards were as drawn, or which declared."""
    size = len(position.river)
    own = Opponent(
        "",
        position.river,
        (False,) * size,
        melds=position.melds,
        norths=position.norths,
        called=called_places(position),
    )
    return [own, *opponents_of(position)]


def _offered(choice: Choice) -> Tile | None:
    """A discard; or the tile of a kan or a north, which can only be won on."""
    if choice.offer or must_discard(choice.position):
        return choice.offer
    return choice.moves[0].tile


def _seat_planes(seat: Opponent, passed: int) -> list[bytes]:
    melded = [tile for meld in seat.melds for tile in meld.tiles]
    return [
        _counts(seat.river),
        _counts(tile for tile, drawn in zip(seat.river, seat.tsumogiri, strict=True) if not drawn),
        _reds(seat.river),
        _counts([] if seat.riichi_at is None else [seat.river[seat.riichi_at]]),
        _counts(melded),
        _reds(melded),
        _counts(meld.tiles[0] for meld in seat.melds if meld.concealed),
        bytes([passed >> kind & 1 for kind in range(KINDS)]),
    ]


def _planes(choice: Choice, seats: list[Opponent]) -> NDArray[np.uint8]:
    position, hand, offer = choice.position, choice.position.hand, [_offered(choice)]
    planes = [hand.counts, _reds(hand.tiles), _counts([hand.drawn]), _counts(offer), _reds(offer)]
    planes += [_counts(position.dora), unseen_of(position)]
    for seat, river in zip(seats, rivers_of(position, not choice.offer), strict=True):
        planes += _seat_planes(seat, river.passed)
    size = (len(OWN_PLANES) + SEATS * len(SEAT_PLANES)) * KINDS
    return np.frombuffer(bytearray(b"".join(planes).ljust(size, b"\0")), np.uint8).reshape(
        -1, KINDS
    )


def _rivers(position: Position, seats: list[Opponent]) -> NDArray[np.uint8]:
    rivers = np.zeros((SEATS, LONGEST_RIVER, 3), np.uint8)
    for index, (seat, letter) in enumerate(zip(seats, LETTERS[len(seats)], strict=True)):
        moments = [at for at, who in enumerate(position.order, 1) if who == letter]
        discards = [
            (
                CODE_OF[tile] + 1,
                seat.tsumogiri[at] + 2 * (at == seat.riichi_at) + 4 * (at in seat.called),
                moments[at] if moments else 0,
            )
            for at, tile in enumerate(seat.river[:LONGEST_RIVER])
        ]
        if discards:
            rivers[index, : len(discards)] = discards
    return rivers


def _numbers(choice: Choice, seats: list[Opponent]) -> NDArray[np.int32]:
    position, rules = choice.position, choice.position.rules
    source = next((at for at, it in enumerate(seats) if at and it.place == choice.source), 0)
    by_seat = [
        position.scores or (),
        [position.riichi, *(it.riichi_at is not None for it in seats[1:])],
        [it.norths for it in seats],
    ]
    numbers = [
        *(rules.players, rules.red_fives, rules.open_tanyao, position.length == "south"),
        *("ESWN".index(position.round_wind), int((position.round or "E1")[1]) - 1),
        *("ESWN".index(position.seat_wind), position.honba, position.sticks),
        *(position.tiles_left or 0, source, position.passed_win, position.rinshan),
        position.scores is not None,
        *(number for row in by_seat for number in [*row, *[0] * SEATS][:SEATS]),
    ]
    limits = np.iinfo(np.int32)
    return np.array([max(limits.min, min(it, limits.max)) for it in numbers], np.int32)


def encode(choice: Choice) -> Arrays:
    seats, legal = _seats(choice.position), np.zeros(MOVES, bool)
    legal[[move_number(move) for move in choice.moves]] = True
    return {
        "planes": _planes(choice, seats),
        "rivers": _rivers(choice.position, seats),
        "numbers": _numbers(choice, seats),
        "legal": legal,
    }
