"""Each player's rates and means over many games, with 95% intervals. Only sums are kept."""

from collections import Counter, defaultdict
from typing import Any

from tingpai._basics.errors import ReplayError
from tingpai._basics.intervals import mean_margin, wilson
from tingpai._basics.messages import say
from tingpai._logs.games import Game, players_named
from tingpai._study.statistics.tally import Tally, tally_game
from tingpai._values.json_form import SCHEMA

Row = dict[str, Any]
# Each rate is one count of a tally over another.
RATES = {
    "first": ("place_1", "place_count"),
    "second": ("place_2", "place_count"),
    "third": ("place_3", "place_count"),
    "fourth": ("place_4", "place_count"),
    "win": ("wins", "rounds"),
    "deal_in": ("deal_ins", "rounds"),
    "riichi": ("riichi", "rounds"),
    "call": ("calls", "rounds"),
    "tenpai": ("tenpai", "exhaustive_draws"),
    "tsumo_share": ("tsumo", "wins"),
}
_ANY = float("inf")
_MEANS = {
    "place": (1, 4),
    "win_points": (0, _ANY),
    "deal_in_points": (0, _ANY),
    "net": (-_ANY, _ANY),
}
Figure = tuple[float | None, float | None, float | None]  # with its interval


def _rate(sums: Counter[str], name: str) -> Figure:
    hits, trials = (sums[key] for key in RATES[name])
    return (hits / trials, *wilson(hits, trials)) if trials else (None, None, None)


def _mean(sums: Counter[str], name: str, players: int) -> Figure:
    count, (least, most) = sums[f"{name}_count"], _MEANS[name]
    margin = mean_margin(sums[name], sums[f"{name}_squares"], count)
    mean = sums[name] / count if count else None
    if mean is None or margin is None:
        return mean, None, None
    return mean, max(least, mean - margin), min(players if name == "place" else most, mean + margin)


def row_of(player: str, players: int, sums: Counter[str]) -> Row:
    """Flat, so that a list of them is a data frame."""
    row: Row = {"player": player, "players": players}
    row |= {key: sums[key] for key in ("games", "rounds")}
    figures = {name: _mean(sums, name, players) for name in _MEANS}
    for name, figure in (figures | {name: _rate(sums, name) for name in RATES}).items():
        row |= zip((name, f"{name}_low", f"{name}_high"), figure, strict=True)
    return row


COLUMNS = tuple(row_of("", 4, Counter()))


class Statistics:
    """Games of three and of four players are kept apart."""

    def __init__(self, only: list[str] | None = None) -> None:
        self.games, self._only = 0, only
        self._sums: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)

    def add(self, player: str, players: int, tally: Tally) -> None:
        self._sums[player, players].update(tally, games=1)

    def add_game(self, game: Game) -> None:
        """A seat without a name goes by its number."""
        tallies, names = tally_game(game.whole()), players_named(game.names)
        if not tallies:
            raise ReplayError(say("no_rounds"))
        players = ["".join(names[seat : seat + 1]) or str(seat) for seat in range(len(tallies))]
        wanted = [seat for seat, it in enumerate(players) if not self._only or it in self._only]
        self.games += bool(wanted)
        for seat in wanted:
            self.add(players[seat], len(players), tallies[seat])

    def rows(self) -> list[Row]:
        """Those with the most games first."""
        ordered = sorted(self._sums.items(), key=lambda it: (-it[1]["games"], it[0]))
        return [row_of(player, players, sums) for (player, players), sums in ordered]

    def to_dict(self) -> dict[str, Any]:
        return {"schema": SCHEMA, "games": self.games, "players": self.rows()}
