"""Rollouts: whether they come true, how sure and how quick they are, and the advice's own error."""

import json
import time
from argparse import Namespace
from pathlib import Path
from random import Random

import numpy as np

import tingpai
from benchmarks.common import in_parallel, report, scaled
from tingpai._logs.decisions import Decision, walk
from tingpai._logs.games import Game, games_in_bytes
from tingpai._study.review.verdicts import traded_between
from tingpai._study.rollouts.batches import Batcher
from tingpai._table_model.reading.profile import profile_for
from tingpai._table_model.results import Action
from tingpai._ways_in.arena.games import play_game
from tingpai._ways_in.arena.match import Match

_TRIALS_EACH, _ERROR_TRIALS = 3, 400
PROBLEMS = Path(tingpai.__file__).with_name("_ways_in") / "page" / "push-or-fold.jsonl"


def fresh_game(players: tuple[str, ...], seed: int, number: int) -> Game:
    log = play_game(Match(players, "half", seed, None, 1), number)[1]
    return next(games_in_bytes("\n".join(map(json.dumps, log)).encode(), "game"))


def _decisions(seed: int, number: int) -> list[Decision]:
    """Of a fresh game between `learned` players. Each seating of a wall would be the same game."""
    found = walk(fresh_game(("learned",) * 4, seed, 4 * number).events)
    return [it for it in found if isinstance(it, Decision) and not it.position.riichi]


def _against_real(number: int) -> list[list[float]]:
    """For some discards: under a riichi or not; and win and deal-in as advised, rolled and real."""
    rows = []
    for at, it in enumerate(_decisions(2901, number)):
        if it.result and at % (9 if it.under_riichi else 36) == 0:
            played = "riichi" if it.declares_riichi else "discard", it.discarded
            actions = tingpai.advise(it.position, effort="quick").actions
            action = next(x for x in actions if (x.type, x.discard) == played)
            batcher = Batcher(it.position, profile_for(None, 4))
            try:
                (trials,) = batcher.play(
                    [batcher.move_for(action)], number << 16 | at, _TRIALS_EACH
                )
            except tingpai.PositionError as error:
                report(f"game {number}, {it.name}, seat {it.seat}: {error}")
                continue
            rolled = np.mean([(x.won, x.dealt_in) for x in trials], axis=0)
            real = it.result.won, it.result.dealt_in
            rows.append([it.under_riichi, action.win, action.deal_in, *rolled, *real])
    return rows


def rollout_truth(options: Namespace) -> None:
    """Deciles are of the advice's claim: those of a few trials' own mean would sort their noise."""
    games = in_parallel(options, _against_real, range(scaled(options, 1500)), chunk=10)
    every = np.array([row for game in games for row in game])
    for name, rows in (("quiet", every[every[:, 0] == 0]), ("riichi", every[every[:, 0] == 1])):
        for column, what in enumerate(("win", "deal-in"), 1):
            parts = np.array_split(rows[np.argsort(rows[:, column], kind="stable")], 10)
            pairs = 100 * np.array([it[:, [column + 2, column + 4]].mean(axis=0) for it in parts])
            listed = " ".join(f"{rolled:.1f}/{real:.1f}" for rolled, real in pairs)
            means, worst = pairs.mean(axis=0), np.abs(pairs[:, 0] - pairs[:, 1]).max()
            report(
                f"{name}, {len(rows):,}, {what}: {listed}; "
                f"mean {means[0]:.1f}/{means[1]:.1f}, largest gap {worst:.1f}"
            )


def _one_position(seed: int, number: int) -> tingpai.Position:
    return Random(number).choice(_decisions(seed, number)).position


