"""The shape tables in an order that compresses five times better. The browser runs `restore`.

Most of the file is rows of 48 bytes, each much like the one before. A plane holds one byte of every
row.
"""

from pathlib import Path

_PLANES = 48


def in_planes(tables: bytes) -> bytes:
    return b"".join(tables[plane::_PLANES] for plane in range(_PLANES))


def restore(path: Path) -> None:
    tables = bytearray(path.stat().st_size)
    with path.open("rb") as planes:
        for plane in range(_PLANES):
            tables[plane::_PLANES] = planes.read(len(range(plane, len(tables), _PLANES)))
    path.write_bytes(tables)
