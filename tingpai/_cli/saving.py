"""Write output files, and never over something that the user would miss."""

import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from tingpai._errors import TingpaiError
from tingpai._messages import say

STANDARD_OUTPUT = Path("-")


def opening_of(path: Path, size: int = 200) -> bytes:
    """A file's first bytes, past any BOM or blanks. Nothing, if it holds nothing to lose."""
    if path == STANDARD_OUTPUT or not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(size).removeprefix(b"\xef\xbb\xbf").lstrip()


def is_page(path: Path) -> bool:
    from tingpai.replay._games import games_in_file

    marked = opening_of(path).lower().startswith((b"<!doctype html", b"<html"))
    named = path.suffix.lower() in (".html", ".htm")
    return (marked or named) and not next(games_in_file(path)).events


def check_apart(logs: list[str], *outputs: Path | None) -> None:
    """No output may be a log that is to be read, or another output."""
    targets = [os.path.realpath(it) for it in outputs if it and it != STANDARD_OUTPUT]
    for target in set(targets) & set(map(os.path.realpath, logs)):
        raise TingpaiError(say("output_is_input", target=target))
    if len(set(targets)) < len(targets):
        raise TingpaiError(say("same_outputs"))


def check_target(path: Path | None, replaceable: Callable[[Path], bool], force: bool) -> None:
    """Fail before the work, not after it. `replaceable` knows a file of the kind to be written."""
    if path is None or path == STANDARD_OUTPUT:
        return
    if not path.parent.is_dir():
        raise TingpaiError(say("no_folder", parent=path.parent, name=path.name))
    if path.is_dir():
        raise TingpaiError(say("is_folder", path=path))
    if not force and opening_of(path) and not replaceable(path):
        raise TingpaiError(say("would_replace", path=path))


def save_text(path: Path, text: str) -> None:
    """Write a file whole or not at all. A link stays a link, and the file keeps its mode."""
    if path == STANDARD_OUTPUT:
        sys.stdout.buffer.write(text.encode(errors="replace"))
        return
    if path.exists() and not path.is_file():
        path.write_text(text, encoding="utf-8", errors="replace")
        return
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".{target.name[:100]}.{os.getpid()}.partial")
    try:
        partial.touch()
        if target.exists():
            shutil.copymode(target, partial)  # first, so that a read-only file refuses the write
        partial.write_text(text, encoding="utf-8", errors="replace")
        partial.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        partial.unlink(missing_ok=True)
