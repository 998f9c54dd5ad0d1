"""The searches against a plain one, and the properties that any true figure has."""

import pickle
import random
import signal
import sys
from itertools import pairwise
from math import sqrt
from types import SimpleNamespace

import plain
import pytest
from support import NAMES, changed, counts_of, dealt_to, effective_of, shanten_of, tally, text_of

import tingpai
from tingpai._self_draw.analyze import read_request, run_analysis
from tingpai._self_draw.search.engine import Engine, Plan
from tingpai._self_draw.search.searched import SearchedPosition

EXACT = {"abs": 1e-12}


def small_wall(rng, counts, size):
    """A wall that is rich in tiles near the hand's."""
    near = [k for k in range(34) if any(counts[max(0, k - 1) : k + 2])]
    tiles = [k for k in [*near, *effective_of(counts)] for _ in range(2)]
    wall = [0] * 34
    for kind in rng.sample(tiles, size):
        wall[kind] = min(wall[kind] + 1, 4 - counts[kind])
    return text_of(wall)


def positions(seed, number, shantens=(0, 1, 2)):
    rng = random.Random(seed)
    return [text_of(dealt_to(rng, rng.choice(shantens))) for _ in range(number)]


def by_discard(hand, **keywords):
    """The rows with the search's own figures. A result's are made to obey win <= tenpai <= 1."""
    searched = SearchedPosition(*read_request(hand, keywords))
    return {
        row.discard: SimpleNamespace(
            **row._asdict(),
            **{goal: found[place] for goal, found in searched.outcome.figures.items()},
        )
        for place, row in enumerate(searched.engine.discards.rows())
    }


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(("strategy", "draws"), [("direct", 6), ("optimal", 3), ("optimal", 4)])
def test_against_a_plain_search(seed, strategy, draws):
    rng = random.Random(seed)
    counts = dealt_to(rng, seed % 3, size=8 if draws == 4 else 14)
    hand, wall = text_of(counts), small_wall(rng, counts, 12 if strategy == "direct" else 9)
    rows = by_discard(hand, wall=wall, draws=draws, strategy=strategy, red_fives=False)
    for discard, row in rows.items():
        if strategy == "direct" and row.shanten > seed % 3:
            assert (row.tenpai, row.win, row.score) == (None, None, None)
            continue
        start = plain.without(plain.tiles(hand), discard), plain.tiles(wall), draws
        assert row.tenpai == pytest.approx(plain.chance(*start, 0, strategy == "direct"), **EXACT)
        assert row.win == pytest.approx(plain.chance(*start, -1, strategy == "direct"), **EXACT)


def test_direct_seven_pairs_against_a_plain_search():
    hand, wall = "1147m2258p339s145z", "447m5558p99s1455z"
    for discard, row in by_discard(hand, wall=wall, draws=7, strategy="direct").items():
        if row.win is not None:
            start = plain.without(plain.tiles(hand), discard), plain.tiles(wall), 7
            assert row.win == pytest.approx(plain.chance(*start, -1, True), **EXACT)


@pytest.mark.parametrize("hand", positions(1, 12))
def test_orderings(hand):
    for strategy, horizons in (("direct", (0, 1, 2, 3, 9, 30)), ("optimal", (0, 1, 2, 3))):
        runs = [by_discard(hand, draws=draws, strategy=strategy) for draws in horizons]
        for discard in (discard for discard, row in runs[0].items() if row.win is not None):
            rows = [run[discard] for run in runs]
            assert all(0 <= row.win <= row.tenpai + 1e-12 <= 1 + 2e-12 for row in rows)
            for goal in ("tenpai", "win", "score"):
                values = [round(getattr(row, goal), 9) for row in rows]
                assert values == sorted(values)
    for discard, row in by_discard(hand, draws=3, strategy="direct").items():
        for goal in ("tenpai", "win", "score") if row.win is not None else ():
            assert getattr(row, goal) <= getattr(runs[3][discard], goal) + 1e-9


