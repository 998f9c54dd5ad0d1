"""The review at a real table: planted mistakes, deal-ins, statistics and reports."""

import csv
import io
import json
import random
import shlex
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest
from hosting import generate, play, restless
from scipy import stats
from support import FIXTURES, run
from writers import as_mjai, as_mjlog

import tingpai
from tingpai._logs.decisions import CallDecision, Decision, walk
from tingpai._logs.games import games_in_bytes
from tingpai._play.legal import moves_on_offer, moves_on_turn
from tingpai._study.report.problems import read_problems
from tingpai._study.review.judging import judge, review_at_table
from tingpai._study.review.self_draw_grades import Request
from tingpai._study.review.stored import mistake_from, verdict_record
from tingpai._ways_in.arena.games import play_game
from tingpai._ways_in.arena.match import Match
from tingpai._ways_out.review.verdict_words import reasons

EXAMPLE = FIXTURES / "example-game.jsonl"
AT_TABLE = Request(at_table=True)
BY_POINTS = replace(AT_TABLE, payoff="points")


@cache
def played(players, number=0, length="east"):
    return "\n".join(map(json.dumps, play_game(Match(players, length, 11, None, 1), number)[1]))


def game_of(text):
    return next(games_in_bytes(text.encode(), "game"))


# Each plant is chosen by a player's rule of thumb, without asking the table model. The rules know
# nothing of the scores, so the plants are judged by points.


def calm(position):
    return not any(it.riichi_at is not None or len(it.melds) > 1 for it in position.opponents)


def wasted_shanten(choice):
    """Early, from 1-shanten, the narrowest discard that goes back."""
    position = choice.position
    if calm(position) and position.tiles_left > 35 and not position.melds:
        rows = tingpai.ukeire(position).candidates
        if (rows[0].shanten, rows[-1].shanten) == (1, 2) and rows[0].K >= 12:
            return replace(choice, discarded=rows[-1].discard, declares_riichi=False)
    return None


def hopeless_push(choice):
    """From 2-shanten or worse, a non-suji 4, 5 or 6 into a riichi, with genbutsu in hand."""
    position = choice.position
    declared = [it for it in tingpai.danger(position).opponents if it.riichi]
    if len(declared) == 1 and tingpai.shanten(position) >= 2 and not position.forbidden:
        reasons = {tile: declared[0].reasons[tile] for tile in position.hand.tiles}
        live = [tile for tile, why in reasons.items() if why == "non-suji" and tile[0] in "456"]
        if live and "genbutsu" in reasons.values():
            return replace(choice, discarded=live[0])
    return None


def missed_riichi(choice):
    """First to tenpai, with a good wait that is worth at most 2,000 without riichi."""
    position = choice.position
    if calm(position) and position.tiles_left > 20 and tingpai.shanten(position) == 0:
        best = tingpai.analyze(position, strategy="direct").best
        cheap = all(not it.ron or it.ron.points <= 2000 for it in best.waits)
        may = any(it.type == "riichi" for it in moves_on_turn(position))
        if may and best.K >= 5 and not best.furiten and cheap:
            return replace(choice, discarded=best.discard, declares_riichi=False)
    return None


def yakuless_call(choice):
    """At 1-shanten, closed, in three suits and with no honour pair: a chi with a terminal."""
    position, tiles = choice.position, choice.position.hand.tiles
    plain = max(position.hand.counts[27:]) < 2 and {it[1] for it in tiles} >= set("mps")
    if plain and calm(position) and position.tiles_left > 35 and not position.melds:
        for move in moves_on_offer(position, choice.offer, choice.source):
            ends = move.type == "chi" and any(it[0] in "19" for it in move.melding.meld.tiles)
            if ends and tingpai.shanten(position) == 1:
                return replace(choice, meld=move.melding.meld)
    return None


PLANTS = {
    "shape": (Decision, wasted_shanten),
    "push": (Decision, hopeless_push),
    "riichi": (Decision, missed_riichi),
    "call": (CallDecision, yakuless_call),
}


