"""From a search's figures to its candidates, in order.

On a small search, making them all would take longer than the search did. So each is made when it is
first asked for, and a caller who wants only the best pays for one.
"""

from collections.abc import Callable
from typing import Any

import cython
from cython.cimports.cpython.object import PyObject_GenericSetAttr
from cython.cimports.libc.math import rint
from cython.cimports.tingpai._kernel.shapes.discards import Discards
from cython.cimports.tingpai._kernel.shapes.shape import copies_among
from cython.cimports.tingpai._kernel.shapes.tiles import Tiles, pack

NEW_OBJECT = cython.declare(object, object.__new__)
CRITERIA = cython.declare(cython.int, 6)


@cython.cfunc
@cython.exceptval(check=False)
def rounded(figure: object, scale: cython.double) -> cython.double:
    """So that differences which are only rounding error are ties."""
    return -1 if figure is None else rint(cython.cast(cython.double, figure) * scale)


@cython.cfunc
def fill_merit(
    merit: cython.p_double,
    objective: str,
    figures: tuple[Any, ...],
    shanten: cython.int,
    K: cython.int,
) -> None:
    tenpai: cython.double = rounded(figures[0], 1e12)
    win: cython.double = rounded(figures[1], 1e12)
    score: cython.double = rounded(figures[2], 1e7)
    merit[0] = win if objective == "win" else score if objective == "score" else tenpai
    merit[1], merit[2], merit[3], merit[4], merit[5] = win, tenpai, -shanten, K, score


def merit_of(objective: str, candidate: Any) -> list[float]:
    """What candidates are ranked by, with the best last."""
    merit = cython.declare(cython.double[6])
    figures = candidate.tenpai, candidate.win, candidate.score
    fill_merit(merit, objective, figures, candidate.shanten, candidate.K)
    return list(merit)


@cython.cfunc
@cython.exceptval(check=False)
def outranks(first: cython.p_double, second: cython.p_double) -> cython.bint:
    at: cython.int
    for at in range(CRITERIA):
        if first[at] != second[at]:
            return first[at] > second[at]
    return False


@cython.cfunc
def figures_at(found: dict[str, Any], place: cython.Py_ssize_t) -> tuple[Any, ...]:
    """Tenpai, win and points. A win passes through tenpai, and separate estimates must not say
    otherwise."""
    tenpai = found["tenpai"][place] if "tenpai" in found else None
    win = found["win"][place] if "win" in found else None
    if tenpai is not None and win is not None and not win <= tenpai <= 1:
        win = min(win, 1.0)
        tenpai = min(max(tenpai, win), 1.0)
    return tenpai, win, found["score"][place] if "score" in found else None


@cython.final
@cython.cclass
class Ranking:
    discards: Discards
    model: Any
    kind: Any
    fixed_k: Any
    figures: list[Any]
    made: list[Any]
    order: cython.int[16]

    def __init__(
        self,
        discards: Discards,
        model: Any,
        found: dict[str, list[float | None]],
        kind: Any,
        fixed_k: Callable[[int, int, int], float],
    ) -> None:
        """`found` has each goal's figures by discard, and `kind` is the class of a candidate."""
        merits = cython.declare(cython.double[96])  # CRITERIA for each discard
        place: cython.int
        count: cython.int = len(discards.codes)
        self.discards, self.model, self.kind, self.fixed_k = discards, model, kind, fixed_k
        self.figures = [figures_at(found, place) for place in range(count)]
        self.made = [None] * count
        objective: str = model.objective
        pool: Tiles = pack(discards.pool, 0)
        for place in range(count):
            K: cython.int = copies_among(pool, discards.shapes[place].helps)
            merit: cython.p_double = merits + CRITERIA * place
            fill_merit(merit, objective, self.figures[place], discards.shantens[place], K)
            rank: cython.int = place
            while rank and outranks(merit, merits + CRITERIA * self.order[rank - 1]):
                self.order[rank] = self.order[rank - 1]
                rank -= 1
            self.order[rank] = place

    def make(self, place: cython.Py_ssize_t, row: Any) -> dict[str, Any]:
        """Make a candidate from its row. Returns its fields, which may yet be added to."""
        return self.make_from(place, row)  # type: ignore[no-any-return]

    @cython.cfunc
    def make_from(self, place: cython.Py_ssize_t, given: Any) -> dict[str, Any]:
        row: tuple[Any, ...] = cython.cast(tuple, given)
        tenpai, win, score = self.figures[place]
        size, draws = self.model.N, self.model.draws
        fields = {
            "discard": row[0],
            "shanten": row[1],
            "effective": row[2],
            "K": row[3],
            "dead": row[4],
            "furiten": row[5],
            "forms": row[6],
            "next_draw": row[3] / size if draws else 0.0,
            "fixed_k": self.fixed_k(size, row[3], draws),
            "tenpai": tenpai,
            "win": win,
            "score": score,
        }
        candidate = NEW_OBJECT(self.kind)
        PyObject_GenericSetAttr(candidate, "__dict__", fields)
        if self.made[place] is None:  # another thread may have come first
            self.made[place] = candidate
        return fields

    def best(self) -> Any:
        place: cython.int = self.order[0]
        if self.made[place] is None:
            self.make_from(place, self.discards.row(place))
        return self.made[place]

    def __call__(self) -> dict[str, tuple[Any, ...]]:
        """All of them, as a result's `_later`."""
        place: cython.int
        rows: list[Any] = self.discards.rows()
        for place in range(len(rows)):
            if self.made[place] is None:
                self.make_from(place, rows[place])
        return {"candidates": tuple([self.made[self.order[place]] for place in range(len(rows))])}
