"""The library as a bot's author uses it: mjai forms, a plugged-in choice, whole games, reviews."""

import json
import pickle
import random
import shlex
import sys
from functools import cache

import pytest
from hosting import find_action, generate, play
from support import FIXTURES, ROOT, run
from writers import as_majiang, as_majsoul, as_mjai, as_mjlog, as_tenhou6

import tingpai

EXAMPLE = FIXTURES / "example-game.jsonl"
MODES = ["4p-red-east", "3p-red-east"]
PLAYS = "tsumo", "dahai", "reach", "chi", "pon", "daiminkan", "ankan", "kakan", "kita", "hora"


@cache
def hosted(mode):
    return generate(mode, 4000)


def written(tmp_path, mode, writer=as_mjai):
    path = tmp_path / f"{mode}.log"
    path.write_text(writer(hosted(mode)[0]), encoding="utf-8")
    return path


def outline(event):
    """Formats differ in the order of tiles, and in what goes without saying."""
    named = event["type"] in ("tsumo", "dahai", "chi", "pon", "daiminkan", "kakan")
    target = event.get("target") if event["type"] not in ("ankan", "kakan") else None
    consumed = sorted(event.get("consumed", []))
    return event["type"], event.get("actor"), target, event["pai"] if named else None, consumed


@pytest.mark.parametrize("mode", MODES)
def test_every_advised_action_has_an_mjai_form_that_the_host_takes(mode):
    bots, rng, types = [], random.Random(1), set()

    def choose(env, seat, events, legal):
        answer = bots[seat].react(events)
        advice = bots[seat].advice
        if advice and events[-1]["type"] != "reach":
            assert outline(advice.best.to_mjai()) == outline(answer)
            for action in advice.actions:
                types.add(action.type)
                assert action.to_mjai() == action.to_mjai(seat)
                assert find_action(legal, action.to_mjai()), action
        calls = [action for it, action in legal if it["type"] == "pon" and rng.random() < 0.3]
        return calls[0] if calls else find_action(legal, answer)

    wanted = {"discard", "riichi", "pass", "pon", "kan", "win"}
    for seed in range(5000, 10_000, 1000):  # one game need not offer a kan
        bots[:] = [tingpai.Bot(seat) for seat in range(4)]
        play(mode, seed, choose)
        if types >= wanted:
            break
    assert types >= wanted


def test_an_action_as_a_dict_and_after_a_pickle():
    advice = tingpai.advise("345m067p1389s99m5z", "2s", round="S3", seat_wind="N")
    chi = next(it for it in pickle.loads(pickle.dumps(advice)).actions if it.type == "chi")
    called = {"pai": "2s", "consumed": ["1s", "3s"]}
    assert chi.to_mjai() == {"type": "chi", "actor": 1, "target": 0, **called}
    assert chi.to_mjai(seat=0) == {"type": "chi", "actor": 0, "target": 3, **called}
    assert chi.to_dict() in json.loads(json.dumps(advice.to_dict()))["actions"]
    rolled = tingpai.rollout("123m789p13s5556s1z+7s", actions=["7s", "riichi 1z"], trials=10)
    assert sorted(map(outline, (it.to_mjai() for it in rolled.actions))) == [
        ("dahai", 1, None, "7s", []),
        ("reach", 1, None, None, []),
    ]


@pytest.mark.parametrize("mode", MODES)
def test_decisions_give_the_logs_own_moves_and_hands(mode, tmp_path):
    (log, views), path = hosted(mode), written(tmp_path, mode)
    decisions = list(tingpai.replay.read(path))
    declared = [at for at, it in enumerate(log) if it["type"] == "reach"]
    moves = [
        it
        for at, it in enumerate(log)
        if it["type"] in ("dahai", "reach") and at - 1 not in declared
    ]
    assert [it.to_mjai() for it in decisions] == moves
    calls = [it.to_mjai() for it in tingpai.replay.read_calls(path) if it.meld]
    made = [it for it in log if it["type"] in ("chi", "pon", "daiminkan")]
    assert list(map(outline, calls)) == list(map(outline, made))
    for before, after, view in zip(decisions, decisions[1:], views[1:], strict=False):
        if before.round == after.round and before.seat != after.seat:
            # The next seat's hand was what it discards from, but for one draw or one call.
            hidden, held = set(before.hands[after.seat]), set(view[2])
            assert len(held - hidden) <= 1 + 3 * after.position.rinshan
            assert sorted(after.hands[after.seat]) == view[2]
    stored = json.loads(json.dumps(decisions[-1].to_dict()))
    assert tingpai.Position(**stored["position"]).hand == decisions[-1].position.hand
    assert (stored["discarded"], stored["place"]) == (views[-1][1], decisions[-1].place)


@pytest.mark.parametrize("writer", [as_mjai, as_mjlog, as_tenhou6, as_majsoul, as_majiang])
def test_a_game_in_any_format_gives_its_events(writer, tmp_path):
    (game,) = tingpai.replay.read_games(written(tmp_path, MODES[0], writer))
    ours, theirs = (
        [outline(it) for it in log if it["type"] in PLAYS]
        for log in (game.events, hosted(MODES[0])[0])
    )
    assert ours == theirs
    again = tmp_path / "again.jsonl"
    again.write_text("\n".join(map(json.dumps, game.to_dict()["events"])))
    (copy,) = tingpai.replay.read_games(again)
    for one, other in zip(*(it.decisions + it.calls for it in (game, copy)), strict=True):
        assert (one.to_mjai(), one.result) == (other.to_mjai(), other.result)
        assert (one.position.scores, one.hands) == (other.position.scores, other.hands)


