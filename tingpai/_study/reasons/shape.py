"""Reasons of shape: why a hand wins more often."""

from collections.abc import Iterator
from typing import Any

from tingpai._self_draw.outlook import good_wait_share
from tingpai._study.reasons.contrast import CUTS, Contrast
from tingpai._study.reasons.groups import group_of, is_lone, joining_copies, wait_shape
from tingpai._study.reasons.reason import Reason
from tingpai._table_model.results import Action
from tingpai._values.position_facts import unseen_of
from tingpai._values.tiles import Tile

_BETTER_WAITS = 0.08  # the lead in the share of good waits that is worth a mention
_THROWN_MORE = 0.02  # and in the chance of a ron


def _wait(it: Contrast, action: Action) -> dict[str, Any]:
    row = it.row(action)
    waits = sorted(map(Tile, (*row.effective, *row.dead)), key=lambda tile: tile.kind)
    shape = wait_shape(it.kept(action), [tile.kind for tile in waits])
    return {"waits": waits, "shape": shape, "live": row.K}


def _has_wait(it: Contrast, action: Action) -> bool:
    """A hand that holds all four copies of its only wait has none."""
    row = it.row(action) if action.type in CUTS and action.shanten == 0 else None
    return bool(row and (row.effective or row.dead))


def shape_of_best(it: Contrast) -> Iterator[Reason]:
    """What it leaves, whatever it is compared with."""
    best = it.best
    if _has_wait(it, best):
        yield it.about_best("wait", "shape", **_wait(it, best), furiten=it.row(best).furiten)
    elif best.type in CUTS and best.discard and best.stance == "push":
        lone = is_lone(it.position.hand.counts, best.discard.kind)
        figures = {"tile": best.discard, "shanten": best.shanten, "live": best.K}
        yield it.about_best("lone_tile" if lone else "effective_tiles", "shape", **figures)


def _by_waits(it: Contrast) -> Iterator[Reason]:
    best, other = it.best, it.other
    ours, theirs = _wait(it, best), _wait(it, other)
    both = {name: (ours[name], theirs[name]) for name in ours}
    if it.row(other).furiten and not it.row(best).furiten:
        yield it.comparing("avoids_furiten", "shape", waits=both["waits"])
    elif best.K > other.K:
        yield it.comparing("better_wait", "shape", **both)
    elif best.type == other.type and ours != theirs and best.ron > other.ron + _THROWN_MORE:
        yield it.comparing("easier_ron", "shape", waits=both["waits"], ron=(best.ron, other.ron))


def _by_groups(it: Contrast, cut: Tile, other_cut: Tile) -> Iterator[Reason]:
    counts, unseen = it.position.hand.counts, unseen_of(it.position)
    if is_lone(counts, cut.kind) and is_lone(counts, other_cut.kind):
        joining = joining_copies(unseen, other_cut.kind), joining_copies(unseen, cut.kind)
        if joining[0] > joining[1]:
            yield it.comparing("keeps_better_tile", "shape", tile=(other_cut, cut), live=joining)
    elif (found := group_of(counts, other_cut.kind)) and it.best.stance == "push":
        shape, tiles = found
        # A run that can be spared is one reading of a longer shape, and no loss.
        matters = len(tiles) == 2 or it.other.shanten > it.best.shanten
        if matters and all(tile.kind != cut.kind for tile in tiles):
            yield it.comparing("keeps_group", "shape", group=tiles, shape=shape)


def _by_good_waits(it: Contrast) -> Iterator[Reason]:
    ours, theirs = (good_wait_share(it.position, it.row(each)) for each in (it.best, it.other))
    if ours > theirs + _BETTER_WAITS:
        yield it.comparing("good_waits", "shape", share=(ours, theirs))


def shape_reasons(it: Contrast) -> Iterator[Reason]:
    best, other = it.best, it.other
    if best.win <= other.win and it.gains["draw"] <= 0:
        return
    if 0 <= best.shanten < other.shanten:
        yield it.comparing("nearer", "shape", shanten=(best.shanten, other.shanten))
    if not (it.cuts_apart and best.discard and other.discard) or best.win <= other.win:
        return
    if _has_wait(it, best) and _has_wait(it, other):
        yield from _by_waits(it)
        return
    if best.shanten == other.shanten and best.K > other.K:
        yield it.comparing("wider", "shape", live=(best.K, other.K))
    if best.shanten == other.shanten == 1 and other.K and best.K:
        yield from _by_good_waits(it)
    yield from _by_groups(it, best.discard, other.discard)