@pytest.mark.parametrize("hand", positions(2, 8))
@pytest.mark.parametrize(
    "search", [{"strategy": "direct"}, {"strategy": "optimal", "draws": 3}, {"detours": 1}], ids=str
)
def test_swapping_suits_changes_nothing(hand, search):
    swap = str.maketrans("mps", "spm")
    swapped = by_discard(hand.translate(swap), score=False, **search)
    for discard, row in by_discard(hand, score=False, **search).items():
        other = swapped[discard.translate(swap)]
        assert (row.shanten, row.K) == (other.shanten, other.K)
        assert (row.tenpai, row.win) == pytest.approx((other.tenpai, other.win), abs=1e-7)


@pytest.mark.parametrize("hand", positions(3, 6))
@pytest.mark.parametrize(("strategy", "draws"), [("direct", 12), ("optimal", 3)])
def test_a_candidate_is_the_hand_that_it_leaves(hand, strategy, draws):
    counts = counts_of(hand)
    search = {"strategy": strategy, "draws": draws, "red_fives": False}
    search["dora_indicators"] = NAMES[counts.index(0)]
    for discard, row in by_discard(hand, **search).items():
        if row.win is not None:
            left = tingpai.analyze(
                changed(counts, discard.kind, -1), visible=discard, **search
            ).best
            assert (left.tenpai, left.win, left.score) == pytest.approx(
                (row.tenpai, row.win, row.score)
            )


@pytest.mark.parametrize("hand", positions(4, 10, [0]))
def test_direct_win_at_tenpai_is_the_baseline(hand):
    best = tingpai.analyze(hand, strategy="direct").best
    assert best.win == pytest.approx(best.fixed_k, **EXACT)


@pytest.mark.parametrize("hand", ["34599m3789p88889s", *positions(5, 6, [0, 1])])
def test_more_detours_never_lower_a_figure(hand):
    runs = [by_discard(hand, draws=18, detours=detours) for detours in range(3)]
    runs.insert(0, by_discard(hand, draws=18, strategy="direct"))
    for fewer, more in pairwise(runs):
        for discard, row in fewer.items():
            if row.win is not None:
                assert row.win - 0.002 <= more[discard].win <= more[discard].tenpai <= 1 + 1e-12
                assert row.score * 0.995 <= more[discard].score
    assert all(row.win is not None for row in runs[2].values())


@pytest.mark.parametrize("hand", positions(6, 8, [0, 1]))
def test_enough_detours_come_close_to_the_optimum(hand):
    exact = by_discard(hand, draws=3, strategy="optimal")
    for discard, row in by_discard(hand, draws=3, detours=3).items():
        assert (row.tenpai, row.win) == pytest.approx(
            (exact[discard].tenpai, exact[discard].win), abs=1e-3
        )
        assert row.score == pytest.approx(exact[discard].score, rel=0.02)


@pytest.mark.parametrize("hand", positions(8, 6, [1, 2]))
@pytest.mark.parametrize(("plan", "error"), [(Plan("direct"), 1e-12), (Plan("detour", 1), 1e-3)])
def test_tenpai_found_beside_the_win_is_that_of_its_own_search(hand, plan, error):
    position = tingpai.Position(hand, draws=9)
    engine = Engine(position)
    beside, alone = (
        engine.run(engine.open(goal, plan.strategy), goal, plan, 10**9, 10**9)["tenpai"]
        for goal in ("win", "tenpai")
    )
    assert beside == pytest.approx(alone, abs=error)


def test_a_dead_wait_is_escaped():
    stuck = {"hand": "123456789m13p11z", "visible": "2222p"}
    assert tingpai.analyze(**stuck, strategy="direct").best.win == 0
    assert tingpai.analyze(**stuck, strategy="direct").best.tenpai == 1
    assert tingpai.analyze(**stuck, detours=1).best.win > 0.15


def test_small_pools_stay_within_bounds():
    rng = random.Random(7)
    for _ in range(30):
        counts = dealt_to(rng, rng.randrange(3))
        rows = by_discard(counts, wall=small_wall(rng, counts, 14), detours=2, effort="quick")
        for row in rows.values():  # each is played by itself, on 500 pools
            assert 0 <= row.win <= row.tenpai + 0.04 and row.tenpai <= 1 + 1e-12 and row.score >= 0


