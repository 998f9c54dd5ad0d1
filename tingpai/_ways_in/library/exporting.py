"""`tingpai.export`."""

import warnings
from pathlib import Path

from tingpai._basics.checks import switch, whole_number
from tingpai._logs.games import FilePath, Logs, paths_in
from tingpai._study.export.exporting import Export, run_export
from tingpai._study.export.rows import Wanted
from tingpai._study.runs.jobs import MOST_JOBS
from tingpai._values.presets import PresetInput, stated_preset


def export(
    logs: Logs,
    folder: FilePath,
    *,
    format: str = "npz",
    seat: int | str | None = None,
    figures: bool = False,
    preset: PresetInput = None,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Export:
    """Write each game's choices into `folder` as arrays, as docs/export.md defines them.

    Games that are already there are kept. One that cannot be read gives a warning.
    """
    chosen = None if seat is None else str(seat)
    wanted = Wanted(format, chosen, switch("figures", figures), stated_preset(preset))
    workers = whole_number("jobs", jobs, 1, MOST_JOBS), scheduler
    (target,) = paths_in([folder])
    return run_export(
        paths_in(logs), Path(target), wanted, workers, lambda it: warnings.warn(it, stacklevel=4)
    )
