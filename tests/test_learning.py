"""The learned value: its arithmetic against NumPy, its training, and its play."""

import json
import random

import numpy as np
import pytest
from support import NAMES, ROOT, run, shuffled_set

import tingpai
from tingpai._kernel.table_model.learned.gradients import add_gradient
from tingpai._kernel.table_model.learned.lessons import LESSON_BYTES
from tingpai._kernel.table_model.learned.net import LAYER_SHAPES
from tingpai._play.loading import simulator_at
from tingpai._study.training import run as training
from tingpai._study.training import self_play
from tingpai._study.training.checkpoint import checkpoint_of, resume_from
from tingpai._study.training.learner import Learner, layers_of
from tingpai._study.training.stages import LevelWeights, stages_of
from tingpai._table_model.learned import learned_player
from tingpai._table_model.weights import read_weights

SHIPPED = ROOT / "tingpai/_table_model/self-play.weights"
INPUTS = np.dtype([("count", "i4"), ("rows", "u2", 128), ("scales", "f4", 128)])
LESSON = np.dtype(
    [
        *[("count", "i4"), ("distance", "i4"), ("features", INPUTS, 4), ("on_table", "f4", 4)],
        *[("next_turn", "f4", (4, 8)), ("has_sequel", "i4"), ("sequel", "f4", 8)],
    ]
)


@pytest.fixture(scope="module")
def weights():
    return np.array(read_weights(SHIPPED), np.float32)


@pytest.fixture(scope="module")
def lessons(weights):
    assert LESSON.itemsize == LESSON_BYTES
    return self_play.play_lessons(weights, stages_of(4)[1], 0, seed=3)[1]


def forward(layers, features, on_table):
    """Each layer's inputs, their slopes, and the lanes."""
    first = np.zeros(LAYER_SHAPES[0][0])
    count = features["count"]
    np.add.at(first, features["rows"][:count], features["scales"][:count])
    inputs, slopes = [first], [1]
    for matrix, bias in layers:
        sums = inputs[-1] @ matrix + bias
        inputs.append(np.select([sums < -1, sums > 1], [0, sums], (sums + 1) ** 2 / 4))
        slopes.append(np.clip((sums + 1) / 2, 0, 1))
    chances = np.exp(sums[1:4]) / (1 + np.exp(sums[1:4]).sum())
    parts = 1000 * np.array([*(np.exp(sums[4:7]) * [1, -1, -1]), sums[7]])
    sticks = 1000 * sums[0] + on_table * chances[:2].sum()
    return inputs[:-1], slopes, np.array([sticks + parts.sum(), *chances, *parts])


def at_outputs(lanes, error, net_weight):
    """Each lane's own error, and the net's through the parts that it is the sum of."""
    own = error - np.eye(8)[0] * error[4:].sum()
    through_net = np.array([1000, 0, 0, 0, *lanes[4:7], 1000]) / 1000 * error[0] / 3000
    return own / [3000, 1, 1, 1, 3000, -3000, -3000, 3000] + net_weight * through_net


def test_the_gradient_against_numpy(weights, lessons):
    chosen, layers = np.arange(0, 1000, 40, dtype=np.intc), layers_of(weights)
    expected, found = np.zeros(len(weights)), np.zeros_like(weights)
    expected_inputs = np.zeros(sum(inputs for inputs, _ in LAYER_SHAPES))
    for it in np.frombuffer(lessons, LESSON)[chosen]:
        hands = [forward(layers, it["features"][n], it["on_table"][n]) for n in range(it["count"])]
        values = np.array([lanes for _, _, lanes in hands])
        errors = values - it["next_turn"][: len(hands)]
        errors = (errors - errors.mean(axis=0)) * [0.5, 1, 1.8, 3][min(it["distance"], 4) - 1]
        level = 0.15 * (values[0] - it["next_turn"][0]) + 0.07 * (values[0] - it["sequel"])
        errors += it["has_sequel"] * level / len(hands)
        expected_inputs += np.concatenate(hands[0][0])
        for (inputs, slopes, lanes), in_lanes in zip(hands, errors, strict=True):
            error = at_outputs(lanes, in_lanes, max(1, values[0][4] / 1000) ** -0.5)
            for at in (2, 1, 0):
                matrix, bias = layers_of(expected)[at]
                matrix += np.outer(inputs[at], error)
                bias += error
                error = (layers[at].matrix @ error) * slopes[at]
    found_inputs = np.zeros(len(expected_inputs), np.float32)
    add_gradient(weights, lessons, chosen, found, found_inputs, 0.15, 0.07)
    assert np.abs(expected).max() > 0.1
    assert np.abs(found - expected).max() < 1e-3 * np.abs(expected).max()
    assert found_inputs == pytest.approx(expected_inputs, abs=1e-3)


