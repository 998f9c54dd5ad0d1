"""Reasons: every fact against an independent checker, and the cases that players would check."""

import copy
import json
from collections import Counter

import pytest
from checking import check_advice
from support import english_in, run
from test_verdicts import played

import tingpai
from tingpai._basics.language import speaking
from tingpai._logs.decisions import CallDecision, walk
from tingpai._logs.games import games_in_bytes


def advice_in(players, number, step):
    """For some of the choices of a game, by places and by points in turn."""
    game = next(games_in_bytes(played(("learned",) * players, players * number).encode(), "game"))
    for at, it in enumerate(list(walk(game.events, with_calls=True))[::step]):
        offered = (it.offer, it.source) if isinstance(it, CallDecision) else ()
        yield tingpai.advise(it.position, *offered, effort="quick", payoff=(None, "usual")[at % 2])


def checked(advice):
    return check_advice(advice.to_dict(), advice.position.order)


@pytest.mark.parametrize(("players", "number"), [(4, 0), (4, 1), (3, 0)])
def test_every_fact_is_true(players, number):
    codes = Counter(code for it in advice_in(players, number, 1) for code in checked(it))
    assert len(codes) >= 15


def test_the_checker_notices_a_false_figure():
    for advice in advice_in(4, 0, 9):
        true = advice.to_dict()
        for at, reason in enumerate(true["reasons"]):
            for name in {"live", "other_live", "dora", "lacking", "win", "danger"} & set(
                reason["figures"]
            ):
                false = copy.deepcopy(true)
                false["reasons"][at]["figures"][name] += 1
                with pytest.raises(AssertionError):
                    check_advice(false, advice.position.order)


@pytest.mark.parametrize("code", ["ja", "zh"])
def test_they_are_in_the_current_language(code):
    for advice in advice_in(4, 1, 4):
        with speaking(code):
            assert english_in(" ".join(it.text for it in advice.reasons)) == set()


def codes_of(hand, **table):
    return {it.code: it for it in tingpai.advise(hand, **table).reasons}


def test_dama_is_explained_by_what_the_hand_already_pays():
    found = codes_of("340m23488p067s67p4z", turn=8, dora="8p")
    assert found["riichi_adds_little"].figures["dama"] == [12000, 12000]  # pinfu, tanyao, five dora
    assert "keeps_stick" not in found


def test_riichi_is_explained_by_the_lack_of_a_yaku():
    found = codes_of("123m13p234789s99m4z", turn=7, seat_wind="E", dora="7s")
    assert found["riichi_for_yaku"].figures["riichi"] == [3900, 3900]  # a dealer's 2 han 40 fu
    assert "It waits on 2p (closed shape, 4 live)." in [it.text for it in found.values()]


def test_a_safe_tile_that_keeps_the_hand_is_no_fold():
    out = run("advise", "222567m34p33667s1z", "--left", "1z9m2p9s4s6z1p9p8m2z7m*")[1]
    assert ("and fold" in out, "Play on, with little risk" in out) == (False, True)
    assert "Against the left player, 1z is genbutsu." in out


def test_a_fold_with_no_safe_tile_says_so():
    advice = tingpai.advise(
        "3456m34567p34568s", turn=9, left="1z2z3z5z6z7z4z*", right="1z2z3z5z6z7z4z*", dora="1z"
    )
    for it in advice.reasons[:1]:
        assert advice.best.danger > 0.05
        assert not it.text.startswith(("Fold:", "Play on"))


def test_json_has_the_reasons():
    printed = run("advise", "4578m2245p789s77z", "--offer", "7z", "--turn", 8, "--json")[1]
    found = json.loads(printed)["reasons"]
    assert {"push", "pon_for_yaku"} <= {it["code"] for it in found}
    assert all(it["text"].endswith(".") for it in found)
