"""Games as they are found in files and folders."""

import hashlib
import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tingpai._errors import TingpaiError
from tingpai._table.events import Act, Deal, Event, Start
from tingpai.replay._formats import events_of, load


@dataclass(frozen=True)
class Game:
    name: str
    """As the user would find it."""
    path: str
    events: list[Event]
    fault: TingpaiError | None = None
    """Why the rest could not be read."""

    def whole(self) -> list[Event]:
        if self.fault:
            raise self.fault
        return self.events

    @cached_property
    def id(self) -> str:
        """A digest of the players, deals, draws and discards: the same in any format or file.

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


def read_game(name: str, data: bytes | None = None) -> Game:
    try:
        events = list(events_of(load(name) if data is None else data))
    except TingpaiError as error:
        return Game(name[:200], "", [], error)
    return Game(
        name if data is None and os.path.exists(name) else name[:200],
        os.path.realpath(name),
        events,
    )


def list_files(paths: Iterable[str], leave_out: Path | None) -> list[str]:
    """The paths, each once, with folders opened at every depth. Hidden files are passed over."""
    found: dict[str, str] = {}
    for path in paths:
        inside = [
            str(file)
            for file in sorted(Path(path).rglob("*") if os.path.isdir(path) else ())
            if file.is_file() and not any(part[0] == "." for part in file.relative_to(path).parts)
        ]
        for file in inside if os.path.isdir(path) else [path]:
            found.setdefault(os.path.realpath(file), file)
    found.pop(os.path.realpath(leave_out) if leave_out else "", None)
    return list(found.values())
