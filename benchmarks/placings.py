"""Final places: learning them, and how true they come out."""

import json
from argparse import Namespace
from collections import defaultdict
from functools import partial
from itertools import chain, product
from pathlib import Path
from typing import NamedTuple

import numpy as np

import tingpai
from benchmarks.agreement import distinct_logs
from benchmarks.common import in_parallel, report, scaled
from tingpai import Rules
from tingpai._kernel.play.simulator import Simulator
from tingpai._logs.games import games_in_file
from tingpai._play.kernel_codes import rule_set
from tingpai._study.statistics.tally import tally_game
from tingpai._study.training.places import learn_places, play_round
from tingpai._table_model.learned import learned_player
from tingpai._table_model.placings.scoreboards import Game
from tingpai._table_model.placings.standings import places_in
from tingpai._values.rounds import WINDS_OF, rounds_before

_PLACES = Path(tingpai.__file__).parent / "_table_model" / "placings"
_HELD_OUT = 1 << 40  # seeds from here on taught nothing


def places_net(options: Namespace) -> None:
    """Rewrites the shipped nets of final places."""
    if options.names != ["places_net"]:
        report("skipped: name it alone")
        return
    for players in (4, 3):
        seeds = range(scaled(options, 20_000))
        rounds = in_parallel(options, partial(play_round, players), seeds, chunk=500)
        learned = learn_places(players, rounds, scaled(options, 80_000), seed=1)
        text = json.dumps(learned, separators=(",", ":")) + "\n"
        (_PLACES / f"places-{players}.json").write_text(text, encoding="utf-8")
        report(f"{players} players: a dealer gains {learned['dealer_gain']} points")


class _Claim(NamedTuple):
    chances: tuple[float, ...]
    place: int
    """The real one, from 0."""


def _normal_model(position: tingpai.Position, seat: int) -> list[float]:
    """Each gap moves by a normal amount, with a deviation of 7,000 for each round to come."""
    assert position.scores and position.round
    players = position.rules.players
    left = WINDS_OF[position.length] * players - rounds_before(position.round, players)
    noise = np.random.default_rng(0).normal(0, 7000 * (max(left, 1) / 2) ** 0.5, (4000, players))
    scores = np.array(position.scores) + noise
    places = (scores > scores[:, [seat]]).sum(axis=1)
    return list(np.bincount(places, minlength=players) / len(places))


def _claims(path: Path) -> dict[str, list[_Claim]]:
    """At each round's start, for every seat; and after every fifth discard, for its own."""
    game, found = next(games_in_file(path)), defaultdict[str, list[_Claim]](list)
    tallies, rounds = tally_game(game.events), set()
    if not all("place" in it for it in tallies):
        return {}
    for at, it in enumerate(tingpai.replay.read(path)):
        position, players = it.position, len(tallies)
        real = [tallies[(it.seat + step) % players]["place"] - 1 for step in range(players)]
        if position.scores and it.round not in rounds:
            rounds.add(it.round)
            for seat, chances in enumerate(tingpai.standings(position).places):
                found["standings"].append(_Claim(chances, real[seat]))
                plain = tuple(_normal_model(position, seat))
                found["a normal model"].append(_Claim(plain, real[seat]))
        if position.scores and at % 5 == 0:
            actions = tingpai.advise(position, effort="quick", payoff="usual").actions
            played = "riichi" if it.declares_riichi else "discard", it.discarded
            for action in (x for x in actions if (x.type, x.discard) == played and x.places):
                found["advice"].append(_Claim(action.places, real[0]))
    return found


def _report_claims(name: str, claims: list[_Claim]) -> None:
    chances, real = np.array([it.chances for it in claims]), [it.place for it in claims]
    came = np.eye(chances.shape[1])[real]
    loss = -np.log(np.maximum((chances * came).sum(axis=1), 1e-3)).mean()
    gaps = []
    for claimed, happened in zip(chances.T, came.T, strict=True):
        tenths = np.array_split(np.argsort(claimed, kind="stable"), 10)
        gaps.append(100 * max(abs(claimed[it].mean() - happened[it].mean()) for it in tenths))
    listed = ", ".join(f"{it:.1f}" for it in gaps)
    report(
        f"{name}: {len(claims):,} claims; log-loss {loss:.4f}; largest decile gap by place {listed}"
    )


def placings(options: Namespace) -> None:
    """Of the games in some logs."""
    if not options.logs:
        report("skipped: no --logs folder")
        return
    paths = distinct_logs(options.logs, options.seats)
    games = in_parallel(options, _claims, paths[: scaled(options, len(paths))])
    report(f"{sum(map(bool, games))} finished games")
    for name in ("standings", "a normal model", "advice"):
        _report_claims(name, [it for game in games for it in game.get(name, ())])


def _self_play_claims(players: int, length: str, seed: int) -> list[_Claim]:
    table, starts = Simulator(rule_set(Rules(players)), WINDS_OF[length]), []
    table.prepare_game(_HELD_OUT + seed, (learned_player(Rules(players)),) * players, False)
    while not starts or table.next_round():
        played, dealer, honba, sticks, scores = table.counters()
        name = "ESWN"[played // players] + str(played % players + 1)
        starts.append(Game(Rules(players), length, name, dealer, honba, sticks, scores))
        table.deal()
        table.play_on()
    scores = table.counters()[4]
    ranked = sorted(range(players), key=lambda seat: -scores[seat])
    return [
        _Claim(chances, ranked.index(seat))
        for game in starts
        for seat, chances in enumerate(places_in(game))
    ]


def standings(options: Namespace) -> None:
    """At the start of each round of fresh games between `learned` players."""
    for players, length in product((4, 3), ("south", "east")):
        play = partial(_self_play_claims, players, length)
        games = in_parallel(options, play, range(scaled(options, 4000)), chunk=50)
        _report_claims(f"{len(games)} {length} games of {players}", list(chain(*games)))
