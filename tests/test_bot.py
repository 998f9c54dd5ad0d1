"""Calls, the bot, and the library as a bot uses it."""

import json
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from hosting import bot_process, play, refereed
from support import dealt_to, run

import tingpai


def options(hand, offer, source="left", **keywords):
    found = tingpai.analyze_call(hand, offer, source, strategy="direct", **keywords)
    return {str(option.meld or "pass"): option for option in found.options}


def test_every_legal_call_is_weighed():
    hand = "3405566678m22p1z"
    assert set(options(hand, "6m")) == {
        "pass",
        "[406m]",
        "[456m]",
        "[067m]",
        "[567m]",
        "[678m]",
        "[666m]",
        "[6666m]",
    }
    assert set(options(hand, "6m", "across")) == {"pass", "[666m]", "[6666m]"}
    assert set(options(hand, "6m", tiles_left=0)) == {"pass"}
    assert set(options("3405566678p22s1z", "6p", players=3)) == {"pass", "[666p]", "[6666p]"}


def test_an_option_is_the_analysis_of_what_it_leaves():
    found = options("34567m2245p777z1s", "5m", draws=9, visible="9s")
    table = {"strategy": "direct", "draws": 9}
    called = tingpai.analyze(
        "567m2245p777z1s", melds="345m", forbidden="25m", visible="9s", **table
    )
    assert found["[345m]"].best == called.best
    assert found["[345m]"].position.forbidden == ("2m", "5m")
    assert found["[456m]"].position.forbidden == ("5m",)
    assert found["pass"].best == tingpai.analyze("34567m2245p777z1s", visible="5m9s", **table).best


def test_a_call_that_leaves_no_legal_discard_is_left_out():
    assert set(options("1234m", "1m", melds="111z 222z 333z")) == {"pass"}


@pytest.mark.parametrize(
    ("hand", "table", "points"),
    [
        ("123m456p789s23s55m", {}, 1000),  # pinfu
        ("123m456p789s23s55m", {"river": "4s"}, None),
        ("123m456p789s23s11z", {}, None),
        ("123m456p789s23s11z", {"riichi": True}, 1300),
    ],
)
def test_a_call_on_a_winning_tile_values_the_ron(hand, table, points):
    call = tingpai.analyze_call(hand, "1s", strategy="direct", **table)
    assert call.completes
    assert (call.ron and call.ron.points) == points


def test_a_tracked_call_is_reproduced_from_its_json():
    tracker, hidden = tingpai.Tracker(seat=0), [["?"] * 13] * 3
    hand = ["4m", "5m", "4p", "5p", "6p", "7s", "8s", "9s", "2s", "2s", "E", "C", "C"]
    start = {"bakaze": "E", "oya": 3, "dora_marker": "1p", "tehais": [hand, *hidden]}
    tracker.feed({"type": "start_kyoku", **start})
    tracker.feed({"type": "tsumo", "actor": 3, "pai": "?"})
    tracker.feed({"type": "dahai", "actor": 3, "pai": "C"})
    call = tingpai.analyze_call(tracker.position(), "C", strategy="direct")
    typed = tingpai.Position(**call.to_dict()["position"])
    assert tingpai.analyze_call(typed, "C", strategy="direct") == call
    assert call.model.N == 136 - 13 - 2


def test_a_call_that_wrecks_the_hand_keeps_to_the_effort():
    call = tingpai.analyze_call("19m19p19s1123456z", "1z", effort="quick")
    assert [(it.action, it.same_search) for it in call.options] == [("pass", True), ("pon", False)]
    assert any("smaller search" in note for note in call.model.assumptions)


def test_a_call_needs_a_yaku():
    assert tingpai.analyze_call("12m456p789s2256s7z", "3m", strategy="direct").best.action == "pass"
    assert tingpai.analyze_call("45m456p789s22s177z", "7z", strategy="direct").best.action == "pon"


@pytest.mark.parametrize(("source", "passing"), [("left", 11), ("across", 11), ("right", 10)])
def test_draws_follow_the_order_of_play(source, passing):
    found = options("45m456p789s22s777z", "7z", source, tiles_left=42)
    assert [found[name].draws for name in ("pass", "[777z]", "[7777z]")] == [passing, 10, 11]


