"""What an arena run plays, and the record of each of its games."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tingpai._play.game_end import final_points
from tingpai._table_model.reading.profile import Profile
from tingpai._values.json_form import SCHEMA
from tingpai._values.payoffs import USUAL, Payoff, payoff_of
from tingpai._values.rules import TENHOU, Rules, rules_of

OWN_TABLE, RIICHIENV = HOSTS = ("tingpai", "riichienv")
WINDS = {"half": 2, "east": 1, "single": 0}
MOST_GAMES = _WALLS_PER_SEED = 1_000_000
Record = dict[str, Any]


@dataclass(frozen=True)
class Match:
    entrants: tuple[str, ...]
    length: str
    seed: int
    profile: Profile | None
    patience: float
    host: str = OWN_TABLE
    preset: str = TENHOU.preset

    @property
    def rules(self) -> Rules:
        return rules_of(self.preset, len(self.entrants))

    @property
    def game_length(self) -> str:
        """As a position has it. A single round is played as the first of a South game."""
        return "east" if self.length == "east" else "south"

    @property
    def payoff(self) -> Payoff:
        """The one that results are summed up by."""
        return payoff_of(USUAL, self.rules, self.game_length)

    @property
    def rotations(self) -> int:
        """The different seatings. Like players in all seats would only play one game again."""
        names = self.entrants
        return next(n for n in range(1, len(names) + 1) if names[n:] + names[:n] == names)

    def seating(self, game: int) -> list[str]:
        players, rotation = len(self.entrants), game % self.rotations
        return [self.entrants[(seat - rotation) % players] for seat in range(players)]

    def wall_seed(self, game: int) -> int:
        """Each wall is played once in every seating."""
        return self.seed * _WALLS_PER_SEED + game // self.rotations

    def settings(self) -> dict[str, Any]:
        """What a resumed run must share with the one before. Without a host, it is riichienv."""
        found = {"players": list(self.entrants), "length": self.length, "seed": self.seed}
        found["profile"] = self.profile and self.profile.digest
        own = {"host": self.host, "preset": self.preset} if self.host == OWN_TABLE else {}
        return found | own

    def record(self, game: int, scores: Sequence[int], seats: list[dict[str, Any]]) -> Record:
        """`seats` has each seat's tally, `place`, `missed_wins` and `fault`."""
        facts = zip(
            self.seating(game), seats, scores, final_points(scores, self.rules), strict=True
        )
        return {
            "schema": SCHEMA,
            "arena": game,
            "wall": game // self.rotations,
            "settings": self.settings(),
            "seats": [
                {"player": name, **seat, "score": score, "points": round(points, 3)}
                for name, seat, score, points in facts
            ],
        }
