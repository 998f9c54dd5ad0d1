"""The flags that every command on a hand shares. They are the library's keywords."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from tingpai._basics.checks import quote
from tingpai._basics.errors import TingpaiError
from tingpai._basics.messages import say
from tingpai._values.keywords import FIELDS
from tingpai._values.links import flag_of
from tingpai._values.payoffs import PAYOFF_HELP

Command = TypeVar("Command", bound=Callable[..., None])
Json = Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")]
Details = Annotated[
    bool, typer.Option("--details", help="Also show the rules and every assumption.")
]
Html = Annotated[Path | None, typer.Option("--html", metavar="FILE", help="Also save a page.")]
Force = Annotated[
    bool, typer.Option("--force", help="Replace the file written, whatever it holds.")
]
Jobs = Annotated[int, typer.Option(min=1, max=256, metavar="N", help="Games at a time.")]
Cores = Annotated[
    int | None,
    typer.Option(min=1, max=256, metavar="N", help="Cores to use.  [default: all]"),
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on Dask.")]
ReviewEffort = Annotated[
    str | None, typer.Option(metavar="NAME", help="quick, normal or deep, for every decision.")
]
PresetName = Annotated[
    str | None, typer.Option(metavar="NAME", help=f"{FIELDS['preset'].help}  [default: tenhou]")
]
LogPreset = Annotated[
    str | None,
    typer.Option(metavar="NAME", help=f"{FIELDS['preset'].help}  [default: the game's own]"),
]
ProfileFile = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="How opponents play, from `fit`.  [default: our self-play]"),
]
PayoffName = Annotated[
    str | None, typer.Option(metavar="NAME", help=f"{PAYOFF_HELP}  [default: usual for the rules]")
]

_TILES = list[str]
# For each kind of field: the type of its flag, and the word for its value.
_TYPES: dict[str, tuple[Any, str | None]] = {
    **dict.fromkeys(["river", "tiles", "dora", "opponent"], (_TILES, "TILES")),
    "melds": (_TILES, "MELD"),
    "tile": (str, "TILE"),
    "number": (int, "N"),
    "switch": (bool, None),
    "wind": (str, "WIND"),
    "round": (str, "NAME"),
    "length": (str, "NAME"),
    "order": (str, "SEATS"),
    "scores": (str, "N,N,..."),
    "choice": (str, "NAME"),
    "preset": (str, "NAME"),
}


def _parameter(name: str) -> inspect.Parameter:
    field, flag = FIELDS[name], flag_of(name)
    kind, metavar = _TYPES[field.kind]
    names = f"--{flag}/--no-{flag}" if kind is bool else f"--{flag}"
    default = "on" if field.default is True else field.default
    text = f"{field.help}  [default: {default}]" if default else field.help
    option = typer.Option(None, names, metavar=metavar, help=text, show_default=False)
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=option, annotation=kind | None
    )


def with_flags(*names: str) -> Callable[[Command], Command]:
    """Show typer these keywords' flags in place of a command's `**keywords`."""

    def decorate(command: Command) -> Command:
        *own, _ = inspect.signature(command).parameters.values()
        signature = inspect.Signature([*own, *map(_parameter, names)])
        command.__signature__ = signature  # type: ignore[attr-defined]
        command.__annotations__ = {name: it.annotation for name, it in signature.parameters.items()}
        return command

    return decorate


def with_keywords(command: Command) -> Command:
    return with_flags(*FIELDS)(command)


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around the imports that only an extra satisfies."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise TingpaiError(say("needs_extra", name=error.name, extra=extra)) from None


def refuse_stray_tiles(arguments: list[str], pieces: list[str]) -> None:
    """In `HAND --visible 19m 5p`, the 5p would join the hand, which is seldom what was meant."""
    tile_flags = {
        f"--{flag_of(name)}" for name, it in FIELDS.items() if _TYPES[it.kind][0] is _TILES
    }
    words = [part for argument in arguments for part in argument.split("=", 1)]
    for flag, value, stray in zip(words, words[1:], words[2:], strict=False):
        if len(pieces) > 1 and flag in tile_flags and stray in pieces:
            raise TingpaiError(
                say("stray_tiles", stray=quote(stray), flag=flag, value=quote(value))
            )


def given(keywords: dict[str, Any]) -> Any:
    """The flags that were used."""
    return {key: value for key, value in keywords.items() if value not in (None, [])}
