"""The `review` command."""

from __future__ import annotations

import json
import os
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tingpai._cli.options import Html, Json
from tingpai._cli.output import complain, print_blocks, print_json, progress_bar, save_text
from tingpai._errors import TingpaiError

# The readers load only when this command runs.
if TYPE_CHECKING:
    from tingpai.replay._review import Request


def _review_at(data: bytes, name: str, request: Request, as_json: bool, html: Path | None) -> None:
    from tingpai._render import pages, reviews
    from tingpai.replay._review import review_one

    grade = review_one(data, name, request)
    if html:
        save_text(html, pages.analysis_page(grade.analysis, None))
    if as_json:
        print_json({"schema": 1, **grade.to_dict(), "analysis": grade.analysis.to_dict()})
    else:
        print_blocks(reviews.show_decision(grade))
        print(f"\n{grade.command}")  # never wrapped, so that it can be pasted


def _review_game(
    file: str, data: bytes, request: Request, form: str, html: Path | None, output: Path | None
) -> None:
    from tingpai._render import pages, reviews
    from tingpai.replay._review import review

    with progress_bar("Reviewing", 1) as progress:
        found = review(file, data, request, progress)
    if html:
        save_text(html, pages.review_page(found))
    if form == "table":
        print_blocks(reviews.show_review(found, every_decision=not html))
        return
    game = found.to_dict()
    text = reviews.as_csv(game, header=True) if form == "csv" else json.dumps(game) + "\n"
    if output:
        # Without the mark, Excel does not read UTF-8.
        save_text(output, "\ufeff" * (form == "csv") + text)
    else:
        sys.stdout.write(text)


def _review_corpus(
    paths: list[str],
    request: Request,
    jobs: int,
    scheduler: str | None,
    csv: bool,
    output: Path | None,
) -> None:
    from tingpai._render.reviews import as_csv
    from tingpai.replay import _corpus

    files = _corpus.list_files(paths, output)
    if not files:
        raise TingpaiError(f"there are no files in {', '.join(paths)}")
    done = _corpus.resume(output, request) if output else set()
    remaining = [file for file in files if os.path.realpath(file) not in done]
    if len(remaining) < len(files):
        complain(
            f"{len(files) - len(remaining)} games are already in {output}; {len(remaining)} to go"
        )
    failed = 0
    with (
        output.open("a", encoding="utf-8") if output else nullcontext(sys.stdout) as stream,
        progress_bar("Games", len(remaining)) as progress,
    ):
        results = _corpus.review_many(remaining, request, jobs, scheduler, in_order=output is None)
        for count, (file, game) in enumerate(results, 1):
            if isinstance(game, str):
                failed += 1
                complain(f"{file}: {game}")
            elif csv:
                stream.write(as_csv(game, header=count == failed + 1))
            else:
                stream.write(json.dumps(game | {"path": os.path.realpath(file)}) + "\n")
            stream.flush()
            progress(count)
    raise typer.Exit(1 if failed else 0)


def _check_targets(paths: list[str], *targets: Path | None) -> None:
    """Fail before the work, not after it."""
    for target in filter(None, targets):
        if os.path.realpath(target) in map(os.path.realpath, paths):
            raise TingpaiError(f"{target} is a log to be read; write to another file")
        if not target.parent.is_dir():
            raise TingpaiError(f"there is no folder {target.parent} to write {target.name} in")


def review(
    paths: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Logs, or folders of them.")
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
    jobs: Annotated[int, typer.Option(min=1, max=256, metavar="N", help="Games at a time.")] = 1,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on Dask.")] = None,
) -> None:
    """Review the discards and calls of saved games.

    Reads Tenhou mjlog, tenhou.net/6, mjai and Mahjong Soul JSON. Many games give JSON lines.

    \b
    Examples:
      tingpai review game.mjlog --seat 0 --html review.html
      tingpai review game.mjlog --seat 0 --at S2-0:8
      tingpai review logs/ --effort quick --jobs 2 --output reviews.jsonl
    """
    from tingpai.replay._formats import load
    from tingpai.replay._review import Request

    request = Request(seat, objective, effort)
    request.check()
    _check_targets(paths, html, output)
    if csv and (as_json or at or any(path.lower().endswith(".csv") for path in paths)):
        raise TingpaiError(
            "--csv prints a whole review, without --json; save it with --output FILE"
        )
    if len(paths) > 1 or os.path.isdir(paths[0]) or scheduler:
        if at or html or (csv and output):
            raise TingpaiError("--at, --html and --csv with --output take one game")
        _review_corpus(paths, request, jobs, scheduler, csv, output)
    elif at:
        if output:
            raise TingpaiError("--at prints its decision; it does not go with --output")
        _review_at(load(paths[0]), at, request, as_json, html)
    else:
        form = "csv" if csv else "json" if as_json or output else "table"
        _review_game(paths[0][:200], load(paths[0]), request, form, html, output)
