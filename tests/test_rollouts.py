"""Rollouts: their hidden hands, their luck, their intervals, and the ways to ask for one."""

import json
import pickle
import signal
import subprocess
import sys
import time
from collections import Counter

import numpy as np
import pytest
from support import counts_of, effective_of, run, shanten_of

import tingpai
from tingpai._study.rollouts.batches import Batcher
from tingpai._table_model.reading.profile import profile_for
from tingpai._values.tiles import TILES

HAND, RIICHI = "222567m34p33667s1z", "1z9m2p9s4s6z1p9p8m2z7m*"


def batcher_for(hand, **table):
    position = tingpai.Position(hand, **table)
    return Batcher(position, profile_for(None, position.rules.players))


def dealt(batcher, batches, seats):
    for seed in range(batches):
        trials = batcher.trials(seed, 100)
        for _ in range(100):
            assert trials.deal()
            yield [[TILES[code] for code in trials.hand_of(seat)] for seat in seats]


def test_a_riichi_waits_as_the_reading_says():
    hands = [counts_of(it) for (it,) in dealt(batcher_for(HAND, left=RIICHI), 20, [3])]
    assert {shanten_of(it) for it in hands} == {0}
    claimed = tingpai.danger(HAND, left=RIICHI).opponents[2].deal_in
    river = {tingpai.Tile(it).kind for it in claimed if not claimed[it]}
    waits = [set(effective_of(it)) for it in hands]
    counts = Counter(kind for it in waits if not it & river for kind in it)
    assert sum(bool(it & river) for it in waits) < 0.03 * len(waits)
    assert [counts[kind] / len(hands) for kind in range(34)] == pytest.approx(
        list(claimed.values()), abs=0.025
    )


def test_hidden_hands_come_from_the_unseen_tiles_and_suit_their_melds():
    table = {
        "right": "1z9m2p9m4p6z1p7m [123s][789s]",
        "across": "9p1m5z8p [666z]",
        "visible": "0p55p",
    }
    batcher, flushes = batcher_for(HAND, **table), 0
    unseen = Counter(TILES[code] for code in batcher.hidden)
    for hands in dealt(batcher, 2, [1, 2, 3]):
        assert list(map(len, hands)) == [7, 10, 13]
        assert Counter(tile for hand in hands for tile in hand) <= unseen
        flushes += all(tile[1] in "sz" for tile in hands[0])
    assert ("0p" in unseen, flushes > 40) == (False, True)


def test_the_luck_averages_zero_and_takes_noise_out():
    batcher = batcher_for("123m456p23789s55z1z", turn=8, left=RIICHI)
    move, found = batcher.move_for(tingpai.advise(batcher.position).best), []
    for seed in range(15):
        trials = batcher.trials(seed, 100)
        found += [trials.play(*move)[:2] for _ in range(100) if trials.deal()]
    change, luck = np.array(found).T
    assert abs(luck.mean()) < 3 * luck.std() / len(luck) ** 0.5
    assert (change - luck).var() < 0.75 * change.var()


def test_a_last_discard_has_a_known_result():
    """With a safe tile and no draw left, only the tenpai payment is in doubt."""
    safe = "1z9m2p9s4s6z1p9p8m2z7m3z4z1m1s8p"
    table = {"tiles_left": 0, "left": safe + "*", "right": "1z", "across": "1z", "sticks": 1}
    best = tingpai.rollout("123m456p23789s55z+1z", actions="1z", trials=100, **table).best
    assert (best.win, best.deal_in) == (0, 0)
    assert 1000 < best.net <= 1500  # with one other tenpai, or two


def test_a_seed_repeats_on_any_number_of_cores():
    def rolled(**settings):
        return tingpai.rollout(HAND, turn=15, left=RIICHI, trials=250, **settings)

    found = rolled(seed=3, jobs=1)
    assert found == rolled(seed=3, jobs=3) == pickle.loads(pickle.dumps(found)) != rolled(seed=4)
    assert (found.trials, found.best.gap, found.best.margin) == (250, 0, 0)
    for it in found.actions[1:]:
        assert it.gap == pytest.approx(found.best.net - it.net)


