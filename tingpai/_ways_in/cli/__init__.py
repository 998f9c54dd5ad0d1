"""The `tingpai` command."""

import io
import sys
from collections.abc import Iterable
from contextlib import ExitStack
from importlib import import_module
from typing import Annotated

import typer

from tingpai._basics.errors import TingpaiError
from tingpai._basics.language import language, speaking
from tingpai._basics.messages import say
from tingpai._version import VERSION
from tingpai._ways_in.cli.lang_flag import take_language, with_lang_flag
from tingpai._ways_in.cli.output import checked_output, complain
from tingpai._ways_in.cli.translation import Command, Commands, run_with_translated_errors

# Each command is the function of its name, in a module that loads only when it is needed.
COMMANDS = {
    **dict.fromkeys(["analyze", "explain", "compare", "simulate", "call"], "self_draw"),
    **dict.fromkeys(["advise", "rollout", "danger", "standings"], "table_model"),
    "odds": "odds",
    "review": "review",
    "export": "exporting",
    **dict.fromkeys(["stats", "report"], "reports"),
    **dict.fromkeys(["arena", "fit"], "self_play"),
    "train": "training",
    **dict.fromkeys(["bot", "serve"], "hosts"),
}
_SETTINGS = {"help_option_names": ["-h", "--help"]}


def _show_version(asked: bool) -> None:
    if asked:
        print(f"tingpai {VERSION}")
        raise typer.Exit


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


def build(names: Iterable[str]) -> typer.Typer:
    """The parser, with only these commands: building them all would slow the start of each."""
    app = typer.Typer(
        cls=Commands, add_completion=False, no_args_is_help=True, rich_markup_mode=None
    )
    app.callback(context_settings=_SETTINGS)(_tingpai)
    for name in names:
        command = getattr(import_module(f"tingpai._ways_in.cli.{COMMANDS[name]}"), name)
        app.command(name, cls=Command, context_settings=_SETTINGS)(with_lang_flag(command))
    return app


def _run(arguments: list[str]) -> None:
    app = build([arguments[0]] if arguments[0] in COMMANDS else COMMANDS)
    # Typer expands wildcards on Windows only where it takes the arguments itself.
    sys.argv[1:] = arguments
    app(prog_name="tingpai") if language() == "en" else run_with_translated_errors(app)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    with ExitStack() as stack:
        try:
            code, arguments = take_language(sys.argv[1:])
            stack.enter_context(speaking(code))
            with checked_output():
                _run(_with_command(arguments))
        except TingpaiError as error:
            complain(error)
            sys.exit(2)
        except BrokenPipeError:
            sys.exit(1)
        except OSError as error:
            name = error.filename
            complain(say("system_error", name=name, strerror=error.strerror) if name else error)
            sys.exit(2)
