"""Every payment: for a win, for honba and sticks, and at a draw."""

import cython
from cython.cimports.tingpai._kernel.scoring.payments import MANGAN, YAKUMAN
from cython.cimports.tingpai._kernel.scoring.rules import Rules, RuleSet
from cython.cimports.tingpai._kernel.scoring.yaku import Value


def basic_points(rules: cython.pointer[Rules], value: Value) -> cython.int:
    if value.yakuman:
        return YAKUMAN * value.yakuman
    if value.han >= 13 and rules.counted_yakuman:
        return YAKUMAN
    if value.han >= 6:
        return 6000 if value.han >= 11 else 4000 if value.han >= 8 else 3000
    basic: cython.int = value.fu << (value.han + 2)
    return MANGAN if basic >= (1920 if rules.kiriage else MANGAN) else basic


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def round_up(points: cython.int) -> cython.int:
    return (points + 99) // 100 * 100


def ron_points(basic: cython.int, dealer: cython.bint) -> cython.int:
    return round_up(basic * (6 if dealer else 4))


def tsumo_share(
    basic: cython.int,
    dealer_wins: cython.bint,
    dealer_pays: cython.bint,
    splits_empty_seat: cython.bint,
) -> cython.int:
    """What one player pays for a self-draw. With three players and no tsumo loss, the two who pay
    also split the empty seat's share."""
    plain: cython.int = round_up(2 * basic if dealer_wins else basic)
    own: cython.int = round_up(2 * basic) if dealer_pays else plain
    return own + round_up(plain // 2) if splits_empty_seat else own


def tsumo_points(
    basic: cython.int, dealer: cython.bint, players: cython.int, tsumo_loss: cython.bint
) -> cython.int:
    splits: cython.bint = players == 3 and not tsumo_loss
    plain: cython.int = tsumo_share(basic, dealer, False, splits)
    return tsumo_share(basic, dealer, not dealer, splits) + (players - 2) * plain


def basic_of(rule_set: RuleSet, value: tuple[int, int, int]) -> int:
    """The basic points of so many yakuman, han and fu."""
    return int(basic_points(cython.address(rule_set.rules), Value(value[0], value[1], value[2])))


def win_points(rule_set: RuleSet, value: tuple[int, int, int], dealer: bool, ron: bool) -> int:
    """All that a winner receives for so many yakuman, han and fu."""
    rules: cython.pointer[Rules] = cython.address(rule_set.rules)
    basic: cython.int = basic_of(rule_set, value)
    if ron:
        return int(ron_points(basic, dealer))
    return int(tsumo_points(basic, dealer, rules.players, rules.tsumo_loss))


def honba_points(honba: cython.int, players: cython.int) -> cython.int:
    """What the repeat counters add to a win: 100 each from every other player."""
    return 100 * honba * (players - 1)


def stick_points(sticks: cython.int) -> cython.int:
    return 1000 * sticks


def tenpai_payment(
    tenpai: cython.bint, tenpai_players: cython.int, players: cython.int
) -> cython.int:
    """One player's gain or loss when the wall runs out."""
    if tenpai_players == 0 or tenpai_players == players:
        return 0
    pot: cython.int = 1000 * (players - 1)
    return pot // tenpai_players if tenpai else -(pot // (players - tenpai_players))
