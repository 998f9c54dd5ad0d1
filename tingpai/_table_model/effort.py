"""How far the table model searches a hand. Beyond that, the learned value decides."""

from typing import NamedTuple

NARROW = 256  # a level of the kernel's branches.pxd: only the widest discard is followed
NO_SEARCH = "none"  # an effort, for the learned value alone


class Reach(NamedTuple):
    level: int
    """The detours that a hand may take, or NARROW."""
    lasting: bool = False
    """A detour may come after a step forward, and not only before the first."""


class Effort(NamedTuple):
    reaches: list[tuple[Reach, Reach]]
    """By shanten: for the discards that keep it, and for those that go back."""
    work: int
    """In the kernel's units. A search that passes it gives way to the effort below."""
    memory: int
    looked_at: tuple[int, int] = 0, 0
    """So many of a farther hand's discards are followed through the next draw: at a quiet table,
    and against a riichi."""


_EFFORTS = {
    "deep": Effort(
        [
            (Reach(3, True), Reach(2, True)),
            (Reach(2, True), Reach(1, True)),
            (Reach(1, True), Reach(0)),
        ],
        work=60_000_000,
        memory=1800 << 20,
        looked_at=(9, 9),
    ),
    "normal": Effort(
        [(Reach(2, True), Reach(1, True)), (Reach(1, True), Reach(0)), (Reach(1), Reach(NARROW))],
        work=6_000_000,
        memory=400 << 20,
        looked_at=(6, 6),
    ),
    "quick": Effort(
        [(Reach(1), Reach(NARROW))] * 2, work=600_000, memory=200 << 20, looked_at=(0, 3)
    ),
    NO_SEARCH: Effort([], work=0, memory=0),
}


def looked_at(effort: str, pressed: bool) -> int:
    return _EFFORTS[effort].looked_at[pressed]


def efforts_for(effort: str, shanten: int) -> list[Effort]:
    """Those to try in turn: from the one named down, while they reach a hand this far."""
    smaller = list(_EFFORTS.values())[list(_EFFORTS).index(effort) :]
    return [it for it in smaller if shanten < len(it.reaches)]
