"""A training run's state on disk, as a NumPy archive."""

import io
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from tingpai._basics.errors import TingpaiError
from tingpai._basics.messages import say
from tingpai._study.training.learner import FED_COUNT, Learner
from tingpai._study.training.run import Progress
from tingpai._table_model.weights import COUNT, VERSION


def checkpoint_of(progress: Progress) -> bytes:
    counts = VERSION, progress.seed, progress.generations, progress.done, progress.rounds
    *studied, fed = vars(progress.learner).values()
    arrays = [*studied, progress.average, progress.earlier_average]
    np.savez(archive := io.BytesIO(), counts=counts, arrays=arrays, fed=fed)
    return archive.getvalue()


def resume_from(path: Path, seed: int, generations: int) -> Progress:
    try:
        with np.load(path) as archive:
            version, *settings, done, rounds = archive["counts"].tolist()
            arrays, fed = archive["arrays"], archive["fed"]
        if (version, arrays.shape, fed.shape) != (VERSION, (5, COUNT), (FED_COUNT,)):
            raise ValueError
        if not arrays.dtype == fed.dtype == np.float32:
            raise ValueError
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError):
        raise TingpaiError(say("not_a_checkpoint", path=path)) from None
    if settings != [seed, generations]:
        begun = "--seed {} --generations {}".format(*settings)
        raise TingpaiError(say("other_settings", path=path, settings=begun))
    weights, momentum, squares, *averages = arrays
    learner = Learner(weights, momentum, squares, fed)
    return Progress(seed, generations, done, rounds, learner, *averages)
