"""The work that fixed positions take, and the advice's figures. These numbers are a record, not a
proof: a commit that changes one has changed a model, and should say why."""

import pytest

import tingpai
from tingpai._self_draw.analyze import read_request
from tingpai._self_draw.search.searched import SearchedPosition

SIGNATURE = [
    ("222567m34p33667s1z", {"strategy": "direct", "score": False}, 48),
    ("1358m2479p2568s15z", {"strategy": "direct", "score": False}, 18_782),
    ("34599m3789p88889s", {"detours": 2, "score": False}, 8_936),
    ("4578m2245p789s177z", {"detours": 1, "dora_indicators": "3p"}, 117_322),
    ("4578m2245p789s", {"detours": 1, "melds": "777z"}, 19_945),
    ("222567m34p33667s1z", {"strategy": "optimal", "draws": 3}, 24_718),
    ("1199m2467p3358s44z", {"players": 3, "effort": "quick"}, 134_753),
    ("2468m1357p24689s3z", {}, 6_131_699),
]


@pytest.mark.parametrize(("hand", "keywords", "work"), SIGNATURE)
def test_the_search_is_unchanged(monkeypatch, hand, keywords, work):
    monkeypatch.setattr("tingpai._self_draw.search.engine._ALONE", 10**12)  # on one thread
    assert SearchedPosition(*read_request(hand, keywords)).engine.work == work


# The sum of every action's net: far and near hands, calls, folds and a kan.
ADVICE = [
    ("1358m2479p2568s15z", {"turn": 2, "dora": "3s"}, -15237.50),
    ("35m68p12479s35566z", {"turn": 2}, -1939.37),
    ("4578m2245p789s177z", {"turn": 13, "right": "9p1s3z2m8p6z5s [666z][345m]"}, -18311.69),
    ("222567m34p33667s1z", {"left": "1z9m2p9s4s6z1p9p8m2z7m*", "seat_wind": "W"}, -15268.29),
    ("2478m1357p2458s44z", {"turn": 5, "left": "1z9m2p3s*", "red_fives": False}, -28066.03),
    ("1111m234p567s1122z", {"turn": 8, "honba": 2}, -3485.50),
    ("1199m2467p3358s44z", {"players": 3, "turn": 4}, -23705.67),
    ("222m345p46s678s88p1z", {"turn": 1, "left": "9m*"}, -24394.22),
]


@pytest.mark.parametrize(("hand", "table", "total"), ADVICE)
def test_the_table_model_is_unchanged(hand, table, total):
    nets = [it.net for it in tingpai.advise(hand, **table).actions]
    assert sum(nets) == pytest.approx(total, abs=0.1)
