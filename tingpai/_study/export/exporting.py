"""Export many games into a folder, a file for each. A later run adds those that are missing."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from tingpai._basics.checks import one_of
from tingpai._basics.errors import TingpaiError
from tingpai._basics.messages import Message, say
from tingpai._logs.games import FilePath, Game, games_in, list_files
from tingpai._study.export.encoding import VERSION
from tingpai._study.export.formats import WRITERS
from tingpai._study.export.rows import Wanted, rows_of
from tingpai._study.runs.documents import documents
from tingpai._study.runs.jobs import Work, run_all
from tingpai._study.runs.writing import replace_file, writing_to
from tingpai._values.json_form import Result

FORMAT = "tingpai export"
MANIFEST = "_tingpai.json"  # readers of a Parquet folder pass over a name that begins so


@dataclass(frozen=True)
class Export(Result):
    """What one run of `export` did."""

    games: int
    choices: int
    """In those games."""
    kept: int
    """Games that the folder already held."""
    skipped: int
    """Games in which the seat had no choice, or did not play."""
    failed: int


def _export_game(game: Game, wanted: Wanted) -> tuple[int, bytes]:
    arrays = rows_of(game, wanted)
    return (len(arrays["move"]), WRITERS[wanted.format](arrays, game.id)) if arrays else (0, b"")


def _manifest(wanted: Wanted) -> dict[str, object]:
    return {"format": FORMAT, "version": VERSION, "settings": asdict(wanted)}


def _check_folder(folder: Path, wanted: Wanted) -> None:
    """It must be new, empty, or from an export with the same settings."""
    manifest = folder / MANIFEST
    if not manifest.is_file():
        visible = (it for it in folder.glob("*") if not it.name.startswith("."))
        if folder.is_file() or any(visible):
            raise TingpaiError(say("not_an_export", path=folder))
        return
    with manifest.open("rb") as file:
        stored = next((it for _, it in documents(file)), None)
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise TingpaiError(say("not_an_export", path=folder))
    if stored != _manifest(wanted):
        begun = {key: it for key, it in stored.items() if key != "format"}
        raise TingpaiError(say("other_export", path=folder, settings=json.dumps(begun)))


def _save(path: Path, data: bytes) -> None:
    with writing_to(path):
        replace_file(path, data)


class _Run:
    def __init__(self, folder: Path, wanted: Wanted) -> None:
        self.folder, self.wanted, self.counts = folder, wanted, Counter[str]()
        self._in_hand = set[str]()  # the ids of games that are being worked on

    def _file_of(self, game: Game) -> Path:
        return self.folder / f"{game.id}.{self.wanted.format}"

    def work(self, games: Iterable[Game]) -> Iterator[tuple[Game, Work | TingpaiError]]:
        for game in games:
            if game.fault:
                yield game, game.fault
            elif game.id in self._in_hand or self._file_of(game).exists():
                self.counts["kept"] += 1
            else:
                self._in_hand.add(game.id)
                yield game, partial(_export_game, game.under(self.wanted.preset), self.wanted)

    def take(self, game: Game, choices: int, data: bytes) -> None:
        if choices and not (self.folder / MANIFEST).exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            _save(self.folder / MANIFEST, json.dumps(_manifest(self.wanted)).encode() + b"\n")
        if choices:
            _save(self._file_of(game), data)
        self._in_hand.discard(game.id)
        self.counts.update(games=int(choices > 0), choices=choices, skipped=int(not choices))


def run_export(
    logs: list[FilePath],
    folder: Path,
    wanted: Wanted,
    workers: tuple[int, str | None],
    warn: Callable[[Message], None],
    progress: Callable[[int], None] = lambda games: None,
) -> Export:
    """A game that cannot be read is told to `warn`, and the rest go on."""
    if one_of("format", wanted.format, tuple(WRITERS)) == "parquet" and not find_spec("pyarrow"):
        raise TingpaiError(say("needs_extra", name="pyarrow", extra="parquet"))
    _check_folder(folder, wanted)
    own = folder.resolve()
    files = [it for it in list_files(logs) if Path(it).resolve().parent != own]
    run = _Run(folder, wanted)
    for game, done in run_all(run.work(games_in(files)), *workers, in_order=False):
        for warning in game.warnings:
            warn(say("at", where=game.name, cause=warning))
        if isinstance(done, TingpaiError):
            run.counts["failed"] += 1
            warn(say("at", where=game.name, cause=done.args[0]))
        else:
            run.take(game, *done)
        progress(run.counts.total() - run.counts["choices"])
    return Export(*(run.counts[key] for key in ("games", "choices", "kept", "skipped", "failed")))
