"""Presets: the rules of each site and league, and house rules from TOML.

A preset is known by its *spelling*: a shipped name, or for house rules one line of TOML, like
`{base='wrc',kiriage=false}`. So a position that is stored or linked to needs no file.
"""

import os
import tomllib
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from tingpai._basics.checks import one_of, quote, switch, whole_number
from tingpai._basics.errors import TingpaiError, blame
from tingpai._basics.messages import say
from tingpai._basics.text import decode

PresetInput = str | os.PathLike[str] | None
_LARGEST_FILE = 1 << 16
_LARGEST_UMA = 1000  # in thousands


@dataclass(frozen=True)
class Preset:
    """The fields are the keys of a house-rules file, and docs/rules.md explains each. The defaults
    are Tenhou's."""

    red_fives: bool = True
    open_tanyao: bool = True
    tsumo_loss: bool = True
    kiriage: bool = False
    counted_yakuman: bool = True
    double_yakuman: bool = False
    yakuman_add_up: bool = True
    double_wind_fu: int = 4
    ura: bool = True
    ippatsu: bool = True
    kan_dora_at_once: bool = False
    orphans_rob_kan: bool = False
    riichi_needs_draw: bool = True
    multiple_ron: bool = True
    honba_to_each_winner: bool = False
    triple_ron_aborts: bool = True
    abortive_draws: bool = True
    nagashi: bool = True
    pao_whole_hand: bool = True
    bust: bool = True
    extension: bool = True
    last_dealer_stops: bool = True
    last_sticks_to_top: bool = True
    ties_split: bool = False
    starting_points: int = 25_000
    return_points: int = 30_000
    goal: int = 30_000
    uma: tuple[int, ...] = (20, 10, -10, -20)
    sanma_starting_points: int = 35_000
    sanma_return_points: int = 40_000
    sanma_goal: int = 40_000
    sanma_uma: tuple[int, ...] = (20, 0, -20)

    def for_players(self, name: str, players: int) -> Any:
        """One of the fields that differ with three players."""
        return getattr(self, name if players == 4 else f"sanma_{name}")


_TOURNAMENT = Preset(
    red_fives=False,
    kiriage=True,
    double_wind_fu=2,
    kan_dora_at_once=True,
    orphans_rob_kan=True,
    riichi_needs_draw=False,
    multiple_ron=False,
    triple_ron_aborts=False,
    abortive_draws=False,
    nagashi=False,
    pao_whole_hand=False,
    bust=False,
    extension=False,
    last_dealer_stops=False,
    ties_split=True,
    starting_points=30_000,
    uma=(15, 5, -5, -15),
    sanma_return_points=35_000,
    sanma_uma=(15, 0, -15),
)
PRESETS = {
    "tenhou": Preset(),
    "majsoul": Preset(
        double_yakuman=True,
        orphans_rob_kan=True,
        triple_ron_aborts=False,
        pao_whole_hand=False,
        return_points=25_000,
        uma=(15, 5, -5, -15),
        sanma_return_points=35_000,
        sanma_uma=(15, 0, -15),
    ),
    "mleague": replace(
        _TOURNAMENT,
        red_fives=True,
        counted_yakuman=False,
        orphans_rob_kan=False,
        starting_points=25_000,
        uma=(30, 10, -10, -30),
    ),
    "wrc": replace(_TOURNAMENT, last_sticks_to_top=False),
    "ema": replace(
        _TOURNAMENT,
        counted_yakuman=False,
        yakuman_add_up=False,
        multiple_ron=True,
        honba_to_each_winner=True,
    ),
}


def _read_rule(name: str, value: Any, usual: Any) -> Any:
    if isinstance(usual, bool):
        return switch(name, value)
    if isinstance(usual, tuple):
        places = value if isinstance(value, list) else []
        fits = all(type(it) is int and abs(it) <= _LARGEST_UMA for it in places)
        if len(places) != len(usual) or not fits:
            raise TingpaiError(say("bad_uma", name=name, count=len(usual), value=quote(value)))
        return tuple(places)
    if name == "double_wind_fu":
        return int(one_of(name, str(whole_number(name, value, 2, 4)), ("2", "4")))
    return whole_number(name, value, 0, 10**6)


def _house_rules(text: str) -> tuple[str, dict[str, Any]]:
    """The base preset, and the rules that differ from it."""
    inline = text.lstrip().startswith("{")
    try:
        stated = tomllib.loads(f"rules = {text}")["rules"] if inline else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise TingpaiError(say("bad_toml", error=error)) from None
    if not stated:
        raise TingpaiError(say("no_house_rules"))
    base = stated.pop("base", "tenhou")
    base = one_of("base", base.lower() if isinstance(base, str) else base, tuple(PRESETS))
    usual = vars(PRESETS[base])
    for name in stated.keys() - usual.keys():
        raise TingpaiError(say("unknown_rule", name=quote(name), known=", ".join(usual)))
    rules = {name: _read_rule(name, stated[name], usual[name]) for name in usual if name in stated}
    return base, {name: rule for name, rule in rules.items() if rule != usual[name]}


def _spelling(text: str) -> str:
    base, rules = _house_rules(text)
    values = {name: list(it) if isinstance(it, tuple) else it for name, it in rules.items()}
    listed = "".join(f",{name}={value}" for name, value in values.items()).lower().replace(" ", "")
    return f"{{base='{base}'{listed}}}" if rules else base


def _file_spelling(path: str | os.PathLike[str]) -> str:
    try:
        with open(path, "rb") as file:
            data = file.read(_LARGEST_FILE + 1)
        if len(data) > _LARGEST_FILE:
            raise TingpaiError(say("upload_too_large", largest=_LARGEST_FILE))
        return _spelling(decode(data))
    except OSError as error:
        raise TingpaiError(say("cannot_read", name=path, strerror=error.strerror)) from None
    except TingpaiError as error:
        raise TingpaiError(say("at", where=os.fspath(path), cause=error.args[0])) from None


def read_preset(given: object, files: bool = True) -> str:
    """The spelling of a preset that is named, spelled, or in a file. What comes from a page or a
    stored position must not name `files`."""
    try:
        if isinstance(given, str) and given.strip().lower() in PRESETS:
            return given.strip().lower()
        if isinstance(given, str) and given.lstrip().startswith("{"):
            return _spelling(given[:_LARGEST_FILE])
        named = isinstance(given, str) and given.lower().endswith(".toml") and "\0" not in given
        if named or isinstance(given, os.PathLike):
            if not files:
                raise TingpaiError(say("preset_file_barred", value=quote(given)))
            return _file_spelling(given)  # type: ignore[arg-type]
        raise TingpaiError(say("unknown_preset", value=quote(given), known=", ".join(PRESETS)))
    except TingpaiError as error:
        raise blame(error, "preset") from None


def stated_preset(given: PresetInput) -> str | None:
    """None leaves the choice to each log or host."""
    return None if given is None else read_preset(given)


def without_files(keywords: dict[str, Any]) -> dict[str, Any]:
    """Keywords that were read from a file, which must not make us open another."""
    given = keywords.get("preset")
    return keywords if given is None else keywords | {"preset": read_preset(given, files=False)}


@lru_cache(32)
def preset_of(spelling: str) -> Preset:
    if spelling in PRESETS:
        return PRESETS[spelling]
    base, rules = _house_rules(spelling)
    return replace(PRESETS[base], **rules)


def base_of(spelling: str) -> str:
    """The shipped preset that it is, or that its house rules start from."""
    return spelling if spelling in PRESETS else _house_rules(spelling)[0]
