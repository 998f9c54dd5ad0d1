"""The flags that every command on a hand shares. They are the library's keywords."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from tingpai._checks import quote
from tingpai._errors import TingpaiError

Command = TypeVar("Command", bound=Callable[..., None])
Json = Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")]
Html = Annotated[Path | None, typer.Option("--html", metavar="FILE", help="Also save a page.")]
Force = Annotated[
    bool, typer.Option("--force", help="Replace the file written, whatever it holds.")
]

_TILES = list[str]
_FLAGS: dict[str, tuple[Any, str, str]] = {
    "melds": (_TILES, "MELD", "An own meld: 345p, or (1111z) for a concealed kan."),
    "river": (_TILES, "TILES", "Own discards; put - after one that was called."),
    "visible": (_TILES, "TILES", "Every other tile in view: others' rivers and melds."),
    "dora_indicators": (_TILES, "TILES", "The dora indicators."),
    "dora": (_TILES, "TILES", "The dora themselves, instead of their indicators."),
    "forbidden": (_TILES, "TILES", "Discards barred after a call."),
    "wall": (_TILES, "TILES", "Draw from these tiles, not from all the unseen."),
    "draws": (int, "N", "Own draws left after this discard, 0 to 30."),
    "turn": (int, "N", "Own discards, this one included; draws = 18 - turn."),
    "tiles_left": (int, "N", "Tiles in the live wall; draws = N // players."),
    "round_wind": (str, "WIND", "E, S, W, N or 1z-4z.  [default: E]"),
    "seat_wind": (str, "WIND", "E is the dealer.  [default: S]"),
    "riichi": (bool, "", "The hand is already in riichi."),
    "norths": (int, "N", "Own extracted norths (three players)."),
    "players": (int, "N", "4 or 3.  [default: 4]"),
    "red_fives": (bool, "", "One red five in each suit.  [default: on]"),
    "open_tanyao": (bool, "", "An open hand may have tanyao.  [default: on]"),
    "tsumo_loss": (bool, "", "Three players: nobody pays the empty seat's share.  [default: on]"),
    "strategy": (str, "NAME", "auto, direct, detour or optimal.  [default: auto]"),
    "detours": (int, "N", "Use the strategy detour, with this many."),
    "effort": (str, "NAME", "How far auto goes: quick, normal or deep.  [default: normal]"),
    "objective": (str, "NAME", "Rank by win, tenpai or score.  [default: win]"),
    "score": (bool, "", "Work out expected points.  [default: on]"),
}


def _parameter(name: str) -> inspect.Parameter:
    kind, metavar, text = _FLAGS[name]
    flag = name.replace("_", "-")
    names = f"--{flag}/--no-{flag}" if kind is bool else f"--{flag}"
    option = typer.Option(None, names, metavar=metavar or None, help=text, show_default=False)
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=option, annotation=kind | None
    )


def with_keywords(command: Command) -> Command:
    """Show typer the shared flags in place of a command's `**keywords`."""
    *own, _ = inspect.signature(command).parameters.values()
    signature = inspect.Signature([*own, *map(_parameter, _FLAGS)])
    command.__signature__ = signature  # type: ignore[attr-defined]
    command.__annotations__ = {name: it.annotation for name, it in signature.parameters.items()}
    return command


def refuse_stray_tiles(arguments: list[str], pieces: list[str]) -> None:
    """In `HAND --visible 19m 5p`, the 5p would join the hand, which is seldom what was meant."""
    tile_flags = {f"--{name}".replace("_", "-") for name, it in _FLAGS.items() if it[0] is _TILES}
    words = [part for argument in arguments for part in argument.split("=", 1)]
    for flag, value, stray in zip(words, words[1:], words[2:], strict=False):
        if len(pieces) > 1 and flag in tile_flags and stray in pieces:
            raise TingpaiError(
                f"{quote(stray)} after {flag} {quote(value)} is unclear; "
                "quote the flag's tiles together, or write the whole hand first"
            )


def given(keywords: dict[str, Any]) -> Any:
    """The flags that were used."""
    return {key: value for key, value in keywords.items() if value not in (None, [])}
