"""Write files safely."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def writing_to(name: str | os.PathLike[str]) -> Iterator[None]:
    """Name the file in a failed write. The system names it only when it cannot be opened."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), os.fspath(name)) from error


def replace_file(target: Path, data: bytes) -> None:
    """Whole, or not at all."""
    partial = target.with_name(f".{target.name[:100]}.{os.getpid()}.partial")
    try:
        partial.touch()
        if target.exists():
            shutil.copymode(target, partial)  # first, so that a read-only file refuses the write
        partial.write_bytes(data)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