WALLED = {"hand": "222567m34p33667s1z", "wall": "112334679m1334677p23356779s133344z"}


@pytest.mark.parametrize("objective", ["tenpai", "win", "score"])
@pytest.mark.parametrize("draws", [17, 28])
def test_a_drained_pool_is_played_out(objective, draws):
    asked = {**WALLED, "draws": draws, "objective": objective}
    found, run = tingpai.explain(**asked), tingpai.simulate(**asked, seed=5)
    low, high = getattr(found.candidate.intervals, objective)
    assert found.candidate.win > 0.7  # two detours win 72.6% of 17 draws
    assert low <= found.figure <= high
    assert getattr(run, objective) == pytest.approx(found.figure, abs=high - low)
    assert sum(route.share for route in found.routes) == pytest.approx(found.figure)
    assert len(found.by_draw) == draws


@pytest.mark.parametrize("seed", range(8))
def test_more_draws_or_effort_never_lower_a_figure(seed):
    rng, size = random.Random(seed), (20, 30, 40, 60)[seed % 4]
    counts = dealt_to(rng, seed % 3)
    wall = text_of(tally(rng.sample([k for k in range(34) for _ in range(4 - counts[k])], size)))
    asked = [("quick", draws) for draws in range(size // 3 + 1, min(size, 30) + 1, 2)]
    floors = {}
    for effort, draws in [*asked, ("normal", asked[-1][1])]:
        for row in tingpai.analyze(counts, wall=wall, draws=draws, effort=effort).candidates:
            for goal, interval in vars(row.intervals).items():
                if interval:
                    floor = floors.get((row.discard, goal), 0)
                    assert interval[1] >= floor * 0.999, (effort, draws, row.discard, goal)
                    floors[row.discard, goal] = max(floor, interval[0])
    assert max(floors.values()) > 0


def test_a_long_detour_against_a_play_out_of_our_own():
    """Here the kernel only advises: each turn is analysed afresh, and xiangting calls the win.

    Knowing what it has thrown, this player does a little better than the one searched.
    """
    start, draws, deals = counts_of("123m456p789s46s11z"), 16, 3000
    claim = tingpai.analyze(start, draws=draws, detours=1, score=False).best.win
    frozen = tingpai.analyze(start, draws=draws, strategy="direct").best.win
    rng, wins = random.Random(1), 0
    unseen = [kind for kind in range(34) for _ in range(4 - start[kind])]
    for _ in range(deals):
        hand, river, detours = start, [], 1
        for left, kind in zip(reversed(range(draws)), rng.sample(unseen, draws), strict=True):
            hand = changed(hand, kind, 1)
            if shanten_of(hand) < 0:
                wins += 1
                break
            table = {"river": [NAMES[k] for k in river], "red_fives": False, "score": False}
            found = detours and tingpai.analyze(hand, draws=left, detours=0, **table)
            better = found and found.best.win > found.candidate(NAMES[kind]).win
            river.append(found.best.discard.kind if better else kind)
            hand, detours = changed(hand, river[-1], -1), detours - bool(better)
    error = 3 * sqrt(claim * (1 - claim) / deals)
    assert frozen < claim - error  # or the check could not tell the two apart
    assert wins / deals == pytest.approx(claim, abs=error)


def test_auto_reports_what_it_used():
    hand = "222567m34p33667s1z"
    assert tingpai.analyze(hand, draws=3).model.strategy == "optimal"
    quick, normal = (tingpai.analyze(hand, effort=effort) for effort in ("quick", "normal"))
    assert (normal.model.strategy, normal.model.exact) == ("detour", False)
    assert quick.model.detours < normal.model.detours
    assert normal == tingpai.analyze(hand)
    assert normal.best.win == tingpai.analyze(hand, score=False).best.win
    far = "147m258p369s12345z"
    assert tingpai.analyze(far, effort="quick").model.strategy == "counts"
    assert tingpai.analyze(far, effort="quick").best.win is None
    assert tingpai.analyze(far).best.win > 0


def test_the_farthest_hands_get_odds():
    run = tingpai.simulate("34569m59p58s12456z", trials=40_000, seed=1, score=False)
    assert any("widest discard" in note for note in run.model.assumptions)
    assert run.claimed > 0.05
    assert run.win == pytest.approx(run.claimed, abs=0.005)


def test_a_narrow_search_is_nearly_as_strong():
    position = tingpai.Position("3445m8m26p13467s37z")
    engine = Engine(position)
    narrow, full = (
        max(
            filter(None, engine.run(engine.open("win", "detour"), "win", plan, 10**9, 10**9)["win"])
        )
        for plan in (Plan("detour", narrow=True), Plan("detour"))
    )
    assert 0.98 * full < narrow <= full


@pytest.mark.parametrize(
    ("search", "advice"), [({"strategy": "optimal"}, "draws=5"), ({"detours": 6}, r"detours=[23],")]
)
def test_too_much_is_refused(search, advice):
    with pytest.raises(tingpai.LimitError, match=advice):
        tingpai.analyze("3m12345778p589s33z", **search)


def test_the_farthest_detour_is_refused_after_little_work():
    seen = [0]
    with pytest.raises(tingpai.LimitError, match="detours=0"):
        run_analysis(*read_request("147m258p369s12345z", {"detours": 1}), seen.append)
    assert max(seen) < 2_000_000


@pytest.mark.skipif(sys.platform == "win32", reason="needs setitimer")
def test_a_signal_stops_a_search():
    def interrupt(*_):
        raise KeyboardInterrupt

    def watcher(work):
        seen.append(work)
        if len(seen) == 1:
            signal.setitimer(signal.ITIMER_REAL, 0.001)

    seen = []
    before = signal.signal(signal.SIGALRM, interrupt)
    try:
        with pytest.raises(KeyboardInterrupt):
            run_analysis(*read_request("4567m4p34679s3567z", {"detours": 1}), watcher)
    finally:
        signal.signal(signal.SIGALRM, before)
    assert len(seen) < 10


def test_ranking():
    hand = "2379m3406p123778s"
    for objective in ("win", "tenpai", "score"):
        rows = tingpai.analyze(hand, strategy="direct", objective=objective).candidates
        values = [getattr(row, objective) for row in rows]
        assert values == [*sorted(values[:3], reverse=True), *[None] * (len(rows) - 3)]
    ties = tingpai.analyze("123456789m11p123z", strategy="direct", score=False).candidates
    assert [row.discard for row in ties[:3]] == ["1z", "2z", "3z"]


def test_complete_and_short_hands():
    complete = tingpai.analyze("123456789m123p11z", strategy="direct")
    assert complete.shanten == -1
    assert all(row.shanten == 0 and row.win > 0 for row in complete.candidates)
    short = tingpai.analyze("2356m1z", draws=2)
    assert short.best.score is None
    assert any("Shape only" in note for note in short.model.assumptions)


@pytest.mark.parametrize("hand", ["1147m258p369s1123z", "19m1479p158s12356z", "1358m2279p2268s15z"])
def test_every_discard_of_a_far_hand_has_a_true_figure(hand):
    found = tingpai.analyze(hand, score=False)
    retreat = found.candidates[-1]
    assert (retreat.shanten > found.shanten, retreat.win is None) == (True, False)
    played = tingpai.simulate(hand, retreat.discard, trials=40_000, score=False)
    assert played.win == pytest.approx(retreat.win, abs=0.005)


@pytest.mark.parametrize("objective", ["win", "tenpai", "score"])
def test_the_best_alone_is_the_first_of_all(objective):
    for hand in positions(8, 12):
        analysis = tingpai.analyze(hand, detours=1, draws=9, objective=objective)
        best, stored = analysis.best, pickle.loads(pickle.dumps(analysis))
        assert best is analysis.candidates[0]
        assert stored == analysis
        figures = [getattr(row, objective) for row in analysis.candidates]
        assert all(first >= second - 1e-7 for first, second in pairwise(figures))
