"""The logs inside a file: through archives, compression and databases, one inside another.

Each kind is told by its first bytes. Members are streamed, and nothing is written to disk.
"""

import bz2
import gzip
import io
import lzma
import sqlite3
import sys
import tarfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import IO, Any, NamedTuple

from tingpai._basics.errors import LimitError, ReplayError, TingpaiError
from tingpai._basics.messages import say
from tingpai._logs.files.databases import open_in_memory, open_on_disk, query_for
from tingpai._logs.files.interrupts import keeping_ctrl_c

if sys.version_info >= (3, 14):
    import zipfile

    from compression import zstd
else:
    from backports import zstd
    from backports.zstd import zipfile  # it knows zstd as a zip method

MB = 1 << 20
LARGEST_LOG = 32 * MB
LARGEST_INNER = 256 * MB  # a zip or database inside something else has to be held in memory
DEEPEST = 8
MOST_MEMBERS = 5_000_000
# Logs pack to a hundredth of their size at best. A file may unpack to the allowance, plus so many
# times its size.
UNPACKED_ALLOWANCE, UNPACKED_RATIO = 1024 * MB, 1000

Stream = IO[bytes]
_DECOMPRESSORS: dict[bytes, tuple[str, Callable[[Any], Any]]] = {
    b"\x1f\x8b": ("gzip", gzip.open),
    b"BZh": ("bz2", bz2.open),
    b"\xfd7zXZ\0": ("xz", lzma.open),
    b"\x28\xb5\x2f\xfd": ("zstd", zstd.open),
    b"\x50\x2a\x4d\x18": ("zstd", zstd.open),  # the skippable frame that pzstd begins with
}
_ZIP, _SQLITE = (b"PK\3\4", b"PK\5\6"), b"SQLite format 3\0"
_TAR_MARK = slice(257, 262)
_DAMAGE = (
    EOFError,
    OSError,
    ValueError,
    zlib.error,
    lzma.LZMAError,
    zstd.ZstdError,
    tarfile.TarError,
    zipfile.BadZipFile,
    sqlite3.Error,
)
_LITTER = ("__macosx", "thumbs.db", "desktop.ini", "@eadir")
# A larger window would let a small file take gigabytes. It is the zstd command's own limit too.
_LARGEST_WINDOW = 128 * MB
_WINDOW_REFUSED = "Frame requires too much memory"  # the library's errors have no codes


class Member(NamedTuple):
    inside: str
    """Its path within the file, with a leading slash; empty if the file is itself the log."""
    data: bytes = b""
    fault: TingpaiError | None = None


class _TooLarge(Exception):
    """The whole file is past a limit. It is no ValueError, so no member takes it for damage."""


def is_litter(parts: tuple[str, ...] | list[str]) -> bool:
    """What operating systems and tools leave in folders."""
    hidden = (part for part in parts if part not in (".", ".."))
    return any(part.startswith(".") or part.lower() in _LITTER for part in hidden)


class _Metered(io.RawIOBase):
    """A stream that charges what is read to its file's allowance."""

    def __init__(self, stream: Stream, unpacker: "_Unpacker") -> None:
        self.stream, self.unpacker = stream, unpacker

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.stream.read(min(len(buffer), MB))
        buffer[: len(data)] = data
        self.unpacker.allowance -= len(data)
        if self.unpacker.allowance < 0:
            raise _TooLarge(
                say(
                    "unpacks_too_large",
                    unpacked_allowance=UNPACKED_ALLOWANCE // MB,
                    unpacked_ratio=UNPACKED_RATIO,
                )
            )
        return len(data)


def _read_up_to(stream: Stream, most: int) -> bytearray | None:
    """All of a stream, or None if it is longer. Asking for `most` at once would reserve it all."""
    data = bytearray()
    while part := stream.read(MB):
        data += part
        if len(data) > most:
            return None
    return data