def planted(kind, games):
    """At most one for each seat in each round."""
    wanted, plant = PLANTS[kind]
    for number in range(games):
        seen = set()
        for choice in walk(game_of(played(("simple",) * 4, number, "half")).events, True):
            free = isinstance(choice, wanted) and not choice.position.riichi
            if free and (choice.round, choice.seat) not in seen and (changed := plant(choice)):
                seen.add((choice.round, choice.seat))
                yield judge(changed, BY_POINTS)


@pytest.mark.parametrize("kind", PLANTS)
def test_planted_mistakes_get_their_kind(kind):
    kinds = Counter(
        verdict.kind for verdict in planted(kind, {"riichi": 24, "call": 14}.get(kind, 4))
    )
    assert kinds.total() >= 20
    assert kinds[kind] >= 0.9 * kinds.total(), kinds


def test_planted_mistakes_lead_the_list():
    """Our bot's own choices have nothing as large as what is planted among them."""
    seats = review_at_table(game_of(played(("advise",) * 4)), AT_TABLE).seats
    largest = max(it.loss * bool(it.kind) for seat in seats for it in seat.verdicts)
    losses = [it.loss for kind in PLANTS for it in planted(kind, 1)]
    assert sum(loss > largest for loss in losses) >= 0.8 * len(losses)
    assert min(seat.rating for seat in seats) > 95


def test_the_rating_orders_players():
    players = ("advise", "widest", "random", "self-draw")
    found = review_at_table(game_of(played(players)), replace(AT_TABLE, effort="quick"))
    rating = {seat.player: seat.rating for seat in found.seats}
    assert rating["random"] < min(rating["widest"], rating["self-draw"])
    assert max(rating["widest"], rating["self-draw"]) < rating["advise"] == 100


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    path = tmp_path_factory.mktemp("logs") / "game.jsonl"
    path.write_text(played(("widest", "widest", "simple", "widest"), 0, "half"))
    return path


@cache
def record_of(path):
    return json.loads(run("review", path, "--effort", "quick", "--json")[1])


def test_every_deal_in_is_marked(log):
    events = [json.loads(line) for line in log.read_text().splitlines()]
    rons = {
        (sum(it["type"] == "start_kyoku" for it in events[:at]) - 1, event["target"])
        for at, event in enumerate(events)
        if event["type"] == "hora" and event["actor"] != event["target"]
    }
    marked = [it for it in record_of(log)["choices"] if it["deal_in"]]
    assert {(it["round"], it["seat"]) for it in marked} == rons
    assert {it["deal_in"] for it in marked} == {"mistake", "bad_luck"}
    assert all(it["verdict"] == "mistake" for it in marked if it["deal_in"] == "mistake")


def test_only_a_loss_that_can_be_trusted_is_a_mistake(log):
    record = record_of(log)
    for it in record["choices"]:
        assert (it["verdict"] == "mistake") == bool(it["kind"]) == bool(it["why"])
        assert it["loss"] >= 100 or it["verdict"] != "mistake"
        assert it["last_round"] == it["name"].startswith(("S4", "W"))
    assert {it["verdict"] for it in record["choices"]} == {"best", "fine", "mistake", "forced"}
    released = json.loads(
        run("review", log, "--effort", "quick", "--json", "--objective", "score")[1]
    )
    assert all(record[key] == released[key] for key in ("decisions", "calls", "assumptions"))
    assert "choices" not in released


def test_csv_has_every_choice_and_the_released_columns():
    def rows(*flags):
        out = run("review", EXAMPLE, "--effort", "quick", "--csv", *flags)[1]
        return list(csv.DictReader(io.StringIO(out)))

    now, released = rows(), rows("--objective", "score")
    discards = [row for row in now if row["status"] != "call"]
    kept = [key for key in released[0] if key != "settings"]
    assert [[it[key] for key in kept] for it in discards] == [
        [it[key] for key in kept] for it in released
    ]
    assert len(now) - len(discards) >= len(list(tingpai.replay.read_calls(EXAMPLE))) > 0


