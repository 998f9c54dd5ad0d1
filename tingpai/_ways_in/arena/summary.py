"""What a run of games shows of each player."""

from collections import Counter, defaultdict
from math import inf
from typing import Any

from tingpai._basics.intervals import Ratio
from tingpai._values.json_form import SCHEMA
from tingpai._ways_in.arena.match import Match, Record

# Each figure is one count over another.
FIGURES = {
    "place": ("place", "games"),
    "win": ("wins", "rounds"),
    "deal_in": ("deal_ins", "rounds"),
    "call": ("calls", "rounds"),
    "riichi": ("riichi", "rounds"),
    "drawn": ("draws", "rounds"),
    "tsumo_share": ("tsumo", "wins"),
    "win_points": ("win_points", "wins"),
    "points": ("points", "games"),
    "worth": ("worth", "games"),
}
_TOTALS = ("games", "faults", "missed_wins")
_COUNTED = {*(key for pair in FIGURES.values() for key in pair), "missed_wins"} - {"games"}
Counts = dict[str, Counter[str]]  # by player


class Summary:
    """Games on one wall are not independent, so intervals count each wall as one sample. Once all
    its seatings are in, a wall is kept only in sums."""

    def __init__(self, match: Match) -> None:
        self.match, self.games, self._payoff = match, 0, match.payoff
        self._played = bytearray()  # a flag for each game's number
        self._open: dict[int, Counts] = defaultdict(lambda: defaultdict(Counter))
        self._totals: Counts = defaultdict(Counter)
        self._ratios = {name: {it: Ratio() for it in FIGURES} for name in match.entrants}

    def holds(self, number: int) -> bool:
        return number < len(self._played) and bool(self._played[number])

    def count_from(self, number: int) -> int:
        return self._played.count(1, number)

    def add(self, record: Record) -> None:
        number, wall = record["arena"], record["wall"]
        if self.holds(number):  # files that were joined may both hold a game
            return
        self._played += bytes(max(0, number + 1 - len(self._played)))
        self._played[number], self.games = 1, self.games + 1
        for seat in record["seats"]:
            counts = {key: seat.get(key, 0) for key in _COUNTED}
            places = [place == seat["place"] for place in range(1, len(record["seats"]) + 1)]
            counts["worth"] = self._payoff.worth(places, seat["score"])
            faults = int(seat["fault"] is not None)
            self._open[wall][seat["player"]].update(counts, games=1, faults=faults)
        seatings = self.match.rotations
        if all(map(self.holds, range(wall * seatings, (wall + 1) * seatings))):
            self._close(wall)

    def _close(self, wall: int) -> None:
        for name, counts in self._open.pop(wall).items():
            self._totals[name].update({key: counts[key] for key in _TOTALS})
            for figure, (top, bottom) in FIGURES.items():
                self._ratios[name][figure].add(counts[top], counts[bottom])

    def _player(self, name: str) -> dict[str, Any]:
        places = 1.0, float(len(self.match.entrants))
        limits = {"place": places, "win_points": (0.0, inf), "points": (-inf, inf)}
        limits["worth"] = limits["points"]
        found: dict[str, Any] = {
            "player": name,
            **{key: self._totals[name][key] for key in _TOTALS},
        }
        for figure, sums in self._ratios[name].items():
            found[figure], found[f"{figure}_interval"] = sums.estimate(
                *limits.get(figure, (0.0, 1.0))
            )
        return found

    def to_dict(self) -> dict[str, Any]:
        """It closes the walls that are still open, so it comes after the last game."""
        for wall in list(self._open):
            self._close(wall)
        return {
            "schema": SCHEMA,
            "settings": self.match.settings(),
            "games": self.games,
            "payoff": self._payoff.name,
            "players": [self._player(name) for name in self._ratios if self.games],
        }
