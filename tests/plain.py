"""Plain searches in exact fractions, short enough to check by eye. They use xiangting and mahjong.

Tiles are mpsz names; a hand or a pool is a sorted tuple of them.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules
from mahjong.meld import Meld
from support import counts_of, kind_of, names_of, shanten_of


def tiles(text):
    return tuple(sorted(names_of(text)))


def without(group, tile):
    place = group.index(tile)
    return group[:place] + group[place + 1 :]


@cache
def shanten(hand):
    return shanten_of(counts_of(hand))


@cache
def chance(hand, pool, draws, goal, direct):
    """The chance that a hand waiting to draw gets to shanten `goal`: 0 or -1."""
    if shanten(hand) <= goal:
        return Fraction(1)
    if shanten(hand) - goal > draws:
        return Fraction(0)
    total = Fraction(0)
    for tile, copies in Counter(pool).items():
        drawn = tuple(sorted((*hand, tile)))
        choices = {without(drawn, discard) for discard in drawn}
        if direct:
            keeps = shanten(drawn) < shanten(hand)
            choices = {c for c in choices if shanten(c) == shanten(drawn)} if keeps else {hand}
        if shanten(drawn) <= goal:
            total += copies
        else:
            rest = without(pool, tile)
            total += copies * max(chance(c, rest, draws - 1, goal, direct) for c in choices)
    return total / len(pool)


def mahjong_points(*win, **table):
    """The points of a win, and its yaku."""
    result = mahjong_win(*win, **table)
    return (0, []) if result.error else (result.cost["total"], result.yaku)


def mahjong_win(hand, winner, melds=(), indicators=(), ura=(), riichi=0, ron=False, **table):
    """`riichi` is 1, or 2 with ippatsu."""
    free = {kind: [3, 2, 1, 0] for kind in range(34)}

    def take(name):
        copies = free[kind_of(name)]
        return 4 * kind_of(name) + copies.pop(copies.index(0) if name[0] == "0" else 0)

    ids, called = {}, []
    held = [ids.setdefault(name, []).append(take(name)) or ids[name][-1] for name in hand]
    for text in melds:
        group = sorted(take(name) for name in names_of(text))
        kind = "kan" if len(group) == 4 else "pon" if group[0] // 4 == group[1] // 4 else "chi"
        called.append(Meld(kind, group, opened="(" not in text))
        held += group
    config = HandConfig(
        is_tsumo=not ron,
        is_riichi=riichi > 0,
        is_ippatsu=riichi > 1,
        player_wind=27 + "ESWN".index(table.get("seat_wind", "S")),
        round_wind=27 + "ESWN".index(table.get("round_wind", "E")),
        num_nuki_dora=table.get("norths", 0),
        options=OptionalRules(
            has_open_tanyao=table.get("open_tanyao", True),
            has_aka_dora=table.get("red_fives", True),
            has_double_yakuman=False,
            is_three_player=table.get("players") == 3,
        ),
    )
    shown, hidden = ([4 * kind_of(name) for name in group] for group in (indicators, ura))
    result = HandCalculator.estimate_hand_value(
        held, ids[winner][0], called, shown, config, ura_dora_indicators=hidden
    )
    assert result.error in (None, "no_yaku"), result.error
    return result


class Points:
    """Expected points from one starting hand. Riichi is a choice; a win is always taken."""

    def __init__(self, unseen, direct, melds=(), indicators=(), **table):
        self.unseen, self.direct, self.table = unseen, direct, table
        self.melds, self.indicators = melds, indicators
        self.closed = all("(" in meld for meld in melds)
        self.worth, self.paid = cache(self.worth), cache(self.paid)

    def paid(self, hand, winner, dealt, riichi):
        def points(ura):
            return mahjong_points(
                hand, winner, self.melds, self.indicators, ura, riichi, **self.table
            )[0]

        if not riichi:
            return points(())
        plain = [Counter(tile.replace("0", "5") for tile in g) for g in (self.unseen, hand, dealt)]
        hidden = sorted((plain[0] - (plain[1] - plain[2])).elements())
        turned = Counter(combinations(hidden, len(self.indicators)))
        return Fraction(sum(points(ura) * n for ura, n in turned.items()), turned.total())

    def worth(self, hand, pool, draws, dealt, riichi=0):
        if shanten(hand) >= draws:
            return Fraction(0)
        total = Fraction(0)
        for tile, copies in Counter(pool).items():
            drawn, rest = tuple(sorted((*hand, tile))), without(pool, tile)
            won = shanten(drawn) < 0 and self.paid(drawn, tile, dealt, riichi)
            total += copies * (
                won or self.best_discard(drawn, tile, rest, draws - 1, dealt, riichi)
            )
        total /= len(pool)
        if self.closed and not riichi and shanten(hand) == 0:
            return max(total, self.worth(hand, pool, draws, dealt, 2))
        return total

    def best_discard(self, drawn, tile, pool, draws, dealt, riichi):
        choices = {without(drawn, tile)}
        if not riichi and (not self.direct or 0 <= shanten(drawn) < shanten(without(drawn, tile))):
            choices = {without(drawn, discard) for discard in drawn}
            choices = {c for c in choices if not self.direct or shanten(c) == shanten(drawn)}
        return max(
            self.worth(c, pool, draws, still_held(dealt, c), min(riichi, 1)) for c in choices
        )


def still_held(dealt, hand):
    plain = [Counter(tile.replace("0", "5") for tile in group) for group in (dealt, hand)]
    return tuple(sorted((plain[0] & plain[1]).elements()))