def test_the_terminal_shows_the_position(log):
    out = run("review", log, "--seat", 0, "--effort", "quick")[1]
    worst = max(
        (it for it in record_of(log)["choices"] if it["seat"] == 0),
        key=lambda it: it["loss"] * bool(it["kind"]),
    )
    line = next(it for it in out.splitlines() if it.startswith(worst["name"] + " "))
    assert (worst["kind"] in line, "dora" in line, "turn" in line) == (True, True, True)
    at = run("review", log, "--seat", 0, "--at", worst["name"], "--effort", "quick")[1]
    commands = [it for it in at.splitlines() if it.startswith("tingpai")]  # a call shares the name
    command = shlex.split(next(it for it in commands if ("--offer" in it) == bool(worst["offer"])))
    assert command[:2] == ["tingpai", "advise"]
    advice = json.loads(run(*command[1:], "--json")[1])
    assert advice["position"]["tiles_left"] == worst["position"]["tiles_left"]


def test_dama_has_one_figure_and_is_one_mistake():
    """Seats that never declare: the review shows the advice's own figure, once in a round."""
    silent = [it for it in played(("widest",) * 4, 1).splitlines() if '"reach' not in it]
    seats = review_at_table(game_of("\n".join(silent)), AT_TABLE).seats
    verdicts = [it for seat in seats for it in seat.verdicts]
    counted = [it for it in verdicts if it.kind == "riichi"]
    assert max(Counter((it.round, it.seat) for it in counted).values()) == 1
    assert any(it.still_dama and it.grade == "fine" for it in verdicts)
    assert all(it.played in tingpai.advise(it.position, payoff="usual").actions for it in counted)


def test_a_mistake_of_place_is_named_and_kept():
    """Riichi from a narrow lead in the last round, which is right by points."""
    scores = [35000, 34500, 20000, 10500]
    table = {"tiles_left": 40, "seat_wind": "N", "round": "S4", "scores": scores}
    first = next(iter(walk(game_of(EXAMPLE.read_text()).events)))
    position = tingpai.Position("23456m234p56799s4z", **table)
    choice = replace(first, position=position, discarded="4z", declares_riichi=True)
    assert judge(choice, BY_POINTS).grade == "best"
    verdict = judge(choice, AT_TABLE)
    assert (verdict.kind, verdict.best.type) == ("place", "discard")
    # At a game's start, a thousand points are worth 3 to 7 of Houou's rank points.
    assert 3 < 1000 * (verdict.best.worth - verdict.played.worth) / verdict.loss < 7
    kept = mistake_from(json.loads(json.dumps(verdict_record(verdict))))
    assert (kept.loss, reasons(kept)) == (pytest.approx(verdict.loss, abs=0.1), reasons(verdict))
    assert "finishes first" in reasons(kept)[1]


