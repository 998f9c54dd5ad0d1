"""The table model: against the self-draw figures, a plain recursion, and what any player knows."""

import json
import pickle
import random
from functools import cache
from statistics import fmean

import plain
import pytest
from support import NAMES, ROOT, dealt_to, run
from test_replay import GAMES, game, read_text
from writers import as_mjai

import tingpai
from tingpai._play.legal import moves_on_turn
from tingpai._table_model import endings
from tingpai._table_model.opposition import forecast_of
from tingpai._table_model.reading.profile import profile_for, profile_from
from tingpai._table_model.reading.readings import read_opponents
from tingpai._table_model.searching import new_search

SHIPPED = json.loads((ROOT / "tingpai/_table_model/reading/profiles/self-play-4.json").read_text())


@pytest.mark.parametrize("effort", ["quick", "normal"])
def test_plain_cases(effort):
    def best(hand, **table):
        return tingpai.advise(hand, effort=effort, **table).best

    assert best("123m789p13s55567s1z", turn=12, dora="5s", seat_wind="E").type == "riichi"
    pairs = best("34466m678p67s1177z", turn=8, seat_wind="E")
    assert (pairs.discard[1] != "z", {"1z", "7z"} <= set(pairs.pon)) == (True, True)
    assert best("123m456p1389s99m5z", offer="2s", turn=17).type == "chi"
    assert best("345m067p3455s1z[777z]", turn=10, dora="5s").discard == "1z"
    folding = best("2478m1357p2458s44z", turn=8, left="1z9m2p9s4s6z7m*")
    assert (folding.discard in ("4s", "7m"), folding.stance) == (True, "fold")
    assert best("12m456p789s2256s7z", offer="3m", turn=5).type == "pass"  # it would have no yaku
    assert best("45m456p789s22s177z", offer="7z", turn=8).type == "pon"
    assert best("234m067p345s67s22p5m", turn=7, dora="2p", left="1z9m2p9s4z6z1m*").stance == "push"


def search_of(position, profile):
    """The search by itself, and the go-arounds that it assumes."""
    readings = read_opponents(position, profile)
    forecast = forecast_of(position, profile, readings, int(position.riichi))
    search = new_search(position, forecast, readings)
    search.allow(1 << 40, 1 << 30, None)
    return search, forecast


def alone():
    """A profile whose opponents never do anything."""
    silent = SHIPPED | {"rates": {name: [-700, 0, 0] for name in SHIPPED["rates"]}}
    silent["rates"]["closed"] = [0, 0, 0]
    silent["tenpai"] = dict.fromkeys(SHIPPED["tenpai"], 0) | {"closed": -1000}
    return profile_from(silent, "alone")


@pytest.mark.parametrize("seed", range(10))
def test_with_no_opponents_it_is_the_self_draw_model(seed, monkeypatch):
    """Sticks and the payment at a draw are taken out too, as the self-draw model lacks them."""
    counts = dealt_to(random.Random(seed), seed % 3)
    position = tingpai.Position(counts, draws=6 + seed, dora_indicators=NAMES[counts.index(0)])
    monkeypatch.setattr(endings, "stick_points", lambda *_: 0)
    monkeypatch.setattr(endings, "tenpai_payment", lambda *_: 0)
    search, _ = search_of(position, alone())
    for row in tingpai.analyze(position, strategy="direct").candidates:
        if row.score is not None:
            code = 34 + "mps".index(row.discard[1]) if row.discard.red else row.discard.kind
            dama, riichi = search.weigh(code, 0, 0, False)
            ours = max(dama[0], riichi[0] if row.shanten == 0 else 0)
            # Unlike `direct`, it may decline an effective tile.
            assert (
                row.score * (1 - 1e-5) <= ours <= row.score * (1 + 1e-5 + 0.02 * (row.shanten > 0))
            )
            assert dama[2] == pytest.approx(0, abs=1e-9)  # no ron


