"""Game logs as decisions: Tenhou mjlog, tenhou.net/6, mjai and Mahjong Soul JSON."""

from collections.abc import Iterator

from tingpai._table.events import Event
from tingpai.replay._decisions import CallDecision, Decision, walk
from tingpai.replay._formats import FilePath, events_of, load
from tingpai.replay._tracker import Tracker

__all__ = ["CallDecision", "Decision", "Tracker", "read", "read_calls"]


def _events(data: bytes) -> Iterator[Event]:
    yield from events_of(data)


def read(path: FilePath) -> Iterator[Decision]:
    """Every discard of every visible hand in a log, in order. The format is told by content."""
    return (found for found in walk(_events(load(path))) if isinstance(found, Decision))


def read_calls(path: FilePath) -> Iterator[CallDecision]:
    """Every discard that a visible hand could call, unless another seat took it first."""
    choices = walk(_events(load(path)), with_calls=True)
    return (found for found in choices if isinstance(found, CallDecision))
