"""The readers and the tracker, on generated games whose host knows the truth."""

import copy
import gzip
import json
import random
import re
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest
from hosting import generate
from writers import CALLS, NAMES, WRITERS, as_majsoul, as_mjai, as_mjlog, as_tenhou6, rounds

import tingpai
from tingpai._values.position_facts import unseen_of
from tingpai.replay import read

GAMES = [("4p-red-east", 1), ("4p-red-half", 2), ("3p-red-east", 3), ("3p-red-half", 4)]
game = cache(generate)


def read_text(tmp_path, content):
    path = tmp_path / "game.dat"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read(path))


def test_the_games_hold_every_kind_of_event():
    kinds = Counter(event["type"] for setup in GAMES for event in game(*setup)[0])
    wanted = ["chi", "pon", "daiminkan", "ankan", "kakan", "kita", "reach", "dora", "hora"]
    assert [kind for kind in wanted if not kinds[kind]] == []


@pytest.mark.parametrize("setup", GAMES, ids=str)
@pytest.mark.parametrize("write", WRITERS)
def test_every_decision_is_what_the_host_saw(setup, write, tmp_path):
    log, views = game(*setup)
    decisions = read_text(tmp_path, write(log))
    assert [
        (d.seat, d.discarded, sorted(d.hand.tiles), list(unseen_of(d.position))) for d in decisions
    ] == views
    assert all(d.player == NAMES[d.seat] for d in decisions)
    site = {"preset": "majsoul"} if write is as_majsoul else {}
    site |= {"kyoku_first": 4} if decisions[0].position.length == "east" else {}
    twins = read_text(tmp_path, as_mjai([log[0] | site, *log[1:]]))
    for ours, twin in zip(decisions, twins, strict=True):
        if write is as_majsoul and not (
            ours.position.order or ours.position.rinshan
        ):  # the dealer is dealt 14, and draws none
            twin = replace(
                twin,
                position=tingpai.Position(**twin.position.to_dict() | {"hand": str(twin.hand)}),
            )
        assert ours == twin


@pytest.mark.parametrize("setup", GAMES, ids=str)
def test_results_are_the_host_s(setup, tmp_path):
    log = game(*setup)[0]
    played = rounds(log)
    for decision in read_text(tmp_path, as_mjai(log)):
        wins = [event for event in played[decision.round] if event["type"] == "hora"]
        assert decision.result.won == any(win["actor"] == decision.seat for win in wins)
        assert decision.result.dealt_in == any(
            it["target"] == decision.seat != it["actor"] for it in wins
        )
        if decision.round + 1 < len(played):
            after = played[decision.round + 1][0]["scores"][decision.seat]
            assert decision.position.scores[0] + decision.result.net == after
    assert read_text(tmp_path, as_mjai(log[:20]))[-1].result is None


@pytest.mark.parametrize("setup", GAMES, ids=str)
def test_calls_are_the_host_s(setup, tmp_path):
    log, path = game(*setup)[0], tmp_path / "game"
    path.write_text(as_mjai(log), "utf-8")
    calls = list(tingpai.replay.read_calls(path))
    made = [(it.seat, it.action, it.offer.mjai) for it in calls if it.action != "pass"]
    assert made == [(e["actor"], e["type"][-3:], e["pai"]) for e in log if e["type"] in CALLS]
    assert len(calls) > len(made)
    assert all(tingpai.Position(**it.position.to_dict()) == it.position for it in calls)


def test_tiles_left_follow_the_draws(tmp_path):
    log, _ = game(*GAMES[0])
    left = []
    for events in rounds(log):
        kinds = [event["type"] for event in events]
        left += [70 - kinds[:n].count("tsumo") for n, kind in enumerate(kinds) if kind == "dahai"]
    assert [decision.tiles_left for decision in read_text(tmp_path, as_mjai(log))] == left


def test_a_position_can_be_typed(tmp_path):
    for setup in (GAMES[0], GAMES[2]):
        for decision in read_text(tmp_path, as_mjai(game(*setup)[0])):
            assert tingpai.Position(**decision.position.to_dict()) == decision.position


