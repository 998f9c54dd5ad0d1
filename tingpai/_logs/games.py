"""Games as they are found in files, folders and archives."""

import hashlib
import io
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from tingpai._basics.errors import LimitError, ReplayError, TingpaiError
from tingpai._basics.messages import Message, say
from tingpai._logs.files.containers import Member, is_litter, members_of
from tingpai._logs.formats.detection import LINK, events_of
from tingpai._logs.formats.fields import date_in_id
from tingpai._play.events import Act, Deal, Event, Start
from tingpai._values.tiles import KINDS

FilePath = str | os.PathLike[str]
Logs = FilePath | Iterable[FilePath]
MOST_BAD_IN_A_ROW = 1000
_GUEST = "NoName"


def players_named(names: Sequence[str]) -> list[str]:
    """Tenhou's guests are all NoName. Where several share a table, they go by their seats."""
    guests = names.count(_GUEST) > 1
    return ["" if guests and name == _GUEST else name for name in names]


def _shows_red_five(event: Event) -> bool:
    if isinstance(event, Deal):
        codes = [event.indicator, *(code for hand in event.hands for code in hand or ())]
    else:
        codes = [event.tile or 0, *event.consumed] if isinstance(event, Act) else []
    return any(code >= KINDS for code in codes)


@dataclass
class Game:
    name: str
    """As the user would find it: `2019.zip/a.xml`, or `games.jsonl#2` for a file's second game."""
    path: str
    events: list[Event] = field(default_factory=list)
    fault: TingpaiError | None = None
    """Why the rest could not be read."""
    warnings: list[Message] = field(default_factory=list)
    member: str = ""
    """Its log's place inside an archive."""

    def whole(self) -> list[Event]:
        if self.fault:
            raise self.fault
        return self.events

    def under(self, preset: str | None) -> "Game":
        """The game with a stated preset in place of its own. What its log says of red fives, open
        tanyao and tsumo loss still holds, and to show a red five is to say that it has them."""
        if preset is None:
            return self
        shown = any(map(_shows_red_five, self.events)) or None

        def overruled(start: Start) -> Start:
            red_fives = shown if start.red_fives is None else start.red_fives
            return start._replace(preset=preset, red_fives=red_fives)

        events = [overruled(it) if isinstance(it, Start) else it for it in self.events]
        # An mjai log may begin with its first deal.
        opening = [] if any(isinstance(it, Start) for it in events) else [overruled(Start())]
        return replace(self, events=[*opening, *events])

    @property
    def names(self) -> tuple[str, ...]:
        return next((event.names for event in self.events if isinstance(event, Start)), ())

    @cached_property
    def id(self) -> str:
        """A digest of the players, deals, draws and discards: the same in any file.

        Stored reviews hold it, so what goes into it must never change.
        """
        facts: list[object] = []
        for event in self.events:
            if isinstance(event, Start):
                facts += filter(None, event.names)
            elif isinstance(event, Deal):
                facts.append([sorted(hand or ()) for hand in event.hands])
            elif isinstance(event, Act) and event.type in ("draw", "discard"):
                facts.append((event.seat, event.tile))
        return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:32]


def _split(member: Member, name: str, path: str) -> list[Game]:
    """The games of one log. A fault ends the log, and belongs to the game that it falls in."""

    def begun() -> Game:
        return Game(name + member.inside, path, member=member.inside)

    games, warnings, dealt = [begun()], list[Message](), False
    try:
        if member.fault:
            raise member.fault
        for event in events_of(member.data, warnings.append):
            if isinstance(event, Start):
                games, dealt = games + [begun()] * dealt, False
                event = event._replace(date=event.date or date_in_id(Path(games[0].name).name))
            dealt = dealt or isinstance(event, Deal)
            games[-1].events.append(event)
    except TingpaiError as error:
        games[-1].fault = error
    if len(games) > 1 and not (dealt or games[-1].fault):
        games.pop()  # a game that was begun and never dealt
    games[-1].warnings = warnings
    for number, game in enumerate(games if len(games) > 1 else (), 1):
        game.name += f"#{number}"
    return games


def _games_of(members: Iterable[Member], name: str, path: str) -> Iterator[Game]:
    found = bad = 0
    for member in members:
        for game in _split(member, name, path):
            found, bad = found + 1, bad + 1 if game.fault else 0
            yield game
        if bad >= MOST_BAD_IN_A_ROW:
            yield Game(
                name, path, fault=LimitError(say("many_bad", most_bad_in_a_row=MOST_BAD_IN_A_ROW))
            )
            return
    if not found:
        yield Game(name, path, fault=ReplayError(say("empty_archive")))


def games_in_bytes(data: bytes, name: str) -> Iterator[Game]:
    return _games_of(members_of(io.BufferedReader(io.BytesIO(data)), len(data)), name, "")


def games_in_file(path: FilePath) -> Iterator[Game]:
    """A tenhou.net/6 URL holds its game, so it may stand for a file."""
    name = os.fspath(path)
    if (LINK.match(name) or "#json=" in name) and not os.path.exists(name):
        yield from _split(Member("", name.encode(errors="replace")), name[:200], name[:200])
        return
    try:
        with open(name, "rb") as file:
            members = members_of(file, os.fstat(file.fileno()).st_size, name)
            yield from _games_of(members, name, os.path.realpath(name))
    except OSError as error:
        yield Game(
            name, "", fault=ReplayError(say("cannot_read", name=name, strerror=error.strerror))
        )


def paths_in(logs: Logs) -> list[FilePath]:
    """One path or several, as a library's caller gives them."""
    several = isinstance(logs, Iterable) and not isinstance(logs, str | bytes | dict | io.IOBase)
    paths: list[Any] = list(logs) if several else [logs]  # type: ignore[arg-type]
    for path in paths:
        if not isinstance(path, str | os.PathLike):
            raise ReplayError(say("not_a_path", name=type(path).__name__))
    return paths


def list_files(paths: Iterable[FilePath], *leave_out: Path | None) -> list[str]:
    """The paths, each once, with folders opened at every depth. System litter is passed over."""
    found: dict[str, str] = {}
    given = [os.fspath(path) for path in paths]
    for path in given:
        inside = [
            str(file)
            for file in sorted(Path(path).rglob("*") if os.path.isdir(path) else ())
            if file.is_file() and not is_litter(file.relative_to(path).parts)
        ]
        for file in inside if os.path.isdir(path) else [path]:
            found.setdefault(os.path.realpath(file), file)
    for output in filter(None, leave_out):
        found.pop(os.path.realpath(output), None)
    if not found:
        raise ReplayError(say("no_files", paths=", ".join(given) or "[]"))
    return list(found.values())


def games_in(files: Iterable[str], preset: str | None = None) -> Iterator[Game]:
    return (game.under(preset) for file in files for game in games_in_file(file))
