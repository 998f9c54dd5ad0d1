"""The rules of the table, as the advice and the review must follow them."""

import json
import random
from itertools import islice

import pytest
from support import FIXTURES, NAMES, ORPHANS, dealt_to, run, shuffled_set
from test_advice import SHIPPED, search_of

import tingpai
from tingpai._table_model.reading.profile import profile_for

FAULTS = FIXTURES / "faults"
PINFU = "123m456p789s23s55m"  # 1,000 by ron on 1s
TENPAI = "222m345p46s678s88p1z"  # tanyao, on a closed wait for 5s


def action(advice, kind, discard=None):
    return next(it for it in advice.actions if it.type == kind and discard in (None, it.discard))


def tracked(name, lines=None):
    tracker = tingpai.Tracker()
    for line in islice((FAULTS / name).read_text().splitlines(), lines):
        tracker.feed(line)
    return tracker


@pytest.mark.parametrize(
    ("table", "sticks"),
    [
        ({"left": "1z9m2p*1s_"}, 1),
        ({"left": "1z9m2p*1s_", "right": "9p*9p"}, 2),
        ({"left": "1z9m2p*"}, 1),  # the offer is its next discard
        ({"left": "1z9m2p1s*"}, 0),  # a riichi tile that is won on lays no stick
        ({"left": "1z9m2p1s*", "sticks": 2}, 2),
        ({"left": "1z9m2p*1s_", "sticks": 3}, 3),  # those given include it
        ({"riichi": True}, 1),
    ],
)
def test_each_riichi_has_laid_a_stick(table, sticks):
    assert tingpai.advise(PINFU, "1s", **table).best.parts.sticks == 1000 * sticks


def test_a_stick_counts_in_later_wins_too():
    typed, stated = (tingpai.advise(TENPAI, left="1z9m2p*", **it) for it in ({}, {"sticks": 1}))
    assert typed.actions == stated.actions
    passing = tingpai.advise("123m456p789s23s55m", "9p", left="1z9m2p9p*").best
    assert passing.parts.sticks > 0


@pytest.mark.parametrize("players", [4, 3])
def test_opponents_hands_cost_less_without_red_fives(players):
    table = {"hand": "19m2346p2468s1234z", "left": "1z9m2p9s4s*", "players": players}
    costs = [tingpai.danger(**table, red_fives=it).opponents[-1].cost for it in (True, False)]
    assert 0.7 < costs[1] / costs[0] < 0.95
    del table["left"]
    paid = [tingpai.advise(**table, turn=5, red_fives=it).best.parts.others for it in (True, False)]
    assert paid[0] < paid[1] < 0


def test_self_draws_cost_more_without_tsumo_loss():
    table = {"hand": "19m2346p2468s1234z", "left": "1z9m2p9s4s*", "players": 3}
    paid = [tingpai.advise(**table, tsumo_loss=it).best.parts.others for it in (True, False)]
    assert paid[1] / paid[0] == pytest.approx(1.5, abs=0.05)  # 3,000 for 2,000, or 6,000 for 4,000
    positions = [tingpai.Position(**table, tsumo_loss=it) for it in (True, False)]
    courses = [search_of(it, profile_for(None, 3))[1] for it in positions]
    searched = [it.stage(0, 0, it.draws)["end_loss"] for it in courses]
    assert searched[1] / searched[0] == pytest.approx(1.5, abs=0.05)


@pytest.mark.parametrize(("dealer", "source", "calls"), [(3, "left", 2), (2, "across", 1)])
def test_the_tile_on_offer_is_weighed(dealer, source, calls):
    tracker = tingpai.Tracker(seat=0)
    hand = ["3m", "3m", "4m", "5m", "4p", "5p", "6p", "7s", "8s", "9s", "E", "C", "C"]
    start = {"bakaze": "E", "oya": dealer, "dora_marker": "1p", "tehais": [hand, *[["?"] * 13] * 3]}
    tracker.feed({"type": "start_kyoku", **start})
    tracker.feed({"type": "tsumo", "actor": dealer, "pai": "?"})
    tracker.feed({"type": "dahai", "actor": dealer, "pai": "3m"})
    advice = tingpai.advise(tracker.position())
    assert (advice.offer, advice.source, len(advice.actions)) == ("3m", source, 1 + calls)
    assert advice == tingpai.advise(tracker.position(), "3m", source)
    assert len(tingpai.analyze_call(tracker.position(), "3m", effort="quick").options) == 1 + calls


@pytest.mark.parametrize("effort", ["quick", "normal", "deep"])
def test_dama_without_a_yaku_cannot_ron(effort):
    """Only a draw that changes the hand, to a yaku or a wider wait, could bring a ron."""
    advice = tingpai.advise("123m456p334789s55z", turn=7, effort=effort)
    pinfu = tingpai.advise("123m456p334789s44z", turn=7, effort=effort)
    assert action(advice, "discard", "3s").ron < action(pinfu, "discard", "3s").ron / 4
    assert action(advice, "discard", "3s").ron < action(advice, "riichi", "3s").ron / 3
    last_go_around = tingpai.advise("123m456p334789s55z", tiles_left=3, effort=effort)
    assert action(last_go_around, "discard", "3s").ron == 0
    assert advice.best.type == "riichi"


