"""Exported training data, against what riichienv offered and what its players then did."""

import json
import random
from functools import cache

import numpy as np
import pyarrow.parquet
import pytest
from hosting import host_view, mpsz, play, restless
from support import FIXTURES, NAMES, counts_of, kind_of, run

import tingpai

EXAMPLE = FIXTURES / "example-game.jsonl"
SEEN = "planes", "rivers", "numbers", "legal"
TILES = [*NAMES, "0m", "0p", "0s"]
RIICHI, NORTH, WIN, PASS, ABORT = range(37, 74), 116, 117, 118, 119
MODES = ["4p-red-east", "3p-red-east"]


def number_of(action):
    """As docs/export.md lists them. A riichi is named without its tile."""
    kind, consumed = action["type"], list(map(mpsz, action.get("consumed", [])))
    red = any(tile[0] == "0" for tile in consumed)
    if kind == "dahai":
        return TILES.index(mpsz(action["pai"]))
    if kind == "chi":
        below = sum(kind_of(tile) < kind_of(mpsz(action["pai"])) for tile in consumed)
        return 74 + 2 * below + red
    if kind == "pon":
        return 80 + red
    if "kan" in kind:
        return 82 + kind_of(consumed[0])
    return {"reach": "riichi", "kita": NORTH, "hora": WIN, "none": PASS, "ryukyoku": ABORT}[kind]


def without_tile(number):
    return "riichi" if number in RIICHI else int(number)


@cache
def hosted(mode):
    """A game's log and places; and for each choice the seat, legal moves, move, hand and unseen."""
    rng, asked, declaring = random.Random(3), [], set()

    def choose(env, seat, events, legal):
        action = restless(env, seat, legal, rng, calling=0.2, passing=0.4)
        numbers, made = {number_of(it) for it, _ in legal}, number_of(json.loads(action.to_mjai()))
        if seat in declaring:
            declaring.remove(seat)
        elif len(numbers) > 1:
            asked.append((seat, numbers, made, *host_view(env, seat)))
        declaring.update([seat] * (made == "riichi"))
        return action

    env = play(mode, 7000, choose)
    return env.mjai_log, env.ranks(), env.scores(), asked


def saved(log, path):
    path.write_text("".join(json.dumps(event) + "\n" for event in log))
    return path


def exported(log, folder, **keywords):
    tingpai.export(log, folder, **keywords)
    (file,) = folder.glob("*.npz")
    with np.load(file) as arrays:
        return dict(arrays)


@pytest.mark.parametrize("mode", MODES)
def test_each_row_is_a_choice_that_the_host_offered(mode, tmp_path):
    log, places, scores, asked = hosted(mode)
    found = exported(saved(log, tmp_path / "game.jsonl"), tmp_path / "out")
    rows = len(found["move"])
    assert found["legal"][np.arange(rows), found["move"]].all()
    for seat in range(len(places)):
        own = found["seat"] == seat
        assert set(found["place"][own]) == {places[seat]}
        assert set(found["final_score"][own]) == {scores[seat]}
        waiting = iter([it[1:] for it in asked if it[0] == seat])
        for planes, legal, move in zip(
            *(found[it][own] for it in ("planes", "legal", "move")), strict=True
        ):
            ours = set(map(without_tile, np.flatnonzero(legal))), without_tile(move), [*planes[0]]
            # The host's list also has the answers that another seat's call or win hid.
            numbers, made, hand, unseen = next(
                it for it in waiting if (*it[:2], counts_of(it[2])) == ours or PASS not in it[0]
            )
            assert (numbers, made, counts_of(hand)) == ours
            assert planes[6].tolist() == unseen or planes[5].sum() > 1  # kan dora may come later
    assert 0.9 * len(asked) < rows <= len(asked)
    assert {WIN, PASS, 80} < set(found["move"]) and set(found["move"]) & set(RIICHI)
    declined = sum(WIN in numbers and made != WIN for _, numbers, made, *_ in asked)
    assert (found["legal"][:, WIN] & (found["move"] != WIN)).sum() == declined
    assert declined or len(places) == 3
    assert (found["won"][found["move"] == WIN] == 1).all()


def seen_by(seat, log):
    """As a host tells one seat: the other hands and draws are hidden, and so are the ura dora."""
    for event in log:
        if event["type"] == "start_kyoku":
            hands = enumerate(event["tehais"])
            yield event | {"tehais": [it if at == seat else ["?"] * 13 for at, it in hands]}
        elif event["type"] == "tsumo" and event["actor"] != seat:
            yield event | {"pai": "?"}
        else:
            yield {key: it for key, it in event.items() if key != "ura_markers"}


@pytest.mark.parametrize("mode", MODES)
def test_no_hidden_tile_leaks(mode, tmp_path):
    log = hosted(mode)[0]
    whole = exported(saved(log, tmp_path / "all.jsonl"), tmp_path / "all", seat=1, figures=True)
    alone = exported(saved(seen_by(1, log), tmp_path / "one.jsonl"), tmp_path / "one", figures=True)
    for name in (*SEEN, "move", "advice_net", "advice_worth"):
        np.testing.assert_array_equal(whole[name], alone[name], name)


@pytest.mark.parametrize("mode", MODES)
def test_nothing_later_leaks(mode, tmp_path):
    """A live bot has been told of nothing later, and is given the same arrays."""
    log, live = hosted(mode)[0], []
    bot = tingpai.Bot(2, player="random", choose=lambda prompt: live.append(prompt.arrays()))
    for event in seen_by(2, log):
        bot.react(event)
    found = exported(saved(log, tmp_path / "game.jsonl"), tmp_path / "out", seat=2)
    waiting = iter(live)
    for row in range(len(found["move"])):
        assert any(all((it[name] == found[name][row]).all() for name in SEEN) for it in waiting), (
            row
        )