def test_an_east_game_is_known_by_its_end():
    events = [json.loads(it) for it in played(("widest",) * 4, 2).splitlines()]
    del events[0]["kyoku_first"]
    for kept, length in ((events, "east"), (events[: len(events) // 3], "south")):
        game = game_of("\n".join(map(json.dumps, kept)))
        found = review_at_table(game, replace(AT_TABLE, seat="0", effort="quick"))
        assert {it.position.length for it in found.seats[0].verdicts} == {length}


def test_a_kan_is_judged():
    rng = random.Random(3)
    env = play("4p-red-half", 3, lambda env, seat, _, legal: restless(env, seat, legal, rng, 0.5))
    found = review_at_table(game_of(as_mjai(env.mjai_log)), replace(AT_TABLE, effort="quick"))
    kans = [it for seat in found.seats for it in seat.verdicts if it.played.type == "kan"]
    assert len(kans) == sum("kan" in event["type"] for event in env.mjai_log) > 0


def test_a_file_begun_by_self_draw_resumes_as_such(tmp_path):
    logs, output = tmp_path / "logs", tmp_path / "reviews.jsonl"
    logs.mkdir()
    (logs / "a.jsonl").write_text(EXAMPLE.read_text())
    run("review", logs, "--objective", "win", "--effort", "quick", "--seat", 1, "-o", output)
    (logs / "b.jsonl").write_text(played(("simple",) * 4, 0, "single"))
    assert "was begun with" in run("review", logs, "--objective", "net", "-o", output)[2]
    assert run("review", logs, "-o", output)[0] == 0
    settings = [json.loads(line)["settings"] for line in output.read_text().splitlines()]
    assert settings == [{"seat": "1", "objective": "win", "effort": "quick"}] * 2


def host_counts(env):
    """Straight from the host's own events and ranks."""
    counts = [Counter(place=place) for place in env.ranks()]
    for event in env.mjai_log:
        kind, actor = event["type"], event.get("actor")
        if kind == "start_kyoku":
            done = set()
        for seat in range(len(counts)):
            happened = {
                "rounds": kind == "start_kyoku",
                "win": kind == "hora" and actor == seat,
                "deal_in": kind == "hora" and event["target"] == seat != actor,
                "riichi": kind == "reach" and actor == seat,
                "call": kind in ("chi", "pon", "daiminkan") and actor == seat,
            }
            for name in (name for name, it in happened.items() if it and (seat, name) not in done):
                done.add((seat, name))
                counts[seat][name] += 1
    return counts


@pytest.mark.parametrize("mode", ["4p-red-half", "3p-red-half"])
def test_statistics_are_the_hosts(mode, tmp_path):
    games = []
    for seed in range(4):
        rng = random.Random(seed)
        env = play(
            mode, 1000 * seed, lambda e, s, _, legal, rng=rng: restless(e, s, legal, rng, 0.2)
        )
        (tmp_path / f"{seed}.jsonl").write_text("\n".join(map(json.dumps, env.mjai_log)))
        games.append(host_counts(env))
    found = json.loads(run("stats", tmp_path, "--json")[1])
    assert (found["games"], len(found["players"])) == (4, int(mode[0]))
    for row in found["players"]:
        own = [game[int(row["player"])] for game in games]
        total, places = sum(own, Counter()), [it["place"] for it in own]
        assert (row["rounds"], row["place"], row["first"]) == (
            total["rounds"],
            sum(places) / 4,
            places.count(1) / 4,
        )
        for rate in ("win", "deal_in", "riichi", "call"):
            assert row[rate] == total[rate] / total["rounds"]
            interval = stats.binomtest(total[rate], total["rounds"]).proportion_ci(method="wilson")
            assert (row[f"{rate}_low"], row[f"{rate}_high"]) == pytest.approx(interval)


def test_names_stay_text_in_statistics_and_reports(tmp_path):
    log, page = tmp_path / "game.xml", tmp_path / "report.html"
    log.write_text(as_mjlog(generate("4p-red-east", 1)[0]), encoding="utf-8")
    rows = csv.DictReader(io.StringIO(run("stats", log, "--csv")[1]))
    assert {row["player"] for row in rows} == {"Ann", "'=1+1", "<b>東</b>", "D"}
    assert max(map(len, run("stats", log)[1].splitlines())) <= 80
    assert run("report", log, "--player", "<b>東</b>", "--effort", "quick", "--html", page)[0] == 0
    text = page.read_text(encoding="utf-8")
    assert ("&lt;b&gt;東" in text, "<b>東" in text, "<svg" in text) == (True, False, True)
    status, _, err = run("report", log, "--player", "Bob")
    assert (status, "Ann" in err) == (2, True)
    assert (
        run("stats", log, "-o", log)[0]
        == run("report", log, "--player", "D", "--problems", log)[0]
        == 2
    )


def test_a_report_is_the_same_from_logs_and_from_saved_reviews(log, tmp_path):
    saved, problems = tmp_path / "reviews.jsonl", tmp_path / "problems.json"
    saved.write_text(json.dumps(record_of(log)) + "\n", encoding="utf-16")
    flags = ("--player", "widest", "--effort", "quick", "--json", "--problems", problems)
    fresh, again = (json.loads(run("report", *it, *flags)[1]) for it in ([log], [saved, saved]))
    assert (again["games"], again["statistics"]) == (3, fresh["statistics"])  # it has three seats
    assert again["rating"] == pytest.approx(fresh["rating"], abs=0.01)
    worst = [[it["position"] for it in found["worst"]["push"]] for found in (fresh, again)]
    assert worst[0] == worst[1] != []
    assert len(read_problems(problems.read_text())) == sum(map(len, again["worst"].values()))
    saved.write_text(json.dumps(record_of(log)) + "\n" + json.dumps(record_of(log))[:5000])
    status, out, err = run("report", saved, "--player", "widest")
    assert (status, "Losses by kind" in out, "line 2" in err) == (1, True, True)
    assert "give the log" in run("report", FIXTURES / "release-1/reviews.jsonl", "--player", "0")[2]