def _fault_in(kind: str, error: Exception) -> TingpaiError:
    if isinstance(error, zstd.ZstdError) and _WINDOW_REFUSED in str(error):
        return LimitError(say("zstd_window", largest=_LARGEST_WINDOW // MB))
    return ReplayError(say("damaged_container", kind=kind))


class _Unpacker:
    def __init__(self, size: int) -> None:
        self.allowance = UNPACKED_ALLOWANCE + UNPACKED_RATIO * size
        self.count = 0

    def open(
        self, inside: str, raw: Stream, depth: int, path: str | None = None
    ) -> Iterator[Member]:
        """`path` is where the stream is on disk, if it is a file by itself."""
        kind = "file"
        try:
            stream: Any = raw if depth == 0 else io.BufferedReader(_Metered(raw, self), 1 << 16)
            head = stream.peek(512)
            kind, members = self._opener(inside, stream, head, depth, path)
            if depth == DEEPEST and kind != "file":
                raise LimitError(say("nested_too_deep", deepest=DEEPEST))
            yield from members
        except TingpaiError as error:
            yield Member(inside, fault=error)
        except MemoryError:
            yield Member(inside, fault=LimitError(say("unpack_memory", kind=kind)))
        except _DAMAGE as error:
            if kind == "file" and depth:
                raise  # the damage is in what holds it
            yield Member(inside, fault=_fault_in(kind, error))

    def _opener(
        self, inside: str, stream: Stream, head: bytes, depth: int, path: str | None
    ) -> tuple[str, Iterator[Member]]:
        if head[_TAR_MARK] == b"ustar":
            return "tar", self._tar(inside, stream, depth)
        for mark, (kind, decompress) in _DECOMPRESSORS.items():
            if head.startswith(mark):
                return kind, self.open(inside, decompress(stream), depth + 1)
        if head.startswith(_ZIP):
            return "zip", self._zip(inside, stream, depth)
        if head.startswith(_SQLITE):
            return "SQLite", self._database(inside, stream, head, depth, path)
        return "file", self._log(inside, stream)

    def _log(self, inside: str, stream: Stream) -> Iterator[Member]:
        data = _read_up_to(stream, LARGEST_LOG)
        if data is None:
            raise LimitError(say("log_too_large", largest=LARGEST_LOG // MB))
        yield Member(inside, bytes(data))

    def _held(self, stream: Stream) -> bytearray:
        data = _read_up_to(stream, LARGEST_INNER)
        if data is None:
            raise LimitError(say("inner_too_large", largest_inner=LARGEST_INNER // MB))
        return data

    def _wanted(self, name: str) -> bool:
        self.count += 1
        if self.count > MOST_MEMBERS:
            raise _TooLarge(say("many_members", most_members=MOST_MEMBERS))
        return not is_litter(name.replace("\\", "/").split("/"))

    def _tar(self, inside: str, stream: Stream, depth: int) -> Iterator[Member]:
        with tarfile.open(fileobj=stream, mode="r|") as archive:
            while entry := archive.next():
                archive.members.clear()  # type: ignore[attr-defined]  # or it would keep them all
                if self._wanted(entry.name) and entry.isfile():
                    content: Any = archive.extractfile(entry)
                    name = entry.name.removeprefix("./")
                    yield from self.open(f"{inside}/{name}", content, depth + 1)
        # A checksum comes at the very end, and tarfile takes a cut in mid-header for the end.
        while stream.read(MB):
            pass

    def _zip(self, inside: str, stream: Stream, depth: int) -> Iterator[Member]:
        seekable = stream if stream.seekable() else io.BytesIO(self._held(stream))
        with zipfile.ZipFile(seekable) as archive:
            for entry in archive.infolist():
                if self._wanted(entry.filename) and not entry.is_dir():
                    yield from self._zip_member(f"{inside}/{entry.filename}", archive, entry, depth)

    def _zip_member(
        self, inside: str, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, depth: int
    ) -> Iterator[Member]:
        try:
            with archive.open(entry) as content:
                yield from self.open(inside, content, depth + 1)
        except NotImplementedError:
            yield Member(inside, fault=ReplayError(say("zip_method")))
        except RuntimeError:
            yield Member(inside, fault=ReplayError(say("zip_password")))
        except _DAMAGE as error:
            yield Member(inside, fault=_fault_in("zip", error))

    def _database(
        self, inside: str, stream: Stream, head: bytes, depth: int, path: str | None
    ) -> Iterator[Member]:
        opened = open_on_disk(path, head) if path else open_in_memory(self._held(stream))
        with closing(opened) as database:
            database.text_factory = bytes
            database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LARGEST_LOG)
            for game_id, log in database.execute(query_for(database)):
                if self._wanted("") and isinstance(log, bytes):
                    name = (
                        game_id.decode(errors="replace") if isinstance(game_id, bytes) else game_id
                    )
                    yield from self._row(f"{inside}/{name}", log, depth)

    def _row(self, inside: str, log: bytes, depth: int) -> Iterator[Member]:
        return self.open(inside, io.BytesIO(log), depth + 1)


def members_of(stream: Stream, size: int, path: str | None = None) -> Iterator[Member]:
    """Each log in a buffered stream, or why it cannot be read."""
    members = _Unpacker(size).open("", stream, 0, path)
    try:
        while True:
            with keeping_ctrl_c():
                member = next(members, None)
            if member is None:
                return
            yield member
    except _TooLarge as error:
        yield Member("", fault=LimitError(error.args[0]))
