"""A training run: generations of self-play, each studied as it comes in.

Workers only play. One learner takes their lessons in a fixed order, and each generation is played
by the net of two generations before. So workers need not wait for the learner, and the weights
depend on the seed alone: not on the number of workers, or on where a run was stopped and resumed.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from tingpai._basics.errors import TingpaiError
from tingpai._study.runs.jobs import Work, run_all
from tingpai._study.training.learner import Learner, Weights
from tingpai._study.training.self_play import play_lessons
from tingpai._study.training.stages import Stage, stages_of

# In a generation. What a hand is worth moves back one turn in about three generations, so they are
# short; but no more workers than this can be busy.
JOBS = 8
_LAST_RATE = 3e-5  # of each stage
_WARMING = 50  # the jobs over which the rate rises, until Adam knows the gradient's size
# The net that plays is an average of the learner's, over about the last twentieth of the jobs, up
# to so many. That takes out the noise of single steps.
_AVERAGED_SHARE, _AVERAGED_JOBS = 1 / 20, 100
# An untaught net would never reach tenpai, and so never learn of wins. For its first generations
# it is hurried, by so many points for each step.
_HASTE, _HASTY_GENERATIONS = 600, 20


@dataclass
class Progress:
    """All that a run needs to go on from the start of a generation."""

    seed: int
    generations: int
    done: int
    rounds: int
    learner: Learner
    average: Weights
    earlier_average: Weights
    """As it stood a generation ago."""

    @classmethod
    def start(cls, seed: int, generations: int) -> "Progress":
        learner = Learner.untaught(seed)
        return cls(seed, generations, 0, 0, learner, learner.weights.copy(), learner.weights.copy())


def _work(
    progress: Progress, stage: Stage, players: dict[int, Weights]
) -> Iterator[tuple[int, Work]]:
    for generation in range(progress.done, stage.generations.stop):
        weights = players.pop(generation)
        haste = _HASTE * max(0.0, 1 - generation / _HASTY_GENERATIONS)
        for job in range(generation * JOBS, (generation + 1) * JOBS):
            yield job, partial(play_lessons, weights, stage, haste, progress.seed << 32 | job)


def _study(progress: Progress, stage: Stage, job: int, lessons: bytearray) -> None:
    studied, jobs = job - stage.generations.start * JOBS, len(stage.generations) * JOBS
    rate = stage.first_rate + studied / jobs * (_LAST_RATE - stage.first_rate)
    progress.learner.study(lessons, stage.level, rate * min(1, (studied + 1) / _WARMING), job)
    averaged = min(_AVERAGED_JOBS, 1 + _AVERAGED_SHARE * job)
    progress.average += (progress.learner.weights - progress.average) / averaged


def _start_afresh(progress: Progress) -> None:
    """From the net that plays, rounded as a file would hold it."""
    weights = progress.average.astype(np.float16).astype(np.float32)
    progress.learner = Learner.starting_from(weights)
    progress.average, progress.earlier_average = weights.copy(), weights.copy()


def _train_stage(
    progress: Progress, stage: Stage, jobs: int, scheduler: str | None
) -> Iterator[Progress]:
    if 0 < progress.done == stage.generations.start:
        _start_afresh(progress)
    latest = progress.average.copy()
    players = {progress.done: progress.earlier_average, progress.done + 1: latest}  # by generation
    work = _work(progress, stage, players)
    for job, played in run_all(work, jobs, scheduler, most_in_hand=JOBS):
        if isinstance(played, TingpaiError):
            raise played
        rounds, lessons = played
        _study(progress, stage, job, lessons)
        progress.rounds += rounds
        if job % JOBS == JOBS - 1:
            progress.done += 1
            progress.earlier_average, latest = latest, progress.average.copy()
            players[progress.done + 1] = latest
            yield progress


def train(progress: Progress, jobs: int, scheduler: str | None) -> Iterator[Progress]:
    """Move `progress` on, and yield it after each generation."""
    for stage in stages_of(progress.generations):
        if progress.done < stage.generations.stop:
            yield from _train_stage(progress, stage, jobs, scheduler)
