"""Each seat's chance of each final place, from the scores alone."""

from dataclasses import dataclass
from typing import Any, Unpack

from tingpai._basics.checks import quote
from tingpai._basics.errors import PositionError
from tingpai._basics.messages import say
from tingpai._table_model.placings.needs import Need, needs_in
from tingpai._table_model.placings.scoreboards import Game, game_of, scoreboard_of
from tingpai._values.json_form import Result
from tingpai._values.keywords import GAME_KEYWORDS, PositionKeywords
from tingpai._values.position import Position, as_position
from tingpai._values.presets import preset_of
from tingpai._values.rounds import is_last_round
from tingpai._values.rules import Rules

_ANY_HAND = "1p"  # the tiles play no part, but the keywords are a position's
_BALANCING = 20  # rounds of it


@dataclass(frozen=True, repr=False)
class Standings(Result):
    """Seats are in turn order, and the player's is 0."""

    round: str
    length: str
    dealer: int
    honba: int
    sticks: int
    scores: tuple[int, ...]
    rules: Rules
    places: tuple[tuple[float, ...], ...]
    """By seat: its chances of finishing first, second, and so on."""
    needs: tuple[tuple[Need, ...], ...]
    """In the last round: by seat, what it needs for each place but the last. Else empty."""
    assumptions: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<Standings {self.round} places={' '.join(f'{it:.3f}' for it in self.places[0])}>"


def _balanced(places: list[list[float]]) -> list[list[float]]:
    """Each seat is guessed by itself. Scale the guesses until each place is taken once, too."""
    for _ in range(_BALANCING):
        totals = [sum(column) or 1.0 for column in zip(*places, strict=True)]
        places = [[it / total for it, total in zip(row, totals, strict=True)] for row in places]
        places = [[it / sum(row) for it in row] for row in places]
    return places


def _is_over(game: Game) -> bool:
    return preset_of(game.rules.preset).bust and min(game.scores) < 0


def places_in(game: Game) -> tuple[tuple[float, ...], ...]:
    board, over = scoreboard_of(game), _is_over(game)
    places = [board.places(seat, over) for seat in range(game.rules.players)]
    return tuple(map(tuple, _balanced(places)))


def standings_in(game: Game) -> Standings:
    over = _is_over(game)
    last = is_last_round(game.round, game.length, game.rules.players) and not over
    return Standings(
        **game._asdict(),
        places=places_in(game),
        needs=needs_in(game) if last else (),
        assumptions=(say("game_is_over") if over else say("equal_players"),),
    )


def standings(position: Position | None = None, **table: Unpack[PositionKeywords]) -> Standings:
    """Each seat's chance of each final place, as from the start of the round; and in the last
    round, what each needs. It takes a Position, or the keywords that describe the game.

    >>> found = standings(scores=[27800, 28100, 30700, 13400], round="S4", seat_wind="N")
    >>> found.needs[0][0].ron[2].points  # for first place, from the leader across
    1600
    """
    if position is not None:
        if not isinstance(position, Position):
            raise PositionError(say("not_a_position", value=quote(position)))
        return standings_in(game_of(as_position(position, table)))
    given: Any = {key: it for key, it in table.items() if it is not None}
    for name in sorted(given.keys() - GAME_KEYWORDS):
        raise PositionError(
            say("unknown_keyword", name=quote(name), known=", ".join(GAME_KEYWORDS))
        )
    return standings_in(game_of(Position(_ANY_HAND, **given)))
