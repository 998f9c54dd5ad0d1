"""Points against the mahjong package."""

import random
from collections import Counter

import plain
import pytest
from mahjong.hand_calculating.yaku_config import YakuConfig
from support import NAMES, changed, dealt_to, effective_of, names_of, tally, text_of, widest_discard
from winning import both_scores, both_values, winning_hand

import tingpai
from tingpai._self_draw.search.engine import Engine, Plan

YAKU = """tsumo riichi ippatsu pinfu tanyao iipeiko haku hatsu chun seat_wind_east seat_wind_south
seat_wind_west seat_wind_north round_wind_east round_wind_south round_wind_west round_wind_north
sanshoku ittsu chantai honroto toitoi sanankou sankantsu sanshoku_douko chiitoitsu shosangen honitsu
junchan ryanpeiko chinitsu kokushi chuuren_poutou suuankou daisangen shosuushi ryuisou suukantsu
tsuisou chinroto daisuushi daburu_kokushi suuankou_tanki daburu_chuuren_poutou dora aka_dora"""


@pytest.mark.parametrize("ron", [False, True])
def test_the_scorer_agrees_on_every_yaku(ron):
    rng, seen = random.Random(1), set()
    for _ in range(8000):
        case = winning_hand(rng)
        ours, theirs, yaku = both_scores(*case, ron)
        assert ours == theirs, case
        seen.update(type(found) for found in yaku)
    unseen = [name for name in YAKU.split() if type(getattr(YakuConfig(), name)) not in seen]
    assert unseen == ["tsumo", "suuankou"] * ron


def test_yaku_are_named_and_counted_as_mahjong_has_them():
    rng = random.Random(2)
    for _ in range(4000):
        case = (*winning_hand(rng), rng.random() < 0.5, rng.random() < 0.3)
        ours, theirs = both_values(*case)
        assert ours == theirs, case


CASES = [
    ("12333567888p345s", "1244p9p", 3, {"dora_indicators": "2m"}),
    ("234567m3406p2278s", "2558p0569s", 3, {"dora_indicators": "1s"}),
    ("234567m3456p2278s", "236p69s", 2, {"dora_indicators": "1s2p"}),
    ("22567m34p33667s11z", "2m025p368s1z", 3, {"seat_wind": "E"}),
    ("1133m5577p2299s17z", "1m09p4s177z", 3, {"dora_indicators": "6z"}),
    ("349m5578p456s1z", "25m0569p1z", 4, {"melds": ["[234s]"]}),
    ("24678m23455p2569s", "3m47s", 3, {"red_fives": False}),
    ("139m5578p456s1z", "24m0569p1z", 3, {"melds": ["[234s]"], "open_tanyao": False}),
    (
        "9m3455p06677s4z",
        "256p58s4z",
        3,
        {"melds": ["(1111z)"], "players": 3, "norths": 2, "dora_indicators": "3z"},
    ),
]


def seeded_case(seed):
    rng = random.Random(seed)
    counts = dealt_to(rng, 1)
    kept = changed(counts, widest_discard(counts, [4 - count for count in counts]), -1)
    first = rng.choice([kind for kind in effective_of(kept) if counts[kind] < 4])
    useful = {first, *effective_of(changed(kept, first, 1))[:3]}
    others = [kind for kind in range(34) if counts[kind] < 3]
    wall = text_of(tally([kind for kind in useful if counts[kind] < 4] + rng.sample(others, 2)))
    return text_of(counts), wall, 3, {"red_fives": False}


@pytest.mark.parametrize(("hand", "wall", "draws", "table"), [*CASES, *map(seeded_case, range(12))])
@pytest.mark.parametrize("strategy", ["direct", "optimal"])
def test_expected_points_against_a_plain_search(hand, wall, draws, table, strategy):
    table = dict(table)
    analysis = tingpai.analyze(hand, wall=wall, draws=draws, strategy=strategy, **table)
    indicators = tuple(names_of(table.pop("dora_indicators", "")))
    seen = names_of(hand + "".join(table.get("melds", [])) + "4z" * table.get("norths", 0))
    full = [
        name
        for name in NAMES
        if table.get("players") != 3 or not (name[1] == "m" and name[0] not in "19")
    ]
    unseen = Counter(full * 4) - Counter(name.replace("0", "5") for name in [*seen, *indicators])
    search = plain.Points(
        tuple(unseen.elements()), strategy == "direct", indicators=indicators, **table
    )
    rows = [row for row in analysis.candidates if row.score is not None][:4]
    assert any(row.score for row in rows) or not table.get("open_tanyao", True)
    for row in rows:
        kept = plain.without(plain.tiles(hand), row.discard)
        assert row.score == pytest.approx(
            search.worth(kept, plain.tiles(wall), draws, kept), rel=1e-12
        )


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("plan", "draws"), [(Plan("direct"), 12), (Plan("optimal"), 3), (Plan("detour", 1), 12)]
)
def test_choosing_riichi_beats_either_fixed_rule(seed, plan, draws):
    counts = dealt_to(random.Random(seed), seed % 2)
    position = tingpai.Position(counts, draws=draws, dora_indicators=NAMES[counts.index(0)])
    found = {}
    for rule in ("choose", "always", "never"):
        engine = Engine(position, riichi_rule=rule)
        figures = engine.run(engine.open("score", plan.strategy), "score", plan, 10**9, 10**9)
        found[rule] = [figure for figure in figures["score"] if figure]
    assert found["choose"]
    error = 2e-3 if plan.strategy == "detour" else 1e-12
    for chosen, always, never in zip(*found.values(), strict=True):
        assert chosen >= max(always, never) * (1 - error)
    assert found["never"] != found["choose"]


