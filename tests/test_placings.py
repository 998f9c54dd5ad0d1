"""Final places: the last round's arithmetic, the chances, the payoffs, and advice by them."""

import json
import random
from itertools import combinations, product

import pytest
from mahjong.hand_calculating.hand_config import HandConfig
from mahjong.hand_calculating.scores import ScoresCalculator
from support import NAMES, run, shuffled_set

import tingpai
from tingpai._values.payoffs import payoff_of, read_payoff

HOUOU = [90, 45, 0, -135]


def any_game(seed, players=4):
    rng = random.Random(seed)
    step = rng.choice([100, 500, 1000])  # the coarser make ties
    gaps = [step * round(rng.gauss(0, rng.choice([2000, 9000])) / step) for _ in range(players)]
    return {
        "scores": [max(100, (25000 if players == 4 else 35000) + it) for it in gaps],
        "round": f"S{players}",
        "seat_wind": rng.choice("ESWN"[:players]),
        "honba": rng.choice([0, 0, 1, 3]),
        "sticks": rng.choice([0, 0, 1, 2]),
        "players": players,
    }


def every_payment(dealer, tsumo):
    """By the `mahjong` package: what the dealer or the discarder pays, and what each other does."""
    config = HandConfig(is_tsumo=tsumo, player_wind=27 if dealer else 28)
    impossible = {(1, 20), (1, 25), (1, 110), (2, 25)} if tsumo else {(1, 25)}
    fus = [*[20] * tsumo, 25, *range(30, 120, 10)]
    for han, fu in set(product(range(1, 14), fus)) - impossible:
        paid = ScoresCalculator.calculate_scores(han, fu, config)
        yield paid["main"], paid["additional"]


def place_of(seat, scores, dealer):
    """In the last round, the first dealer sits just after this one."""
    order = sorted(
        range(len(scores)), key=lambda it: (-scores[it], (it - dealer - 1) % len(scores))
    )
    return 1 + order.index(seat)


def least_by_search(game, dealer, seat, loser, place):
    players, enough = game["players"], []
    for main, other in every_payment(seat == dealer, loser is None):
        pays = {it: main if dealer in (it, seat) else other for it in range(players) if it != seat}
        pays = pays if loser is None else {loser: main}
        honba = 100 * game["honba"] * (players - 1) // len(pays)
        scores = [
            it - (pays[at] + honba if at in pays else 0) for at, it in enumerate(game["scores"])
        ]
        scores[seat] += sum(pays.values()) + honba * len(pays) + 1000 * game["sticks"]
        enough += [sum(pays.values())] * (place_of(seat, scores, dealer) <= place)
    return min(enough, default=None)


def draws_by_search(game, dealer, seat, place):
    players, pot = game["players"], 1000 * (game["players"] - 1)
    for count in range(players + 1):
        for tenpai in combinations(range(players), count):
            scores = list(game["scores"])
            for it in range(players) if 0 < count < players else ():
                scores[it] += pot // count if it in tenpai else -pot // (players - count)
            if place_of(seat, scores, dealer) <= place:
                yield tenpai


@pytest.mark.parametrize("seed", range(16))
def test_needs_against_a_search_of_every_payment(seed):
    game = any_game(seed, 3 if seed % 4 == 0 else 4)
    found, players = tingpai.standings(**game), game["players"]
    dealer = -"ESWN".index(game["seat_wind"]) % players
    for seat, place in product(range(players), range(1, players)):
        need = found.needs[seat][place - 1]
        wins = {None: need.tsumo} | {it: need.ron[it] for it in range(players) if it != seat}
        for loser, win in wins.items():
            assert (win and win.points) == least_by_search(game, dealer, seat, loser, place)
        assert set(need.draws) == set(draws_by_search(game, dealer, seat, place))


def test_a_need_says_whether_the_game_ends():
    game = {"scores": [27800, 28100, 30700, 13400], "round": "S4", "seat_wind": "N"}
    first = tingpai.standings(**game).needs[0][0]
    assert (first.ron[2].points, first.ron[2].ends_game) == (1600, False)  # nobody has 30,000
    assert (first.ron[3].points, first.ron[3].ends_game) == (3200, True)
    assert tingpai.standings(**game, preset="wrc").needs[0][0].ron[2].ends_game
    assert not tingpai.standings(**game | {"round": "E4"}).needs
    assert tingpai.standings(**game | {"round": "E4"}, length="east").needs[0][0] == first


