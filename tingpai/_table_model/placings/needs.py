"""What each seat needs of the last round. This is arithmetic, by the rules of play."""

from dataclasses import dataclass
from functools import cache

from tingpai._kernel.scoring.payments import basic_of, win_points
from tingpai._play.kernel_codes import rule_set
from tingpai._table_model.placings.scoreboards import Game, scoreboard_of
from tingpai._values.rules import Rules

_MANGAN_HAN, _YAKUMAN_HAN = 5, 13
_FU = (30, 40, 20, 25, *range(50, 120, 10))  # the commoner first, since they name a payment


@dataclass(frozen=True)
class Win:
    """The least hand that will do."""

    points: int
    """All that it is paid, without honba and sticks."""
    han: int
    """13 for a yakuman."""
    fu: int | None
    """None from mangan on."""
    ends_game: bool
    """If not, the dealer repeats or the game is extended."""


@dataclass(frozen=True)
class Need:
    """How one seat comes out of this round in some place, or a better one."""

    place: int
    ron: tuple[Win | None, ...]
    """By the seat that deals in. None for its own, and where not even a yakuman will do."""
    tsumo: Win | None
    draws: tuple[tuple[int, ...], ...]
    """Each draw that will do, as the seats that are tenpai."""


def _can_occur(han: int, fu: int, ron: bool) -> bool:
    """20 fu is a pinfu tsumo, and 25 is seven pairs. 110 takes kans that bring han of their own."""
    if fu == 20:
        return han >= 2 and not ron
    return han >= {25: 2, 110: 1}.get(fu, 0) + (not ron)


@cache
def _hands(rules: Rules, ron: bool) -> list[tuple[int, int, int | None]]:
    """The basic points of each size of win, the least first, with a han and fu that make it."""
    kernel = rule_set(rules)
    named: dict[int, tuple[int, int | None]] = {basic_of(kernel, (1, 0, 0)): (_YAKUMAN_HAN, None)}
    for han in range(_MANGAN_HAN, _YAKUMAN_HAN):
        named.setdefault(basic_of(kernel, (0, han, _FU[0])), (han, None))
    for fu in _FU:
        for han in (it for it in range(1, _MANGAN_HAN) if _can_occur(it, fu, ron)):
            named.setdefault(basic_of(kernel, (0, han, fu)), (han, fu))
    return [(basic, *named[basic]) for basic in sorted(named)]


def _least_win(game: Game, seat: int, loser: int, place: int) -> Win | None:
    """A self-draw's `loser` is the seat itself."""
    board, ron = scoreboard_of(game), loser != seat
    for basic, han, fu in _hands(game.rules, ron):
        reached, ends_game = board.place_after(seat, (seat, loser, basic))
        if reached <= place:
            value = int(han == _YAKUMAN_HAN), han, fu or _FU[0]
            points = win_points(rule_set(game.rules), value, seat == game.dealer, ron)
            return Win(points, han, fu, ends_game)
    return None


def _need(game: Game, seat: int, place: int) -> Need:
    seats, board = range(game.rules.players), scoreboard_of(game)
    rons = [None if it == seat else _least_win(game, seat, it, place) for it in seats]
    draws = [
        tuple([it for it in seats if tenpai >> it & 1])
        for tenpai in range(1 << len(seats))
        if board.place_after(seat, (tenpai,))[0] <= place
    ]
    return Need(place, tuple(rons), _least_win(game, seat, seat, place), tuple(draws))


def needs_in(game: Game) -> tuple[tuple[Need, ...], ...]:
    """By seat, and then by place. Last place needs nothing, and is left out."""
    players = game.rules.players
    return tuple(
        tuple(_need(game, seat, place) for place in range(1, players)) for seat in range(players)
    )
