"""The work that fixed positions take. These numbers are a record of the search, not a proof of it:
a commit that changes one has changed what is searched, and should say why."""

import pytest

from tingpai._analysis.analyze import read_request
from tingpai._analysis.study import Study

SIGNATURE = [
    ("222567m34p33667s1z", {"strategy": "direct", "score": False}, 48),
    ("1358m2479p2568s15z", {"strategy": "direct", "score": False}, 18_782),
    ("34599m3789p88889s", {"detours": 2, "score": False}, 10_952),
    ("4578m2245p789s177z", {"detours": 1, "dora_indicators": "3p"}, 131_288),
    ("4578m2245p789s", {"detours": 1, "melds": "777z"}, 21_897),
    ("222567m34p33667s1z", {"strategy": "optimal", "draws": 3}, 24_718),
    ("1199m2467p3358s44z", {"players": 3, "effort": "quick"}, 138_019),
    ("2468m1357p24689s3z", {}, 6_845_709),
]


@pytest.mark.parametrize(("hand", "keywords", "work"), SIGNATURE)
def test_the_search_is_unchanged(hand, keywords, work):
    assert Study(*read_request(hand, keywords)).engine.work == work
