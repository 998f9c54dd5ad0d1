"""The `review` command."""

from __future__ import annotations

import json
import os
import sys
from collections import Counter
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tingpai._basics.checks import one_of
from tingpai._basics.errors import TingpaiError
from tingpai._basics.language import tr
from tingpai._basics.messages import say
from tingpai._values.keywords import OBJECTIVES
from tingpai._values.payoffs import POINTS, USUAL, stated_payoff
from tingpai._values.presets import stated_preset
from tingpai._ways_in.cli.options import (
    Force,
    Html,
    Jobs,
    Json,
    LogPreset,
    PayoffName,
    ProfileFile,
    ReviewEffort,
    Scheduler,
)
from tingpai._ways_in.cli.output import complain, print_blocks, print_json, progress_bar
from tingpai._ways_in.cli.saving import (
    STANDARD_OUTPUT,
    check_apart,
    check_target,
    is_csv_review,
    is_json_review,
    is_page,
    is_reshaped_review,
    opening_of,
    save_text,
)

# The readers load only when this command runs.
if TYPE_CHECKING:
    from tingpai._logs.games import Game
    from tingpai._study.review.corpus import Finished
    from tingpai._study.review.self_draw_grades import Request

_LONGEST_ROW = 100_000
_MOST_THREADS = 4  # for one game: each search may take 500 MB


def warn_of(game: Game) -> None:
    for warning in game.warnings:
        complain(say("at", where=game.name, cause=warning))


def _review_at(game: Game, name: str, request: Request, as_json: bool, html: Path | None) -> None:
    from tingpai._logs.decisions import Decision
    from tingpai._study.review.choosing import find_choice
    from tingpai._study.review.judging import command_for, judge_at
    from tingpai._study.review.self_draw_effort import grade_fully
    from tingpai._values.json_form import plain
    from tingpai._ways_out.html import pages
    from tingpai._ways_out.review import grades, review_json, verdicts

    decision = find_choice(game, name, request)
    judged = judge_at(game, decision, request) if request.at_table else []
    grade = None
    if as_json or html or not judged:
        if not isinstance(decision, Decision):
            raise TingpaiError(say("call_alone", name=decision.name))
        grade = grade_fully(decision, request)
    if html and grade:
        save_text(html, pages.analysis_page(grade.analysis, None, judged[-1] if judged else None))
    if html == STANDARD_OUTPUT:
        return
    if as_json and grade:
        record = review_json.discard_record(grade) | {"analysis": grade.analysis.to_dict()}
        choices = [review_json.choice_record(it) | {"actions": plain(it.actions)} for it in judged]
        print_json({"schema": 1, **record} | ({"choices": choices} if judged else {}))
        return
    for verdict in judged:
        print_blocks(verdicts.show_choice(verdict))
        print(command_for(verdict), end="\n" if verdict is judged[-1] else "\n\n")
    if grade and not judged:
        print_blocks(grades.show_decision(grade))
        print(f"\n{grade.command}")  # never wrapped, so that it can be pasted


def _review_game(
    game: Game, request: Request, form: str, html: Path | None, output: Path | None, min_loss: int
) -> None:
    from tingpai._self_draw.search.team import core_count
    from tingpai._study.review.choosing import review
    from tingpai._study.review.judging import review_at_table
    from tingpai._ways_out.html import pages
    from tingpai._ways_out.parts.spreadsheet import EXCEL_MARK
    from tingpai._ways_out.review import grades, verdicts
    from tingpai._ways_out.review.review_csv import as_csv
    from tingpai._ways_out.review.review_json import review_record

    with progress_bar(tr("Reviewing"), 1) as progress:
        at_table = review_at_table(game, request, progress) if request.at_table else None
        # Files hold both models' figures, but people are shown one.
        shown_alone = at_table and form == "table"
        threads = min(core_count(), _MOST_THREADS)
        self_draw = None if shown_alone else review(game, request, progress, threads)
    if html and at_table:
        save_text(html, pages.table_review_page(at_table))
    elif html and self_draw:
        save_text(html, pages.review_page(self_draw))
    if self_draw and form != "table":
        record = review_record(self_draw, at_table)
        text = as_csv(record, header=True) if form == "csv" else json.dumps(record) + "\n"
        save_text(output, EXCEL_MARK * (form == "csv") + text) if output else sys.stdout.write(text)
    elif html != STANDARD_OUTPUT and at_table:
        print_blocks(verdicts.show_table_review(at_table, min_loss))
    elif html != STANDARD_OUTPUT and self_draw:
        print_blocks(grades.show_review(self_draw, every_decision=not html))


