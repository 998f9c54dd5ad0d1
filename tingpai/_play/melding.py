"""A meld being made, and the hand that it leaves."""

from collections import Counter
from typing import NamedTuple

from tingpai._kernel.play.legal import swap_bans
from tingpai._values.hand import Hand, Meld
from tingpai._values.tiles import CODE_OF, Tile, codes_of, kinds_in


class Melding(NamedTuple):
    meld: Meld
    consumed: tuple[Tile, ...]
    hand: Hand
    """The hand afterwards."""
    forbidden: tuple[Tile, ...] = ()


def bans_after(called: Tile, consumed: tuple[Tile, ...]) -> tuple[Tile, ...]:
    """The discards barred after a chi or pon."""
    return kinds_in(swap_bans(called.kind, consumed[0].kind, consumed[1].kind))


def _melded(
    hand: Hand, consumed: tuple[Tile, ...], meld: Meld, replaces: Meld | None = None
) -> Hand:
    codes = codes_of(hand.tiles)
    for tile in consumed:
        codes.remove(CODE_OF[tile])
    if not hand.melds and len(hand) < 13:  # a short hand does not name its finished sets
        return Hand._of(codes)
    return Hand._of(codes, [*(old for old in hand.melds if old is not replaces), meld])


def called_meld(hand: Hand, offer: Tile, consumed: tuple[Tile, ...]) -> Melding:
    """A chi, pon or open kan."""
    meld = Meld._of(codes_of((*consumed, offer)))
    barred = bans_after(offer, consumed) if len(consumed) == 2 else ()
    return Melding(meld, consumed, _melded(hand, consumed, meld), barred)


def making(hand: Hand, meld: Meld, offer: Tile | None) -> Melding:
    """How a hand comes to a meld: from an offer, or else by a kan of its own."""
    pons = [
        it.tiles for it in hand.melds if it.type == "pon" and it.tiles[0].kind == meld.tiles[0].kind
    ]
    others = [offer] if offer else [tile for pon in pons for tile in pon]
    consumed = tuple((Counter(meld.tiles) - Counter(others)).elements())
    return called_meld(hand, offer, consumed) if offer else own_kan(hand, consumed)


def own_kan(hand: Hand, consumed: tuple[Tile, ...]) -> Melding:
    """A concealed kan, or one tile added to a pon."""
    kind = consumed[0].kind
    pon = next((it for it in hand.melds if (it.type, it.tiles[0].kind) == ("pon", kind)), None)
    meld = Meld._of(codes_of(consumed + (pon.tiles if pon else ())), concealed=not pon)
    return Melding(meld, consumed, _melded(hand, consumed, meld, pon))