@pytest.mark.parametrize("seed", range(12))
def test_chances_add_up_and_rise_with_the_score(seed):
    players = 3 if seed % 3 == 0 else 4
    game = any_game(seed, players) | {"round": "ES"[seed % 2] + str(1 + seed // 2 % players)}
    places = tingpai.standings(**game).places
    sums = [*map(sum, places), *map(sum, zip(*places, strict=True))]
    assert sums == pytest.approx([1] * 2 * players, abs=1e-3)
    richer = tingpai.standings(**game | {"scores": [game["scores"][0] + 3000, *game["scores"][1:]]})
    for place in range(1, players):
        assert sum(richer.places[0][:place]) > sum(places[0][:place]) - 0.002


def test_a_lead_counts_for_more_as_the_game_runs_out():
    def first(name, length="south"):
        scores = [35000, 25000, 20000, 20000]
        return tingpai.standings(scores=scores, round=name, length=length).places[0][0]

    assert 0.25 < first("E1") < first("S1") < first("S4") < 1
    assert first("E1", "east") == first("S1")
    even = tingpai.standings(scores=[25000] * 4, round="E1").places
    assert [it for row in even for it in row] == pytest.approx([0.25] * 16, abs=0.025)


def win_at(scores, **table):
    """A 1,000-point ron from the left, who is not the dealer."""
    table = {"round": "S4", "seat_wind": "N", "turn": 8, "payoff": HOUOU} | table
    found = tingpai.advise("23456m234p56799s", "1m", scores=scores, **table)
    return found, next(it for it in found.actions if it.type == "win")


def test_where_the_game_ends_it_is_exact():
    found, win = win_at([31000, 31500, 20000, 17500])
    assert (found.best, win.places, win.worth) == (win, (1, 0, 0, 0), 90)
    # North in South 4 sat West at first, behind the players across and to the left.
    assert win_at([31000, 32000, 20000, 17000])[1].places == (1, 0, 0, 0)
    assert win_at([31000, 20000, 32000, 17000])[1].places == (0, 1, 0, 0)
    tied = win_at([31000, 20000, 32000, 37000], preset="wrc", payoff="uma")[1]
    assert (tied.places, tied.worth) == ((0, 0.5, 0.5, 0), pytest.approx(2))
    assert 0.2 < win_at([27000, 26000, 24000, 23000])[1].places[0] < 0.8  # it is extended
    bust = win_at([31000, 40000, 28500, 500], round="E2")[1]
    assert bust.places == (0, 1, 0, 0)


def test_a_win_that_locks_in_last_place_is_declined():
    scores = [20000, 24000, 33000, 23000]
    assert win_at(scores)[0].best.type != "win"
    assert win_at(scores, payoff="points")[0].best.type == "win"
    assert win_at(scores, round="S3")[0].best.type == "win"


@pytest.mark.parametrize("seed", range(10))
def test_the_payoff_of_points_is_the_advice_by_net(seed):
    hand = "".join(NAMES[kind] for kind in shuffled_set(random.Random(seed))[:14])
    position = tingpai.Position(hand, turn=5, red_fives=False, **any_game(seed))
    plain, by_points = (tingpai.advise(position, payoff=it).actions for it in (None, "points"))
    assert [(it.type, it.discard, it.net) for it in plain] == [
        (it.type, it.discard, it.worth) for it in by_points
    ]
    assert plain[0].places is plain[0].worth is None
    ranked = tingpai.advise(position, payoff=HOUOU).actions
    worths = [sum(a * b for a, b in zip(it.places, HOUOU, strict=True)) for it in ranked]
    assert [it.worth for it in ranked] == pytest.approx(worths)
    assert worths == pytest.approx(sorted(worths, reverse=True), abs=1e-5)


def both_ways(hand, **table):
    return (tingpai.advise(hand, round="S4", payoff=it, **table).best for it in (HOUOU, None))


def test_plain_cases():
    for hand, scores, table in [
        ("336778m34067p789s", "27800,28100,29700,13400", {"sticks": 1, "right": "56z1p1z98p*4z1z"}),
        ("23456m234p56799s4z", "35000,34500,20000,10500", {}),
    ]:
        best, by_points = both_ways(hand, turn=8, seat_wind="N", scores=scores, **table)
        assert (best.type, best.shanten, by_points.type) == ("discard", 0, "riichi")
    table = {"dora": "9s", "turn": 4, "seat_wind": "W", "scores": "4300,18400,30600,46700"}
    assert next(both_ways("577m23467p234469s", **table)).discard != "9s"
    table = {"dora": "3p", "turn": 9, "left": "9m1z2z8m3z7m6p*", "sticks": 1}
    lead = {"seat_wind": "S", "scores": "41000,27000,21000,10000"}  # the last is the dealer
    best, by_points = both_ways("234m23467p23455s4s", **table, **lead)
    assert by_points.danger > 0.04
    assert (best.discard, best.stance) == ("6p", "fold")  # its only genbutsu


def test_the_dealers_repeat_counts():
    """Late, a tenpai keeps the deal: worth more to one far behind than its payment alone."""

    def gain(seat_wind):
        table = {"scores": "12000,28000,31000,29000", "round": "S4", "tiles_left": 2}
        found = tingpai.advise(
            "123m456p1389s99m5z", "2s", seat_wind=seat_wind, payoff=HOUOU, **table
        )
        worths = {it.type: it.worth for it in reversed(found.actions)}
        return worths["chi"] - worths["pass"]

    assert gain("E") > 5 > gain("W")


@pytest.mark.parametrize(
    ("name", "players", "length", "by_place"),
    [
        ("tenhou-houou-7", 4, "south", (90, 45, 0, -135)),
        ("tenhou-tokujou-4", 4, "east", (50, 20, 0, -60)),
        ("tenhou-joukyuu-2", 3, "east", (50, 0, -40)),
        ("majsoul-jade-master1", 4, "south", (125, 60, -5, -180)),
        ("majsoul-gold-expert2", 3, "east", (70, 0, -65)),
        ("uma", 4, "south", (40, 10, -10, -20)),
        ("+90/+45/0/−135", 4, "east", (90, 45, 0, -135)),
    ],
)
def test_payoffs(name, players, length, by_place):
    assert payoff_of(read_payoff(name), tingpai.Rules(players), length).by_place == by_place


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"payoff": "tenhou"}, "payoff must be"),
        ({"payoff": [1, 2, 3, 4]}, "must fall"),
        ({"payoff": [1, 0, float("nan"), -1]}, "payoff must be"),
        ({"payoff": [1, 0, -1]}, "3 numbers for 4"),
        ({"round": None}, "give round"),
        ({"scores": None}, "give scores"),
        ({"round": "S5"}, "like E1 or S4"),
        ({"round_wind": "E"}, "round wind"),
        ({"length": "west"}, "east or south"),
    ],
)
def test_bad_input_is_named(table, cause):
    table = {"round": "S4", "scores": [25000] * 4, "payoff": "uma"} | table
    with pytest.raises(tingpai.TingpaiError, match=cause):
        tingpai.advise("23456m234p56799s4z", **table)


