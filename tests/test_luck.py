"""A review's luck, and a report's habits."""

import json
import random
from dataclasses import replace
from itertools import pairwise

import pytest
from support import NAMES, dealt_to, run
from test_verdicts import BY_POINTS, EXAMPLE, game_of, played

import tingpai
from tingpai._play.legal import Move
from tingpai._study.report.report import Appearance, Report
from tingpai._study.review.judging import review_at_table
from tingpai._table_model.draw_luck import luck_of_draw
from tingpai._table_model.reading.profile import profile_for
from tingpai._ways_in.arena.games import play_game
from tingpai._ways_in.arena.match import Match
from tingpai._ways_in.players import roster
from tingpai._ways_in.players.advised import AdvisedPlayer

QUICK = replace(BY_POINTS, effort="quick")


@pytest.mark.parametrize("shanten", range(3))
def test_the_luck_of_all_draws_adds_up_to_nothing(shanten):
    held = dealt_to(random.Random(shanten), shanten, size=14)
    best = tingpai.ukeire(held).best
    held[best.discard.kind] -= 1
    hand, lucks = "".join(name * count for name, count in zip(NAMES, held, strict=True)), {}
    for name, count in zip(NAMES, held, strict=True):
        if count < 4:
            # Without its riichi, a cheap tenpai is worth more than its self-draw pays.
            position = tingpai.Position(
                f"{hand}+{name}", turn=6, red_fives=False, riichi=not shanten
            )
            lucks[name] = (4 - count) * luck_of_draw(position, profile_for(None, 4))
    assert abs(sum(lucks.values())) < 1e-6 * sum(map(abs, lucks.values()))
    assert sum(lucks[name] for name in best.effective) > 0


def test_luck_and_errors_add_up_to_each_rounds_result(tmp_path):
    (log := tmp_path / "game.jsonl").write_text(played(("widest", "learned", "learned", "random")))
    events = [json.loads(it) for it in log.read_text().splitlines()]
    scores = [it["scores"] for it in events if it["type"] == "start_kyoku"]
    found = review_at_table(game_of(log.read_text()), QUICK)
    for seat in found.seats:
        results = [it.deal + it.draws + it.others + it.errors for it in found.luck(seat)]
        changes = [after[seat.seat] - before[seat.seat] for before, after in pairwise(scores)]
        assert results[:-1] == pytest.approx(changes)
        assert found.places(seat)[-1][seat.tally["place"] - 1] == 1
    errors = {it.player: sum(luck.errors for luck in found.luck(it)) for it in found.seats}
    assert errors["random"] < 3 * errors["learned"] <= 0


def test_a_self_draw_is_the_luck_of_the_draws():
    found = review_at_table(game_of(played(("widest",) * 4, 0, "half")), QUICK)
    won = [
        found.luck(found.seats[it.end.outcome.winners[0]])[number]
        for number, it in enumerate(found.rounds)
        if it.end.outcome.winners and it.end.outcome.loser is None
    ]
    assert sum(it.draws for it in won) > 0.5 * sum(it.result for it in won) > 0


def test_the_terminal_filters_mistakes_by_size():
    def shown(*flags):
        out = run("review", EXAMPLE, "--effort", "quick", *flags)[1]
        assert "from luck" in out
        return [
            int(it.split()[2].replace(",", ""))
            for it in out.splitlines()
            if ":" in it[:5] and it.split()[2][0] == "-"
        ]

    every = shown()
    least = -sorted(every)[len(every) // 2] + 1
    assert 0 < len(shown("--min-loss", least)) < len(every)
    assert max(shown("--min-loss", least)) <= -least


class Flawed(AdvisedPlayer):
    """Our bot, but for one flaw."""

    def __init__(self, flaw):
        super().__init__("quick", None)
        self.flaw = flaw

    def choose(self, choice):
        return self.flaw(choice, self.advice(choice).actions) or super().choose(choice)


def never_declares(choice, actions):
    return Move("discard", actions[0].discard) if actions[0].type == "riichi" else None


def never_folds(choice, actions):
    if actions[0].stance == "fold" and not choice.offer:
        return Move("discard", tingpai.ukeire(choice.position).best.discard)
    return None


def calls_everything(choice, actions):
    calls = [it for it in actions if it.type in ("chi", "pon")]
    return choice.making(calls[0].meld) if calls else None


@pytest.mark.parametrize(
    ("flaw", "habits"),
    [
        (never_declares, {"stays_dama"}),
        (never_folds, {"pushes_far", "pushes_far_at_dealer", "pushes_near", "ignores_quiet_hands"}),
        (calls_everything, {"calls_too_much"}),
        (lambda choice, actions: None, set()),
    ],
)
def test_a_planted_habit_is_named_and_no_other(monkeypatch, flaw, habits):
    monkeypatch.setitem(roster.PLAYERS, "simple", lambda *_: Flawed(flaw))
    match, report = Match(("simple", *["learned"] * 3), "half", 12, None, 1), Report("simple")
    for number in range(12):
        game = game_of("\n".join(map(json.dumps, play_game(match, number)[1])))
        (seat,) = review_at_table(game, BY_POINTS, seats=[game.names.index("simple")]).seats
        report.add(Appearance("", game.id, None, 4, seat))
    named = {it.name for it in report.habits.named()}
    assert (named <= habits, bool(named)) == (True, bool(habits)), named
