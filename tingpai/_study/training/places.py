"""Learn each seat's chance of each final place, for `standings`. It needs scikit-learn.

Rounds of self-play are resampled into whole games, from standings of every kind, and a small net is
fitted to how those end.
"""

import warnings
from array import array
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor

from tingpai._kernel.play.simulator import Simulator
from tingpai._kernel.scoring.payments import stick_points
from tingpai._kernel.table_model.placings.places import PLACE_SHAPES, PlaceNet
from tingpai._kernel.table_model.placings.resampling import resampled_places
from tingpai._play.kernel_codes import outcome_from, rule_set
from tingpai._table_model.learned import learned_player
from tingpai._table_model.placings.scoreboards import Game, new_scoreboard, starting_points
from tingpai._values.rounds import WINDS_OF
from tingpai._values.rules import Rules

_GAMES = 600  # from each standing
_SWING = 6500  # the most that one round is taken to spread the scores, in a usual game
_RATES = 3e-3, 1e-3, 3e-4, 1e-4, 2e-5
_EPOCHS = 12  # at each rate
_ENDINGS = ["", ",bust=false,extension=false,last_dealer_stops=false"] * 3 + [
    *(",bust=false", ",extension=false", ",last_dealer_stops=false"),
    *(",bust=false,extension=false", ",extension=false,last_dealer_stops=false"),
    *(",bust=false,last_dealer_stops=false", "", "", ""),
]


class RoundEnd(NamedTuple):
    """As in the kernel's resampling.py. `basic` is roughly the first winner's basic points."""

    ending: int
    winner: int
    loser: int
    dealer_stays: bool
    sticks: int
    changes: list[int]
    basic: float


def play_round(players: int, seed: int) -> RoundEnd:
    table = Simulator(rule_set(Rules(players)))
    table.prepare_game(seed, (learned_player(Rules(players)),) * players, False)
    table.deal()
    table.play_on()
    fields = table.outcome()
    outcome = outcome_from(fields, players)[0]
    laid = [stick_points(table.conduct(seat)[2]) for seat in range(players)]
    changes = [paid - stick for paid, stick in zip(fields["payments"], [*laid, 0], strict=False)]
    table.next_round()
    played, _, _, sticks, _ = table.counters()
    winner = outcome.winners[0] if outcome.winners else -1
    basic = fields["values"][winner] / (4 if winner else 6) if outcome.winners else 0
    return RoundEnd(fields["ending"], winner, fields["loser"], not played, sticks, changes, basic)


def any_game(players: int, random: Random) -> Game:
    """Late rounds come more often, and so do close scores: that is where the chances bend most."""
    rules = Rules(players, preset=f"{{base='tenhou'{random.choice(_ENDINGS)}}}")
    all_last = WINDS_OF["south"] * players - 1
    played = random.choice([*range(all_last), *[all_last] * 4, all_last - 1, all_last + players])
    played = random.randint(all_last + 1, played) if played > all_last else played
    spread = _SWING * random.choice([0.3, 0.6, 1, 1, 1.5, 2, 2.5, 3.5]) * players**-0.5 * 2
    gaps = [random.gauss(0, spread) for _ in range(players)]
    sticks, honba = random.choice([0] * 6 + [1, 1, 1, 2, 2, 3, 5]), int(random.expovariate(0.7))
    mean = (
        starting_points(rules) * random.choice([1] * 6 + [1.2, 0.9])
        - stick_points(sticks) / players
    )
    scores = [int(round(mean + it - fmean(gaps), -2)) for it in gaps]
    if min(scores) < 0 and "bust=false" not in rules.preset:
        return any_game(players, random)
    name = "ESWN"[played // players] + str(played % players + 1)
    return Game(rules, "south", name, 0, honba, sticks, tuple(scores))


def samples_of(players: int, rounds: list[RoundEnd], count: int, seed: int) -> tuple[Any, Any]:
    """The net's inputs and its angles, for each seat of so many standings."""
    packed = array("i", [number for it in rounds for number in (*it[:5], *it.changes)])
    size = sum((inputs + 1) * units for inputs, units in PLACE_SHAPES)
    untaught, random = PlaceNet(array("f", bytes(4 * size)), 0, 0), Random(seed)
    signs, places = [], []
    for _ in range(count):
        board = new_scoreboard(any_game(players, random), untaught)
        signs += [array("f", board.signs(seat)) for seat in range(players)]
        places += resampled_places(board, packed, _GAMES, random.getrandbits(64))
    at_least = np.cumsum(places, axis=1)[:, :-1].clip(0, 1)
    return np.array(signs), np.arcsin(np.sqrt(at_least)).astype(np.float32)


def _fitted(signs: Any, angles: Any, seed: int) -> list[float]:
    hidden = [units for _, units in PLACE_SHAPES[:-1]]
    model = MLPRegressor(
        hidden_layer_sizes=hidden, activation="tanh", alpha=0, batch_size=512, random_state=seed
    )
    model.set_params(max_iter=_EPOCHS, warm_start=True, n_iter_no_change=10**6)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        for rate in _RATES:
            model.set_params(learning_rate_init=rate).fit(signs, angles)
    weights: list[float] = []
    for matrix, bias, (_, units) in zip(model.coefs_, model.intercepts_, PLACE_SHAPES, strict=True):
        weights += np.pad([*matrix, bias], [(0, 0), (0, units - len(bias))]).ravel().tolist()
    return [round(it, 4) + 0.0 for it in weights]


def learn_places(players: int, rounds: list[RoundEnd], standings: int, seed: int) -> dict[str, Any]:
    """What a file of places holds."""
    passes = fmean(not it.dealer_stays for it in rounds)
    gain = fmean(it.changes[0] - fmean(it.changes[:players]) for it in rounds)
    return {
        "rounds": len(rounds),
        "dealer_gain": round(gain / passes),
        "usual_basic": round(fmean(it.basic for it in rounds if it.basic)),
        "weights": _fitted(*samples_of(players, rounds, standings, seed), seed),
    }
