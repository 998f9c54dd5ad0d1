"""The promises of release 1, as recording.py took them from that commit."""

import json
import pickle

import pytest
import recording
from support import FIXTURES, run

import tingpai

RELEASE = FIXTURES / "release-1"


def promised(name):
    return [json.loads(line) for line in (RELEASE / f"{name}.jsonl").read_text().splitlines()]


def cases(name):
    return pytest.mark.parametrize(("key", "then"), promised(name), ids=list(dict(promised(name))))


def check_kept(then, now, path=""):
    """Keys may have been added; all else is as it was."""
    if isinstance(then, dict):
        for key, value in then.items():
            check_kept(value, now[key], f"{path}/{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), path
        for place, value in enumerate(then):
            check_kept(value, now[place], f"{path}/{place}")
    else:
        assert now == (pytest.approx(then, rel=1e-12) if isinstance(then, float) else then), path


def test_names_and_parameters():
    now = recording.surface()
    for name, then in promised("surface"):
        named = [it for it in then if not it[1].startswith("VAR_")]
        by_place = [it for it in named if it[1] != "KEYWORD_ONLY"]
        assert now[name][: len(by_place)] == by_place, name
        assert all(it in now[name] for it in named), name
        assert {it[1] for it in then} <= {it[1] for it in now[name]}, name
        added = [it for it in now[name] if it not in then and not it[1].startswith("VAR_")]
        assert all(default is not None for _, _, default in added), name


def test_keywords():
    found = tingpai.analyze("23m11z", **dict.fromkeys(promised("keywords")))
    assert found.shanten == 0
    for keyword in promised("keywords"):
        with pytest.raises(tingpai.TingpaiError) as refusal:
            tingpai.analyze("23m11z", **{keyword: 1.5})
        assert "unknown keyword" not in str(refusal.value)


@cases("flags")
def test_flags(key, then):
    assert set(then) <= set(recording.flags(key))


@cases("printed")
def test_exact_figures_and_messages(key, then):
    check_kept(then, recording.printed(key))


@cases("keys")
def test_keys(key, then):
    assert set(then) <= recording.keys(recording.printed(key))


def test_columns():
    out = run("review", FIXTURES / "example-game.jsonl", *recording.REVIEW, "--csv")[1]
    assert out.split("\n")[0].split(",")[: len(promised("columns"))] == promised("columns")


def test_pickles_open_whole():
    stored, fresh = pickle.loads((RELEASE / "values.pickle").read_bytes()), recording.values()
    for name, then in promised("stored"):
        check_kept(then, recording.shown(stored[name]), name)
        assert pickle.loads(pickle.dumps(stored[name])) == stored[name]
        if name not in ("decision", "tracked"):  # those now know more of the table
            check_kept(then, recording.shown(fresh[name]), name)
            old, new = (getattr(it[name], "position", it[name]) for it in (stored, fresh))
            assert (old, hash(old)) == (new, hash(new))
        if hasattr(stored[name], "_repr_html_"):
            assert stored[name]._repr_html_() == fresh[name]._repr_html_()
    for position in (stored["position"], stored["decision"].position):
        assert tingpai.ukeire(position) == tingpai.ukeire(**position.to_dict())
    assert tingpai.analyze_call(stored["tracked"], "C", strategy="direct").model.N == 121


def test_a_review_resumes(tmp_path):
    logs, output = tmp_path / "logs", tmp_path / "reviews.jsonl"
    recording.write_games(logs)
    begun = (RELEASE / "reviews.jsonl").read_text().replace("/games", str(tmp_path.resolve()))
    output.write_text(begun)
    for _ in range(2):
        assert run("review", logs, *recording.REVIEW, "-o", output)[0] == 0
        first, second = output.read_text().splitlines(keepends=True)
        assert first == begun
        assert json.loads(second)["file"].endswith("b.jsonl")
