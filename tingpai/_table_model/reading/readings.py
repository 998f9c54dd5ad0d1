"""Weigh each opponent's signs by a profile. Lists are by kind."""

from typing import NamedTuple

from tingpai._kernel.play.table import CompiledTable
from tingpai._kernel.scoring.payments import honba_points
from tingpai._kernel.table_model.constants import SECOND_HAN, UNSEEN_FROM, WITHOUT_REDS
from tingpai._kernel.table_model.reading import Reader
from tingpai._play.loading import is_double_riichi_of
from tingpai._play.rivers import opponents_of
from tingpai._table_model.reading.profile import Profile
from tingpai._table_model.reading.signs import progress_of, readers_of
from tingpai._values.opponent import Opponent
from tingpai._values.position import Position
from tingpai._values.rules import Rules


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


def cost_of_rules(rules: Rules) -> float:
    """What an opponent's hand costs under some rules, as a share of what a profile says."""
    return 1.0 if rules.red_fives else WITHOUT_REDS[rules.players]


def read_opponents(
    position: Position, profile: Profile, table: CompiledTable | None = None
) -> list[Reading]:
    """`table` is the position's `whole_table`, if the caller has it."""
    weights, progress, readings = profile.weights, progress_of(position), []
    honba = honba_points(position.honba, position.rules.players)
    pressed = any(it.riichi_at is not None for it in position.opponents)
    seated = zip(opponents_of(position), readers_of(position, table), strict=True)
    for seat, (it, reader) in enumerate(seated, 1):
        riichi = it.riichi_at is not None
        if riichi or len(it.melds) == 4:
            tenpai = 1.0
        elif not (it.river or it.melds) and progress > UNSEEN_FROM:
            tenpai = min(
                1.0, profile.rate("tenpai_pressed" if pressed else "tenpai_calm", progress)
            )
        else:
            tenpai = reader.tenpai(weights["tenpai"])
        waits = reader.waits(weights["riichi_wait" if riichi else "quiet_wait"])
        scale = cost_of_rules(position.rules)
        scale *= SECOND_HAN if riichi and is_double_riichi_of(position, seat) else 1
        costs = [scale * cost + honba for cost in reader.costs(weights["cost"])]
        readings.append(Reading(it, reader, tenpai, waits, costs))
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