@pytest.mark.parametrize("typed", ["S4", "s4", "South 4", "南4局", "南四", "Ｓ４"])
def test_a_round_sets_the_round_wind(typed):
    position = tingpai.Position("23456m234p56799s4z", round=typed)
    assert (position.round, position.round_wind) == ("S4", "S")
    assert tingpai.Position(**position.to_dict()) == position
    assert tingpai.Position(position, round="E2").round_wind == "E"
    assert tingpai.Position(position, round_wind="E").round is None


def test_the_command_line_uses_placings_where_it_can():
    hand = "advise", "23456m234p56799s4z", "--turn", 8, "--seat-wind", "N"
    game = "--scores", "35000,34500,20000,10500", "--round", "S4"
    assert "By points, riichi; but dama" in run(*hand, *game)[1]
    for flags in (game[:2], (*game, "--payoff", "points")):
        assert json.loads(run(*hand, *flags, "--json")[1])["actions"][0]["type"] == "riichi"
    found = json.loads(run("standings", *game, "--seat-wind", "N", "--json")[1])
    assert found["needs"][1][0]["ron"][0]["points"] == 1500
    assert "What each seat needs" in run("standings", *game)[1]


def last_round_for(bot, scores):
    """North waits on 1m and 4m with pinfu, and West throws one."""
    hand = ["2m", "3m", "4m", "5m", "6m", "2p", "3p", "4p", "5s", "6s", "7s", "9s", "9s"]
    deal = {"type": "start_kyoku", "bakaze": "E", "kyoku": 4, "honba": 0, "kyotaku": 0, "oya": 3}
    deal |= {"dora_marker": "W", "scores": scores, "tehais": [["?"] * 13] * 4}
    deal["tehais"] = [*deal["tehais"][:2], hand, deal["tehais"][3]]
    events = [{"type": "start_game", "id": 2}, deal]
    for seat, tile in ((3, "N"), (0, "P"), (1, "1m")):
        events += [{"type": "tsumo", "actor": seat, "pai": "?"}]
        events += [{"type": "dahai", "actor": seat, "pai": tile, "tsumogiri": True}]
    return bot.react(events)["type"]


def test_the_bot_plays_for_its_place():
    last, second = [33000, 23000, 20000, 24000], [33000, 20000, 23500, 23500]
    assert last_round_for(tingpai.Bot(length="east"), last) != "hora"
    assert last_round_for(tingpai.Bot(length="east"), second) == "hora"
    assert last_round_for(tingpai.Bot(), last) == "hora"  # as far as it knows, South is to come
    assert last_round_for(tingpai.Bot(length="east", payoff="points"), last) == "hora"