def test_final_places_and_lists_of_paths(tmp_path):
    env = play(MODES[0], 9000, lambda env, seat, events, legal: legal[-1][1])
    path, missing = tmp_path / "game.jsonl", tmp_path / "missing"
    path.write_text(as_mjai(env.mjai_log))
    with pytest.warns(UserWarning, match="missing"):
        first, second = tingpai.replay.read_games([missing, path, str(EXAMPLE)])
    assert (first.places, first.final_scores) == (tuple(env.ranks()), tuple(env.scores()))
    both = list(tingpai.replay.read(it for it in (path, EXAMPLE)))
    assert len(both) == len(first.decisions) + len(second.decisions)
    assert {(it.seat, it.place) for it in both if it.game == 0} == set(enumerate(env.ranks()))
    for wrong in ([], [path, 3], b"bytes"):
        with pytest.raises(tingpai.ReplayError):
            tingpai.replay.read(wrong)


def at_random(form, rng):
    def choose(prompt):
        if form == "mjai":
            declares = [it for it in prompt.legal_actions if it["type"] == "reach"]
            return (
                rng.choice(declares)
                if declares
                else None
                if rng.random() < 0.8
                else rng.choice(prompt.legal_actions)
            )
        if form == "number":
            return rng.choice(prompt.arrays()["legal"].nonzero()[0]) if rng.random() < 0.2 else None
        return rng.choice(prompt.advice.actions) if rng.random() < 0.1 else prompt.advice.best

    return choose


@pytest.mark.parametrize("form", ["mjai", "number", "action"])
@pytest.mark.parametrize("mode", MODES)
def test_a_plugged_choice_plays_legally_in_each_form(mode, form):
    chooser, made = at_random(form, random.Random(2)), set()
    bots = [tingpai.Bot(seat, player="learned", choose=chooser) for seat in range(4)]

    def choose(env, seat, events, legal):
        answer = bots[seat].react(events)
        made.add(answer["type"])
        return find_action(legal, answer) or pytest.fail(f"{answer} is not legal")

    play(mode, 6000, choose)
    assert made >= {"dahai", "reach", "pon", "none", "hora"}


def dealt(hand, drawn):
    hands = [[tile.mjai for tile in tingpai.Hand(hand).tiles], *[["?"] * 13] * 3]
    deal = {"type": "start_kyoku", "bakaze": "E", "oya": 0, "dora_marker": "1z", "tehais": hands}
    return [deal, {"type": "tsumo", "actor": 0, "pai": drawn}]


def test_a_plugged_choice_is_asked_once_and_obeyed():
    asked = []

    def declare_instead(prompt):
        asked.append(prompt)
        return 37 + 1  # riichi, cutting 2m

    bot = tingpai.Bot(0, choose=declare_instead)
    assert bot.react(dealt("23m456p789s11122z", "4m")) == {"type": "reach", "actor": 0}
    assert bot.react({"type": "reach", "actor": 0})["pai"] == "2m"
    assert (len(asked), asked[0].legal_actions[0]["type"]) == (1, "hora")
    for wrong in (8, True, "2m", {"type": "dahai", "pai": "9m"}):
        with pytest.raises(tingpai.TingpaiError, match="not one of the prompt's legal moves"):
            tingpai.Bot(0, choose=lambda _, it=wrong: it).react(dealt("23m456p789s11122z", "4m"))


def test_meta_has_the_values_by_mortals_bits():
    events = dealt("23m456p789s11122z", "0s")
    answer = json.loads(run("bot", "--seat", 0, "--meta", stdin=json.dumps(events).encode())[1])
    meta, bot = answer.pop("meta"), tingpai.Bot(0)
    assert bot.react(events) == answer == {"type": "reach", "actor": 0}
    bits = [bit for bit in range(46) if meta["mask_bits"] >> bit & 1]
    assert bits == [1, 2, 12, 13, 14, 24, 25, 26, 27, 28, 36, 37]
    nets = {(it.type, it.discard): it.net for it in bot.advice.actions}
    behind = (nets["discard", "0s"] - bot.advice.best.net) / 1000
    assert meta["q_values"][-2:] == [pytest.approx(behind), 0]
    assert {(it["type"], it["discard"]): it["net"] for it in meta["actions"]} == nets
    assert bot.react({"type": "end_kyoku"}) == {"type": "none"} and bot.advice is None


@pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX quoting")
def test_the_example_bot_takes_its_seat():
    command = shlex.join([sys.executable, str(ROOT / "examples" / "cautious_bot.py")])
    flags = "--games", 2, "--length", "single", "--json"
    status, out, err = run("arena", f"mjai:{command}", *["learned"] * 3, *flags)
    assert (status, err) == (0, "")
    assert [it["faults"] for it in json.loads(out)["players"]] == [0, 0]


def test_the_librarys_review_is_the_commands():
    printed = json.loads(run("review", EXAMPLE, "--seat", 2, "--effort", "quick", "--json")[1])
    found = tingpai.review(EXAMPLE, 2, effort="quick")
    assert json.loads(json.dumps(found.to_dict())) == printed
    (seat,) = pickle.loads(pickle.dumps(found)).seats
    assert [it.name for it in seat.mistakes] == printed["seats"][0]["table"]["mistakes"] != []
    assert [it.verdict for it in seat.choices] == [it["verdict"] for it in printed["choices"]]
    assert all(it.played.to_mjai().get("actor", 2) == 2 for it in seat.choices)
    (game,) = tingpai.replay.read_games(EXAMPLE)
    assert tingpai.review(game, "2", effort="quick").seats == (seat,)
    with pytest.raises(tingpai.ReplayError, match="read_games"):
        tingpai.review(FIXTURES / "inputs" / "two-games.mjson")
