"""The `review` command."""

from __future__ import annotations

import json
import os
import re
import sys
from collections import Counter
from collections.abc import Iterable
from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tingpai._cli.options import Force, Html, Jobs, Json, Scheduler
from tingpai._cli.output import complain, print_blocks, print_json, progress_bar
from tingpai._cli.saving import STANDARD_OUTPUT, check_target, is_page, opening_of, save_text
from tingpai._errors import TingpaiError
from tingpai._messages import say

# The readers load only when this command runs.
if TYPE_CHECKING:
    from tingpai._review.grades import Request
    from tingpai.replay._games import Game

_EXCEL_MARK = "\ufeff"  # without it, Excel does not read UTF-8
_GAME_CELL = re.compile(rb",([0-9a-f]{32}),")


def warn_of(game: Game) -> None:
    for warning in game.warnings:
        complain(f"{game.name}: {warning}")


def _review_at(game: Game, name: str, request: Request, as_json: bool, html: Path | None) -> None:
    from tingpai._render import html as pages
    from tingpai._render import reviews
    from tingpai._review.game import review_one
    from tingpai._review.records import discard_record

    grade = review_one(game, name, request)
    if html:
        save_text(html, pages.analysis_page(grade.analysis, None))
    if html == STANDARD_OUTPUT:
        return
    if as_json:
        print_json({"schema": 1, **discard_record(grade), "analysis": grade.analysis.to_dict()})
    else:
        print_blocks(reviews.show_decision(grade))
        print(f"\n{grade.command}")  # never wrapped, so that it can be pasted


def _review_game(
    game: Game, request: Request, form: str, html: Path | None, output: Path | None
) -> None:
    from tingpai._render import html as pages
    from tingpai._render import reviews
    from tingpai._render.review_csv import as_csv
    from tingpai._review.game import review
    from tingpai._review.records import review_record

    with progress_bar("Reviewing", 1) as progress:
        found = review(game, request, progress)
    if html:
        save_text(html, pages.review_page(found))
    if form == "table":
        if html != STANDARD_OUTPUT:
            print_blocks(reviews.show_review(found, every_decision=not html))
        return
    record = review_record(found)
    text = as_csv(record, header=True) if form == "csv" else json.dumps(record) + "\n"
    if output:
        save_text(output, _EXCEL_MARK * (form == "csv") + text)
    else:
        sys.stdout.write(text)


def _review_corpus(
    games: Iterable[Game],
    total: int | None,
    request: Request,
    workers: tuple[int, str | None],
    csv: bool,
    output: Path | None,
) -> None:
    from tingpai._render.review_csv import as_csv
    from tingpai._review.corpus import Finished, list_work
    from tingpai._runs.jobs import run_all
    from tingpai._runs.ledger import open_ledger

    finished, skipped, failed, headed = Finished(request), Counter[str](), 0, False
    with (
        open_ledger(output) if output else nullcontext() as ledger,
        progress_bar("Games", total) as progress,
    ):
        if ledger and csv:
            headed = finished.read_csv(ledger)
        elif ledger:
            finished.read_json(ledger)
        work = list_work(games, request, finished if ledger else None, skipped)
        for count, (game, record) in enumerate(run_all(work, *workers, in_order=not ledger), 1):
            progress(count + skipped.total())
            warn_of(game)
            if isinstance(record, TingpaiError):
                failed += 1
                complain(f"{game.name}: {record}")
                continue
            text = as_csv(record, header=not headed) if csv else json.dumps(record) + "\n"
            if ledger:
                ledger.add(_EXCEL_MARK * (csv and not headed) + text)
            else:
                print(text, end="", flush=True)
            headed = True
    if skipped["finished"]:
        complain(f"{skipped['finished']} games are already in {output}")
    if skipped["absent"]:
        complain(f"{skipped['absent']} games were skipped: {request.seat} does not play in them")
    raise typer.Exit(1 if failed else 0)


