"""The `export` command."""

from pathlib import Path
from typing import Annotated

import typer

from tingpai._basics.language import tr
from tingpai._values.presets import stated_preset
from tingpai._ways_in.cli.options import Jobs, LogPreset, Scheduler
from tingpai._ways_in.cli.output import complain, progress_bar


def export(
    paths: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Logs, or archives or folders of them.")
    ],
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="FOLDER", help="Where to write a file for each game."
        ),
    ] = Path("tingpai-export"),
    file_format: Annotated[
        str, typer.Option("--format", metavar="NAME", help="npz or parquet.")
    ] = "npz",
    seat: Annotated[
        str | None, typer.Option(metavar="S", help="0-3 or a name.  [default: all visible]")
    ] = None,
    figures: Annotated[
        bool, typer.Option("--figures", help="Add what the advice makes of every legal move.")
    ] = False,
    preset: LogPreset = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Turn saved games into training data: each choice, its legal moves, and what came of it.

    If it is stopped, the same command adds only the games that are missing.

    \b
    Example:
      tingpai export logs/ -o arrays --jobs 2
    """
    from tingpai._study.export.exporting import run_export
    from tingpai._study.export.rows import Wanted

    wanted = Wanted(file_format, seat, figures, stated_preset(preset))
    with progress_bar(tr("Games"), None) as progress:
        done = run_export([*paths], output, wanted, (jobs, scheduler), complain, progress)
    print(
        tr(
            "Games written: {games:,}, with {choices:,} choices. Already there: {kept:,}. "
            "Without that seat: {skipped:,}. Unreadable: {failed:,}.",
            **vars(done),
        )
    )
    raise typer.Exit(1 if done.failed else 0)
