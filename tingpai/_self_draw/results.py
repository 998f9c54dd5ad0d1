"""The result of `analyze`, and its JSON form."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from tingpai._basics.errors import PositionError
from tingpai._basics.messages import say
from tingpai._self_draw.waits import Completion, Wait
from tingpai._ukeire.counts import Discard
from tingpai._values.hand import Hand, Meld
from tingpai._values.json_form import SCHEMA, WhenRead, plain, settled_fields
from tingpai._values.notation import read_tile
from tingpai._values.position import Position
from tingpai._values.rules import Rules
from tingpai._values.tiles import Tile, TileCounts


@dataclass(frozen=True)
class Model:
    """What the figures assume."""

    pool: str
    N: int
    draws: int
    strategy: str
    """The strategy that was used: `direct`, `detour`, `optimal`, or `counts` for no search."""
    exact: bool
    detours: int | None
    upgrades: int | None
    """Beyond its detours, `auto` may follow up to this many draws that widen the hand."""
    objective: str
    rules: Rules
    round_wind: str
    seat_wind: str
    dora: tuple[Tile, ...]
    assumptions: tuple[str, ...]
    trials: int | None = None
    """On a small pool: the play-outs behind each figure, which then has an interval."""

    def to_dict(self) -> dict[str, Any]:
        return {
            **vars(self),
            "rules": vars(self.rules) | {"preset": self.rules.preset},
            "dora": [str(tile) for tile in self.dora],
            "assumptions": list(map(str, self.assumptions)),
            "trials": self.trials,
        }


@dataclass(frozen=True)
class RiichiChoice:
    """Expected points with riichi on this discard, and without: it may still come later."""

    riichi: float
    dama: float
    declare: bool


@dataclass(frozen=True)
class Intervals:
    """The 95% interval of each figure that was measured by play-outs."""

    tenpai: tuple[float, float] | None
    win: tuple[float, float] | None
    score: tuple[float, float] | None


@dataclass(frozen=True, init=False, repr=False)
class Candidate:
    """One discard. Odds are None where the strategy does not cover it."""

    discard: Tile | None
    shanten: int
    effective: TileCounts
    K: int
    dead: tuple[str, ...]
    furiten: bool
    forms: tuple[str, ...]
    next_draw: float
    """Baseline: K/N."""
    fixed_k: float
    """Baseline: at least one effective tile within the draws, if nothing changed."""
    tenpai: float | None
    win: float | None
    score: float | None
    yakuless: bool = False
    riichi: RiichiChoice | None = None
    waits: tuple[Wait, ...] = WhenRead()  # type: ignore[assignment]
    intervals: Intervals | None = None

    __getstate__ = settled_fields

    def to_dict(self) -> dict[str, Any]:
        found = self.__dict__.copy()
        found["discard"] = self.discard and str(self.discard)
        found["effective"] = self.effective.copy()
        found["dead"], found["forms"] = [*self.dead], [*self.forms]
        found["yakuless"] = self.yakuless
        found["riichi"] = self.riichi and vars(self.riichi).copy()
        has_waits = found.pop("_later", 0) or "waits" in found
        found["waits"] = [wait.to_dict() for wait in self.waits] if has_waits else []
        found["intervals"] = self.intervals and plain(self.intervals)
        return found

    def __repr__(self) -> str:
        figures = (("tenpai", self.tenpai, 4), ("win", self.win, 4), ("score", self.score, 0))
        odds = "".join(f" {key}={x:.{places}f}" for key, x, places in figures if x is not None)
        return f"<Candidate {self.discard or 'to draw'} shanten={self.shanten} K={self.K}{odds}>"


@dataclass(frozen=True)
class Option:
    """A pass, a call or a kan, with the best play after it."""

    action: str
    """`pass`, `chi`, `pon` or `kan`."""
    meld: Meld | None
    consumed: tuple[Tile, ...]
    """The tiles that leave the concealed hand for the meld."""
    draws: int
    strategy: str
    best: Candidate
    position: Position
    """The position after the action."""
    same_search: bool = True
    """False if the search of `model` was too large for this option, and a smaller one was used."""


@dataclass(frozen=True, repr=False)
class Analysis:
    """Every legal discard, best first."""

    position: Position
    shanten: int
    forms: tuple[str, ...]
    model: Model
    candidates: tuple[Candidate, ...] = WhenRead(required=True)  # type: ignore[assignment]
    kans: tuple[Option, ...] = ()
    complete: Completion | None = None
    """For a whole hand that has just drawn its winning tile."""

    __getstate__ = settled_fields

    @property
    def hand(self) -> Hand:
        return self.position.hand

    @property
    def best(self) -> Candidate:
        known = vars(self)
        return self.candidates[0] if "candidates" in known else known["_later"].best()

    def candidate(self, discard: str | None) -> Candidate:
        """The candidate for a discard, in any notation."""
        return find_discard(self.candidates, discard)

    def to_dict(self) -> dict[str, Any]:
        hand, position = self.position.hand, self.position.to_dict()
        return {
            "schema": SCHEMA,
            "hand": hand._mpsz if hand.drawn else position["hand"],
            "shanten": self.shanten,
            "forms": list(self.forms),
            "position": position,
            "model": self.model.to_dict(),
            "candidates": [candidate.to_dict() for candidate in self.candidates],
            "kans": plain(self.kans) if self.kans else [],
            "complete": self.complete and plain(self.complete),
        }

    def __repr__(self) -> str:
        model = f"{self.model.strategy}, {self.model.draws} draws"
        return f"<Analysis {self.position.hand} shanten={self.shanten} ({model}) best={self.best}>"


_Row = TypeVar("_Row", Discard, Candidate)


def find_discard(rows: Sequence[_Row], discard: str | None) -> _Row:
    """The row for a discard. A plain five names the red one where only that is held."""
    tile = None if discard is None else read_tile(discard, "discard")
    for wanted in (tile, tile and tile[0] == "5" and "0" + tile[1]):
        for row in rows:
            if row.discard == wanted:
                return row
    if rows[0].discard is None:
        raise PositionError(say("waiting_to_draw", tile=tile))
    legal = " ".join(str(row.discard) for row in rows)
    raise PositionError(say("illegal_discard", tile=tile, legal=legal))