def test_the_net_is_not_all_but_linear(weights, lessons):
    """Most units are on their bend for some hands. Without centred steps, few stay there."""
    firsts = np.frombuffer(lessons, LESSON)["features"][::4, 0]
    slopes = [forward(layers_of(weights), it, 0)[1] for it in firsts]
    for layer in (1, 2):
        assert np.mean(np.std([it[layer] for it in slopes], axis=0) > 0.05) > 0.7


def test_it_learns_what_a_whole_batch_has_in_common():
    """As it must the rules, which are the same for all the lessons of a job."""
    learner, jobs = Learner.untaught(0), []
    for marked, drawn in ((0, -1000), (1, 1000)):
        job = np.zeros(64, LESSON)
        job["count"] = job["distance"] = job["has_sequel"] = job["features"]["count"] = 1
        job["features"]["scales"][:, 0, 0] = marked
        job["sequel"][:, [0, 7]] = drawn
        jobs.append(job)
    for step in range(120):
        learner.study(bytearray(jobs[step % 2].tobytes()), LevelWeights(0, 1), 5e-3, step)
    found = [forward(layers_of(learner.weights), it["features"][0, 0], 0)[2][7] for it in jobs]
    assert found == pytest.approx([-1000, 1000], abs=200)


def test_compared_moves_share_their_luck(lessons):
    """Two moves of one lesson end far closer together than two of different lessons."""
    found = np.frombuffer(lessons, LESSON)
    nets = found[found["count"] > 1]["next_turn"][:, :2, 0]
    together, apart = nets[:, 0] - nets[:, 1], nets[:, 0] - np.roll(nets[:, 1], 7)
    assert np.median(np.abs(together)) < np.median(np.abs(apart)) / 4


def test_the_features_fit_their_rows(lessons):
    player, position = learned_player(tingpai.Rules()), tingpai.Position("222567m34p33667s1z")
    simulator_at(position, other_hands(position, 0), (player,) * 4, 0).play_on()
    assert 3000 < player.rows_used() <= LAYER_SHAPES[0][0]
    assert np.frombuffer(lessons, LESSON)["features"]["count"].max() < 127


def other_hands(position, seed):
    tiles = shuffled_set(random.Random(seed))
    for kind in (kind for kind, count in enumerate(position.hand.counts) for _ in range(count)):
        tiles.remove(kind)
    plain = [tingpai.Tile(NAMES[kind]) for kind in tiles if kind not in (4, 13, 22)]
    return [plain[13 * seat : 13 * seat + 13] for seat in range(3)]


@pytest.mark.parametrize("seed", range(6))
def test_it_is_shown_no_hidden_tile(seed):
    """Its discard is the same whatever the other hands and the wall hold."""
    dealt = shuffled_set(random.Random(seed))[:14]
    position = tingpai.Position("".join(NAMES[kind] for kind in dealt), turn=3, red_fives=False)
    kept = set()
    for hidden in range(5):
        players = learned_player(position.rules), None, None, None
        table = simulator_at(position, other_hands(position, 100 + hidden), players, hidden)
        table.play_on()
        kept.add(table.hand_of(0))
    assert len(kept) == 1


def test_the_suits_are_alike():
    hand, swapped = "2359m3468p157s135z", "2359s3468m157p135z"
    nets = [sorted(it.net for it in tingpai.advise(it, turn=2).actions) for it in (hand, swapped)]
    assert nets[0] == pytest.approx(nets[1], abs=15)  # but for a tie for the fullest suit


