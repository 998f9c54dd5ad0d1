"""A seat's chance of each final place, through a game."""

from tingpai._play.views import TableView
from tingpai._study.review.rounds import Round
from tingpai._table_model.placings.scoreboards import Game
from tingpai._table_model.placings.standings import places_in

Places = tuple[float, ...]


def _at_start(view: TableView, length: str, seat: int) -> Places | None:
    scores = tuple([it.score for it in view.seats if it.score is not None])
    if len(scores) < len(view.seats):
        return None
    game = Game(view.rules, length, view.round[:2], view.dealer, view.honba, view.sticks, scores)
    return places_in(game)[seat]


def places_through(rounds: list[Round], seat: int, final_place: int | None) -> list[Places | None]:
    """At the start of each round, and then as the game ended. None where the log does not say."""
    players = len(rounds[0].start.seats)
    final = tuple([float(it == final_place) for it in range(1, players + 1)])
    return [
        *(_at_start(it.start, it.length, seat) for it in rounds),
        final if final_place else None,
    ]
