"""Weigh each opponent's signs by a profile. Lists are by kind."""

from typing import NamedTuple

from tingpai._kernel.reading import Reader
from tingpai._opponent import Opponent
from tingpai._opponents.profile import Profile
from tingpai._opponents.watching import opponents_of, progress_of, readers_of
from tingpai._position import Position
from tingpai._table.views import HONBA_SHARE

_UNSEEN_FROM = (
    0.12  # of the wall: by then every seat has discarded, so an empty river was not given
)


class Reading(NamedTuple):
    opponent: Opponent
    reader: Reader
    tenpai: float
    waits: list[float]
    """The chance that a kind can be won on, if the opponent is tenpai."""
    costs: list[float]
    """The mean payment for dealing in with it, honba included."""

    @property
    def riichi(self) -> bool:
        return self.opponent.riichi_at is not None


def read_opponents(position: Position, profile: Profile) -> list[Reading]:
    weights, progress, readings = profile.weights, progress_of(position), []
    honba = position.honba * HONBA_SHARE * (position.rules.players - 1)
    for it, reader in zip(opponents_of(position), readers_of(position), strict=True):
        riichi = it.riichi_at is not None
        if riichi or len(it.melds) == 4:
            tenpai = 1.0
        elif not (it.river or it.melds) and progress > _UNSEEN_FROM:
            tenpai = min(1.0, profile.rate("tenpai_calm", progress))
        else:
            tenpai = reader.tenpai(weights["tenpai"])
        waits = reader.waits(weights["riichi_wait" if riichi else "quiet_wait"])
        costs = reader.costs(weights["cost"])
        readings.append(
            Reading(it, reader, tenpai, waits, [it + honba for it in costs] if honba else costs)
        )
    return readings


def combined(readings: list[Reading]) -> tuple[list[float], list[float]]:
    """By kind: the chance of dealing in to anyone, and the points that this is expected to lose."""
    safe, losses = [1.0] * 34, [0.0] * 34
    for it in readings:
        chances = [it.tenpai * wait for wait in it.waits]
        safe = [old * (1 - new) for old, new in zip(safe, chances, strict=True)]
        losses = [
            old + new * cost for old, new, cost in zip(losses, chances, it.costs, strict=True)
        ]
    return [1 - it for it in safe], losses
