"""How far a search goes, and that sharing it among threads changes nothing."""

from concurrent.futures import ThreadPoolExecutor
from csv import DictReader
from itertools import count

import pytest
from support import FIXTURES

import tingpai
from tingpai._self_draw.search import team
from tingpai._self_draw.search.engine import MB, Engine, Plan
from tingpai._self_draw.search.ladder import Climber, Rung

WIDE_HAND = "139m34557899p347z"
PLENTY = 10**9, 1000 * MB


def climber(works, growth):
    """One on a ladder whose rungs really take `works`, and the list of those that it searches."""
    searched = []

    def search(rung):
        searched.append(rung.draws)
        return works[rung.draws]

    rungs = [Rung(Plan("optimal"), "draw" if n else "first", growth, n) for n in range(len(works))]
    return Climber(rungs, search), searched


def test_a_climb_stops_before_the_rung_that_is_forecast_not_to_fit():
    ladder, searched = climber([10, 100, 1000, 10_000], growth=10)
    ladder.climb(5000, top=4)
    assert searched == [0, 1, 2]


def test_slow_growth_lets_a_climb_go_higher():
    ladder, searched = climber([100, 200, 400, 800, 1600], growth=10)
    ladder.climb(1000, top=5)
    assert searched == [0, 1, 2, 3]


def test_reach_is_found_with_little_work():
    ladder, searched = climber([10**n for n in range(1, 10)], growth=10)
    assert (ladder.reach(2 * 10**6), searched) == (6, [0, 1, 2, 3])
    ladder, searched = climber([10, 100], growth=10)
    assert (ladder.reach(10**6), searched) == (2, [])


def run(hand, goal, plan, threads, limits=PLENTY, watcher=None, draws=18):
    position = tingpai.Position(hand, draws=draws, dora_indicators="3p")
    engine = Engine(position, watcher)
    engine.all_cores = threads > 1
    search = engine.open(goal, plan.strategy)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(team, "core_count", lambda: threads)
        patch.setattr("tingpai._self_draw.search.engine._ALONE", 100)
        return engine.run(search, goal, plan, *limits), search.spent


@pytest.mark.parametrize(
    ("hand", "goal", "plan", "draws"),
    [
        ("4578m2245p789s177z", "win", Plan("detour", 1, 2), 18),
        ("4578m2245p789s17z", "score", Plan("detour", 1), 18),
        ("1358m2479p2568s15z", "win", Plan("detour", retreats=True), 18),
        ("222567m34p33667s1z", "tenpai", Plan("optimal"), 4),
    ],
)
def test_threads_find_the_same_figures_for_the_same_work(hand, goal, plan, draws):
    (alone, work), (together, shared) = (run(hand, goal, plan, n, draws=draws) for n in (1, 5))
    assert together == {name: pytest.approx(it, rel=1e-12) for name, it in alone.items()}
    assert shared == pytest.approx(work, rel=0.01)


@pytest.mark.parametrize("limits", [(200_000, 1000 * MB), (10**9, 150 * MB)])
def test_threads_keep_to_the_limits(limits):
    found, work = run("1358m2479p2568s15z", "win", Plan("detour", 2), 3, limits)
    assert found is None
    assert 0 < work < min(5 * limits[0], 10_000_000)


def test_threads_give_up_where_the_work_left_finishes_no_hand(monkeypatch):
    rounds = count()

    def counted(threads):
        assert next(rounds) < 5000
        return ThreadPoolExecutor(threads)

    monkeypatch.setattr(team, "ThreadPoolExecutor", counted)
    for work in range(101, 1500, 37):
        assert run("1358m2479p2568s15z", "win", Plan("detour", 2), 2, (work, 1000 * MB))[0] is None


def test_a_watcher_stops_the_threads():
    def interrupt(work):
        raise KeyboardInterrupt(work)

    with pytest.raises(KeyboardInterrupt) as stopped:
        run("1358m2479p2568s15z", "win", Plan("detour", 2), 3, watcher=interrupt)
    assert stopped.value.args[0] < 20_000_000


def test_a_call_s_best_discard_has_the_figures_of_the_whole_search():
    search = {"detours": 1, "dora": "5m"}
    for option in tingpai.analyze_call("34578m2245p78s77z", "6m", **search).options:
        assert option.best == tingpai.analyze(option.position, detours=1).best


def test_a_wide_three_shanten_hand_is_played_as_well_as_the_peer_plays_it():
    with open(FIXTURES / "reference" / "positions.tsv", encoding="utf-8") as file:
        row = next(it for it in DictReader(file, delimiter="\t") if it["hand"] == WIDE_HAND)
    found = tingpai.analyze(WIDE_HAND, draws=18, score=False)
    assert found.best.win > float(row["peer_achieves_1"])


def test_points_that_cost_too_much_get_a_smaller_search_and_say_so():
    found = tingpai.analyze("1147m258p369s123z", draws=18)
    assert any("points had a smaller search" in note for note in found.model.assumptions)
    assert found.best.score > 1000 * found.best.win / 2  # no win pays less than 1,000


@pytest.mark.parametrize(("hand", "draws"), [("1358m2479p2568s15z", 2), ("147m258p369s12345z", 3)])
def test_a_far_hand_with_too_few_draws_is_exact(hand, draws):
    found = tingpai.analyze(hand, draws=draws, effort="quick")
    assert (found.model.strategy, found.best.tenpai) == ("optimal", 0)
