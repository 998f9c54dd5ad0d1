"""Two actions side by side, and what the files of reasons all ask of them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tingpai._study.reasons.reason import Reason
from tingpai._table_model.reading.profile import profile_for
from tingpai._table_model.reading.readings import Reading, read_opponents
from tingpai._table_model.results import Action, name_of
from tingpai._ukeire.counts import Discard, count_discards
from tingpai._values.position import Position
from tingpai._values.tiles import Tile

CUTS = "discard", "riichi"
_BIGGER = 1.02  # times the other's mean win, from which a hand is said to be worth more


def gains(best: Action, other: Action) -> dict[str, float]:
    """What `best` gains in each part of the net."""
    return {name: part - getattr(other.parts, name) for name, part in vars(best.parts).items()}


def mean_win(action: Action) -> float:
    return action.parts.wins / action.win if action.win else 0.0


def wins_more_often(best: Action, other: Action) -> bool:
    """Whether the chance of a win brings more of the gain than its size does."""
    by_chance = (best.win - other.win) * mean_win(other)
    return by_chance >= (mean_win(best) - mean_win(other)) * best.win or not other.win


@dataclass(frozen=True)
class Contrast:
    position: Position
    best: Action
    other: Action
    """The same as `best`, where there is no other action."""

    @cached_property
    def gains(self) -> dict[str, float]:
        return gains(self.best, self.other)

    @property
    def cuts_apart(self) -> bool:
        """Whether both only discard, and not the same tile."""
        both = self.best.type in CUTS and self.other.type in CUTS
        return both and self.best.discard != self.other.discard

    @property
    def wins_bigger(self) -> bool:
        return mean_win(self.best) > _BIGGER * mean_win(self.other)

    @cached_property
    def readings(self) -> list[Reading]:
        """For naming who threatens, and why a tile is safe. No figure is taken from them."""
        return read_opponents(self.position, profile_for(None, self.position.rules.players))

    @cached_property
    def _rows(self) -> dict[Tile | None, Discard]:
        return {it.discard: it for it in count_discards(self.position)}

    def row(self, action: Action) -> Discard:
        """Of one of the CUTS."""
        return self._rows[action.discard]

    def kept(self, action: Action) -> list[Tile]:
        """The concealed tiles that one of the CUTS leaves."""
        tiles = list(self.position.hand.tiles)
        tiles.remove(Tile(action.discard or ""))
        return tiles

    def about_best(self, code: str, topic: str, **figures: Any) -> Reason:
        return Reason(code, topic, name_of(self.best), None, figures)

    def comparing(self, code: str, topic: str, **figures: Any) -> Reason:
        """A figure that is a tuple is `best`'s and then the other's."""
        spread: dict[str, Any] = {}
        for name, it in figures.items():
            spread |= {name: it[0], f"other_{name}": it[1]} if isinstance(it, tuple) else {name: it}
        return Reason(code, topic, name_of(self.best), name_of(self.other), spread)