def test_riichi_and_dama_side_by_side():
    analysis = tingpai.analyze("222567m345p33667s", dora="3s", detours=2)
    good, narrow = analysis.candidate("6s"), analysis.candidate("7s")
    assert (good.riichi.declare, narrow.riichi.declare) == (True, False)
    for row in (good, narrow):
        assert row.score == pytest.approx(max(row.riichi.riichi, row.riichi.dama))


def test_waits():
    plain_five, red = (
        {wait.tile: wait for wait in tingpai.analyze("123m46p123789s33z", draws=4).best.waits}[tile]
        for tile in ("5p", "0p")
    )
    assert (plain_five.copies, red.copies, plain_five.ron) == (3, 1, None)
    # Tsumo alone with a closed wait is 1 han 30 fu: 300 and 500. Riichi by ron is 1 han 40 fu.
    assert (plain_five.tsumo.han, plain_five.tsumo.fu, plain_five.tsumo.points) == (1, 30, 1100)
    assert (plain_five.riichi_ron.points, red.riichi_ron.points) == (1300, 2600)


@pytest.mark.parametrize(
    ("seat", "loss", "points"),
    [("S", True, 6000), ("S", False, 8000), ("E", True, 8000), ("E", False, 12000)],
)
def test_three_player_mangan(seat, loss, points):
    table = {"players": 3, "seat_wind": seat, "tsumo_loss": loss, "wall": "6p", "red_fives": False}
    best = tingpai.analyze("1123434578p", melds="999p", **table).best
    assert best.score == best.waits[0].tsumo.points == points


def test_an_open_hand_needs_a_yaku():
    stuck = {"hand": "234m567p2355s", "melds": "123p"}
    direct = tingpai.analyze(**stuck, strategy="direct").best
    assert (direct.yakuless, direct.tenpai, direct.win, direct.score) == (True, 1, 0, 0)
    assert tingpai.analyze(**stuck, detours=3).best.win > 0
    half = tingpai.analyze("234m567p2355s", melds="234p", strategy="direct", draws=1).best
    assert (half.yakuless, half.K, half.win) == (False, 8, pytest.approx(4 / 123))


def test_a_hand_in_riichi_is_frozen():
    best = tingpai.analyze("123m46p123789s33z+7p", riichi=True, wall="5p1z", red_fives=False).best
    assert (best.discard, best.win, best.score) == ("7p", 1, 2000)


def test_missing_dora_is_said():
    hand = text_of(dealt_to(random.Random(0), 1))
    assert "dora and ura dora were not counted" in " ".join(
        tingpai.analyze(hand, draws=2).model.assumptions
    )


@pytest.mark.parametrize(
    ("hand", "table", "points"),
    [
        ("234m567p789s66z[111m]", {}, None),
        ("234m567p789s66z[111m]", {"tiles_left": 0}, 1100),  # the last tile is a yaku
        ("234m567p22s234s78s+9s", {}, 1500),  # pinfu and tsumo: 400 and 700
        ("234m567p22s234s789s", {}, 1100),  # on 3m it is tsumo alone
    ],
)
def test_a_complete_hand_has_its_value(hand, table, points):
    value = tingpai.analyze(hand, strategy="direct", **table).complete.value
    assert (value and value.points) == points


@pytest.mark.parametrize(
    "table", [{"tiles_left": 2}, {"tiles_left": 3, "draws": 2}, {"turn": 18}], ids=str
)
def test_no_riichi_without_a_draw_to_come(table):
    best = tingpai.analyze("123m456p789s23s11z5z", strategy="direct", **table).best
    assert (best.riichi, {wait.riichi_tsumo for wait in best.waits}) == (None, {None})
    assert best.score == pytest.approx(best.win * 1100)
    assert tingpai.analyze("123m456p789s23s11z5z", tiles_left=4).best.riichi
    passing = tingpai.analyze_call("123m456p789s23s11z", "9m", tiles_left=3).best
    assert (passing.draws, passing.best.riichi) == (1, None)


def test_riichi_must_gain_something():
    asked = {"hand": "19m19p19s1234566z5m", "turn": 9, "objective": "score"}
    assert not tingpai.analyze(**asked).best.riichi.declare
    assert not any(route.riichi for route in tingpai.explain(**asked, discard="6z").routes)
