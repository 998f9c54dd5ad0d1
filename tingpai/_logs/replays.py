"""One game of a log, as the library gives it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tingpai._basics.errors import TingpaiError
from tingpai._logs.decisions import AnyDecision, CallDecision, Decision, played_through, walk
from tingpai._logs.games import Game
from tingpai._logs.mjai_log import as_mjai_log
from tingpai._play.events import Event
from tingpai._play.game_end import GameEnd
from tingpai._play.state import Table
from tingpai._values.json_form import SCHEMA


def _watched(game: Game, end: GameEnd) -> Iterator[Event]:
    for event in game.events:
        end.watch(event)
        yield event
    game.whole()


def placed_decisions(
    game: Game, with_calls: bool, table: Table, number: int
) -> Iterator[AnyDecision]:
    """With each one's final place. Those before a fault come first, and then it is raised."""
    end, decisions = GameEnd(table), list[AnyDecision]()
    try:
        decisions += walk(_watched(game, end), with_calls, table, number)
    except TingpaiError:
        yield from decisions
        raise
    if places := end.places():
        for decision in decisions:  # they are not yet anyone else's
            vars(decision)["place"] = places[decision.seat]
    yield from decisions


@dataclass(frozen=True, repr=False, eq=False)
class Replay:
    """A whole game. Tuples are by seat."""

    name: str
    """As the user would find it: `2019.zip/a.xml`, or `games.jsonl#2`."""
    id: str
    """A digest of its play, which is the same in any file."""
    players: tuple[str, ...]
    final_scores: tuple[int, ...] | None
    places: tuple[int, ...] | None
    """From 1. This and `final_scores` are None unless the game is over."""
    _game: Game

    @property
    def events(self) -> list[dict[str, Any]]:
        """In mjai, whatever the log's own format."""
        return as_mjai_log(self._game.events)

    @cached_property
    def _decisions(self) -> list[AnyDecision]:
        return list(placed_decisions(self._game, True, Table(), 0))

    @property
    def decisions(self) -> tuple[Decision, ...]:
        return tuple([it for it in self._decisions if isinstance(it, Decision)])

    @property
    def calls(self) -> tuple[CallDecision, ...]:
        return tuple([it for it in self._decisions if isinstance(it, CallDecision)])

    def to_dict(self) -> dict[str, Any]:
        by_seat: dict[str, Iterable[Any] | None]
        by_seat = {key: getattr(self, key) for key in ("players", "final_scores", "places")}
        listed = {key: it and list(it) for key, it in by_seat.items()}
        return {"schema": SCHEMA, "name": self.name, "id": self.id, **listed, "events": self.events}

    def __repr__(self) -> str:
        return f"<Replay {self.name} places={self.places}>"


def replay_of(game: Game) -> Replay:
    end = played_through(game.whole())
    players = tuple(map(end.table.name_of, range(len(end.table.seats))))
    return Replay(game.name, game.id, players, end.scores(), end.places(), game)


def game_in(replay: Replay) -> Game:
    return replay._game