def _holds_many(output: Path, csv: bool) -> bool:
    """Whether a file is from a review of many games, which one more game must not replace."""
    from tingpai._review.corpus import CSV_OPENING, JSON_OPENING

    if not opening_of(output).startswith(CSV_OPENING if csv else JSON_OPENING):
        return False
    with output.open("rb") as file:
        lines = filter(bytes.strip, file)
        if not csv:
            return b', "path": ' in next(lines) or any(lines)
        # A game is told by its file's name, and by its id where the file has that column.
        games = {(row.split(b",")[0], *_GAME_CELL.findall(row)) for row in lines}
        return len(games) > 2  # the header is one


def _check_targets(
    paths: list[str], html: Path | None, output: Path | None, csv: bool, force: bool
) -> None:
    from tingpai._review.corpus import CSV_OPENING, JSON_OPENING

    targets = [os.path.realpath(it) for it in (html, output) if it and it != STANDARD_OUTPUT]
    for target in set(targets) & set(map(os.path.realpath, paths)):
        raise TingpaiError(say("output_is_input", target=target))
    if len(set(targets)) < len(targets):
        raise TingpaiError(say("same_outputs"))
    opening = CSV_OPENING if csv else JSON_OPENING
    check_target(html, is_page, force)
    check_target(output, lambda path: opening.startswith(opening_of(path)[: len(opening)]), force)


def review(
    paths: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Logs, or archives or folders of them.")
    ],
    seat: Annotated[
        str | None, typer.Option(metavar="S", help="0-3 or a name.  [default: all visible]")
    ] = None,
    at: Annotated[
        str | None, typer.Option(metavar="NAME", help="One decision, like S2-0:8.")
    ] = None,
    objective: Annotated[str, typer.Option(metavar="NAME", help="score, win or tenpai.")] = "score",
    effort: Annotated[
        str | None, typer.Option(metavar="NAME", help="quick, normal or deep, for every decision.")
    ] = None,
    as_json: Json = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print a row for each discard.")] = False,
    html: Html = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Write JSON or CSV here; many games resume."
        ),
    ] = None,
    number: Annotated[
        int | None, typer.Option("--game", min=1, metavar="N", help="Only the N-th of the games.")
    ] = None,
    force: Force = False,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Review the discards and calls of saved games.

    Reads Tenhou mjlog, tenhou.net/6, mjai, Mahjong Soul and Majiang logs.
    Many games give JSON lines.

    \b
    Examples:
      tingpai review game.mjlog --seat 0 --html review.html
      tingpai review game.mjlog --seat 0 --at S2-0:8
      tingpai review logs/ --effort quick --jobs 2 --output reviews.jsonl
    """
    from tingpai._review.grades import Request
    from tingpai.replay._games import games_in, list_files

    request = Request(seat, objective, effort)
    request.check()
    _check_targets(paths, html, output, csv, force)
    if csv and (as_json or at or any(path.lower().endswith(".csv") for path in paths)):
        raise TingpaiError(say("csv_clash"))
    form = "csv" if csv else "json" if as_json or output else "table"
    output = None if output == STANDARD_OUTPUT else output
    resuming = output is not None and not force and _holds_many(output, csv)
    files = list_files(paths, output)
    games = games_in(files) if number is None else islice(games_in(files), number - 1, number)
    first = list(islice(games, 2))
    if not first:
        raise TingpaiError(say("no_such_game", number=number))
    many = number is None and (len(first) > 1 or len(paths) > 1 or os.path.isdir(paths[0]))
    if many or scheduler or resuming:
        if at or html:
            raise TingpaiError(say("one_game"))
        if output and force and output.is_file():
            save_text(output, "")
        # How many games an archive holds is not known until it has been read.
        total = len(files) if len(files) > 1 else None
        _review_corpus(chain(first, games), total, request, (jobs, scheduler), csv, output)
        return
    warn_of(first[0])
    if at and output:
        raise TingpaiError(say("at_with_output"))
    if at:
        _review_at(first[0], at, request, as_json, html)
    else:
        _review_game(first[0], request, form, html, output)