def test_a_seed_gives_the_same_weights_however_it_is_run(tmp_path, monkeypatch):
    def trained(progress, jobs=1, stop=None):
        for _ in training.train(progress, jobs, None):
            if progress.done == stop:
                break
        return progress

    monkeypatch.setattr(training, "JOBS", 2)
    whole = trained(training.Progress.start(5, 4))
    (path := tmp_path / "stopped").write_bytes(
        checkpoint_of(trained(training.Progress.start(5, 4), stop=2))
    )
    path.write_bytes(checkpoint_of(trained(resume_from(path, 5, 4), jobs=2, stop=3)))
    resumed = trained(resume_from(path, 5, 4))  # from just where the second stage begins
    assert (resumed.rounds, resumed.average.tobytes()) == (whole.rounds, whole.average.tobytes())
    assert not np.array_equal(whole.average, training.Progress.start(5, 4).average)
    with pytest.raises(tingpai.TingpaiError, match="--seed 5 --generations 4"):
        resume_from(path, 6, 4)


def test_dask_gives_the_same_weights(tmp_path):
    from distributed import LocalCluster

    here, there = tmp_path / "here.weights", tmp_path / "there.weights"
    with LocalCluster(host="127.0.0.1", n_workers=1, dashboard_address=None) as cluster:
        shared_out = "--scheduler", cluster.scheduler_address
        assert run("train", "-o", there, "--generations", 1, *shared_out)[0] == 0
    assert run("train", "-o", here, "--generations", 1, "--jobs", 1)[0] == 0
    assert here.read_bytes() == there.read_bytes()


def test_trained_weights_sit_in_the_arena(tmp_path):
    mine = tmp_path / "mine.weights"
    status, out, _ = run("train", "-o", mine, "--generations", 1, "--jobs", 1)
    assert (status, out.startswith("Generation 1,"), list(tmp_path.iterdir())) == (0, True, [mine])
    found = run("arena", f"learned@{mine}", *["learned"] * 3, "--games", 24, "--json")[1]
    assert json.loads(found)["players"][0]["place"] > 3.3  # one generation teaches next to nothing


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data[:-2], "damaged"),
        (lambda data: data[:-2] + b"\x00\x7e", "damaged"),  # not a number
        (lambda data: data.replace(b'"version": 1', b'"version": 2'), "version 2"),
        (lambda data: b"[]\n" + data, "not a file of weights"),
    ],
)
def test_bad_weights_are_named(change, cause, tmp_path):
    (path := tmp_path / "bad.weights").write_bytes(change(SHIPPED.read_bytes()))
    with pytest.raises(tingpai.TingpaiError, match=cause):
        read_weights(path)


def test_train_replaces_no_other_file(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    (tmp_path / "new.checkpoint").write_text("mine")
    assert run("train", "-o", notes)[0] == run("train", "-o", tmp_path / "new")[0] == 2
    assert {path.read_text() for path in tmp_path.iterdir()} == {"mine"}


@pytest.mark.parametrize("players", [4, 3])
def test_it_beats_the_widest_discard(players):
    found = run("arena", "learned", *["widest"] * (players - 1), "--games", 240, "--json")[1]
    assert json.loads(found)["players"][0]["place_interval"][1] < (players + 1) / 2


@pytest.mark.parametrize("effort", ["quick", "normal"])
def test_plain_cases(effort):
    def best(hand, **table):
        return tingpai.advise(hand, effort=effort, **table).best

    assert 0.01 < best("147m258p369s12345z", turn=1).win < 0.08
    assert best("2359m3468p157s135z", turn=1, seat_wind="E").discard == "3z"  # the guest wind
    pairs = best("1144m22599p3377s3z", turn=7, visible="3z", dora="4m")
    assert (pairs.type, pairs.discard) == ("riichi", "5p")
    assert best("123m13p234789s99m4z", turn=7, seat_wind="E", dora="7s").type == "riichi"
