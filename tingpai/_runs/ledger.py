"""The output of a long run: finished games are added to it, and a later run goes on from there."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from tingpai._errors import TingpaiError
from tingpai._messages import say


class Ledger:
    def __init__(self, path: Path, stream: BinaryIO) -> None:
        self.path, self._stream = path, stream

    def lines(self) -> Iterator[tuple[int, bytes]]:
        """Each line that is not blank, with its number. A pipe or a device holds none."""
        if self.path.is_file():
            self._stream.seek(0)
            yield from ((n, line) for n, line in enumerate(self._stream, 1) if line.strip())

    def records(self, opening: bytes) -> Iterator[tuple[int, Any]]:
        """Each line as JSON, or None. A last line that began with `opening` and was left
        unfinished is cut off."""
        for number, line in self.lines():
            try:
                yield number, json.loads(line)
            except (ValueError, RecursionError):
                if line.endswith(b"\n") or not opening.startswith(line[: len(opening)]):
                    yield number, None
                else:
                    self.cut_off(len(line))

    def cut_off(self, size: int) -> None:
        self._stream.truncate(self._stream.seek(-size, os.SEEK_END))

    def add(self, text: str) -> None:
        """Add whole lines, in one write."""
        if self.path.is_file() and self._stream.seek(0, os.SEEK_END):
            self._stream.seek(-1, os.SEEK_END)
            text = "\n" * (self._stream.read(1) != b"\n") + text
        self._stream.write(text.encode(errors="replace"))
        self._stream.flush()


@contextmanager
def open_ledger(path: Path) -> Iterator[Ledger]:
    """Only one run at a time may have a file, or each would add the same games."""
    import portalocker

    regular = path.is_file() or not path.exists()
    with open(path, "a+b" if regular else "wb") as stream:
        try:
            if regular:
                portalocker.lock(stream, portalocker.LOCK_EX | portalocker.LOCK_NB)
        except portalocker.AlreadyLocked:
            raise TingpaiError(say("file_in_use", path=path)) from None
        yield Ledger(path, stream)
