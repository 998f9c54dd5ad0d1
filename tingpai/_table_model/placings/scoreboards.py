"""Set the kernel's scoreboard up for a game as it stands. The player is seat 0."""

import json
from array import array
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from tingpai._basics.errors import PositionError
from tingpai._basics.messages import say
from tingpai._kernel.play.table import CompiledTable
from tingpai._kernel.scoring.payments import stick_points
from tingpai._kernel.table_model.placings.places import PlaceNet
from tingpai._kernel.table_model.placings.scoreboard import Scoreboard
from tingpai._play.kernel_codes import rule_set
from tingpai._table_model.reading.readings import cost_of_rules
from tingpai._values.position import Position
from tingpai._values.position_facts import dealer_of
from tingpai._values.presets import preset_of
from tingpai._values.rounds import WINDS_OF, rounds_before
from tingpai._values.rules import Rules


class Game(NamedTuple):
    """All that the final places depend on, apart from the tiles."""

    rules: Rules
    length: str
    round: str
    dealer: int
    honba: int
    sticks: int
    scores: tuple[int, ...]

    def with_stick_of(self, seat: int) -> "Game":
        scores = [it - stick_points(at == seat) for at, it in enumerate(self.scores)]
        return self._replace(sticks=self.sticks + 1, scores=tuple(scores))


@cache
def shipped_place_net(players: int) -> PlaceNet:
    file = files("tingpai._table_model.placings").joinpath(f"places-{players}.json")
    stored = json.loads(file.read_text("utf-8"))
    return PlaceNet(array("f", stored["weights"]), stored["dealer_gain"], stored["usual_basic"])


def new_scoreboard(game: Game, net: PlaceNet) -> Scoreboard:
    rules = game.rules
    table = CompiledTable(rule_set(rules), WINDS_OF[game.length])
    played = rounds_before(game.round, rules.players)
    table.set_counters(played, game.dealer, game.honba, game.sticks, game.scores)
    return Scoreboard(net, table, cost_of_rules(rules), preset_of(rules.preset).ties_split)


@lru_cache(32)
def scoreboard_of(game: Game) -> Scoreboard:
    """It keeps the endings that it has followed, which a round's decisions mostly share."""
    return new_scoreboard(game, shipped_place_net(game.rules.players))


def starting_points(rules: Rules) -> int:
    return int(preset_of(rules.preset).for_players("starting_points", rules.players))


def knows_its_game(position: Position) -> bool:
    return bool(position.round and position.scores)


def game_of(position: Position, due: int | None = None) -> Game:
    """Each riichi has laid its stick, but for that of the seat `due`. Where `sticks` leaves one
    out, it is taken from the seat's score, unless the scores already fall short by it."""
    if not (position.round and position.scores):
        raise PositionError(say("needs_standing", field="scores" if position.round else "round"))
    rules, scores = position.rules, position.scores
    counters = position.round, dealer_of(position), position.honba, position.sticks
    game = Game(rules, position.length, *counters, scores)
    declared = [position.riichi, *(it.riichi_at is not None for it in position.opponents)]
    laid = [seat for seat, riichi in enumerate(declared) if riichi and seat != due]
    whole = sum(scores) + stick_points(game.sticks) >= rules.players * starting_points(rules)
    for seat in laid[position.sticks :]:
        game = game.with_stick_of(seat) if whole else game._replace(sticks=game.sticks + 1)
    return game
