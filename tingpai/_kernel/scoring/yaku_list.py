"""Every yaku's name and han. yaku.py finds which of them a hand has."""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.tingpai._kernel.scoring.yaku_list import YAKU_ORPHANS
from cython.cimports.tingpai._kernel.shapes.tiles import lowest_bit

# The name, and the han when closed and when open. Results hold these names, which are spelled and
# ordered as the `mahjong` package has them. 26 han are 13 where there is no double yakuman.
_YAKU_TABLE = [
    *((name, 1, 1) for name in ("Menzen Tsumo", "Riichi", "Ippatsu", "Chankan", "Rinshan Kaihou")),
    ("Haitei Raoyue", 1, 1),
    ("Houtei Raoyui", 1, 1),
    ("Double Riichi", 2, 0),
    *((name, 1, 1) for name in ("Pinfu", "Tanyao", "Iipeiko")),
    *((f"Yakuhai ({dragon})", 1, 1) for dragon in ("haku", "hatsu", "chun")),
    *((f"Yakuhai (seat wind {wind})", 1, 1) for wind in ("east", "south", "west", "north")),
    *((f"Yakuhai (round wind {wind})", 1, 1) for wind in ("east", "south", "west", "north")),
    *((name, 2, 1) for name in ("Sanshoku Doujun", "Ittsu", "Chantai")),
    *((name, 2, 2) for name in ("Honroutou", "Toitoi", "San Ankou", "San Kantsu")),
    *((name, 2, 2) for name in ("Sanshoku Doukou", "Chiitoitsu", "Shou Sangen")),
    ("Honitsu", 3, 2),
    ("Junchan", 3, 2),
    ("Ryanpeikou", 3, 0),
    ("Chinitsu", 6, 5),
    *((name, 13, 13) for name in ("Kokushi Musou", "Chuuren Poutou", "Suu Ankou", "Daisangen")),
    *((name, 13, 13) for name in ("Shousuushii", "Ryuuiisou", "Suu Kantsu", "Tsuu Iisou")),
    ("Chinroutou", 13, 13),
    ("Dai Suushii", 26, 26),
    ("Kokushi Musou Juusanmen Matchi", 26, 0),
    ("Suu Ankou Tanki", 26, 0),
    ("Daburu Chuuren Poutou", 26, 0),
    ("Tenhou", 13, 0),
    ("Chiihou", 13, 0),
]
YAKU_NAMES = tuple([row[0] for row in _YAKU_TABLE])
CLOSED_HAN = cython.declare(cython.int[51], [row[1] for row in _YAKU_TABLE])
OPEN_HAN = cython.declare(cython.int[51], [row[2] for row in _YAKU_TABLE])


def counted_yaku(yaku: uint64_t) -> uint64_t:
    """Beside a yakuman, no other counts."""
    yakuman: uint64_t = yaku >> YAKU_ORPHANS << YAKU_ORPHANS
    return yakuman if yakuman else yaku


def han_of_yaku(yaku: uint64_t, closed: cython.bint, double_yakuman: cython.bint) -> cython.int:
    han: cython.int = 0
    yaku = counted_yaku(yaku)
    while yaku:
        each: cython.int = CLOSED_HAN[lowest_bit(yaku)] if closed else OPEN_HAN[lowest_bit(yaku)]
        han += min(each, 26 if double_yakuman else 13)
        yaku &= yaku - 1
    return han
