"""What players call a wait, and the group that a tile belongs to."""

from collections.abc import Iterable, Sequence

from tingpai._kernel.shapes import counting
from tingpai._values.tiles import EAST, TILES, Tile, codes_of, tally


def beside(kind: int, *steps: int) -> list[int] | None:
    """The kinds so many ranks away; None, if one of them is off the end of its suit."""
    if kind >= EAST or not all(0 <= kind % 9 + step <= 8 for step in steps):
        return None
    return [kind + step for step in steps]


def _all_else_is_done(counts: bytes, kinds: Iterable[int] | None) -> bool:
    rest = list(counts)
    for kind in kinds or ():
        rest[kind] -= 1
    return bool(kinds) and min(rest) >= 0 and counting.shanten(bytes(rest), 4) == -1


def wait_shape(kept: Sequence[Tile], waits: Sequence[int]) -> str:
    """`waits` are the kinds, in order, live or not."""
    counts, first = tally(codes_of(kept))[0], waits[0]
    if len(waits) == 1:
        edge = beside(first, -2, -1) if first % 9 == 2 else beside(first, 1, 2)
        if first % 9 in (2, 6) and _all_else_is_done(counts, edge):
            return "edge"
        return "closed" if _all_else_is_done(counts, beside(first, -1, 1)) else "single"
    if list(waits) == beside(first, 0, 3) and _all_else_is_done(counts, beside(first, 1, 2)):
        return "two_sided"
    if len(waits) == 2 and all(_all_else_is_done(counts, [it, it]) for it in waits):
        return "pairs"
    return "compound"


def group_of(counts: bytes, kind: int) -> tuple[str, list[Tile]] | None:
    """The best group that is lost if one copy of a kind goes."""
    if counts[kind] > 1:
        name = {2: "pair", 3: "triplet"}.get(counts[kind])
        return (name, [TILES[kind]] * counts[kind]) if name else None
    for steps in ((-1, 0, 1), (-2, -1, 0), (0, 1, 2), (-1, 0), (0, 1), (-2, 0), (0, 2)):
        kinds = beside(kind, *steps)
        if kinds and all(counts[it] for it in kinds):
            return _group_name(kinds), [TILES[it] for it in kinds]
    return None


def _group_name(kinds: list[int]) -> str:
    if len(kinds) == 3:
        return "run"
    if kinds[1] - kinds[0] == 2:
        return "closed"
    return "edge" if kinds[0] % 9 in (0, 7) else "two_sided"


def is_lone(counts: bytes, kind: int) -> bool:
    return counts[kind] == 1 and group_of(counts, kind) is None


def joining_copies(unseen: bytes, kind: int) -> int:
    """The live tiles that would make a group with a lone one."""
    near = [it for step in (-2, -1, 1, 2) for it in beside(kind, step) or ()]
    return sum(unseen[it] for it in (kind, *near))
