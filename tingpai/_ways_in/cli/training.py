"""The `train` command."""

import os
from pathlib import Path
from typing import Annotated

import typer

from tingpai._basics.errors import TingpaiError
from tingpai._basics.language import tr
from tingpai._basics.messages import say
from tingpai._ways_in.cli.options import Cores, Force, Scheduler
from tingpai._ways_in.cli.output import progress_bar
from tingpai._ways_in.cli.saving import STANDARD_OUTPUT, check_target, opening_of, save_bytes

_SHIPPED_SEED, _SHIPPED_GENERATIONS = 1, 3200
_SAVE_EVERY = 20  # generations
_TRIALS = 12  # of its strength, in a run


def _trial_line(done: int, rounds: int, place: float | None, span: list[float] | None) -> str:
    return tr(
        "Generation {done:,}, {rounds:,} rounds: mean place {place:.2f} ({low:.2f} to {high:.2f})",
        done=done,
        rounds=rounds,
        place=place,
        **dict(zip(("low", "high"), span or (), strict=True)),
    )


def train(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The weights to write.")
    ],
    seed: Annotated[
        int, typer.Option(min=0, max=10**9, metavar="N", help="Chooses the walls.")
    ] = _SHIPPED_SEED,
    generations: Annotated[
        int, typer.Option(min=1, max=10**6, metavar="N", help="Each is about 140 rounds.")
    ] = _SHIPPED_GENERATIONS,
    force: Force = False,
    jobs: Cores = None,
    scheduler: Scheduler = None,
) -> None:
    """Teach the learned value from nothing, by self-play. The defaults made the shipped weights.

    It shows its mean place against three `widest` as it goes. If it is stopped, the same command
    goes on from FILE.checkpoint.

    \b
    Example:
      tingpai train -o mine.weights --generations 200
    """
    # Before NumPy loads: its threads would only spin, on cores that the workers need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from tingpai._study.training import run
    from tingpai._study.training.checkpoint import checkpoint_of, resume_from
    from tingpai._study.training.self_play import trial_place
    from tingpai._table_model.weights import FORMAT, weights_file

    if output == STANDARD_OUTPUT:
        raise TingpaiError(say("weights_need_file"))
    check_target(output, lambda path: FORMAT.encode() in opening_of(path), force)
    checkpoint = output.with_name(f"{output.name}.checkpoint")
    if checkpoint.exists():
        progress = resume_from(checkpoint, seed, generations)
    else:
        progress = run.Progress.start(seed, generations)
    with progress_bar(tr("Generations"), generations) as show:
        for _ in run.train(progress, jobs or os.cpu_count() or 1, scheduler):
            if progress.done % _SAVE_EVERY == 0:
                save_bytes(checkpoint, checkpoint_of(progress))
            show(progress.done)
            if progress.done * _TRIALS % generations < _TRIALS:
                trial = trial_place(progress.average)
                print(_trial_line(progress.done, progress.rounds, *trial), flush=True)
    origin = {"seed": seed, "generations": generations, "rounds": progress.rounds}
    save_bytes(output, weights_file(progress.average.tolist(), origin))
    checkpoint.unlink(missing_ok=True)
