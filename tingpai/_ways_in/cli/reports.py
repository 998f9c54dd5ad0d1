"""The commands on players over many games: `stats` and `report`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from tingpai._basics.checks import quote
from tingpai._basics.errors import TingpaiError
from tingpai._basics.language import tr
from tingpai._basics.messages import say
from tingpai._values.payoffs import USUAL, stated_payoff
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
from tingpai._ways_in.cli.review import warn_of
from tingpai._ways_in.cli.saving import (
    STANDARD_OUTPUT,
    check_apart,
    check_target,
    is_page,
    is_problems,
    is_statistics,
    save_text,
)


def stats(
    paths: Annotated[
        list[str], typer.Argument(metavar="LOGS...", help="Logs, or archives or folders of them.")
    ],
    player: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this player; may be repeated.")
    ] = None,
    preset: LogPreset = None,
    as_json: Json = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print a row for each player.")] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write JSON or CSV here.")
    ] = None,
    force: Force = False,
) -> None:
    """Count each player's places, wins, deal-ins, riichi and calls. There is no search.

    \b
    Examples:
      tingpai stats logs/
      tingpai stats 2019.zip --csv --output players.csv
    """
    from tingpai._logs.games import games_in, list_files
    from tingpai._study.statistics.rates import COLUMNS, Statistics
    from tingpai._ways_out.parts.spreadsheet import EXCEL_MARK, as_rows

    if csv and as_json:
        raise TingpaiError(say("json_or_csv"))
    check_apart(paths, output, preset=preset)
    check_target(output, is_statistics, force)
    games = games_in(list_files(paths, output), stated_preset(preset))
    found, failed = Statistics(player), 0
    with progress_bar(tr("Games"), None) as progress:
        for count, game in enumerate(games, 1):
            progress(count)
            warn_of(game)
            try:
                found.add_game(game)
            except TingpaiError as error:
                failed += 1
                complain(say("at", where=game.name, cause=error.args[0]))
    if not found.games:
        if failed:
            raise typer.Exit(2)
        raise TingpaiError(say("player_nowhere", player=quote(", ".join(player or ()))))
    if csv or as_json or output:
        as_csv = csv or (not as_json and output is not None and output.suffix.lower() == ".csv")
        mark = EXCEL_MARK * (as_csv and output not in (None, STANDARD_OUTPUT))
        text = as_rows(COLUMNS, found.rows()) if as_csv else json.dumps(found.to_dict()) + "\n"
        save_text(output, mark + text) if output else sys.stdout.write(text)
    else:
        from tingpai._ways_out.report.reports import show_statistics

        print_blocks(show_statistics(found))
    raise typer.Exit(int(failed > 0))


def report(
    paths: Annotated[
        list[str], typer.Argument(metavar="LOGS...", help="Logs, or reviews saved with --output.")
    ],
    player: Annotated[str, typer.Option(metavar="NAME", help="A name, or a seat from 0 to 3.")],
    html: Html = None,
    problems: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the worst positions, to practise.")
    ] = None,
    as_json: Json = False,
    payoff: PayoffName = None,
    effort: ReviewEffort = None,
    profile: ProfileFile = None,
    preset: LogPreset = None,
    force: Force = False,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Show what one player keeps getting wrong, over many games.

    \b
    Example:
      tingpai report logs/ --player Me --jobs 2 --html report.html --problems problems.json
    """
    from tingpai._logs.games import list_files
    from tingpai._study.report.appearances import Finder
    from tingpai._study.report.problems import problems_of
    from tingpai._study.report.report import Report
    from tingpai._study.review.self_draw_grades import Request
    from tingpai._study.runs.jobs import run_all
    from tingpai._table_model.reading.profile import read_profile
    from tingpai._ways_out.html import pages
    from tingpai._ways_out.report.report_json import report_record
    from tingpai._ways_out.report.reports import show_report

    opponents = read_profile(profile) if profile else None
    request = Request(
        None,
        "score",
        effort,
        True,
        opponents,
        stated_preset(preset),
        stated_payoff(payoff) or USUAL,
    )
    request.check()
    check_apart(paths, html, problems, profile=profile, preset=preset, reviews_are_read=True)
    check_target(html, is_page, force)
    check_target(problems, is_problems, force)
    finder, found, failed = Finder(player, request), Report(player), 0
    work = finder.in_files(list_files(paths, html, problems))
    with progress_bar(tr("Games"), None) as progress:
        for name, appearances in run_all(work, jobs, scheduler):
            if isinstance(appearances, TingpaiError):
                failed += 1
                complain(say("at", where=name, cause=appearances.args[0]))
                continue
            for appearance in appearances:
                found.add(appearance)
            progress(found.games)
    if not found.games:
        raise finder.not_found()
    if finder.absent:
        complain(say("games_skipped", count=finder.absent, player=player))
    if html:
        save_text(html, pages.report_page(found))
    if problems:
        save_text(problems, json.dumps(problems_of(found)) + "\n")
    if STANDARD_OUTPUT not in (html, problems):
        print_json(report_record(found)) if as_json else print_blocks(show_report(found))
    raise typer.Exit(int(failed > 0))
