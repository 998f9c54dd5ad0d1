"""Output files: nothing is lost, and no game is done twice."""

import csv
import json
import shutil
import sys

import pytest
from recording import REVIEW, write_games
from support import run

from tingpai._runs.ledger import open_ledger

HAND = ["222567m34p33667s1z", "--strategy", "direct"]


@pytest.fixture(autouse=True)
def logs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_games(tmp_path / "logs")
    return tmp_path / "logs"


@pytest.mark.parametrize(
    "command",
    [
        ["review", *REVIEW, "logs/b.jsonl", "--html"],
        ["review", *REVIEW, "logs/b.jsonl", "--at", "E2-0:1", "--html"],
        ["review", *REVIEW, "logs/b.jsonl", "-o"],
        ["review", *REVIEW, "logs/b.jsonl", "--csv", "-o"],
        ["review", *REVIEW, "logs", "-o"],
        [*HAND, "--html"],
    ],
)
@pytest.mark.parametrize("name", ["a.json", "a.html"])
def test_no_log_is_replaced(logs, command, name):
    target = shutil.copy(logs / "a.jsonl", logs.parent / name)
    status, _, err = run(*command, name)
    assert (status, "--force" in err) == (2, True)
    assert target.read_bytes() == (logs / "a.jsonl").read_bytes()


@pytest.mark.parametrize("form", [["--html"], ["-o"], ["--csv", "-o"]])
def test_its_own_kind_is_replaced_and_others_when_told(logs, form):
    target = logs.parent / "out"
    target.write_text("my notes")
    assert run("review", *REVIEW, "logs/a.jsonl", "--force", *form, target)[0] == 0
    assert run("review", *REVIEW, "logs/b.jsonl", *form, target)[0] == 0
    text = target.read_text("utf-8")
    assert ("a.jsonl" in text, "b.jsonl" in text) == (False, True)


def games_in(path, as_csv):
    """Each game's number of decisions."""
    lines = [line for line in path.read_text("utf-8-sig").splitlines() if line]
    if not as_csv:
        return [len(json.loads(line)["decisions"]) for line in lines]
    ids = [row["game"] for row in csv.DictReader(lines)]
    return [ids.count(game) for game in dict.fromkeys(ids)]


@pytest.mark.parametrize("as_csv", [False, True])
def test_games_are_known_by_content(logs, as_csv):
    output = logs.parent / "out"
    review = ["review", *REVIEW, *["--csv"] * as_csv, "-o", output]
    assert run(*review, "logs")[0] == 0
    both = games_in(output, as_csv)
    assert len(both) == 2
    output.write_bytes(output.read_bytes()[:-60])
    assert run(*review, "logs")[0] == 0
    output.write_bytes(output.read_bytes() + b"\n")
    moved = logs.rename("moved")
    for paths in (["moved"], ["moved/a.jsonl"]):
        assert run(*review, *paths)[0] == 0
        assert games_in(output, as_csv) == both
    lines = (moved / "a.jsonl").read_text().splitlines(keepends=True)
    (moved / "a.jsonl").write_text("".join(lines[:20]))  # another game under an old name
    assert run(*review, "moved")[0] == 0
    assert len(games_in(output, as_csv)) == 3
    assert "was begun with" in run(*review, "moved", "--objective", "win")[2]


def test_two_runs_cannot_share_a_file(logs):
    with open_ledger(logs.parent / "out"):
        status, _, err = run("review", *REVIEW, "logs", "-o", "out")
    assert (status, "another run" in err) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and modes")
def test_a_link_and_a_mode_are_kept(logs):
    real, link = logs.parent / "real.html", logs.parent / "link.html"
    real.touch(0o600)
    link.symlink_to(real)
    assert run(*HAND, "--html", link)[0] == 0
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o600)
    assert "<html" in real.read_text("utf-8")


def test_a_dash_is_standard_output(logs):
    assert json.loads(run("review", *REVIEW, "logs/a.jsonl", "-o", "-")[1])["decisions"]
    assert len(run("review", *REVIEW, "logs", "-o", "-")[1].splitlines()) == 2
    assert run(*HAND, "--html", "-")[1].endswith("</html>\n")
    assert not (logs.parent / "-").exists()
