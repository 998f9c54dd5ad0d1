"""Write output files, and never over something that the user would miss."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from tingpai._basics.errors import TingpaiError
from tingpai._basics.messages import say
from tingpai._study.runs.writing import replace_file, writing_to

STANDARD_OUTPUT = Path("-")


def opening_of(path: Path, size: int = 200) -> bytes:
    """A file's first bytes, past any BOM or blanks. Nothing, if it holds nothing to lose."""
    if path == STANDARD_OUTPUT or not path.is_file():
        return b""
    with path.open("rb") as file:
        head = file.read(size).removeprefix(b"\xef\xbb\xbf").lstrip()
        while len(head) < size and (more := file.read(size)):
            head = (head + more).lstrip()
    return head[:size]


def _first_object(path: Path) -> dict[str, Any]:
    """In whatever order, layout and encoding it was saved. Empty if the file begins otherwise."""
    from tingpai._study.runs.documents import documents

    with path.open("rb") as file:
        first = next((it for _, it in documents(file)), None)
    return first if isinstance(first, dict) else {}


def _columns(path: Path) -> list[str]:
    from tingpai._study.review.corpus import cells_of
    from tingpai._study.runs.documents import ascii_of

    return cells_of(ascii_of(opening_of(path)).decode("latin-1").partition("\n")[0])


def is_page(path: Path, by_name: bool = True) -> bool:
    from tingpai._logs.games import games_in_file

    marked = opening_of(path).lower().startswith((b"<!doctype html", b"<html"))
    named = by_name and path.suffix.lower() in (".html", ".htm")
    return (marked or named) and not next(games_in_file(path)).events


def is_profile(path: Path) -> bool:
    from tingpai._table_model.reading.profile import FORMAT

    return _has_format(path, FORMAT)


def is_problems(path: Path) -> bool:
    from tingpai._study.report.problems import FORMAT

    return _has_format(path, FORMAT)


def _has_format(path: Path, name: str) -> bool:
    """The opening tells a file of ours that was cut short."""
    opening = b"".join(opening_of(path).split())
    begun = opening.startswith(f'{{"format":"{name}"'.replace(" ", "").encode())
    return begun or _first_object(path).get("format") == name


def is_statistics(path: Path) -> bool:
    return (
        opening_of(path).startswith(b'{"schema": 1, "games": ')
        or _columns(path)[:3] == ["player", "players", "games"]
        or _first_object(path).keys() == {"schema", "games", "players"}
    )


def is_json_review(path: Path) -> bool:
    from tingpai._study.review.corpus import JSON_OPENING

    begun = JSON_OPENING.startswith(opening_of(path)[: len(JSON_OPENING)])
    return begun or _first_object(path).keys() >= {"schema", "settings", "decisions"}


def is_csv_review(path: Path) -> bool:
    from tingpai._study.review.corpus import CSV_OPENING

    return _columns(path)[: len(CSV_OPENING)] == CSV_OPENING


def is_reshaped_review(path: Path) -> bool:
    """Our CSV, as a spreadsheet has saved it with other columns or separators."""
    from tingpai._study.runs.documents import ascii_of

    head = ascii_of(opening_of(path, 4000)).lower()
    named = b"discard_no" in head and b"played_shanten" in head
    return named and not is_csv_review(path)


def _is_our_output(path: Path, reviews_are_read: bool) -> bool:
    if is_json_review(path):
        return not reviews_are_read
    others = is_csv_review, is_statistics, is_problems, is_profile
    return any(known(path) for known in others) or is_page(path, by_name=False)


def _is_among(target: Path, files: list[str]) -> bool:
    """By any name: through a link, or in other letters on a disk that ignores their case."""
    for file in files:
        with suppress(OSError):
            if target.is_file() and target.samefile(file):
                return True
    return os.path.realpath(target) in map(os.path.realpath, files)


def check_apart(
    logs: list[str],
    *outputs: Path | None,
    profile: str | None = None,
    preset: str | None = None,
    reviews_are_read: bool = False,
) -> None:
    """No output may be a file that is to be read, or another output, even by --force.

    All that lies in a folder of `logs` is to be read, apart from what we wrote there ourselves.
    """
    targets = [it for it in outputs if it and it != STANDARD_OUTPUT]
    if not targets:
        return  # before the readers of logs are loaded, which would slow a plain command
    from tingpai._logs.games import list_files

    for target in targets:
        if profile and _is_among(target, [profile]):
            raise TingpaiError(say("output_is_profile", target=target))
        if preset and preset.lower().endswith(".toml") and _is_among(target, [preset]):
            raise TingpaiError(say("output_is_rules", target=target))
        if _is_among(target, logs) or (
            logs
            and opening_of(target)
            and _is_among(target, list_files(logs))
            and not _is_our_output(target, reviews_are_read)
        ):
            raise TingpaiError(say("output_is_input", target=target))
    if len(set(map(os.path.realpath, targets))) < len(targets):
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


def save_bytes(path: Path, data: bytes) -> None:
    """Write a file whole or not at all. A link stays a link, and the file keeps its mode."""
    with writing_to(say("standard_output") if path == STANDARD_OUTPUT else path):
        if path == STANDARD_OUTPUT:
            sys.stdout.buffer.write(data)
        elif path.exists() and not path.is_file():
            path.write_bytes(data)
        else:
            replace_file(Path(os.path.realpath(path)), data)


def save_text(path: Path, text: str) -> None:
    save_bytes(path, text.encode(errors="replace"))