def _spread(number: int) -> tuple[float, float, float, list[bool]]:
    """The variance of two actions' gap: apart, paired, and without luck. Then whether each batch's
    interval holds the mean of the others, with the error of that mean allowed for."""
    position, batches, size = _one_position(2902, number), 8, 50
    batcher = Batcher(position, profile_for(None, 4))
    moves = [batcher.move_for(it) for it in tingpai.advise(position, effort="quick").actions[:2]]
    found = np.zeros((batches, size, 2, 2))
    for batch in range(batches):
        trials = batcher.trials(number << 16 | batch, size)
        for trial in range(size):
            trials.deal()
            found[batch, trial] = [trials.play(*it)[:2] for it in moves]
    raw, nets = found[..., 0], found[..., 0] - found[..., 1]
    gaps = nets[..., 0] - nets[..., 1]
    others = (gaps.sum() - gaps.sum(axis=1)) / (gaps.size - size)
    margins = 2.01 * gaps.std(axis=1, ddof=1) * (1 / size + 1 / (gaps.size - size)) ** 0.5
    held = list(np.abs(gaps.mean(axis=1) - others) <= margins)
    return (
        raw[..., 0].var() + raw[..., 1].var(),
        (raw[..., 0] - raw[..., 1]).var(),
        gaps.var(),
        held,
    )


def rollout_noise(options: Namespace) -> None:
    found = in_parallel(options, _spread, range(scaled(options, 80)))
    apart, paired, both = np.mean([it[:3] for it in found], axis=0)
    held = np.array([it[3] for it in found])
    report(
        f"{len(found)} positions: pairing cuts the variance {apart / paired:.1f} times, and with "
        f"luck {apart / both:.1f}; {held.mean():.1%} of {held.size} intervals hold"
    )


def rollout_speed(options: Namespace) -> None:
    def seconds(number: int) -> float:
        position, start = _one_position(2903, number), time.perf_counter()

        def is_sure(found: tingpai.Rollout) -> bool:
            return all(it.margin <= 150 or it.trials < found.trials for it in found.actions)

        tingpai.rollout(position, trials=10**5, jobs=options.jobs, progress=is_sure)
        return time.perf_counter() - start

    times = sorted(map(seconds, range(scaled(options, 20))))
    report(f"seconds until three actions are within 150: {' '.join(f'{it:.1f}' for it in times)}")


def _errors(position: tingpai.Position, actions: list[Action], seed: int) -> list[list[float]]:
    """The first action against each other: the advised gap, what it trades, the real gap, and the
    variance of that."""
    (best, *others), batcher = actions, Batcher(position, profile_for(None, 4))
    played = batcher.play(list(map(batcher.move_for, actions)), seed, _ERROR_TRIALS)
    nets = np.array([[trial.net for trial in it] for it in played])
    return [
        [best.net - it.net, traded_between(best, it), gaps.mean(), gaps.var() / _ERROR_TRIALS]
        for it, gaps in zip(others, nets[0] - nets[1:], strict=True)
    ]


def _of_any_choice(number: int) -> list[list[float]]:
    position = _one_position(2904, number)
    best, *others = tingpai.advise(position).actions
    near = [it for it in others if best.net - it.net < 2500]
    return _errors(position, [best, *Random(number).sample(near, min(3, len(near)))], number)


def _of_push_or_fold(number: int) -> list[list[float]]:
    stored = json.loads(PROBLEMS.read_text("utf-8").splitlines()[number])
    position = tingpai.Position(**{key: it for key, it in stored.items() if key != "name"})
    actions = tingpai.advise(position).actions
    boldest = max(actions, key=lambda it: it.win)
    safest = min(actions, key=lambda it: (it.deal_in, -it.net))
    return _errors(position, sorted({boldest, safest}, key=lambda it: -it.net), number)


def advice_error(options: Namespace) -> None:
    """The deviation of a gap's error, with the rollouts' own noise taken out."""
    groups = ("any", _of_any_choice, 240, 5), ("push or fold", _of_push_or_fold, 196, 3)
    for name, work, count, parts in groups:
        found = in_parallel(options, work, range(scaled(options, count)))
        rows = np.array([row for it in found for row in it])
        for part in np.array_split(rows[np.argsort(rows[:, 1])], parts):
            advised, traded, real, noise = part.T
            squares = (real - advised) ** 2 - noise
            doubt = 2 * squares.std() / len(squares) ** 0.5
            low, error, high = (max(0, squares.mean() + it) ** 0.5 for it in (-doubt, 0, doubt))
            report(
                f"{name}: {len(part)} gaps trading {traded.mean():.0f}: "
                f"advised {advised.mean():.0f}, real {real.mean():.0f}, "
                f"error {error:.0f} ({low:.0f} to {high:.0f})"
            )
