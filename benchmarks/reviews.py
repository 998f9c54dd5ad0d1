"""The review: where our players fall on its rating, and its speed; and the page's problems."""

import json
import random
from argparse import Namespace
from collections import Counter
from dataclasses import astuple
from functools import partial
from pathlib import Path
from statistics import median

from test_reasons import advice_in, checked

import tingpai
from benchmarks.common import best_times, cpu_time, in_parallel, report, scaled
from benchmarks.rollouts import PROBLEMS, fresh_game
from tingpai._basics.intervals import Mean, ratio_interval
from tingpai._logs.games import Game, games_in, games_in_bytes, list_files
from tingpai._study.review.choosing import review
from tingpai._study.review.judging import review_at_table
from tingpai._study.review.rating import rating_of
from tingpai._study.review.self_draw_grades import Request
from tingpai._study.statistics.rates import Statistics
from tingpai._values.position import brief_keywords
from tingpai._ways_in.arena.games import play_game
from tingpai._ways_in.arena.match import Match
from tingpai._ways_out.report.statistics import ROUND_RATES

TABLES = [("advise", "self-draw", "widest", "random"), ("advise", "self-draw", "widest", "simple")]


def _rated(players: tuple[str, ...], number: int) -> list[tuple[str, int, float, int]]:
    record, log = play_game(Match(players, "half", 7, None, 1), number)
    game = next(games_in_bytes("\n".join(map(json.dumps, log)).encode(), "game"))
    seats = review_at_table(game, Request(at_table=True)).seats
    return [(it.player, record["seats"][it.seat]["place"], it.lost, it.rounds) for it in seats]


def rating(options: Namespace) -> None:
    for players in TABLES:
        games = in_parallel(options, partial(_rated, players), range(scaled(options, 8)))
        for player in players:
            own = [seat for game in games for seat in game if seat[0] == player]
            lost, span = ratio_interval([(lost, rounds) for _, _, lost, rounds in own])
            high, low = (rating_of(it, 1) for it in span or (0, 0))
            place = sum(it[1] for it in own) / len(own)
            rated = f"rating {rating_of(lost or 0, 1):.0f} ({low:.0f}-{high:.0f})"
            report(f"{player}: {rated}, mean place {place:.2f} in {len(own)} games")


def _of_bots(seats: int, wall: int) -> Game:
    return fresh_game(("advise",) * seats, 2814, seats * wall)


def bot_rates(options: Namespace) -> None:
    """For `BOT_RATES`."""
    for seats in (4, 3):
        found = Statistics()
        for game in in_parallel(options, partial(_of_bots, seats), range(scaled(options, 100))):
            found.add_game(game)
        (row,) = found.rows()
        names = (*ROUND_RATES, "win_points", "deal_in_points")
        report(f"{seats}: { {name: round(row[name], 3) for name in names} }")


def review_speed(options: Namespace) -> None:
    if not options.logs:
        report("skipped: no --logs folder")
        return
    files = list_files([options.logs])

    def count() -> None:
        found = Statistics()
        for game in games_in(files):
            found.add_game(game)

    def read() -> None:
        for _ in tingpai.replay.read(options.logs):
            pass

    times = best_times({"stats": count, "read": read}, 2)
    report(f"stats takes {times['stats'] / times['read']:.2f} of the time of replay.read")
    games = list(games_in(files[: scaled(options, 8)]))
    for name, work in (("table model", review_at_table), ("self-draw figures", review)):
        seconds = [cpu_time(work, game, Request("0", at_table=True)) for game in games]
        report(f"{name}, one seat: median {median(seconds):.1f} s, most {max(seconds):.1f} s")


def _dilemmas(path: Path) -> dict[str, list[dict[str, object]]]:
    """Under a riichi, where the hand's fastest discard is dangerous and a safer one costs it."""
    found: dict[str, list[dict[str, object]]] = {"push": [], "fold": []}
    for it in tingpai.replay.read(path):
        if it.under_riichi and not it.position.riichi and tingpai.shanten(it.position) in (0, 1, 2):
            actions = tingpai.advise(it.position, effort="quick").actions
            fastest = max(actions, key=lambda action: action.win)
            safest = min(actions, key=lambda action: (action.danger, -action.net))
            if fastest.danger > safest.danger + 0.03 and fastest.win > 2 * safest.win + 0.04:
                stance = "push" if fastest.net > safest.net else "fold"
                found[stance].append({"name": it.name, **brief_keywords(it.position)})
    return found


def problems(options: Namespace) -> None:
    """Rewrites the shipped problems: a push and a fold from each game. Give self-play logs only."""
    if not options.logs or options.names != ["problems"]:
        report("skipped: name it alone, with --logs")
        return
    games = in_parallel(options, _dilemmas, sorted(options.logs.iterdir())[: scaled(options, 100)])
    chosen = [found[len(found) // 2] for game in games for found in game.values() if found]
    random.Random(0).shuffle(chosen)  # so that pushes and folds do not take turns
    PROBLEMS.write_text("".join(json.dumps(it) + "\n" for it in chosen), encoding="utf-8")
    report(f"{len(chosen)} problems")


def _luck_in(player: str, number: int) -> list[tuple[float, ...]]:
    """Of one player among three `learned`."""
    game = fresh_game((player, *["learned"] * 3), 2905, number)
    seats = [seat for seat, name in enumerate(game.names) if name == player][:1]
    found = review_at_table(
        game, Request(effort="quick", at_table=True, payoff="points"), seats=seats
    )
    return [(it.luck, *astuple(it)) for it in found.luck(found.seats[0]) if it]


def luck(options: Namespace) -> None:
    for player in options.players or ("advise@points", "widest", "random"):
        games = in_parallel(options, partial(_luck_in, player), range(scaled(options, 200)))
        rounds = [it for game in games for it in game]
        names, means = ("luck", "deal", "draws", "others", "errors"), []
        for name, values in zip(names, zip(*rounds, strict=True), strict=True):
            sums = Mean()
            sums.add_all(values)
            means.append(f"{name} {sums.mean:+.0f} +/-{sums.margin:.0f}")
        report(f"{player}, {len(rounds):,} rounds: {', '.join(means)}")


def _facts_in(number: int) -> list[list[str]]:
    """A false fact raises."""
    return [checked(it) for it in advice_in(4 - (number % 4 == 3), 100 + number, 1)]


def reasons(options: Namespace) -> None:
    games = in_parallel(options, _facts_in, range(scaled(options, 8)))
    codes = Counter(code for game in games for advice in game for code in advice)
    report(
        f"{sum(map(len, games)):,} positions: {codes.total():,} reasons of {len(codes)} kinds hold"
    )