def test_one_row_in_full(tmp_path):
    """Worked out by hand from docs/export.md. Seat 1 is offered the dealer's riichi tile."""
    hidden = ["?"] * 13
    hand = ["1m", "1m", "3p", "5pr", "2s", "3s", "4s", "E", "E", "S", "W", "P", "C"]
    deal = {"bakaze": "S", "kyoku": 1, "oya": 0, "honba": 2, "kyotaku": 1, "dora_marker": "9m"}
    deal |= {"scores": [30000, 20000, 24000, 25000], "tehais": [hidden, hand, hidden, hidden]}
    log = [{"type": "start_kyoku", **deal}, {"type": "tsumo", "actor": 0, "pai": "?"}]
    log += [{"type": "reach", "actor": 0}]
    log += [{"type": "dahai", "actor": 0, "pai": "4p", "tsumogiri": False}]
    log += [{"type": "reach_accepted", "actor": 0}]
    log += [{"type": "chi", "actor": 1, "target": 0, "pai": "4p", "consumed": ["3p", "5pr"]}]
    found = exported(saved(log, tmp_path / "game.jsonl"), tmp_path / "out")
    planes = np.zeros((39, 34), int)
    planes[0] = counts_of("11m35p234s112357z")
    planes[6] = 4 - planes[0] - counts_of("9m4p")
    left = 7 + 3 * 8
    for plane, tile in ((1, "5p"), (3, "4p"), (5, "1m"), *((left + it, "4p") for it in (0, 1, 3))):
        planes[plane, kind_of(tile)] = 1
    assert found["planes"].tolist() == [planes.tolist()]
    assert np.argwhere(found["rivers"][0].any(axis=2)).tolist() == [[3, 0]]
    assert found["rivers"][0, 3, 0].tolist() == [13, 2, 1]
    table = [4, 1, 1, 1, 1, 0, 1, 2, 1, 69, 3, 0, 0, 1]
    by_seat = [20000, 24000, 25000, 30000, 0, 0, 0, 1, 0, 0, 0, 0]
    assert found["numbers"].tolist() == [table + by_seat]
    assert np.flatnonzero(found["legal"]).tolist() == [77, PASS]
    outcome = [found[name].tolist() for name in ("version", "move", "seat", "won", "place")]
    assert outcome == [1, [77], [1], [-1], [0]]
    assert np.isnan(found["net"]).all()


def test_the_figures_are_the_advice(tmp_path):
    found = exported(EXAMPLE, tmp_path / "out", seat=0, figures=True)
    assert (np.isnan(found["advice_net"]) == ~found["legal"]).all()
    first = next(tingpai.replay.read(EXAMPLE))
    for action in tingpai.advise(first.position, effort="quick", payoff="usual").actions:
        figures = [found[f"advice_{it}"][0, TILES.index(action.discard)] for it in ("net", "worth")]
        assert figures == pytest.approx([action.net, action.worth], abs=0.01)


def test_parquet_holds_the_same(tmp_path):
    arrays = exported(EXAMPLE, tmp_path / "npz")
    tingpai.export(EXAMPLE, tmp_path / "parquet", format="parquet")
    table = pyarrow.parquet.read_table(tmp_path / "parquet")
    about = json.loads(table.schema.metadata[b"tingpai"])
    assert about["version"] == arrays.pop("version") == 1
    assert set(table["game"].to_pylist()) == {str(arrays.pop("game"))}
    for name, array in arrays.items():
        column = np.array(table[name].to_pylist())
        np.testing.assert_array_equal(column.reshape(-1, *about["shapes"].get(name, ())), array)


def test_a_run_resumes_and_goes_past_a_bad_log(tmp_path):
    logs, folder = tmp_path / "logs", tmp_path / "logs" / "out"
    logs.mkdir()
    saved(hosted(MODES[0])[0], logs / "a.jsonl")
    assert run("export", logs, "-o", folder)[0] == 0
    (first,) = folder.glob("*.npz")
    first.write_bytes(b"as it was")
    saved(hosted(MODES[1])[0], logs / "b.jsonl")
    saved(hosted(MODES[1])[0], logs / "b again.jsonl")
    (logs / "bad.txt").write_text("no log")
    status, out, err = run("export", logs, "-o", folder, "--jobs", 2)
    assert (status, "bad.txt" in err, len(err.splitlines())) == (1, True, 1)
    assert "Games written: 1," in out and "Already there: 2." in out
    assert (first.read_bytes(), len(list(folder.iterdir()))) == (b"as it was", 3)


def test_a_folder_of_anything_else_is_refused(tmp_path):
    tingpai.export(EXAMPLE, tmp_path / "out")
    for folder, keywords, code in [
        (tmp_path / "out", {"seat": 1}, "other_export"),
        (tmp_path, {}, "not_an_export"),
        (EXAMPLE, {}, "not_an_export"),
        (tmp_path / "new", {"format": "csv"}, "not_a_choice"),
    ]:
        with pytest.raises(tingpai.TingpaiError) as refusal:
            tingpai.export(EXAMPLE, folder, **keywords)
        assert refusal.value.code == code
    assert tingpai.export(EXAMPLE, tmp_path / "new", seat="nobody").skipped == 1
    assert [it.name for it in tmp_path.iterdir()] == ["out"]
