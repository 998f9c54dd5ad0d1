"""Review many games, and know which of them an earlier run has done."""

import csv
import hashlib
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from tingpai._basics.errors import TingpaiError
from tingpai._basics.messages import say
from tingpai._logs.decisions import Decision, walk
from tingpai._logs.games import Game
from tingpai._study.review.choosing import choose_seats
from tingpai._study.review.self_draw_grades import Request
from tingpai._study.review.stored import text_from
from tingpai._study.runs.documents import parsed
from tingpai._study.runs.jobs import Work
from tingpai._study.runs.ledger import Ledger
from tingpai._values.payoffs import POINTS, read_payoff
from tingpai._values.presets import without_files

JSON_OPENING = b'{"schema": 1, "file": '
CSV_OPENING = ["file", "seat", "player", "name"]
_GAME_ID = re.compile("[0-9a-f]{32}")
_SETTINGS = {"seat", "objective", "effort", "preset", "payoff"}


def _play_digest(decisions: Iterable[tuple[int, int, str, str]]) -> str:
    return hashlib.sha256(json.dumps(sorted(decisions)).encode()).hexdigest()


class Finished:
    """The games that a file holds, known by their content."""

    def __init__(self, request: Request, stated: set[str]) -> None:
        """Settings that are not among the `stated` are taken from the file."""
        self.request, self._stated = request, stated
        self.ids: set[str] = set()
        # Release 1 stored no id. Its games are known by the hands and discards that it graded.
        self.plays: set[str] = set()

    def holds(self, game: Game) -> bool:
        return game.id in self.ids or bool(self.plays and self._play_of(game) in self.plays)

    def _play_of(self, game: Game) -> str:
        decisions = [it for it in walk(game.events) if isinstance(it, Decision)]
        seats = choose_seats(decisions, self.request.seat)
        graded = (it for it in decisions if it.seat in seats)
        return _play_digest((it.round, it.seat, str(it.hand), it.discarded) for it in graded)

    def read_json(self, ledger: Ledger) -> None:
        for number, game in ledger.records(JSON_OPENING):
            try:
                settings = game["path"] and game["settings"]
                if "game" in game:
                    self.ids.add(text_from(game["game"]))
                else:
                    self.plays.add(
                        _play_digest(
                            (it["round"], it["seat"], it["hand"], it["played"]["discard"])
                            for it in game["decisions"]
                        )
                    )
            except (KeyError, TypeError):
                raise _foreign(ledger, number) from None
            self._check(ledger, number, settings)

    def read_csv(self, ledger: Ledger) -> list[str]:
        """The file's header, if it has one. A game whose rows were cut short is taken out."""
        header: list[str] = []
        last, last_file, last_start = "", "", 0  # the latest game
        for number, start, text in ledger.lines():
            cells = cells_of(text)
            if not header and cells[-2:] == ["game", "settings"]:
                header = cells
            elif not header and "settings" in text:
                raise TingpaiError(say("cannot_add_columns", path=ledger.path))
            elif header and not text.endswith(("\n", '}"')) and _begins_a_row(cells):
                own = last and last_file.startswith(cells[0])
                ledger.cut_from(last_start if own else start)
                self.ids -= {last} if own else set()
            elif header and len(cells) == len(header) and _GAME_ID.fullmatch(cells[-2]):
                if cells[-2] != last:
                    last, last_file, last_start = cells[-2], cells[0], start
                self.ids.add(last)
                self._check(ledger, number, parsed(cells[-1]))
            elif not header or not cells or any(cells):  # a spreadsheet may keep empty rows
                raise _foreign(ledger, number)
        return header

    def _check(self, ledger: Ledger, number: int, settings: Any) -> None:
        if not isinstance(settings, dict) or not all(
            isinstance(it, str | None) for it in settings.values()
        ):
            raise _foreign(ledger, number)
        if self._stated < _SETTINGS:
            kept: Any = {key: settings.get(key) for key in _SETTINGS - self._stated}
            if "payoff" in kept:  # a file without one was judged by points
                kept["payoff"] = read_payoff(kept["payoff"] or POINTS)
            if "objective" in kept and not self.request.profile:
                kept["at_table"] = "model" in settings
            self.request, self._stated = replace(self.request, **without_files(kept)), _SETTINGS
            self.request.check()
        if settings != self.request.settings():
            raise TingpaiError(say("other_settings", path=ledger.path, settings=settings))


def cells_of(line: str) -> list[str]:
    """No cells, if it is not one row of CSV."""
    try:
        return next(csv.reader([line]), [])
    except csv.Error:
        return []


def _begins_a_row(cells: list[str]) -> bool:
    """A row begins with a file's name, and then a seat."""
    if not cells or not cells[0]:
        return False
    return cells[1:] in ([], [""]) or cells[1] in ("0", "1", "2", "3")


def _foreign(ledger: Ledger, number: int) -> TingpaiError:
    return TingpaiError(say("foreign_line", path=ledger.path, number=number))


def list_work(
    games: Iterable[Game],
    job: Callable[[Game, Request], Any],
    request: Request,
    finished: Finished | None,
    skipped: Counter[str],
) -> Iterator[tuple[Game, Work | TingpaiError]]:
    """A job for each game still to do. Workers are sent its events: they need no shared disk."""
    for game in games:
        try:
            game.whole()
            if request.seat and request.seat not in ("0", "1", "2", "3", *game.names):
                skipped["absent"] += 1
                continue
            if finished and finished.holds(game):
                skipped["finished"] += 1
                continue
        except TingpaiError as error:
            yield game, error
            continue
        if finished:
            finished.ids.add(game.id)
        yield game, partial(job, game.under(request.preset), request)
