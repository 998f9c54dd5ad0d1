"""The net: sparse features, two layers of smoothly rectified units, and an output for each lane.

The outputs are shaped so that they cannot be absurd. The three chances share one softmax with "none
of these". The points won, dealt and paid for others' wins each have one sign, so they are
exponentials; that also suits them, since chance and size multiply. NET's output is the sticks
beyond those `on_table`, and the lane is then the sum of the parts.
"""

from typing import TYPE_CHECKING, Any

import cython
from cython.cimports.libc.math import expf
from cython.cimports.libc.stdint import uint16_t
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcpy
from cython.cimports.tingpai._kernel.table_model.expectation import (
    DEAL_IN,
    DEALT,
    DRAWN,
    LANES,
    NET,
    OTHERS,
    RON,
    TSUMO,
    WON,
    Expectation,
)
from cython.cimports.tingpai._kernel.table_model.learned.net import (
    FEATURE_ROWS,
    FIRST_UNITS,
    SECOND_UNITS,
    Activity,
    Inputs,
    Layers,
    fire_units,
    sum_first_rows,
    sum_last_rows,
    sum_second_rows,
)

OUTPUT_POINTS = cython.declare(cython.float, 1000)  # what an output of 1 stands for
LARGEST_OUTPUT = cython.declare(cython.float, 12)  # keeps the exponentials finite
EVERY_ROW = cython.declare(uint16_t[FIRST_UNITS], list(range(FIRST_UNITS)))
CACHE_LINE = cython.declare(cython.size_t, 64)
# The inputs and the units of each layer. In `Layers`, each matrix is followed by its bias.
LAYER_SHAPES = ((FEATURE_ROWS, FIRST_UNITS), (FIRST_UNITS, SECOND_UNITS), (SECOND_UNITS, LANES))
# For joining.py, which cannot see a C enum.
LANE_ORDER = NET, TSUMO, RON, DEAL_IN, WON, DEALT, OTHERS, DRAWN


@cython.final
@cython.cclass
class Net:
    if TYPE_CHECKING:  # the C fields are declared in net.pxd

        def __getattr__(self, name: str) -> Any: ...

    def __init__(self, weights: cython.float[::1]) -> None:
        """It keeps a copy of the weights."""
        if weights.shape[0] * cython.sizeof(cython.float) != cython.sizeof(Layers):
            raise ValueError("these are not the weights of this net")
        self.block: Any = malloc(cython.sizeof(Layers) + CACHE_LINE)
        if not self.block:
            raise MemoryError
        spare: cython.size_t = CACHE_LINE - cython.cast(cython.size_t, self.block) % CACHE_LINE
        start: cython.p_char = cython.cast(cython.p_char, self.block) + spare
        self.layers = cython.cast(cython.pointer[Layers], start)
        memcpy(self.layers, cython.address(weights[0]), cython.sizeof(Layers))

    def __dealloc__(self) -> None:
        free(self.block)


def read_outputs(outputs: cython.p_float, on_table: cython.float) -> Expectation:
    value = cython.declare(Expectation)
    lane: cython.int
    for lane in range(TSUMO, DRAWN):
        value.lane[lane] = expf(min(outputs[lane], LARGEST_OUTPUT))
    odds: cython.float = 1 + value.lane[TSUMO] + value.lane[RON] + value.lane[DEAL_IN]
    for lane in range(TSUMO, WON):
        value.lane[lane] /= odds
    value.lane[WON] *= OUTPUT_POINTS
    value.lane[DEALT] *= -OUTPUT_POINTS
    value.lane[OTHERS] *= -OUTPUT_POINTS
    value.lane[DRAWN] = outputs[DRAWN] * OUTPUT_POINTS
    value.lane[NET] = outputs[NET] * OUTPUT_POINTS + on_table * (
        value.lane[TSUMO] + value.lane[RON]
    )
    for lane in range(WON, LANES):
        value.lane[NET] += value.lane[lane]
    return value


def feed_forward(
    layers: cython.pointer[Layers],
    start: cython.p_float,
    features: cython.pointer[Inputs],
    on_table: cython.float,
    activity: cython.pointer[Activity],
) -> cython.void:
    """`start` is the first layer's bias, and any features that have been summed already."""
    sums = cython.declare(cython.float[FIRST_UNITS])
    sum_first_rows(sums, start, layers.first, features.rows, features.scales, features.count)
    fire_units(activity.first, activity.first_slopes, sums, FIRST_UNITS)
    sum_second_rows(sums, layers.second_bias, layers.second, EVERY_ROW, activity.first, FIRST_UNITS)
    fire_units(activity.second, activity.second_slopes, sums, SECOND_UNITS)
    sum_last_rows(sums, layers.last_bias, layers.last, EVERY_ROW, activity.second, SECOND_UNITS)
    activity.value = read_outputs(sums, on_table)
