"""Real game logs. They are other people's files, so these tests skip where they are absent."""

import csv
import json
from dataclasses import replace
from functools import cache

import pytest
from support import ROOT

import tingpai

SAMPLES = ROOT.parent / "shared" / "replays"
pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample logs are not here")


@cache
def decisions(name):
    return list(tingpai.replay.read(SAMPLES / name))


def test_every_sample_reads():
    files = [path.relative_to(SAMPLES).as_posix() for path in SAMPLES.glob("*/*")]
    assert len(files) > 60
    assert [name for name in files if not decisions(name)] == []


def test_the_checkpoints():
    with open(SAMPLES / "expected.tsv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) >= 457
    for row in rows:
        key = tuple(int(row[column]) for column in ("round", "seat", "discard_no"))
        (found,) = [d for d in decisions(row["file"]) if (d.round, d.seat, d.discard_no) == key]
        ours = [found.hand, found.discarded, found.unseen_count, found.tiles_left]
        assert list(map(str, ours)) == [row[k] for k in ("hand", "discarded", "unseen", "wall")], (
            row
        )


@pytest.mark.parametrize(
    ("mjlog", "twin"),
    [
        ("four_kans_abort.xml", "tenhou6/four_kans_abort_per_line.json"),
        ("four_kans_abort.xml", "mjai/conv_four_kans_abort.jsonl"),
        ("edited_no_red.xml", "tenhou6/edited_no_red.json"),
        ("edited_no_red.xml", "mjai/conv_edited_no_red.jsonl"),
        ("gzipped_long_game.mjlog", "mjai/oldest_haipai_dialect.jsonl"),
        ("chankan_double_ron.xml", "mjai/conv_chankan_double_ron.jsonl"),
        ("reconnect_open_kan.xml", "mjai/conv_reconnect_open_kan.jsonl"),
        ("four_kans_abort.xml", "mjai/conv_one_seat_1_kans.jsonl"),
        ("double_ron_rinshan.xml", "mjai/conv_one_seat_2_rinshan.jsonl.gz"),
        ("four_winds_rinshan.xml", "mjai/conv_mpsz_spelling.jsonl"),
    ],
)
def test_one_game_gives_the_same_decisions(mjlog, twin):
    seats = {decision.seat for decision in decisions(twin)}
    original = [d for d in decisions(f"mjlog/{mjlog}") if d.seat in seats]
    if "oldest" in twin:  # it has no scores, and does not say which of two like tiles was cut
        assert list(map(without_points, decisions(twin))) == list(map(without_points, original))
    else:
        assert decisions(twin) == original


def without_points(decision):
    keywords = decision.position.to_dict() | {"scores": None}
    outcome = decision.result.outcome
    rest = replace(decision, position=None, result=None)
    rivers = [(it.river, it.riichi_at, it.called, it.melds) for it in decision.position.opponents]
    table = {
        key: value for key, value in keywords.items() if key not in ("left", "across", "right")
    }
    return rest, table, rivers, outcome.winners, outcome.loser, outcome.tenpai


@pytest.mark.parametrize("folder", ["majsoul", "mjai", "mjlog", "tenhou6"])
def test_positions_can_be_typed_and_payments_add_up(folder):
    checked = 0
    for path in sorted((SAMPLES / folder).iterdir()):
        found = decisions(f"{folder}/{path.name}")
        firsts = {(it.round, it.seat): it for it in reversed(found)}
        for decision in found:
            assert tingpai.Position(**decision.position.to_dict()) == decision.position
            following = firsts.get((decision.round + 1, decision.seat))
            if following and decision.position.scores and decision.result.net is not None:
                after = decision.position.scores[0] + decision.result.net
                assert after == following.position.scores[0], (path.name, decision)
                checked += 1
    assert checked > 500


def test_every_sample_is_the_same_game_as_its_mjai_events(tmp_path):
    def played(game):
        return [(it.hands, it.to_mjai(), it.result and it.result.outcome) for it in game.decisions]

    for game in tingpai.replay.read_games(sorted(SAMPLES.glob("*/*"))):
        (tmp_path / "game.jsonl").write_text("\n".join(map(json.dumps, game.events)))
        (again,) = tingpai.replay.read_games(tmp_path / "game.jsonl")
        assert (played(again), again.places) == (played(game), game.places), game.name