@pytest.mark.parametrize(
    ("hand", "table", "listed"),
    [
        ("19m19p19s123z2468p5m", {"turn": 1}, True),
        ("19m19p19s123z2468p5m", {"tiles_left": 66, "seat_wind": "N"}, True),
        ("19m19p19s123z2468p5s", {"players": 3}, True),
        ("19m19p19s112z2468p5m", {"turn": 1}, False),  # eight kinds
        ("19m19p19s123z2468p5m", {"turn": 2}, False),
        ("19m19p19s123z2468p5m", {"river": "5s"}, False),
        ("19m19p19s123z2468p5m", {"turn": 1, "left": "7s [777z]"}, False),
    ],
)
def test_nine_terminals(hand, table, listed):
    aborts = [it for it in tingpai.advise(hand, **table).actions if it.type == "abort"]
    assert [(it.net, it.win, it.deal_in) for it in aborts] == [(0, 0, 0)] * listed


def test_the_fourth_kan_ends_the_round_unless_one_player_made_all():
    def types(tracker):
        return [it["type"] for it in tracker.legal_actions()]

    shared = tracked("four-kans.mjson", 20)
    assert (types(shared), types(tracked("four-kans-one-player.mjson"))) == ([], ["none", "pon"])
    assert [(it.type, it.net) for it in tingpai.advise(shared.position()).actions] == [("pass", 0)]
    advice = tingpai.advise("2222m45p11s678s345s", turn=6, left="1z [7777z](9999m)[1111p]")
    assert action(advice, "kan").win < 0.1 < action(advice, "discard").win


def mean_win(it):
    return it["parts"]["wins"] / it["win"]


def first_choice(name):
    return json.loads(run("review", FAULTS / name, "--json")[1])["choices"][0]


def test_a_double_riichi_is_two_han():
    """Riichi and tanyao at 40 fu are 2,600, and a han more 5,200, before ura and self-draws."""
    double, single = map(first_choice, ("double-riichi.mjson", "riichi-after-call.mjson"))
    assert (double["verdict"], double["played"]["type"]) == ("best", "riichi")
    assert 7500 < mean_win(double["played"]) < 9000
    assert 5000 < mean_win(single["played"]) < 6200
    typed = [action(tingpai.advise(TENPAI, **it), "riichi") for it in ({"turn": 1}, {})]
    assert typed[0].parts.wins > 1.3 * typed[1].parts.wins
    waiting = TENPAI.removesuffix("1z")
    declared = ({"double_riichi": True}, {"riichi": True})
    won = [tingpai.advise(waiting, "5s", **it).best.parts.wins for it in declared]
    assert 5200 < won[0] < 8000
    assert 2600 < won[1] < 5200
    logs = "double-riichi.mjson", "riichi-after-call.mjson"
    assert [tracked(it).position().double_riichi for it in logs] == [True, False]


def test_an_opponents_double_riichi_costs_more():
    def cost(**others):
        return tingpai.danger(TENPAI, seat_wind="W", **others).opponents[2].cost

    assert cost(across="9p", left="9m*") > 1.2 * cost(across="9p-9s", left="9m*", right="2z [999p]")


def test_a_call_is_not_shown_with_the_advices_discard():
    out = run("review", FAULTS / "discard-after-call.mjson")[1]
    assert "played: chi [678m]\n" in "\n".join(map(str.rstrip, out.splitlines())) + "\n"


def extreme_position(rng):
    """Wide waits, drained pools, many riichi and both ends of the wall."""
    players = rng.choice([4, 4, 3])
    if rng.random() < 0.3:
        wide = rng.choice(["19m19p19s1234567z", "1112345678999p", "2223456777s111z"])
        counts = list(tingpai.Hand(wide + "5s").counts)
    else:
        counts = dealt_to(rng, rng.randrange(4), players)
    rest = shuffled_set(rng, players)
    for kind in (kind for kind, count in enumerate(counts) for _ in range(count)):
        rest.remove(kind)
    if rng.random() < 0.5:  # what is left unseen is then mostly what the hand waits on
        rest.sort(key=lambda kind: kind in ORPHANS or counts[kind] > 0)
    table = {"players": players, "red_fives": False}
    for place in rng.sample(["left", "right"], rng.randrange(3)):
        table[place] = "".join(NAMES[rest.pop(0)] for _ in range(rng.randint(1, 9))) + "*"
    shown = rng.choice([0, 0, 30, len(rest) - 20, len(rest) - 3, len(rest)])
    table["visible"] = "".join(NAMES[kind] for kind in rest[:shown])
    return tingpai.Position(counts, tiles_left=rng.choice([0, 1, 5, 30, 54]), **table)


@pytest.mark.parametrize("seed", range(8))
def test_every_chance_lies_between_0_and_1(seed, tmp_path):
    rng, eager = random.Random(seed), tmp_path / "eager.json"
    rates = {name: [it[0] + rng.uniform(-2, 3), *it[1:]] for name, it in SHIPPED["rates"].items()}
    eager.write_text(json.dumps(SHIPPED | {"rates": rates}))
    positions = [extreme_position(rng) for _ in range(25)]
    for position in [tingpai.Position("19m19p19s1234567z+5m", turn=1), *positions]:
        profile = eager if position.rules.players == 4 and seed % 2 else None
        for it in tingpai.advise(position, effort="quick", profile=profile).actions:
            assert min(it.tsumo, it.ron) >= 0, position
            assert it.win == pytest.approx(it.tsumo + it.ron, abs=1e-5), position
            assert 0 <= it.danger <= it.deal_in <= 1 + 1e-5 - it.win, position
            assert it.parts.wins >= 0 >= it.parts.deal_ins - 0.01, position
        assert all(
            0 <= it <= 1 for it in tingpai.danger(position, profile=profile).deal_in.values()
        )
