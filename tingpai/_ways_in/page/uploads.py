"""What the page asks of files that a user has dropped. These run in worker processes."""

import io
import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from tingpai._basics.errors import LimitError, TingpaiError
from tingpai._basics.language import tr
from tingpai._basics.messages import say, worded
from tingpai._basics.text import decode
from tingpai._logs.decisions import Decision, walk
from tingpai._logs.files.containers import is_litter
from tingpai._logs.games import Game, games_in_bytes, players_named
from tingpai._study.report.appearances import Finder
from tingpai._study.report.problems import looks_like_problems, problems_of, read_problems
from tingpai._study.report.report import Appearance, Report
from tingpai._study.review.choosing import Progress, choose_seats, review
from tingpai._study.review.judging import review_at_table
from tingpai._study.review.self_draw_grades import Grade, Request
from tingpai._values.links import address
from tingpai._values.payoffs import USUAL, stated_payoff
from tingpai._ways_in.page.form import Answer, Form, number_in
from tingpai._ways_out.html.pages import render
from tingpai._ways_out.parts import words
from tingpai._ways_out.review import scenes, verdict_words

MOST_GAMES = 500
_MOST_FAULTS = 5  # that are listed


class File(NamedTuple):
    name: str
    data: bytes


def files_in(body: bytes) -> list[File]:
    """A line of JSON lists each file's name and size, and their bytes follow."""
    line, _, rest = body.partition(b"\n")
    stream = io.BytesIO(rest)
    try:
        listed = [File(str(name)[:200], stream.read(size)) for name, size in json.loads(line)]
    except (ValueError, TypeError, OverflowError, RecursionError):
        raise TingpaiError(say("bad_request")) from None
    return [it for it in listed if not is_litter(tuple(it.name.split("/")))] or listed


def _games(files: list[File]) -> Iterator[Game]:
    games = (game for it in files for game in games_in_bytes(it.data, it.name))
    for count, game in enumerate(games):
        if count == MOST_GAMES:
            raise LimitError(say("many_games", most=MOST_GAMES))
        yield game


def _seats(game: Game) -> dict[int, str]:
    return choose_seats([it for it in walk(game.whole()) if isinstance(it, Decision)], None)


def _fault(name: str, error: TingpaiError) -> str:
    return worded(say("at", where=name, cause=error))


def contents(body: bytes, choice: Form, progress: Progress) -> Answer:
    """A set of problems; or the games with their seats, and the players with their games."""
    files = files_in(body)
    if len(files) == 1 and looks_like_problems(files[0].data):
        return {"problems": len(read_problems(decode(files[0].data)))}
    games, faults, players, seen = [], [], Counter[str](), set[str]()
    for number, game in enumerate(_games(files)):
        try:
            seats = _seats(game)
        except TingpaiError as error:
            faults.append(_fault(game.name, error))
            continue
        if game.id in seen:
            continue
        seen.add(game.id)
        named = zip(seats, players_named(list(seats.values())), strict=True)
        players.update(dict.fromkeys((name or str(seat) for seat, name in named), 1))
        titles = [(seat, verdict_words.seat_title(seat, name)) for seat, name in seats.items()]
        games.append({"number": number, "name": words.printable(game.name), "seats": titles})
    if not games:
        raise TingpaiError(faults[0] if faults else say("empty_archive"))
    listed = [(name, f"{words.printable(name)} ({n})") for name, n in players.most_common()]
    skipped = tr("Left out: {faults}", faults=" / ".join(faults[:_MOST_FAULTS])) if faults else ""
    title = (
        words.printable(files[0].name) if len(files) == 1 else tr("{count} files", count=len(files))
    )
    return {"title": title, "games": games, "players": listed, "skipped": skipped}


def _request(choice: Form, seat: str | None = None) -> Request:
    return Request(
        seat, at_table=True, payoff=stated_payoff(choice.get("payoff", "").strip()) or USUAL
    )


def one_game(body: bytes, choice: Form, progress: Progress) -> Answer:
    number = number_in(choice, "game")
    game = next(islice(_games(files_in(body)), number, None), None)
    if game is None:
        raise TingpaiError(say("no_such_game", number=number))
    found = review_at_table(game, _request(choice, choice.get("seat", "")), progress)
    (seat,) = found.seats
    own = Report(seat.player)
    own.add(Appearance(game.name, game.id, found.date, found.players, seat))
    return {
        "html": render("viewer.review", found, seat, linked=True),
        "steps": scenes.seat_steps(found, seat),
        "problems": problems_of(own),
        "skipped": " ".join(map(worded, game.warnings)),
    }


def report(body: bytes, choice: Form, progress: Progress) -> Answer:
    player = choice.get("player", "")
    finder, found = Finder(player, _request(choice)), Report(player)
    work = list(finder.in_games(_games(files_in(body))))
    for done, (_, job) in enumerate(work):
        progress(done, len(work))
        with suppress(TingpaiError):  # `contents` has named the games that cannot be read
            for appearance in [] if isinstance(job, TingpaiError) else job():
                found.add(appearance)
    if not found.games:
        raise finder.not_found()
    html = render("report.report", found, scenes.verdict_address)
    return {"html": html, "problems": problems_of(found)}


def self_draw_review(data: bytes, choice: Form, progress: Progress) -> Answer:
    """The released route, for one bare file: a seat's review; or the games or seats to choose."""
    games = islice(games_in_bytes(data, ""), MOST_GAMES)
    seat, number = choice.get("seat"), choice.get("game", "")
    if number.isdecimal() and len(number) < 5:
        games = islice(games, int(number), int(number) + 1)
    game, labels = None, []
    for it in games:
        game = game or it
        labels.append(f"{it.name.strip('/')} {it.fault or ', '.join(it.names)}".strip())
    if game is None:
        raise TingpaiError(say("no_such_game", number=number))
    if len(labels) > 1:
        return {"games": list(enumerate(labels))}
    if seat is None and len(seats := _seats(game)) > 1:
        return {"seats": list(seats.items())}

    def link(grade: Grade) -> str:
        return address(grade.decision.position, grade.options)

    found = review(game, Request(seat), progress)
    return {"html": render("review.report", found, link, game.warnings)}
