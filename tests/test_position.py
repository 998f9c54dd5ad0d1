"""Notation, positions and the conversions."""

import pickle
import random

import pytest
from mahjong.hand_calculating.hand import HandCalculator
from mahjong.meld import Meld
from mahjong.tile import TilesConverter
from support import NAMES, names_of, shuffled_set

import tingpai
from tingpai import Hand, Position, interop

HAND = "222567m34p33667s1z"
HONOURS = "東南西北白發中"


def unicode_tile(kind):
    if kind < 27:
        return chr((0x1F007, 0x1F019, 0x1F010)[kind // 9] + kind % 9)
    return chr(0x1F000 + (0, 1, 2, 3, 6, 5, 4)[kind - 27])


def print_style(kind):
    return ("一二三四五六七八九①②③④⑤⑥⑦⑧⑨123456789" + HONOURS)[kind]


SPELLINGS = [
    lambda kind: NAMES[kind],
    lambda kind: NAMES[kind].upper() + ", ",
    lambda kind: NAMES[kind][::-1],
    lambda kind: (NAMES[kind] if kind < 27 else "ESWNPFC"[kind - 27]) + " ",
    lambda kind: NAMES[kind][0] + "萬筒索"[kind // 9] if kind < 27 else HONOURS[kind - 27],
    unicode_tile,
    print_style,
]


def test_the_short_way_to_a_plain_hand_gives_what_the_long_way_does():
    """A list of texts goes to the full reader, and `honba` sends a position to all the checks."""

    def outcome(*hand, **table):
        try:
            position = tingpai.Position(*hand, **table)
        except tingpai.TingpaiError as error:
            return error.code
        return position, position.to_dict()

    rng, read = random.Random(5), 0
    for _ in range(4000):
        runs = [rng.choices("0155555678", k=rng.randint(0, 5)) for _ in range(rng.randint(1, 5))]
        text = "".join("".join(run) + rng.choice("mmpsz") for run in runs)
        shown = rng.choices(["5m", "0m", "1m", "5p", "7z"], k=rng.randint(0, 2))
        short = outcome(text, dora_indicators=shown)
        assert short == outcome([text], dora_indicators=shown, honba=0), (text, shown)
        read += isinstance(short, tuple)
    assert read > 200


def test_every_notation_round_trips():
    rng = random.Random(1)
    for _ in range(300):
        kinds = [0, *shuffled_set(rng, kinds=range(1, 34))[:13]]
        for spell in SPELLINGS:
            hand = Hand("".join(map(spell, kinds)))
            assert names_of(str(hand)) == [NAMES[kind] for kind in sorted(kinds)]
            assert Hand(str(hand)) == Hand([tile.mjai for tile in hand.tiles]) == hand


def test_any_text_gives_a_hand_or_an_error():
    rng = random.Random(2)
    signs = "0123456789mpsz" * 3 + "rR赤五⑤一[]()+- ,ESPh東万\ufe0f\x1b"
    read = 0
    for _ in range(30_000):
        try:
            hand = Hand("".join(rng.choices(signs, k=rng.randint(1, 9))))
        except tingpai.TingpaiError as error:
            assert "\x1b" not in str(error)
        else:
            read += 1
            assert eval(repr(hand)) == hand
    assert read > 100


@pytest.mark.parametrize(
    ("hand", "table", "cause"),
    [
        ("123m456p789s1122", {}, "character 13.*no suit"),
        ("123x456p789s1122z", {}, "character 4: unknown character 'x'"),
        ("123m456p[789s1122z", {}, "not closed"),
        ("123m456p1122z[135s]", {}, "not a meld"),
        ("123m456p1122z(123s)", {}, "not a concealed kan"),
        (HAND, {"melds": "777z"}, "go with 0 melds"),
        (HAND, {"visible": "22m"}, "fifth 2m"),
        (HAND, {"wall": "22m"}, "fifth 2m"),
        (HAND, {"visible": "0p", "river": "0p"}, "second red"),
        (HAND, {"visible": "0p", "red_fives": False}, "red_fives is off"),
        (HAND, {"visible": "1m-"}, "only in a river"),
        (HAND, {"players": 3}, "no 2m with three players"),
        ("19m123456789p11z", {"players": 3, "seat_wind": "N"}, "no North seat"),
        ("19m123456p11z[123s]", {"players": 3}, "no chi"),
        (HAND, {"norths": 1}, "only with three players"),
        (HAND, {"dora_indicators": "123456p"}, "6 dora indicators"),
        (HAND, {"dora_indicators": "1p", "dora": "1p"}, "indicators 9p"),
        (HAND, {"draws": 31}, "from 0 to 30"),
        (HAND, {"draws": True}, "whole number"),
        (HAND, {"draws": 3, "wall": "19p"}, "pool has 2"),
        (HAND, {"riichi": True}, "must be tenpai"),
        (HAND, {"round_wind": "5z"}, "round_wind must be"),
        ("11z", {"forbidden": "1z"}, "no legal discard"),
        (HAND, {"drawz": 3}, "unknown keyword 'drawz'"),
        (HAND, {"strategy": "best"}, "strategy must be"),
        (HAND, {"strategy": "direct", "detours": 1}, "detours goes with"),
        (HAND, {"objective": "score", "score": False}, "score is off"),
        ("1" * 10**6, {}, "characters long"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_errors_name_the_cause(hand, table, cause):
    with pytest.raises(tingpai.TingpaiError, match=cause):
        tingpai.analyze(hand, **table)


def test_every_visible_copy_is_subtracted_once():
    found = tingpai.ukeire(
        "23p11z[555p](9999s)[777z]", river="1p4p-", visible="4p56s", dora="2p"
    ).best
    assert found.effective == {"1p": 2, "4p": 3}
    assert found.furiten
    north = tingpai.ukeire("123456789p111s4z", players=3, norths=3).best
    assert (north.K, north.dead) == (0, ("4z",))


def test_furiten_on_the_discard_itself():
    rows = {row.discard: row for row in tingpai.ukeire("123456789m1234p1z").candidates}
    assert (rows["1z"].furiten, rows["1p"].furiten) == (False, False)
    assert tingpai.ukeire("123456789m123p11z").best.furiten


@pytest.mark.parametrize(
    ("hand", "table", "draws"),
    [
        (HAND, {}, 17),
        (HAND[:-2], {}, 18),
        (HAND, {"river": "19m7z-"}, 14),
        (HAND, {"turn": 25}, 0),
        (HAND, {"tiles_left": 43, "turn": 2}, 10),
        ("19m123456789p11z", {"tiles_left": 43, "players": 3}, 14),
        (HAND, {"wall": "258p"}, 3),
    ],
)
def test_default_draws(hand, table, draws):
    assert tingpai.analyze(hand, strategy="direct", **table).model.draws == draws


def test_only_legal_discards_are_candidates():
    def discards(hand, **table):
        return sorted(row.discard for row in tingpai.ukeire(hand, **table).candidates)

    assert discards("05m117z", forbidden="5m") == ["1z", "7z"]
    assert discards("05m117z") == ["0m", "1z", "5m", "7z"]
    assert discards("123456789m1234p+1z", riichi=True) == ["1z"]
    assert discards("5555m1z") == ["0m", "1z", "5m"]


def test_a_position_is_a_value():
    position = Position(
        "067m34p3366s1z+2z[123p]",
        river="9m7z-1s",
        dora="1z",
        seat_wind="3z",
        turn=4,
        open_tanyao=False,
    )
    assert position.dora_indicators == ("4z",)
    assert Position(**position.to_dict()) == eval(repr(position)) == position
    assert Position(position, draws=2).draws == 2
    analysis = tingpai.analyze(position, effort="quick")
    for value in (position, analysis, tingpai.ukeire(position)):
        assert pickle.loads(pickle.dumps(value)) == value
        assert isinstance(hash(value), int)
    with pytest.raises(AttributeError):
        analysis.best.K = 0
    with pytest.raises(TypeError):
        analysis.best.effective["1m"] = 1


def test_conversions():
    hand = Hand("05m123p22z[406s](7777z)")
    tiles, melds = interop.to_136(hand)
    assert (16 in tiles, 88 in tiles, 52 in tiles, len(set(tiles))) == (True, True, False, 14)
    assert [(meld.type, meld.opened) for meld in melds] == [(Meld.CHI, True), (Meld.KAN, False)]
    assert interop.from_136(tiles, melds) == hand
    theirs = TilesConverter.string_to_34_array(man="55", pin="123", honors="22")
    assert interop.to_34(hand) == theirs
    assert str(interop.from_34(theirs)) == "55m123p22z"
    tiles, melds = interop.to_136("234567m22p[345s][678s]")
    assert HandCalculator.estimate_hand_value(tiles, tiles[0], melds).error == "no_yaku"
