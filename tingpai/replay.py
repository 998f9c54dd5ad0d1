"""Game logs as decisions. The format is told by content, and archives and folders are opened."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TypeVar

from tingpai._basics.errors import TingpaiError
from tingpai._basics.messages import say
from tingpai._logs.decisions import AnyDecision, CallDecision, Decision
from tingpai._logs.games import Game, Logs, games_in, list_files, paths_in
from tingpai._logs.replays import Replay, placed_decisions, replay_of
from tingpai._logs.tracker import Tracker
from tingpai._play.state import Table
from tingpai._values.presets import PresetInput, stated_preset

__all__ = ["CallDecision", "Decision", "Replay", "Tracker", "read", "read_calls", "read_games"]

_Found = TypeVar("_Found")
_Reader = Callable[[Game, Table, int], Iterable[_Found]]  # with its log's table, and its number


def _walk_games(games: Iterator[Game], several: bool, reader: _Reader[_Found]) -> Iterator[_Found]:
    table, log, any_read, fault = Table(), None, False, None
    for number, game in enumerate(games):
        if (game.path, game.member) != log:  # rounds are counted through a log
            table, log = Table(), (game.path, game.member)
        try:
            yield from reader(game, table, number)
            any_read = True
        except TingpaiError as error:
            if not (several or game.member):
                raise
            game.warnings.append(error.args[0])
            fault = error
        for warning in game.warnings:
            warnings.warn(say("at", where=game.name, cause=warning), stacklevel=3)
    if fault and not any_read:
        raise fault


def _each_game(logs: Logs, preset: PresetInput, reader: _Reader[_Found]) -> Iterator[_Found]:
    paths = paths_in(logs)
    games = games_in(list_files(paths), stated_preset(preset))
    first = next(games)
    if first.fault and not first.path and len(paths) == 1:
        raise first.fault  # a file that cannot be opened fails at once
    return _walk_games(chain([first], games), len(paths) > 1 or os.path.isdir(paths[0]), reader)


def _decisions(logs: Logs, preset: PresetInput, with_calls: bool) -> Iterator[AnyDecision]:
    return _each_game(
        logs, preset, lambda game, table, number: placed_decisions(game, with_calls, table, number)
    )


def read(path: Logs, *, preset: PresetInput = None) -> Iterator[Decision]:
    """Every discard of every visible hand, in order. A `preset` overrules each log's own.

    `path` may be a list of them. In a list, an archive or a folder, a log that cannot be read gives
    a warning, and the rest go on.
    """
    return (found for found in _decisions(path, preset, False) if isinstance(found, Decision))


def read_calls(path: Logs, *, preset: PresetInput = None) -> Iterator[CallDecision]:
    """Every discard that a visible hand could call, unless another seat took it first."""
    return (found for found in _decisions(path, preset, True) if isinstance(found, CallDecision))


def read_games(path: Logs, *, preset: PresetInput = None) -> Iterator[Replay]:
    """Each game as a whole: its events, decisions and final places."""
    return (found for found in _each_game(path, preset, lambda game, *_: [replay_of(game)]))
