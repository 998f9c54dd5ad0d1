"""A batch of trials: the job that one thread does. The kernel lets go of the interpreter."""

from collections.abc import Sequence
from typing import NamedTuple

from tingpai._basics.errors import PositionError
from tingpai._basics.messages import say
from tingpai._kernel.play.table import MoveFields
from tingpai._kernel.scoring.payments import honba_points
from tingpai._kernel.table_model.placings.scoreboard import FINISH_LANES
from tingpai._kernel.table_model.rollouts.trials import Trials
from tingpai._play.kernel_codes import DISCARD, NO_TILE, RIICHI
from tingpai._play.legal import move_from
from tingpai._play.loading import Offer, hidden_tiles, whole_table
from tingpai._table_model.learned import lookout_for
from tingpai._table_model.placings.placing import points_per_worth
from tingpai._table_model.placings.scoreboards import game_of, knows_its_game, scoreboard_of
from tingpai._table_model.reading.danger import mean_cost
from tingpai._table_model.reading.profile import Profile
from tingpai._table_model.reading.readings import read_opponents
from tingpai._table_model.results import Action
from tingpai._table_model.weights import shipped_net
from tingpai._values.payoffs import Payoff, counts_places
from tingpai._values.position import Position
from tingpai._values.position_facts import stick_due, sticks_now_and_next, tiles_left_of
from tingpai._values.rules import LIVE_WALL
from tingpai._values.tiles import CODE_OF, Tile

_REGROWINGS, _MANY_TRIALS = 8, 10_000  # more trials have more hands grown for them
_DEAD_WALL = 14
_LATER = FINISH_LANES[1]
Played = tuple[MoveFields, int]  # a move, and any discard after its call


class Trial(NamedTuple):
    """What one action came to in one trial, with the luck of the draws taken off."""

    value: float
    """What it is ranked by: its net, or its worth as points."""
    net: float
    won: bool
    dealt_in: bool
    worth: float = 0.0
    places: Sequence[float] = ()


class Batcher:
    """Plays batches of one position. Threads may share it."""

    def __init__(
        self,
        position: Position,
        profile: Profile,
        offer: Tile | None = None,
        source: str = "left",
        payoff: Payoff | None = None,
    ) -> None:
        self.position, self.profile, self.payoff = position, profile, payoff
        due = stick_due(position, offer, source)
        offered = Offer(offer, source, DISCARD if due is None else RIICHI) if offer else None
        self.table = whole_table(position, offered, sticks_now_and_next(position, offer, source)[0])
        self.readings = read_opponents(position, profile, self.table)
        self.hidden = hidden_tiles(position, ())
        in_hands = sum(13 - 3 * len(it.opponent.melds) for it in self.readings)
        room = len(self.hidden) - in_hands + len(position.dora_indicators) - _DEAD_WALL
        if room < 0:
            raise PositionError(say("too_few_hidden", field="visible"))
        self.tiles_left = min(room, tiles_left_of(position))
        self.game = game_of(position, due) if knows_its_game(position) else None
        self.slope = scoreboard_of(self.game).slope() if self.game else []

    def move_for(self, action: Action) -> Played:
        for fields in self.table.moves_of(0):
            move = move_from(self.position.hand, fields)
            made = move.melding.meld if move.melding else None
            cut = move.tile if move.type in ("discard", "riichi") else action.discard
            if (move.type, made, cut) == (action.type, action.meld, action.discard):
                return fields, CODE_OF[action.discard] if made and action.discard else NO_TILE
        raise AssertionError(action)

    def trials(self, seed: int, count: int) -> Trials:
        rules, position = self.position.rules, self.position
        lookout = lookout_for(rules, self.profile)
        trials = Trials(shipped_net(), lookout, self.table, self.tiles_left, self.hidden, seed)
        honba = honba_points(position.honba, rules.players)
        usual_turns = (LIVE_WALL[rules.players] - self.tiles_left) // rules.players
        others = [(it.reader, it.tenpai, it.waits, mean_cost(it) - honba) for it in self.readings]
        trials.take_reading(others, usual_turns, count)
        return trials

    def _trial(self, trials: Trials, played: Played) -> Trial:
        change, luck, won, dealt_in = trials.play(*played)
        net = change - luck
        if not self.game:
            return Trial(net, net, won, dealt_in, net)
        finish = trials.finish(scoreboard_of(self.game))
        places = [it - luck * slope for it, slope in zip(finish, self.slope, strict=False)]
        if not counts_places(self.payoff):
            return Trial(net, net, won, dealt_in, net, places)
        worth = self.payoff.worth(places, self.game.scores[0] + net + finish[_LATER])
        rate = points_per_worth(self.payoff, self.game.rules, self.game.length)
        return Trial(rate * worth, net, won, dealt_in, worth, places)

    def _dealt_from_more_hands(self, seed: int) -> Trials:
        """Late in a round, all the hands grown for two riichi may want the same few tiles."""
        for attempt in range(1, 1 + _REGROWINGS):
            trials = self.trials(seed ^ attempt << 58, _MANY_TRIALS)
            if trials.deal():
                return trials
        raise PositionError(say("no_riichi_hand"))

    def play(self, moves: Sequence[Played], seed: int, count: int) -> list[list[Trial]]:
        """By move, then by trial. All the moves meet the same hands and walls."""
        trials, found = self.trials(seed, count), [list[Trial]() for _ in moves]
        for _ in range(count):
            if not trials.deal():
                trials = self._dealt_from_more_hands(seed)
            for results, played in zip(found, moves, strict=True):
                results.append(self._trial(trials, played))
        return found