def test_kans_stand_beside_the_discards():
    def kans(hand, **table):
        return [str(kan.meld) for kan in tingpai.analyze(hand, strategy="direct", **table).kans]

    assert kans("1111m2245p89s7z[777z]") == ["(1111m)", "[7777z]"]
    assert kans("111m456p22789s56s+1m", riichi=True) == ["(1111m)"]
    assert kans("1113m456p789s777z+1m", riichi=True) == []  # it would lose the wait on 2m
    assert kans("1111m2245p89s7z[777z]", dora_indicators="12345s") == []
    assert set(options("45m456p789s22s777z", "7z", dora_indicators="13456s")) == {"pass", "[777z]"}


@pytest.mark.parametrize("mode", ["4p-red-east", "3p-red-east"])
def test_the_bot_plays_a_hosted_game(mode):
    seats = range(int(mode[0]))
    trackers = [tingpai.Tracker(seat) for seat in seats]
    with ExitStack() as stack:
        bots = [stack.enter_context(bot_process(seat)) for seat in seats]
        env = play(
            mode, 5, lambda env, seat, *rest: refereed(bots[seat], trackers[seat], env, seat, *rest)
        )
    assert {"hora", "reach", "pon" if len(seats) == 4 else "kita"} <= {
        event["type"] for event in env.mjai_log
    }


def deal(hand):
    hidden = ["?"] * 13
    tehais = [[tile.mjai for tile in tingpai.Hand(hand).tiles], hidden, hidden, hidden]
    return {"type": "start_kyoku", "bakaze": "E", "oya": 1, "dora_marker": "9m", "tehais": tehais}


def turn(seat, pai):
    return [
        {"type": "tsumo", "actor": seat, "pai": "?"},
        {"type": "dahai", "actor": seat, "pai": pai},
    ]


def test_ron_needs_a_yaku_and_no_furiten():
    def answers(*discards):
        bot = tingpai.Bot()
        bot.react(deal("23m345p22666888s"))
        return [
            bot.react(turn(seat, pai))["type"] == "hora" for seat, pai in enumerate(discards, 1)
        ]

    assert answers("E", "4m") == [False, True]
    assert answers("1m", "4m") == [False, False]  # 1m has no yaku, and passing it is furiten


def test_the_bot_answers_every_line():
    events = [
        {"type": "start_game", "id": 0},
        deal("23m345p22666888s"),
        {"type": "dahai"},
        *turn(1, "4m"),
    ]
    status, out, err = run("bot", stdin="\n".join(map(json.dumps, events)).encode())
    assert [json.loads(line)["type"] for line in out.splitlines()] == [*["none"] * 4, "hora"]
    assert (status, "line 3" in err) == (1, True)


@pytest.mark.parametrize(("score", "answer"), [(1000, "reach"), (900, "dahai")])
def test_scores_from_the_round_before_decide_riichi(score, answer):
    bot, start = tingpai.Bot(0), {**deal("23m345p22666888s"), "oya": 0}
    bot.react([start, {"type": "ryukyoku", "scores": [score, 25000, 25000, 49000]}, start])
    assert bot.react({"type": "tsumo", "actor": 0, "pai": "N"})["type"] == answer


def test_the_bot_follows_other_hosts():
    start, draw = {**deal("23m345p22666888s"), "oya": 0}, {"type": "tsumo", "actor": 0, "pai": "4m"}
    lines = map(json.dumps, [{"type": "hello"}, start, {**draw, "can_act": False}, start, draw])
    status, out, _ = run("bot", "--room", "club", stdin="\n".join(["# hi", *lines]).encode())
    answers = list(map(json.loads, out.splitlines()))
    assert [it["type"] for it in answers] == ["none", "join", "none", "none", "none", "hora"]
    assert (status, answers[1]["room"]) == (0, "club")


def test_threads_give_the_same_results():
    rng = random.Random(1)
    hands = [dealt_to(rng, number % 3) for number in range(32)]

    def work(hand):
        return tingpai.analyze(hand, detours=1)

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(work, hands)) == list(map(work, hands))


def test_results_pickle():
    hand, search = "222567m34p33667s1z", {"strategy": "direct", "draws": 4}
    for result in (
        tingpai.explain(hand, **search),
        tingpai.compare(hand, "1z", "7s", **search),
        tingpai.simulate(hand, trials=10, **search),
        tingpai.analyze_call(hand[:-2], "3s", **search),
    ):
        assert pickle.loads(pickle.dumps(result)) == result
        assert json.loads(json.dumps(result.to_dict())) == result.to_dict()


def test_the_library_is_quiet_and_light():
    code = (
        "import sys, tingpai; tingpai.analyze('222567m345p33667s', draws=3); tingpai.Bot();"
        "sys.exit(bool({'typer', 'click', 'rich', 'starlette'} & set(sys.modules)))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