def test_a_hopeless_action_is_dropped():
    table = {"turn": 16, "dora": "5z", "actions": ["1z", "riichi 1z", "5z"], "trials": 900}
    found = tingpai.rollout("123m456p2377s555z1z", **table)
    assert [(it.discard, it.trials) for it in found.actions] == [
        ("1z", 900),
        ("1z", 900),
        ("5z", 800),
    ]


def test_progress_can_stop_it():
    seen = []
    found = tingpai.rollout(
        HAND, turn=16, trials=10**6, progress=lambda it: seen.append(it.trials) or it.trials > 100
    )
    assert (seen, found.trials) == ([100, 200], 200)


def test_places_follow_the_endings():
    """A win on the spot is first place for certain, and to pass it is not."""
    table = {"round": "S4", "seat_wind": "N", "scores": [30000, 30500, 20000, 19500], "turn": 14}
    found = tingpai.rollout(
        "23456m234p56799s", "4m", actions="win,pass", payoff="usual", trials=50, **table
    )
    assert (found.best.type, found.best.places, found.best.worth) == ("win", (1, 0, 0, 0), 90)
    assert found.actions[1].places[0] < 0.9


@pytest.mark.parametrize(
    ("hand", "table"),
    [
        ("1199m2467p3358s44z", {"players": 3, "turn": 2, "actions": "north,2p"}),
        ("1111m234p567s1122z", {"turn": 12, "actions": ["kan", "1m"], "preset": "wrc"}),
        ("4578m2245p789s77z", {"turn": 12, "offer": "6m", "actions": "chi 456m, chi 78m,pass"}),
        ("19m19p19s1234z2358m", {"turn": 1, "actions": "abort,2m"}),
        ("4578m2245p789s77z", {"offer": "7z", "left": "1z9m7z*", "actions": "pon,pass"}),
    ],
)
def test_every_kind_of_action_plays_out(hand, table):
    names = table["actions"].split(",") if isinstance(table["actions"], str) else table["actions"]
    found = tingpai.rollout(hand, trials=40, **table)
    assert len(found.actions) == len(names)
    assert all(abs(it.net - it.advised_net) < 3 * it.net_margin + 500 for it in found.actions)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([HAND, "--actions", "9p"], "they are: "),
        ([HAND, "--actions", "riichi 1z"], "does not name one legal action"),
        (["4578m2245p789s77z", "--offer", "6m", "--actions", "chi"], "chi 456m"),
        ([HAND[:-2]], "no choice to play out"),
        ([HAND, "--trials", "2"], "trials"),
        (["123m456p234789s55z"], "mark the tile that it drew"),
    ],
)
def test_bad_requests_are_named(arguments, cause):
    status, _, err = run("rollout", *arguments)
    assert (status, cause in err) == (2, True), err


def test_the_command_prints_what_the_library_gives():
    flags = "--turn", 15, "--trials", 100, "--seed", 2, "--actions", "1z", "--actions", "6s"
    found = tingpai.rollout(HAND, turn=15, trials=100, seed=2, actions=["1z", "6s"])
    assert json.loads(run("rollout", HAND, *flags, "--json")[1]) == found.to_dict()
    assert f"{round(found.best.net):+,}" in run("rollout", HAND, *flags)[1]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT to send")
def test_ctrl_c_prints_the_result_so_far():
    command = [
        sys.executable,
        "-m",
        "tingpai",
        "rollout",
        HAND,
        "--turn=17",
        "--trials=9999999",
        "--json",
    ]
    for patience in (2, 6, 20):  # until it has got through a batch
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            time.sleep(patience)
            process.send_signal(signal.SIGINT)
            try:
                out, err = process.communicate(timeout=60)
            finally:
                process.kill()
        if out:
            break
    assert (process.returncode, b"stopped after" in err) == (130, True)
    assert 100 <= json.loads(out)["trials"] < 9999999
