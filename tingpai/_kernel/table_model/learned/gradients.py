"""From lessons to the gradient of the net's weights."""

import cython
from cython.cimports.libc.math import sqrtf
from cython.cimports.tingpai._kernel.table_model.expectation import (
    DEALT,
    DRAWN,
    LANES,
    NET,
    OTHERS,
    WON,
    Expectation,
    add,
    nothing,
    scaled,
)
from cython.cimports.tingpai._kernel.table_model.learned.lessons import COMPARED, Lesson
from cython.cimports.tingpai._kernel.table_model.learned.net import (
    FEATURE_ROWS,
    FIRST_UNITS,
    SECOND_UNITS,
    Activity,
    Inputs,
    Layers,
    add_to_first_rows,
    add_to_last_rows,
    add_to_second_rows,
    dot_last_rows,
    dot_second_rows,
    feed_forward,
)

from tingpai._kernel.table_model.learned.net import EVERY_ROW, OUTPUT_POINTS

# An error of so many points weighs as much as one of a whole chance.
ERROR_POINTS = cython.declare(cython.float, 3000)
# Each error weighs less the noisier it is. Differences are noisier the nearer the hand is: these
# are by its distance, from 1 to 4 or more. A level is far noisier, and the caller weighs it.
DIFFERENCE_WEIGHTS = cython.declare(cython.float[4], [0.5, 1, 1.8, 3])


def output_errors(
    value: cython.pointer[Expectation], error: cython.pointer[Expectation], net_weight: cython.float
) -> Expectation:
    """The gradient at each output. Under the loss that suits its shape, that is its lane's plain
    error. Moves are chosen by NET alone, so its squared error is charged to the parts as well."""
    lane: cython.int
    errors: Expectation = error[0]
    in_net: cython.float = net_weight * error.lane[NET]
    errors.lane[NET] += in_net
    for lane in range(WON, LANES):
        errors.lane[NET] -= error.lane[lane]
        size: cython.float = 1 if lane == DRAWN else abs(value.lane[lane]) / OUTPUT_POINTS
        errors.lane[lane] += size * in_net
        errors.lane[lane] /= -ERROR_POINTS if lane in (DEALT, OTHERS) else ERROR_POINTS
    errors.lane[NET] /= ERROR_POINTS
    return errors


def feed_back(
    layers: cython.pointer[Layers],
    features: cython.pointer[Inputs],
    activity: cython.pointer[Activity],
    errors: cython.p_float,
    gradient: cython.pointer[Layers],
) -> cython.void:
    """Add the gradient of one hand, from the errors at the outputs."""
    first = cython.declare(cython.float[FIRST_UNITS])
    second = cython.declare(cython.float[SECOND_UNITS])
    unit: cython.int
    add_to_last_rows(gradient.last, EVERY_ROW, activity.second, SECOND_UNITS, errors)
    for unit in range(LANES):
        gradient.last_bias[unit] += errors[unit]
    dot_last_rows(second, layers.last, EVERY_ROW, SECOND_UNITS, errors)
    for unit in range(SECOND_UNITS):
        second[unit] *= activity.second_slopes[unit]
        gradient.second_bias[unit] += second[unit]
    add_to_second_rows(gradient.second, EVERY_ROW, activity.first, FIRST_UNITS, second)
    dot_second_rows(first, layers.second, EVERY_ROW, FIRST_UNITS, second)
    for unit in range(FIRST_UNITS):
        first[unit] *= activity.first_slopes[unit]
        gradient.first_bias[unit] += first[unit]
    add_to_first_rows(gradient.first, features.rows, features.scales, features.count, first)


def add_inputs(
    features: cython.pointer[Inputs], activity: cython.pointer[Activity], inputs: cython.p_float
) -> cython.void:
    """Add what one hand feeds to each layer, in order."""
    at: cython.int
    for at in range(features.count):
        inputs[features.rows[at]] += features.scales[at]
    for at in range(FIRST_UNITS):
        inputs[FEATURE_ROWS + at] += activity.first[at]
    for at in range(SECOND_UNITS):
        inputs[FEATURE_ROWS + FIRST_UNITS + at] += activity.second[at]


def learn_lesson(
    layers: cython.pointer[Layers],
    lesson: cython.pointer[Lesson],
    gradient: cython.pointer[Layers],
    inputs: cython.p_float,
    next_turn_weight: cython.float,
    sequel_weight: cython.float,
) -> cython.void:
    """All the hands share the level's error, so that its noise spares their differences."""
    activities = cython.declare(Activity[COMPARED])
    errors = cython.declare(Expectation[COMPARED])
    place: cython.int
    weight: cython.float = DIFFERENCE_WEIGHTS[min(lesson.distance, 4) - 1]
    shared: Expectation = nothing()
    for place in range(lesson.count):
        features: cython.pointer[Inputs] = lesson.features + place
        feed_forward(
            layers, layers.first_bias, features, lesson.on_table[place], activities + place
        )
        errors[place] = scaled(weight, cython.address(activities[place].value))
        add(errors + place, -weight, lesson.next_turn + place)
        add(cython.address(shared), -1.0 / lesson.count, errors + place)
    best: cython.pointer[Expectation] = cython.address(activities[0].value)
    if lesson.has_sequel:
        level: Expectation = scaled(next_turn_weight + sequel_weight, best)
        add(cython.address(level), -next_turn_weight, lesson.next_turn)
        add(cython.address(level), -sequel_weight, cython.address(lesson.sequel))
        add(cython.address(shared), 1.0 / lesson.count, cython.address(level))
    net_weight: cython.float = 1 / sqrtf(max(1, best.lane[WON] / OUTPUT_POINTS))  # as it is noisier
    for place in range(lesson.count):
        add(errors + place, 1, cython.address(shared))
        at_outputs: Expectation = output_errors(
            cython.address(activities[place].value), errors + place, net_weight
        )
        feed_back(layers, lesson.features + place, activities + place, at_outputs.lane, gradient)
    add_inputs(lesson.features, activities, inputs)


def add_gradient(
    weights: cython.float[::1],
    lessons: cython.uchar[::1],
    chosen: cython.int[::1],
    gradient: cython.float[::1],
    inputs: cython.float[::1],
    next_turn_weight: cython.float,
    sequel_weight: cython.float,
) -> None:
    """That of the `chosen` lessons. `inputs` gains what their best hands feed to each layer. The
    last two weigh a level's errors: by the next turn, and by the rest of the round."""
    at: cython.Py_ssize_t
    first: cython.pointer[Lesson] = cython.cast(cython.pointer[Lesson], cython.address(lessons[0]))
    with cython.nogil:
        for at in range(chosen.shape[0]):
            learn_lesson(
                cython.cast(cython.pointer[Layers], cython.address(weights[0])),
                first + chosen[at],
                cython.cast(cython.pointer[Layers], cython.address(gradient[0])),
                cython.address(inputs[0]),
                next_turn_weight,
                sequel_weight,
            )
