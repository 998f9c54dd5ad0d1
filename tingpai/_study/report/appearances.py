"""Find a player's games, in logs and in saved reviews."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from io import BufferedReader
from typing import Any

from tingpai._basics.checks import quote
from tingpai._basics.errors import TingpaiError
from tingpai._basics.messages import say
from tingpai._logs.games import Game, games_in_file, players_named
from tingpai._study.report.report import Appearance
from tingpai._study.review.judging import review_at_table
from tingpai._study.review.rating import SeatVerdicts
from tingpai._study.review.self_draw_grades import Request
from tingpai._study.review.stored import (
    Record,
    count_from,
    field,
    list_from,
    mistake_from,
    or_none,
    text_from,
)
from tingpai._study.review.verdicts import Verdict
from tingpai._study.runs.documents import LONGEST_RECORD, ascii_of, documents
from tingpai._study.runs.jobs import Work
from tingpai._study.statistics.rates import RATES
from tingpai._study.statistics.tally import Tally

Found = Work | TingpaiError
# Keys that no log has: those that open a review as we write it, and one that it has in any order.
_OPENING_MARKS = re.compile(rb'"(settings|assumptions)"\s*:')
_MARK = re.compile(rb'"discard_no"\s*:')
_LARGEST_SUM = 10**15  # of the squares of points


def _is_saved_review(stream: "BufferedReader[Any]") -> bool:
    """Even a damaged one."""
    head = ascii_of(stream.peek())
    if _OPENING_MARKS.search(head):
        return True
    return head.startswith((b"{", b"[")) and bool(
        _MARK.search(ascii_of(stream.read(LONGEST_RECORD)))
    )


def seats_of(player: str, names: Iterable[str]) -> list[int]:
    """Every seat of that name; or, where there is none, the seat of that number."""
    named = [seat for seat, name in enumerate(names) if name == player]
    return named or [seat for seat in range(4) if str(seat) == player]


def _reviewed(game: Game, request: Request, seats: list[int]) -> list[Appearance]:
    found = review_at_table(game.under(request.preset), request, seats=seats)
    return [Appearance(game.name, game.id, found.date, found.players, it) for it in found.seats]


def _tally_from(record: Record) -> Tally:
    tally = {
        key: field(record, key, count_from, -_LARGEST_SUM * (key == "net"), _LARGEST_SUM)
        for key in record.keys()  # noqa: SIM118  # a list or a string must fail
    }
    if any(tally.get(hits, 0) > tally.get(trials, 0) for hits, trials in RATES.values()):
        raise ValueError
    return tally


def _seat_of(record: Record) -> int:
    return field(record, "seat", count_from, 0, 3)


def _player_of(seat: Record) -> tuple[int, str]:
    return _seat_of(seat), field(seat, "player", text_from)


def _mistake_by(seat: int, choice: Record) -> Verdict | None:
    if _seat_of(choice) != seat:
        return None
    kind = field(choice, "kind", or_none, text_from)
    return mistake_from(choice) if kind or choice.get("verdict") == "mistake" else None


def _appearance_from(record: Record, seat: Record) -> Appearance:
    mistakes = field(record, "choices", list_from, partial(_mistake_by, seat["seat"]))

    def summed(table: Record) -> SeatVerdicts:
        return SeatVerdicts(
            *_player_of(seat),
            field(table, "rounds", count_from),
            field(table, "choices", count_from),
            [it for it in mistakes if it],
            field(table, "tally", _tally_from),
        )

    return Appearance(
        field(record, "file", text_from),
        field(record, "game", text_from),
        field(record, "date", or_none, text_from),
        field(record, "players", count_from, 3, 4),
        field(seat, "table", summed),
    )


class Finder:
    """Yields work whose result is a list of appearances, each with where it was found."""

    def __init__(self, player: str, request: Request) -> None:
        self.player, self.request = player, request
        self.others = Counter[str]()  # the names in games without the player
        self.absent = 0
        self._ids: set[str] = set()

    def _seats(self, names: list[str]) -> list[int]:
        names = players_named(names)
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

    def _in_record(self, record: Record) -> list[Appearance]:
        players = dict(field(record, "seats", list_from, _player_of))
        wanted = self._seats([players.get(seat, "") for seat in range(4)])
        return [_appearance_from(record, it) for it in record["seats"] if it["seat"] in wanted]

    def _in_document(self, number: int, record: Any) -> Found:
        if isinstance(record, TingpaiError):
            return record
        damaged = say("damaged_review", number=number)
        if not isinstance(record, dict):
            return TingpaiError(damaged)
        try:
            if not record.keys() & {"choices", "rounds"}:
                return TingpaiError(say("self_draw_review", file=field(record, "file", text_from)))
            return partial(list, self._in_record(record))
        except TingpaiError as error:
            return TingpaiError(say("at", where=damaged, cause=error))

    def in_files(self, files: Iterable[str]) -> Iterator[tuple[str, Found]]:
        for file in files:
            if os.path.isfile(file) and os.access(file, os.R_OK):
                with open(file, "rb") as stream:
                    if _is_saved_review(stream):
                        stream.seek(0)
                        yield from ((file, self._in_document(*it)) for it in documents(stream))
                        continue
            yield from self.in_games(games_in_file(file))
