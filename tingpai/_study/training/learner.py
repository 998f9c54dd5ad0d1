"""The net that is being taught: its weights, and the steps that a batch of lessons makes them take.

Features are never negative, and many are nearly always on. A plain step then moves each unit's
mean far more than its response, until most units never fire or always do, and the net is all but
linear. So each step is taken as if a layer's inputs were centred, and the bias makes up for it.

The centre is a mean over many batches. All the lessons of one batch have the same rules, so its own
mean would cancel the features that name them, and the net could not learn what a rule changes.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tingpai._kernel.table_model.learned.gradients import add_gradient
from tingpai._kernel.table_model.learned.lessons import LESSON_BYTES
from tingpai._kernel.table_model.learned.net import LAYER_SHAPES
from tingpai._study.training.stages import LevelWeights

Weights = NDArray[np.float32]
_BATCH = 512  # lessons
_MOMENTUM, _MEMORY = 0.9, 0.999  # Adam's, of the gradient and of its square
# Adam's epsilon, about one lesson's gradient. It is far larger than usual, so that a rare feature
# takes a small step from one noisy lesson, and not a full one.
_FLOOR = 0.003
_DECAY = 0.05  # of each matrix in a step, over the rate
_MIDDLE_STEP = 2.2  # over the rate: the length in each direction that makes it as large as Adam's
_CENTRE_MEMORY = 0.99  # some 50 jobs, and so every kind of rules
_COMMON = 0.01  # the mean from which an input is worth centring
# The spread of each layer's first weights. The last starts small, so that all hands start alike.
_FIRST_SPREADS = 0.03, 0.12, 0.02
_FIRST_BIASES = [0.1], [0.05], [0, -2, -2, -2, 0, -0.5, -0.7, 0]  # the outputs': about a mean hand
_INPUT_ENDS = np.cumsum([inputs for inputs, _ in LAYER_SHAPES])
FED_COUNT = int(_INPUT_ENDS[-1]) + 1


class Layer(NamedTuple):
    matrix: Weights
    bias: Weights


def layers_of(weights: Weights) -> list[Layer]:
    """Views of the weights, or of anything else that is laid out as they are."""
    sizes = [size for inputs, units in LAYER_SHAPES for size in (inputs * units, units)]
    parts = iter(np.split(weights, np.cumsum(sizes)[:-1]))
    return [Layer(next(parts).reshape(shape), next(parts)) for shape in LAYER_SHAPES]


@dataclass
class Learner:
    weights: Weights
    momentum: Weights
    squares: Weights
    fed: Weights
    """A fading sum of what the lessons have fed to each layer; and last, of how many they were."""

    @classmethod
    def untaught(cls, seed: int) -> "Learner":
        # Unlike a Generator's, this stream is promised to stay the same in every NumPy.
        random, parts = np.random.RandomState(seed), []
        for shape, spread, bias in zip(LAYER_SHAPES, _FIRST_SPREADS, _FIRST_BIASES, strict=True):
            parts += [random.normal(0, spread, shape).ravel(), np.broadcast_to(bias, shape[1])]
        return cls.starting_from(np.concatenate(parts).astype(np.float32))

    @classmethod
    def starting_from(cls, weights: Weights) -> "Learner":
        squares, fed = np.full_like(weights, _FLOOR**2), np.zeros(FED_COUNT, np.float32)
        return cls(weights, np.zeros_like(weights), squares, fed)

    def study(self, lessons: bytearray, level: LevelWeights, rate: float, seed: int) -> None:
        """Go through lessons once, shuffled. Going through them again would learn their luck."""
        count = len(lessons) // LESSON_BYTES
        order = np.random.RandomState(seed).permutation(count).astype(np.intc)
        for start in range(0, count, _BATCH):
            self._step(lessons, order[start : start + _BATCH], level, rate)

    def _step(
        self, lessons: bytearray, batch: NDArray[np.intc], level: LevelWeights, rate: float
    ) -> None:
        gradient = np.zeros_like(self.weights)
        self.fed *= _CENTRE_MEMORY
        self.fed[-1] += len(batch)
        add_gradient(self.weights, lessons, batch, gradient, self.fed, *level)
        means = np.split(self.fed[:-1] / self.fed[-1], _INPUT_ENDS[:-1])
        commons = [np.flatnonzero(np.abs(mean) > _COMMON) for mean in means]
        for layer, mean, rows in zip(layers_of(gradient), means, commons, strict=True):
            layer.matrix[rows] -= np.outer(mean[rows], layer.bias)
        step = self._direction(gradient)
        layers = layers_of(step), layers_of(self.weights), means, commons
        for (matrix, bias), now, mean, rows in zip(*layers, strict=True):
            matrix += _DECAY * now.matrix
            bias -= mean[rows] @ matrix[rows]
        step *= rate
        self.weights -= step

    def _direction(self, gradient: Weights) -> Weights:
        """Adam's, worked out in `gradient`: new arrays would take most of the time. The middle
        layer goes equally far in every direction of its momentum, as in Muon, and learns faster."""
        # A row that is never used would decay into denormal numbers, which are very slow.
        gradient += 1e-12
        gradient *= 1 - _MOMENTUM
        self.momentum *= _MOMENTUM
        self.momentum += gradient
        gradient *= gradient
        gradient *= (1 - _MEMORY) / (1 - _MOMENTUM) ** 2
        self.squares *= _MEMORY
        self.squares += gradient
        np.sqrt(self.squares, out=gradient)
        gradient += _FLOOR
        np.divide(self.momentum, gradient, out=gradient)
        left, _, right = np.linalg.svd(layers_of(self.momentum)[1].matrix, full_matrices=False)
        layers_of(gradient)[1].matrix[:] = _MIDDLE_STEP * left @ right
        return gradient
