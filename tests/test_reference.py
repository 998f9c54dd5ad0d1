"""The reference values, which come from separate programs."""

import pytest
from support import reference

import tingpai

CHECKED = ("about", "shanten", "N", "candidates")


def check(case, result):
    found = {row["discard"]: row for row in result["candidates"]}
    assert sorted(found, key=str) == sorted((row["discard"] for row in case["candidates"]), key=str)
    for row in case["candidates"]:
        for key, value in row.items():
            expected = pytest.approx(value, abs=1e-9) if isinstance(value, float) else value
            assert found[row["discard"]][key] == expected, (row["discard"], key)


def keywords(case):
    return {key: value for key, value in case.items() if key not in CHECKED}


@pytest.mark.parametrize("case", reference("odds.jsonl"), ids=lambda case: case["hand"])
def test_odds(case):
    result = tingpai.analyze(**keywords(case)).to_dict()
    assert result["model"]["N"] == case["N"]
    assert result["model"]["exact"]
    check(case, result)


@pytest.mark.parametrize("case", reference("deep.jsonl"), ids=lambda case: case["hand"])
def test_deep(case):
    check(case, tingpai.analyze(**keywords(case), score=False).to_dict())


@pytest.mark.parametrize("case", reference("traps.jsonl"), ids=lambda case: case["hand"])
def test_traps(case):
    for result in (
        tingpai.ukeire(**keywords(case)),
        tingpai.analyze(**keywords(case), effort="quick"),
    ):
        assert result.shanten == case["shanten"]
        check(case, result.to_dict())


@pytest.mark.parametrize("case", reference("notation.jsonl"), ids=lambda case: ascii(case["text"]))
def test_notation(case):
    if "error" in case:
        with pytest.raises(tingpai.TingpaiError):
            tingpai.Hand(case["text"])
    else:
        assert str(tingpai.Hand(case["text"])) == case["hand"]
