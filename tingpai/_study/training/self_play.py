"""The jobs of a training run, which any worker can do: lessons, and a trial of strength."""

from random import Random

from tingpai._basics.intervals import Ratio
from tingpai._kernel.play.players import Widest
from tingpai._kernel.play.simulator import Simulator
from tingpai._kernel.table_model.learned.lessons import LESSON_BYTES, Teacher
from tingpai._kernel.table_model.learned.net import Net
from tingpai._kernel.table_model.learned.options import LearnedPlayer
from tingpai._play.kernel_codes import rule_set
from tingpai._study.training.learner import Weights
from tingpai._study.training.stages import Stage
from tingpai._table_model.learned import lookout_for
from tingpai._values.rules import TENHOU, Rules, rules_of

_LESSONS = 1024  # in a job: some 13 rounds
_THREE_PLAYERS = 0.2  # of the jobs
_SWITCHED_OFF = {
    "red_fives": 0.12,
    "ura": 0.05,
    "ippatsu": 0.05,
    "open_tanyao": 0.04,
    "tsumo_loss": 0.25,
}
_TRIAL_WALLS = 50
_TRIAL_SEED = 1 << 62  # no lesson is played on these walls


def _rules_for(seed: int) -> Rules:
    """Mostly Tenhou's for four, but enough of the others for the net to learn what they change."""
    chance = Random(seed).random
    players = 3 if chance() < _THREE_PLAYERS else 4
    off = [f"{name}=false" for name, share in _SWITCHED_OFF.items() if chance() < share]
    return rules_of("{" + ",".join(["base='tenhou'", *off]) + "}", players)


def play_lessons(weights: Weights, stage: Stage, haste: float, seed: int) -> tuple[int, bytearray]:
    """How many rounds it took, and the lessons."""
    rules, lessons = _rules_for(seed), bytearray(_LESSONS * LESSON_BYTES)
    lookout = lookout_for(rules, stage.profile(rules.players))
    teacher = Teacher(Net(weights.copy()), lookout, haste, stage.daring)
    return teacher.teach(rule_set(rules), seed, lessons), lessons


def _place(players: tuple[object, ...], seat: int, seed: int) -> int:
    table, going_on = Simulator(rule_set(TENHOU)), True
    table.prepare_game(seed, players, False)
    while going_on:
        table.deal()
        table.play_on()
        going_on = table.next_round()
    scores = table.counters()[4]
    return 1 + sorted(range(4), key=lambda it: -scores[it]).index(seat)


def trial_place(weights: Weights) -> tuple[float | None, list[float] | None]:
    """The mean place against three `widest`, and its interval. The walls are always the same."""
    ours, places = LearnedPlayer(Net(weights), lookout_for(TENHOU)), Ratio()
    seatings = [tuple([ours if it == seat else Widest() for it in range(4)]) for seat in range(4)]
    for seed in range(_TRIAL_SEED, _TRIAL_SEED + _TRIAL_WALLS):
        places.add(sum(_place(it, seat, seed) for seat, it in enumerate(seatings)), 4)
    return places.estimate(1, 4)
