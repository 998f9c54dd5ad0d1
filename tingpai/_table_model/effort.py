"""How far the table model searches a hand. Beyond that, the learned value decides."""

from typing import NamedTuple

NARROW = 256  # a level of the kernel's branches.pxd: only the widest discard is followed
NO_SEARCH = "none"  # an effort, for the learned value alone


class Reach(NamedTuple):
    level: int
    """The detours that a hand may take, or NARROW."""
    lasting: bool = False
    """A detour may come after a step forward, and not only before the first."""


class Look(NamedTuple):
    """Which of a farther hand's discards are followed through the next draw."""

    followed: int
    within: float
    """Points of the best: one that is further behind will seldom catch up."""
    likely: int
    """So many of today's best discards, and the drawn tile, may go on the next turn."""
    farthest: int = 8
    """The shanten beyond which it is done only against a riichi."""


class Effort(NamedTuple):
    reaches: list[tuple[Reach, Reach]]
    """By shanten: for the discards that keep it, and for those that go back."""
    work: int
    """In the kernel's units. A search that passes it gives way to the effort below."""
    memory: int
    look: Look = Look(0, 0, 0)


_EFFORTS = {
    "deep": Effort(
        [
            (Reach(3, True), Reach(2, True)),
            (Reach(2, True), Reach(1, True)),
            (Reach(1, True), Reach(0)),
        ],
        work=60_000_000,
        memory=1800 << 20,
        look=Look(9, 250, 10),
    ),
    "normal": Effort(
        [(Reach(2, True), Reach(1, True)), (Reach(1, True), Reach(0)), (Reach(1), Reach(NARROW))],
        work=6_000_000,
        memory=400 << 20,
        look=Look(6, 250, 8),
    ),
    "quick": Effort(
        [(Reach(1), Reach(NARROW))] * 2,
        work=600_000,
        memory=200 << 20,
        look=Look(3, 60, 3, farthest=2),
    ),
    NO_SEARCH: Effort([], work=0, memory=0),
}


def look_for(effort: str, shanten: int, pressed: bool) -> Look | None:
    look = _EFFORTS[effort].look
    return look if look.followed and shanten > 1 and (pressed or shanten <= look.farthest) else None


def efforts_for(effort: str, shanten: int) -> list[Effort]:
    """Those to try in turn: from the one named down, while they reach a hand this far."""
    smaller = list(_EFFORTS.values())[list(_EFFORTS).index(effort) :]
    return [it for it in smaller if shanten < len(it.reaches)]
