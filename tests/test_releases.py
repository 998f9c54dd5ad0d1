"""The promises of every release, as recording.py took them from its commit."""

import json
import pickle
import re
import shutil

import pytest
import recording
from support import FIXTURES, RELEASES, promised, run

import tingpai
from tingpai._study.report.problems import read_problems

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda it: it.name)
since_release_2 = pytest.mark.parametrize("release", RELEASES[1:], ids=lambda it: it.name)
ESTIMATED = ("advice", "advice on a call", "danger")  # a fresh one may be a better estimate


def cases(name):
    """Each entry once, for as long as the releases agree on it."""
    found = {json.dumps(entry): entry for it in RELEASES for entry in promised(it, name)}.values()
    return pytest.mark.parametrize(("key", "then"), found, ids=[key for key, _ in found])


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


@each_release
def test_names_and_parameters(release):
    now = recording.surface()
    for name, then in promised(release, "surface"):
        named = [it for it in then if not it[1].startswith("VAR_")]
        by_place = [it for it in named if it[1] != "KEYWORD_ONLY"]
        assert now[name][: len(by_place)] == by_place, name
        assert all(it in now[name] for it in named), name
        assert {it[1] for it in then} <= {it[1] for it in now[name]}, name
        added = [it for it in now[name] if it not in then and not it[1].startswith("VAR_")]
        assert all(default is not None for _, _, default in added), name


@each_release
def test_keywords(release):
    found = tingpai.analyze("23m11z", **dict.fromkeys(promised(release, "keywords")))
    assert found.shanten == 0
    for keyword in promised(release, "keywords"):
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
    """Which choices are listed, and under which kind of mistake, rests on estimates. So a key may
    show under another kind, or for another seat."""

    def of_any_kind(keys):
        return {re.sub(r"^/worst/\w+/", "/worst/*/", it) for it in keys}

    missing = of_any_kind(then)
    for seat in "0123":
        command = re.sub(r"(--seat|--player) 0", rf"\1 {seat}", key)
        missing = missing and missing - of_any_kind(recording.keys(recording.printed(command)))
    assert missing == set()


@each_release
def test_columns(release):
    out = run("review", FIXTURES / "example-game.jsonl", *recording.REVIEW, "--csv")[1]
    then = promised(release, "columns")
    assert out.split("\n")[0].split(",")[: len(then)] == then


@since_release_2
def test_statistics_columns(release):
    then = promised(release, "statistics-columns")
    assert recording.statistics_columns()[: len(then)] == then


@since_release_2
def test_legal_actions(release):
    check_kept(promised(release, "legal-actions"), recording.legal_actions())


@each_release
def test_pickles_open_whole(release):
    stored, fresh = pickle.loads((release / "values.pickle").read_bytes()), recording.values()
    for name, then in promised(release, "stored"):
        check_kept(then, recording.shown(stored[name]), name)
        assert pickle.loads(pickle.dumps(stored[name])) == stored[name]
        # Release 1 knew less of the table in these two.
        if name not in ("decision", "tracked") or release != RELEASES[0]:
            old, new = (getattr(it[name], "position", it[name]) for it in (stored, fresh))
            if not getattr(old, "round", True):  # a log's positions had no round before placings
                new = tingpai.Position(**new.to_dict() | {"round": None})
            assert (old, hash(old)) == (new, hash(new))
            if name not in ESTIMATED:
                check_kept(then, recording.shown(fresh[name]), name)
        if name in ESTIMATED:
            assert "<table" in stored[name]._repr_html_()
        elif hasattr(stored[name], "_repr_html_"):
            assert stored[name]._repr_html_() == fresh[name]._repr_html_()
    for position in (stored["position"], stored["decision"].position):
        assert tingpai.ukeire(position) == tingpai.ukeire(**position.to_dict())
    assert tingpai.analyze_call(stored["tracked"], "C", strategy="direct").model.N == 121


@pytest.mark.parametrize(
    "stored",
    [path for it in RELEASES for path in sorted(it.glob("reviews.*"))],
    ids=lambda path: f"{path.parent.name}/{path.name}",
)
def test_a_review_resumes(stored, tmp_path):
    logs, output = tmp_path / "logs", tmp_path / stored.name
    recording.write_games(logs)
    begun = stored.read_bytes().replace(b"/games", bytes(tmp_path.resolve()))
    output.write_bytes(begun)
    form = ["--csv"] * (stored.suffix == ".csv")
    for _ in range(2):
        assert run("review", logs, *recording.REVIEW, *form, "-o", output)[0] == 0
        assert output.read_bytes().startswith(begun)
        added = output.read_bytes()[len(begun) :].splitlines()
        assert {b"b.jsonl" in line and b"a.jsonl" not in line for line in added} == {True}
        assert len(set(added)) == len(added)


@since_release_2
def test_an_arena_run_resumes(release, tmp_path):
    output = shutil.copy(release / "arena.jsonl", tmp_path / "arena.jsonl")
    begun, profile = output.read_text(), release / "profile.json"
    assert run(*recording.ARENA, "--games", 8, "--profile", profile, "-o", output)[0] == 0
    assert output.read_text().startswith(begun)
    games = [json.loads(line) for line in output.read_text().splitlines()]
    assert [(it["arena"], it["wall"]) for it in games[6:]] == [(6, 1), (7, 1)]
    assert all(it["settings"] == games[0]["settings"] for it in games)


@since_release_2
def test_stored_files_mean_what_they_did(release):
    now = recording.summaries(release)
    for name, then in promised(release, "summaries"):
        if name == "danger":
            # The profile alone reads a river. The right has none, and is guessed at.
            then = {"model": then["model"], "opponents": [{}, *then["opponents"][1:]]}
        check_kept(without_estimates(then), now[name], name)


def without_estimates(value):
    """Intervals, ratings and reasons are worked out afresh, and their methods may improve."""
    if isinstance(value, list):
        return list(map(without_estimates, value))
    if not isinstance(value, dict):
        return value
    kept = (key for key in value if not key.endswith(("interval", "rating", "why")))
    return {key: without_estimates(value[key]) for key in kept}


@since_release_2
def test_problems_open_whole(release):
    text = (release / "problems.json").read_text()
    stored, opened = json.loads(text)["problems"], [it.verdict for it in read_problems(text)]
    assert len(opened) == len(stored) > 0
    for then, now in zip(stored, opened, strict=True):
        assert (now.name, now.kind) == (then["name"], then["kind"])
        assert now.position == tingpai.Position(**then["position"])
        assert (now.best.net, now.played.net) == (then["best"]["net"], then["played"]["net"])