def _review_corpus(
    games: Iterable[Game],
    total: int | None,
    finished: Finished,
    workers: tuple[int, str | None],
    csv: bool,
    output: Path | None,
    afresh: bool,
) -> None:
    from tingpai._study.review.corpus import cells_of, list_work
    from tingpai._study.runs.jobs import run_all
    from tingpai._study.runs.ledger import open_ledger
    from tingpai._ways_out.parts.spreadsheet import EXCEL_MARK
    from tingpai._ways_out.review.review_csv import as_csv
    from tingpai._ways_out.review.review_json import corpus_record

    skipped, failed, header = Counter[str](), 0, list[str]()
    with (
        open_ledger(output, complain) if output else nullcontext() as ledger,
        progress_bar(tr("Games"), total) as progress,
    ):
        if ledger and afresh:
            ledger.cut_from(0)
        elif ledger and csv:
            header = finished.read_csv(ledger)
        elif ledger:
            finished.read_json(ledger)
        request = finished.request
        work = list_work(games, corpus_record, request, finished if ledger else None, skipped)
        for count, (game, record) in enumerate(run_all(work, *workers, in_order=not ledger), 1):
            progress(count + skipped.total())
            warn_of(game)
            if isinstance(record, TingpaiError):
                failed += 1
                complain(say("at", where=game.name, cause=record.args[0]))
                continue
            if csv:
                heading, _, text = as_csv(record, header=True).partition("\n")
                if not header:
                    header, text = (
                        cells_of(heading),
                        f"{EXCEL_MARK * bool(ledger)}{heading}\n{text}",
                    )
                elif header != cells_of(heading):
                    raise TingpaiError(say("cannot_add_columns", path=output))
            else:
                text = json.dumps(record) + "\n"
            ledger.add(text) if ledger else print(text, end="", flush=True)
    if skipped["finished"]:
        complain(say("games_kept", count=skipped["finished"], path=output))
    if skipped["absent"]:
        complain(say("games_skipped", count=skipped["absent"], player=request.seat))
    raise typer.Exit(1 if failed else 0)


def _holds_many(output: Path, csv: bool) -> bool:
    """Whether a file is from a review of many games, which one more game must not replace."""
    from tingpai._basics.text import read_lines
    from tingpai._study.review.corpus import cells_of
    from tingpai._study.runs.documents import documents

    if not opening_of(output):
        return False
    with output.open("rb") as file:
        if not csv:
            first, *others = (it for _, it in islice(documents(file), 2))
            return bool(others) or not isinstance(first, dict) or "path" in first
        rows = (cells_of(str(line)) for _, line in read_lines(file, _LONGEST_ROW))
        # A game is told by its file's name, and by its id where the file has that column.
        telling = [at for at, name in enumerate(next(rows)) if name in ("file", "game")]
        games = (["".join(row[at : at + 1]) for at in telling] for row in rows if any(row))
        first = next(games, None)
        return any(game != first for game in games)


def _request(
    seat: str | None,
    objective: str | None,
    effort: str | None,
    profile: str | None,
    payoff: str | None,
) -> Request:
    from tingpai._study.review.self_draw_grades import Request
    from tingpai._table_model.reading.profile import read_profile

    spelling = stated_payoff(payoff) or (POINTS if objective else USUAL)
    objective = one_of("objective", objective or "net", ("net", *OBJECTIVES))
    if objective == "net":
        request = Request(
            seat, "score", effort, True, read_profile(profile) if profile else None, payoff=spelling
        )
    elif payoff:
        raise TingpaiError(say("payoff_needs_table"))
    elif profile:
        raise TingpaiError(say("profile_needs_table"))
    else:
        request = Request(seat, objective, effort)
    request.check()
    return request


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
    objective: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="net, for points at a real table; or score, win or tenpai, by self-draw.  "
            "[default: final places]",
        ),
    ] = None,
    min_loss: Annotated[
        int,
        typer.Option(
            min=0,
            metavar="POINTS",
            help="Print only the mistakes that lost this much.",
            show_default=False,
        ),
    ] = 0,
    payoff: PayoffName = None,
    effort: ReviewEffort = None,
    profile: ProfileFile = None,
    preset: LogPreset = None,
    as_json: Json = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print a row for each choice.")] = False,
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
    """Review the discards, riichi, calls and kans of saved games.

    Reads Tenhou mjlog, tenhou.net/6, mjai, Mahjong Soul and Majiang logs.
    Many games give JSON lines.

    \b
    Examples:
      tingpai review game.mjlog --seat 0 --html review.html
      tingpai review game.mjlog --seat 0 --at S2-0:8
      tingpai review logs/ --effort quick --jobs 2 --output grades.jsonl
    """
    from tingpai._logs.games import games_in, list_files
    from tingpai._study.review.corpus import Finished

    request = replace(
        _request(seat, objective, effort, profile, payoff), preset=stated_preset(preset)
    )
    check_apart(paths, html, output, profile=profile, preset=preset)
    check_target(html, is_page, force)
    if csv and output and not force and is_reshaped_review(output):
        raise TingpaiError(say("cannot_add_columns", path=output))
    check_target(output, is_csv_review if csv else is_json_review, force)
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
        # How many games an archive holds is not known until it has been read.
        total = len(files) if len(files) > 1 else None
        flags = {"seat": seat, "objective": objective, "effort": effort, "preset": preset}
        flags["payoff"] = payoff
        finished = Finished(request, {name for name, it in flags.items() if it is not None})
        _review_corpus(chain(first, games), total, finished, (jobs, scheduler), csv, output, force)
        return
    game = first[0].under(request.preset)
    warn_of(game)
    if at and output:
        raise TingpaiError(say("at_with_output"))
    if at:
        _review_at(game, at, request, as_json, html)
    else:
        _review_game(game, request, form, html, output, min_loss)
