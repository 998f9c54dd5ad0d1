"""What the rivers of a position say, once their discards are put in order."""

from collections.abc import Sequence
from typing import NamedTuple

from tingpai._values.opponent import PLACES, Opponent
from tingpai._values.order import LETTERS
from tingpai._values.position import Position
from tingpai._values.position_facts import called_places, dealer_of
from tingpai._values.tiles import CODE_OF, KIND_OF

_AS_DRAWN, _SAFE_FROM_RIICHI = 64, 128  # flags of a river's byte


class River(NamedTuple):
    """The fields of the same names in the kernel's play/state.pxd."""

    entries: bytes
    riichi_at: int
    pressed_from: int
    passed: int
    unchanged: int


def opponents_of(position: Position) -> tuple[Opponent, ...]:
    return position.opponents or tuple(map(Opponent, PLACES[position.rules.players]))


def _timeline(position: Position, seats: Sequence[Opponent]) -> list[int]:
    """The seat of each discard. Where the order is not known, a riichi is put as late as the pons
    at the table could have made it, so that no tile is wrongly taken to have passed it."""
    players = len(seats)
    if position.order:
        return list(map(LETTERS[players].index, position.order))
    pons = sum(meld.type != "chi" and not meld.concealed for it in seats for meld in it.melds)
    moments = [
        (at + pons * (it.riichi_at is not None), (seat - dealer_of(position)) % players, seat)
        for seat, it in enumerate(seats)
        for at in range(len(it.river))
    ]
    return [seat for _, _, seat in sorted(moments)]


class _History:
    """One pass through the round's discards. Masks hold kinds; seats start with the player's."""

    def __init__(self, position: Position, seats: Sequence[Opponent], last_passed: bool) -> None:
        count = len(seats)
        self.rivers = [bytearray() for _ in seats]
        self.passed = [0] * count  # passed since its last discard, or since its riichi
        self.unchanged = [0] * count  # passed since it last cut from its hand
        self.pressed_from = [-1] * count
        discarded, declared = [0] * count, list[int]()
        timeline, passed, unchanged = _timeline(position, seats), self.passed, self.unchanged
        for made, seat in enumerate(timeline, 1):
            it, river = seats[seat], self.rivers[seat]
            at = len(river)
            code = CODE_OF[it.river[at]]
            kind, as_drawn = 1 << KIND_OF[code], seat and it.tsumogiri[at]
            if declared and (threats := [other for other in declared if other != seat]):
                if self.pressed_from[seat] < 0:
                    self.pressed_from[seat] = at
                if any((discarded[other] | passed[other]) & kind for other in threats):
                    code += _SAFE_FROM_RIICHI
            river.append(code + _AS_DRAWN * as_drawn)
            discarded[seat] |= kind
            for other in range(count if last_passed or made < len(timeline) else 0):
                passed[other] |= kind
                unchanged[other] |= kind
            if seat not in declared:
                passed[seat] = 0
                unchanged[seat] *= as_drawn and at != it.riichi_at
            if at == it.riichi_at:
                declared.append(seat)
        for seat in range(count) if not position.order else ():
            if seat not in declared:
                self.passed[seat] = self.unchanged[seat] = 0


def rivers_of(position: Position, last_passed: bool = True) -> list[River]:
    """For each seat, from the player's own. Without `last_passed`, the last discard may yet be won
    on."""
    own = Opponent("", position.river, melds=position.melds, called=called_places(position))
    seats = [own, *opponents_of(position)]
    history = _History(position, seats, last_passed)
    return [
        River(
            bytes(history.rivers[seat]),
            -1 if it.riichi_at is None else it.riichi_at,
            history.pressed_from[seat],
            history.passed[seat],
            history.unchanged[seat],
        )
        for seat, it in enumerate(seats)
    ]
