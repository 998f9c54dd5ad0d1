"""Choose which of a far hand's discards to follow through the next draw, and take in the result.

Such discards lie a few points apart, which is about the net's own error. A mean over every draw
evens that error out, and shows what each tile would really be drawn to.
"""

from collections.abc import Callable

from tingpai._table_model.effort import Look
from tingpai._table_model.joining import Weighed, shifted
from tingpai._table_model.searching import Lanes


def looking_ahead(
    weighed: list[Weighed], follow: Callable[[bytes, int], list[Lanes]], look: Look
) -> list[Weighed]:
    """`follow` is as the kernel's `after_next_draw`. It skips the others' turns, so only its
    differences count: the discards that it follows keep their mean."""
    discards = sorted((it for it in weighed if it.move.type == "discard"), key=lambda it: -it.net)
    leading = [it for it in discards[: look.followed] if it.net > discards[0].net - look.within]
    if len(leading) < 2:
        return weighed
    likely = bytes([it.fields[1] for it in discards[: look.likely]])
    gains = {
        it.fields: [then - now for then, now in zip(ahead, it.lanes, strict=True)]
        for it, ahead in zip(leading, follow(likely, len(leading)), strict=True)
    }
    means = [sum(lane) / len(leading) for lane in zip(*gains.values(), strict=True)]
    return [
        shifted(it, [gain - mean for gain, mean in zip(gains[it.fields], means, strict=True)])
        if it.fields in gains
        else it
        for it in weighed
    ]
