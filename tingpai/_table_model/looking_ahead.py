"""Follow a far hand's leading discards through the next draw, with the learned value at the end.

Such discards lie a few points apart, which is about the net's own error. A mean over every draw
evens that error out, and shows what each tile would really be drawn to.
"""

from collections.abc import Callable

from tingpai._table_model.joining import Weighed, shifted
from tingpai._table_model.searching import Lanes
from tingpai._values.tiles import mask_of

_WITHIN = 250  # points of the best: a discard that is further behind will not catch up
_LIKELY_NEXT = 7  # so many of today's best discards, and the drawn tile, may go on the next turn


def looking_ahead(
    weighed: list[Weighed], look: Callable[[Weighed, int], Lanes], most: int
) -> list[Weighed]:
    """`look` is given a discard, and the kinds that are likely to go next. It skips the others'
    turns, so only its differences count: the discards that it follows keep their mean."""
    discards = sorted((it for it in weighed if it.move.type == "discard"), key=lambda it: -it.net)
    leading = [it for it in discards[:most] if it.net > discards[0].net - _WITHIN]
    if len(leading) < 2:
        return weighed
    likely = mask_of([it.risked for it in discards[:_LIKELY_NEXT] if it.risked])
    gains = {}
    for it in leading:
        ahead = look(it, likely)
        gains[it.fields] = [then - now for then, now in zip(ahead, it.lanes, strict=True)]
    means = [sum(lane) / len(leading) for lane in zip(*gains.values(), strict=True)]
    return [
        shifted(it, [gain - mean for gain, mean in zip(gains[it.fields], means, strict=True)])
        if it.fields in gains
        else it
        for it in weighed
    ]
