"""A review shows each round's ending as its log has it."""

import json

import pytest
from hosting import generate
from scripting import Round
from support import run
from test_preset_rules import whole_wall
from writers import as_mjai, as_mjlog

from tingpai._logs.games import games_in_bytes
from tingpai._study.review.rounds import rounds_of
from tingpai._ways_out.review.ending_words import round_result, win_details

PINFU = "123m456p23789s99m"


def log_of(hands, draws, script="", **table):
    played = Round("tenhou", hands, draws, **table)
    played.play(script)
    played.writer.end_round()
    return played.writer.events


def round_of(log):
    text = log if isinstance(log, str) else "\n".join(map(json.dumps, log))
    return rounds_of(next(games_in_bytes(text.encode(), "game")).whole())[-1]


def robbed_kan():
    """Seat 1 pons 4s and later adds the fourth, on which seat 2 has since come to wait."""
    hands = {1: "147m258p44s12345z", 2: "123m456p2789s99m7z"}
    return log_of(
        hands,
        "4s3s6z6z4s",
        "1 pon, 1 discard 1z, 2 discard 7z, 1 kan",
        replacements="7z",
        dora="1p2p",
    )


def nagashi():
    return log_of({}, whole_wall(nagashi=1))


def test_draws_say_why():
    assert round_result(round_of(nagashi())) == "B nagashi mangan"
    nine = log_of({0: "19m19p19s1234z258m"}, "3m", "0 abort")
    assert round_result(round_of(nine)) == "Aborted: nine terminals"
    assert round_result(round_of(log_of({}, "3333z"))) == "Aborted: four winds"


def test_a_win_shows_its_yaku_size_and_ura():
    log = log_of({0: PINFU}, "7z5z5z6z4s", "0 riichi 7z", dora="1z", ura="8m")
    (win,) = round_of(log).wins
    assert (
        win_details(win)
        == "7 han 20 fu, Menzen Tsumo, Ippatsu, Double Riichi, Pinfu, Ura Dora 2, ura indicators 8m"
    )
    assert round_result(round_of(log)) == "A tsumo 18,000"


def test_a_robbed_kan_is_known():
    found = round_of(robbed_kan())
    assert (found.won_on, "Chankan" in found.wins[0].yaku) == ("add_kan", True)


@pytest.mark.parametrize("kept", [("scores",), ("fan", "fu"), ()])
def test_a_win_without_its_payments_has_its_points(kept):
    log = log_of({1: PINFU}, "7z4s", dora="1z")
    hora = next(it for it in log if it["type"] == "hora")
    hora["scores"] = [25000 + it for it in hora["deltas"]]
    for key in {"deltas", "scores", "fan", "fu"} - {*kept}:
        del hora[key]
    assert round_result(round_of(log)) == "B tsumo 32,000"  # chiihou


def test_a_win_whose_payments_leave_out_the_stick():
    log = log_of({1: "19m19p19s1234566z"}, "7z", sticks=1)
    hora = next(it for it in log if it["type"] == "hora")
    hora["deltas"] = [-32000, 32000, 0, 0]
    assert round_result(round_of(log)) == "B ron 32,000 from A"


def test_our_yaku_come_to_the_hosts_points():
    wins = [
        (win, it.points_of(win.seat))
        for seed in range(3)
        for it in rounds_of(
            next(games_in_bytes(as_mjai(generate("4p-red-half", seed)[0]).encode(), "")).events
        )
        for win in it.wins
    ]
    assert len(wins) > 10
    assert all(win.yaku and win.points == paid for win, paid in wins)


def test_a_log_cut_inside_a_tag_is_warned_of(tmp_path):
    text = as_mjlog(generate("4p-red-east", 1)[0])
    (log := tmp_path / "cut.xml").write_text(text[: text.index("<AGARI") + 9], encoding="utf-8")
    status, out, err = run("review", log, "--seat", 0, "--effort", "quick")
    assert (status, "cut off inside its last tag" in err, "The log stops" in out) == (0, True, True)