def test_a_riichi_against_a_plain_recursion():
    """A hand in riichi has no choice, so each go-around can be written out."""
    hand = plain.tiles("234m567p345s67s22p")
    position = tingpai.Position(hand, riichi=True, tiles_left=23, right="1z9m", red_fives=False)
    search, course = search_of(position, profile_for(None, 4))
    waits = {"2s": (4, 3), "5s": (3, 5), "8s": (4, 3)}  # copies, and the class of tile

    @cache
    def points(tile, ron):
        """The mean over every ura indicator."""
        whole = (*hand, tile)
        return fmean(
            plain.mahjong_points(whole, tile, ura=[ura], riichi=1, ron=ron)[0]
            for ura in NAMES[:34]
            for _ in range(4 - (*whole, "1z", "9m").count(ura))
        )

    def own_turn(threat, left):
        if not left:
            return course.payment_at_draw(1, threat, 1)
        now = course.stage(1, threat, left)
        sticks, per_copy, risk, cost = (now[it] for it in ("sticks", "per_copy", "risk", "cost"))
        won = sum(n * per_copy * (points(tile, False) + sticks) for tile, (n, _) in waits.items())
        return won + (1 - 11 * per_copy) * ((1 - risk) * others(threat, left - 1) - risk * cost)

    @cache
    def others(threat, left):
        now = course.stage(1, threat, left)
        ends, loss, declares, sticks = (
            now[it] for it in ("ends", "end_loss", "declares", "sticks")
        )
        later = (1 - declares) * own_turn(threat, left) + declares * own_turn(1, left)
        thrown = {
            tile: n * (now["forced"] + now["flows"][tile_class] * now["wanted"][1])
            for tile, (n, tile_class) in waits.items()
        }
        ron = 1 - (1 - sum(thrown.values()) / 3) ** 3
        once = ron / sum(thrown.values())
        won = once * sum(chance * (points(tile, True) + sticks) for tile, chance in thrown.items())
        return (1 - ends / 2) * won - ends * (1 - ron / 2) * loss + (1 - ron) * (1 - ends) * later

    assert search.weigh(-1, 0, 0, False)[0][0] == pytest.approx(others(0, course.draws), rel=1e-5)


@pytest.mark.parametrize("setup", [GAMES[0], GAMES[2]], ids=str)
def test_every_legal_action_gets_figures_that_add_up(setup, tmp_path):
    for decision in read_text(tmp_path, as_mjai(game(*setup)[0]))[::2]:
        advice = tingpai.advise(decision.position, effort="quick")
        legal = [
            (it.type, it.tile if it.type in ("discard", "riichi") else None)
            for it in moves_on_turn(decision.position)
        ]
        assert sorted((it.type, it.discard or "") for it in advice.actions) == sorted(
            (kind, tile or "") for kind, tile in legal
        )
        danger = tingpai.danger(decision.position).deal_in
        for it in advice.actions:
            assert it.net == pytest.approx(sum(vars(it.parts).values()), abs=0.01)
            assert min(it.tsumo, it.ron) >= 0 <= it.danger <= it.deal_in <= 1 + 1e-6 - it.win
            assert not it.discard or it.danger == danger[it.discard]


def test_furiten_and_yaku_decide_ron():
    def dama(hand, **table):
        return next(
            it
            for it in tingpai.advise(hand, riichi=False, turn=17, **table).actions
            if (it.type, it.discard) == ("discard", "5z")
        )

    assert dama("123m456p789s23s55m5z").ron > 0.03  # pinfu
    assert dama("123m456p789s23s55m5z", river="4s").ron < 0.01
    assert dama("123m456p789s23s11z5z").ron < 0.01


def test_sticks_and_honba_add_to_a_win():
    win = tingpai.advise("123m456p789s23s55m", "1s", honba=2, sticks=1).best
    assert (win.type, win.ron, win.net) == ("win", 1, 1000 + 600 + 1000)


def test_the_command():
    status, out, _ = run(
        "advise", "4578m2245p789s77z", "--offer", "7z", "--from", "across", "--turn", 8
    )
    assert (status, "Pon [777z]" in out, "Table model" in out) == (0, True, True)
    assert max(map(len, out.splitlines())) <= 80
    advice = tingpai.advise("222567m34p33667s1z", left="5s*", turn=3)
    assert (
        json.loads(run("advise", "222567m34p33667s1z", "--left", "5s*", "--turn", 3, "--json")[1])
        == advice.to_dict()
    )
    assert pickle.loads(pickle.dumps(advice)) == advice
    assert "Net" in advice._repr_html_()
    assert "genbutsu" in tingpai.danger(advice.position, left="1z*")._repr_html_()
    assert "tingpai advise" in run("222567m345p33667s", "--strategy", "direct")[1]


@pytest.mark.parametrize("effort", ["quick", "normal"])
def test_a_riichi_gets_its_own_stick_back_once(effort):
    """And in about one win of four, the stick of a later riichi too."""
    best = tingpai.advise("123m456p23789s55z+1z", turn=8, riichi=True, effort=effort).best
    assert 1000 < best.parts.sticks / best.win < 1500


def test_a_far_hand_sheds_its_honours_first():
    assert tingpai.advise("1358m2479p2568s15z", effort="deep").best.discard in ("1z", "5z")
    actions = tingpai.advise("2359m3468p157s135z", turn=1, seat_wind="E").actions
    nets = {it.discard: it.net for it in actions}
    assert actions[0].discard == "3z"
    assert nets["3z"] > nets["1z"] + 30


def test_a_call_into_a_yakuman_tenpai_is_worth_one():
    table = {"turn": 9, "round": "S1", "scores": [28400, 21500, 23000, 27100], "payoff": "usual"}
    best = tingpai.advise("2m77p23s66677z[555z]", "7z", **table).best
    assert best.type == "pon"
    assert best.parts.wins / best.win == pytest.approx(32000, rel=0.01)
