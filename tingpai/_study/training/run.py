"""A training run: generations of self-play, each studied as it comes in.

Workers only play. One learner takes their lessons in a fixed order, and each generation is played
by the net of two generations before. So workers need not wait for the learner, and the weights
depend on the seed alone: not on the number of workers, or on where a run was stopped and resumed.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from tingpai._basics.errors import TingpaiError
from tingpai._study.runs.jobs import Work, run_all
from tingpai._study.training.learner import Learner, Weights
from tingpai._study.training.self_play import play_lessons

# In a generation. What a hand is worth moves back one turn in about three generations, so they are
# short; but no more workers than this can be busy.
JOBS = 8
_FIRST_RATE, _LAST_RATE = 3e-3, 3e-5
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


def _work(progress: Progress, players: dict[int, Weights]) -> Iterator[tuple[int, Work]]:
    for generation in range(progress.done, progress.generations):
        weights = players.pop(generation)
        haste = _HASTE * max(0.0, 1 - generation / _HASTY_GENERATIONS)
        for job in range(generation * JOBS, (generation + 1) * JOBS):
            yield job, partial(play_lessons, weights, haste, progress.seed << 32 | job)


def _study(progress: Progress, job: int, lessons: bytearray) -> None:
    rate = _FIRST_RATE + job / (progress.generations * JOBS) * (_LAST_RATE - _FIRST_RATE)
    progress.learner.study(lessons, rate * min(1, (job + 1) / _WARMING), job)
    averaged = min(_AVERAGED_JOBS, 1 + _AVERAGED_SHARE * job)
    progress.average += (progress.learner.weights - progress.average) / averaged


def train(progress: Progress, jobs: int, scheduler: str | None) -> Iterator[Progress]:
    """Move `progress` on, and yield it after each generation."""
    latest = progress.average.copy()
    players = {progress.done: progress.earlier_average, progress.done + 1: latest}  # by generation
    for job, played in run_all(_work(progress, players), jobs, scheduler, most_in_hand=JOBS):
        if isinstance(played, TingpaiError):
            raise played
        rounds, lessons = played
        _study(progress, job, lessons)
        progress.rounds += rounds
        if job % JOBS == JOBS - 1:
            progress.done += 1
            progress.earlier_average, latest = latest, progress.average.copy()
            players[progress.done + 1] = latest
            yield progress
