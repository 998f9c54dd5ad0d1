"""Find a player's games, in logs and in saved reviews."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, BinaryIO

from tingpai._checks import quote
from tingpai._errors import TingpaiError
from tingpai._messages import say
from tingpai._review.grades import Request
from tingpai._review.judging import review_at_table
from tingpai._review.rating import SeatVerdicts
from tingpai._review.report import Appearance
from tingpai._review.stored import Record, mistake_from
from tingpai._runs.jobs import Work
from tingpai._text import COMMENT, read_lines
from tingpai.replay._games import Game, games_in_file

Found = Work | TingpaiError
_LONGEST_RECORD = 8 << 20  # characters; four seats of a long game take about 2 million
_MARKS = re.compile(rb'"(settings|assumptions)":')  # keys that no log has


def is_saved_review(head: bytes) -> bool:
    """By a file's first bytes. Its keys are ASCII, so UTF-16 only adds zeros."""
    return bool(_MARKS.search(head.replace(b"\0", b"")))


def seats_of(player: str, names: Iterable[str]) -> list[int]:
    """Every seat of that name; or, where there is none, the seat of that number."""
    named = [seat for seat, name in enumerate(names) if name == player]
    return named or [seat for seat in range(4) if str(seat) == player]


def _reviewed(game: Game, request: Request, seats: list[int]) -> list[Appearance]:
    found = review_at_table(game, request, seats=seats)
    return [Appearance(game.name, game.id, found.date, found.players, it) for it in found.seats]


def _seat_from(record: Record, seat: Record) -> Appearance:
    table, number = seat["table"], seat["seat"]
    mistakes = [mistake_from(it) for it in record["choices"] if it["kind"] and it["seat"] == number]
    tally = {str(key): int(count) for key, count in table["tally"].items()}
    summed = SeatVerdicts(
        number, str(seat["player"]), int(table["rounds"]), int(table["choices"]), mistakes, tally
    )
    date = record["date"] and str(record["date"])
    return Appearance(
        str(record["file"]), str(record["game"]), date, int(record["players"]), summed
    )


class Finder:
    """Yields work whose result is a list of appearances, each with where it was found."""

    def __init__(self, player: str, request: Request) -> None:
        self.player, self.request = player, request
        self.others = Counter[str]()  # the names in games without the player
        self.absent = 0
        self._ids: set[str] = set()

    def _seats(self, names: list[str]) -> list[int]:
        seats = seats_of(self.player, names)
        if not seats:
            self.absent += 1
            self.others.update(filter(None, names))
        return seats

    def not_found(self) -> TingpaiError:
        player, names = quote(self.player), [name for name, _ in self.others.most_common(8)]
        if not self.absent:
            return TingpaiError(say("player_nowhere", player=player))
        return TingpaiError(say("player_absent", player=player, names=", ".join(names or "0123")))

    def in_games(self, games: Iterable[Game]) -> Iterator[tuple[str, Found]]:
        for game in games:
            if game.fault:
                yield game.name, game.fault
            elif game.id not in self._ids and (seats := self._seats(list(game.names))):
                self._ids.add(game.id)
                yield game.name, partial(_reviewed, game, self.request, seats)

    def _in_record(self, record: Any) -> list[Appearance]:
        by_seat = {it["seat"]: it for it in record["seats"]}
        names = [by_seat[seat]["player"] if seat in by_seat else "" for seat in range(4)]
        return [_seat_from(record, by_seat[it]) for it in self._seats(names) if it in by_seat]

    def _in_line(self, number: int, line: str) -> Found:
        try:
            record = json.loads(line)
            if "choices" not in record:
                return TingpaiError(say("self_draw_review", file=record["file"]))
            return partial(list, self._in_record(record))
        except (KeyError, TypeError, AttributeError, ValueError, OverflowError, RecursionError):
            return TingpaiError(say("damaged_review", number=number))

    def in_review(self, name: str, stream: BinaryIO) -> Iterator[tuple[str, Found]]:
        for number, line in read_lines(stream, _LONGEST_RECORD):
            if line == COMMENT:
                continue
            yield name, line if isinstance(line, TingpaiError) else self._in_line(number, line)

    def in_files(self, files: Iterable[str]) -> Iterator[tuple[str, Found]]:
        for file in files:
            if os.path.isfile(file) and os.access(file, os.R_OK):
                with open(file, "rb") as stream:
                    if is_saved_review(stream.peek()):
                        yield from self.in_review(file, stream)
                        continue
            yield from self.in_games(games_in_file(file))
