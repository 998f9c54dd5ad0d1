"""The `tingpai` command."""

import io
import os
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from tingpai._cli import hands, hosts, odds, opponents, replays, tables
from tingpai._cli.output import complain
from tingpai._errors import TingpaiError
from tingpai._version import VERSION

app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None)
COMMANDS: dict[str, Callable[..., None]] = {
    "analyze": hands.analyze,
    "explain": hands.explain,
    "compare": hands.compare,
    "simulate": hands.simulate,
    "call": hands.call,
    "advise": opponents.advise,
    "danger": opponents.danger,
    "odds": odds.odds,
    "review": replays.review,
    "bot": hosts.bot,
    "arena": tables.arena,
    "fit": tables.fit,
    "serve": hosts.serve,
}
_SETTINGS = {"help_option_names": ["-h", "--help"]}


def _show_version(asked: bool) -> None:
    if asked:
        print(f"tingpai {VERSION}")
        raise typer.Exit


@app.callback(context_settings=_SETTINGS)
def _tingpai(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Riichi mahjong tile efficiency, with true odds. `tingpai HAND` is `tingpai analyze HAND`.

    \b
    Examples:
      tingpai 222567m34p33667s1z
      tingpai advise 222567m34p33667s1z --left "1z9m5s*"
      tingpai explain 222567m34p33667s1z --discard 1z
      tingpai review game.mjlog --seat 0
      tingpai serve
    """


def _with_command(arguments: list[str]) -> list[str]:
    first = arguments[0] if arguments else "--help"
    if first in COMMANDS or first in ("-h", "--help", "--version"):
        return arguments or [first]
    # No hand is all lower-case letters: leave a mistyped command for typer to name.
    mistyped = first.isascii() and first.isalpha() and first.islower()
    return arguments if mistyped else ["analyze", *arguments]


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    arguments = _with_command(sys.argv[1:])
    # Building every command's options would slow the start of each.
    for name in [arguments[0]] if arguments[0] in COMMANDS else COMMANDS:
        app.command(name, context_settings=_SETTINGS)(COMMANDS[name])
    try:
        # Typer expands wildcards on Windows only where it takes the arguments itself.
        sys.argv[1:] = arguments
        app(prog_name="tingpai")
    except TingpaiError as error:
        complain(error)
        sys.exit(2)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else error)
        sys.exit(2)