@pytest.mark.parametrize(
    "save",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp932"),
        lambda text: "\r\n" + text.replace("\n", "\r\n\r\n").replace("/><", "/>\r\n  <"),
    ],
)
@pytest.mark.parametrize("write", [as_mjai, as_mjlog, as_tenhou6])
def test_files_as_people_save_them(save, write, tmp_path):
    text = write(game(*GAMES[0])[0])
    assert read_text(tmp_path, save(text)) == read_text(tmp_path, text)


def test_mjai_dialects(tmp_path):
    log = game(*GAMES[0])[0]
    whole = read_text(tmp_path, json.dumps(log, indent=1))
    masked, oldest = copy.deepcopy(log), []
    for event in masked:
        if event["type"] == "start_kyoku":
            event["tehais"] = [h if n == 2 else ["?"] * 13 for n, h in enumerate(event["tehais"])]
        elif event["type"] == "tsumo" and event["actor"] != 2:
            event["pai"] = "?"
    assert read_text(tmp_path, json.dumps(masked)) == [d for d in whole if d.seat == 2]
    for event in log:
        starts = event["type"] == "start_kyoku"
        oldest.append(
            {key: event[key] for key in ("type", "oya", "dora_marker", "scores")}
            if starts
            else event
        )
        oldest += [
            {"type": "haipai", "actor": n, "pais": h}
            for n, h in enumerate(event.get("tehais", []) * starts)
        ]
    assert read_text(tmp_path, json.dumps(oldest)) == whole


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("https://tenhou.net/0/?log=2020010100gm-00a9-0000-00000000", "Save the game"),
        ("", "not a Tenhou mjlog"),
        ('{"type": "start_game"}\n{"type": ', "line 2"),
        ('{"type": "start_game"}', "no round"),
        (b"\x1f\x8b\x08broken", "gzip"),
        ("[ " * 100_000, "nested"),
        (gzip.compress(bytes(40 << 20), 1), "larger than 32 MB"),
    ],
    ids=range(7),
)
def test_what_is_no_log(content, cause, tmp_path):
    with pytest.raises(tingpai.TingpaiError, match=cause):
        read_text(tmp_path, content)


ODD = [
    "0",
    "-1",
    "7",
    "60",
    "135",
    "1e9",
    "9" * 30,
    "null",
    "[]",
    "{}",
    '""',
    '"?"',
    '"5mr"',
    "true",
]


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize("setup", [GAMES[0], GAMES[2]], ids=str)
@pytest.mark.filterwarnings("ignore:.*is cut short")
def test_a_damaged_log_gives_a_result_or_an_error(write, setup, tmp_path):
    log = game(*setup)[0]
    text, rng, outcomes = write([log[0], *rounds(log)[0]]), random.Random(1), Counter()
    tokens = list(re.finditer(r'"[^"]{0,20}"|\d+|\[[^][]*\]|<[^<>]*>', text))
    for _ in range(300):
        token = rng.choice(tokens)
        other = rng.choice([rng.choice(ODD), rng.choice(tokens)[0], token[0] * 2, ""])
        rest = "" if rng.random() < 0.05 else text[token.end() :]
        try:
            outcomes[bool(read_text(tmp_path, text[: token.start()] + other + rest))] += 1
        except tingpai.TingpaiError:
            outcomes["refused"] += 1
    assert outcomes["refused"] > 100


def test_a_bad_event_leaves_the_tracker_unchanged():
    log, rng = game(*GAMES[0])[0], random.Random(2)
    tracker, refused = tingpai.Tracker(0), 0
    for event in log[:400]:
        bad = dict(rng.choice(log))
        bad[rng.choice(list(bad))] = json.loads(rng.choice(ODD))
        for message in (bad, [event, bad]):
            trial = copy.deepcopy(tracker)
            try:
                trial.feed(message)
            except tingpai.ReplayError:
                refused += 1
                assert vars(trial._table) == vars(tracker._table)
        tracker.feed(event)
    assert refused > 400
