"""Play a position's leading actions out, in batches, on all cores."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TypeVar, Unpack

from tingpai._basics.checks import whole_number
from tingpai._basics.errors import PositionError
from tingpai._basics.messages import say
from tingpai._study.rollouts.batches import Batcher
from tingpai._study.rollouts.naming import actions_named
from tingpai._study.rollouts.results import Rollout
from tingpai._study.rollouts.totals import Totals
from tingpai._table_model.advise import advise, showing
from tingpai._table_model.reading.danger import table_model
from tingpai._table_model.reading.profile import Profile, ProfileInput, profile_for
from tingpai._table_model.results import Action, Advice
from tingpai._values.keywords import PositionKeywords
from tingpai._values.payoffs import PayoffInput, counts_places
from tingpai._values.position import PositionInput
from tingpai._values.position_facts import must_discard

TRIALS, FEWEST_TRIALS, MOST_TRIALS = 2000, 10, 10**7
_LEADING = 3
_BATCH = 100  # trials: a third of a second, which is how soon a rollout can be stopped
# Stragglers are dropped after so many batches, and then each time that the number has doubled. That
# does not depend on the threads, and so the result does not either.
_FIRST_STAGE = 8
_Done = TypeVar("_Done")


def _in_order(work: Iterable[Callable[[], _Done]], jobs: int) -> Generator[_Done, None, None]:
    if jobs == 1:
        yield from (it() for it in work)
        return
    from concurrent.futures import Future, ThreadPoolExecutor  # slow to import

    threads, begun = ThreadPoolExecutor(jobs), deque[Future[_Done]]()
    try:
        for it in work:
            begun.append(threads.submit(it))
            if len(begun) > 2 * jobs:
                yield begun.popleft().result()
        yield from (it.result() for it in begun)
    finally:
        threads.shutdown(cancel_futures=True)


def _chosen(advice: Advice, names: str | Iterable[str] | None) -> Sequence[Action]:
    position = advice.position
    if not (advice.offer or must_discard(position)):
        raise PositionError(say("nothing_to_roll", field="hand"))
    chosen = advice.actions[:_LEADING] if names is None else actions_named(names, advice.actions)
    if not (advice.offer or position.hand.drawn) and any(it.type == "win" for it in chosen):
        raise PositionError(say("win_needs_drawn", field="hand"))
    return chosen


def roll_out(
    advice: Advice,
    profile: Profile,
    names: str | Iterable[str] | None,
    trials: int,
    seed: int,
    jobs: int | None,
) -> Generator[Rollout, None, None]:
    """The result so far, after each batch."""
    chosen, source = _chosen(advice, names), advice.source or "left"
    seen, payoff = showing(advice.position, advice.offer, source), advice.payoff
    batcher = Batcher(seen, profile, advice.offer, source, payoff)
    moves, totals = list(map(batcher.move_for, chosen)), Totals(chosen, payoff is not None)
    assumed = say("rolled_out"), say("rolled_for_points" if counts_places(payoff) else "net_points")
    model = replace(table_model(seen, profile, *assumed), tiles_left=batcher.tiles_left)
    found = Rollout(advice.position, advice.offer, advice.source, model, payoff, seed, 0, ())
    while found.trials < trials:
        stage_end = min(trials, max(2 * found.trials, _FIRST_STAGE * _BATCH))
        playing = [moves[at] for at in totals.in_play]
        work = (
            partial(batcher.play, playing, seed << 32 | first, min(_BATCH, trials - first))
            for first in range(found.trials, stage_end, _BATCH)
        )
        with closing(_in_order(work, jobs or os.cpu_count() or 1)) as batches:
            for batch in batches:
                totals.add(batch)
                found = replace(found, trials=found.trials + len(batch[0]), actions=totals.ranked())
                yield found
        totals.drop_stragglers()


def rollout(
    hand: PositionInput,
    offer: str | None = None,
    source: str = "left",
    *,
    actions: str | Iterable[str] | None = None,
    trials: int = TRIALS,
    seed: int = 0,
    jobs: int | None = None,
    progress: Callable[[Rollout], object] | None = None,
    profile: ProfileInput = None,
    payoff: PayoffInput = None,
    **table: Unpack[PositionKeywords],
) -> Rollout:
    """Play the three leading actions, or those named, to the end of the round, many times over.

    `progress` is given the result so far as it goes, and stops the rollout by returning True. The
    result depends on the seed, and not on `jobs`, which by default is one for each core.

    >>> found = rollout("123m13p234789s99m4z", turn=7, actions=["riichi 4z", "2s"], trials=200)
    >>> found.best.type, found.actions[1].gap > found.actions[1].margin
    ('riichi', True)
    """
    trials = whole_number("trials", trials, FEWEST_TRIALS, MOST_TRIALS)
    seed = whole_number("seed", seed, 0, 10**9)
    jobs = None if jobs is None else whole_number("jobs", jobs, 1, 256)
    advice = advise(hand, offer, source, profile=profile, payoff=payoff, **table)
    chosen = profile_for(profile, advice.position.rules.players)
    with closing(roll_out(advice, chosen, actions, trials, seed, jobs)) as results:
        for found in results:
            if progress and progress(found) is True:
                break
    return found
