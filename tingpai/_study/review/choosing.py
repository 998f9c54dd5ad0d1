"""Review a game: choose its seats, and grade their choices."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any

from tingpai._basics.checks import quote
from tingpai._basics.errors import ReplayError
from tingpai._basics.messages import say
from tingpai._logs.decisions import AnyDecision, Decision, KanDecision, walk
from tingpai._logs.games import Game
from tingpai._study.review.self_draw_effort import (
    SECOND_LOOKS,
    grade_choice,
    look_again,
)
from tingpai._study.review.self_draw_grades import Grade, Request, Review, SeatReview

Progress = Callable[[int, int], None]
Mapper = Callable[..., Iterator[Any]]  # like `map`


def choose_seats(decisions: list[Decision], wanted: str | None) -> dict[int, str]:
    """The seats to review, with their players' names. An index comes before a name."""
    seats = dict(sorted({decision.seat: decision.player for decision in decisions}.items()))
    if not seats:
        raise ReplayError(say("no_decisions"))
    if wanted is None:
        return seats
    chosen = [seat for seat in seats if str(seat) == wanted] or [
        seat for seat, name in seats.items() if name == wanted
    ]
    if len(chosen) != 1:
        listed = ", ".join(
            f"{seat} ({name})" if name else str(seat) for seat, name in seats.items()
        )
        raise ReplayError(say("unknown_seat", wanted=quote(wanted), listed=listed))
    return {chosen[0]: seats[chosen[0]]}


@contextmanager
def _mapping(threads: int) -> Iterator[Mapper]:
    """Searches let go of the interpreter, so threads share them out well."""
    if threads == 1:
        yield map
        return
    pool = ThreadPoolExecutor(threads)
    try:
        yield pool.map
    finally:
        pool.shutdown(cancel_futures=True)


def review(
    game: Game, request: Request, progress: Progress | None = None, threads: int = 1
) -> Review:
    """By the self-draw model. Where the table model judges, nobody is shown this one's biggest
    losses, so they get no second look."""
    request.check()
    choices = [it for it in walk(game.whole(), with_calls=True) if not isinstance(it, KanDecision)]
    names = choose_seats([it for it in choices if isinstance(it, Decision)], request.seat)
    seats = {seat: SeatReview(seat, name, [], []) for seat, name in names.items()}
    choices = [choice for choice in choices if choice.seat in seats]
    steps = iter(range(1, 1 << 30))
    looks_again = request.effort is None and not request.at_table
    total = len(choices) + SECOND_LOOKS * len(seats) * looks_again

    def step() -> None:
        if progress:
            progress(next(steps), total)

    with _mapping(threads) as each:
        for graded in each(partial(grade_choice, request=request), choices):
            seat = seats[graded.decision.seat]
            seat.grades.append(graded) if isinstance(graded, Grade) else seat.calls.append(graded)
            step()
        for seat in seats.values() if looks_again else ():
            worst = seat.worst(SECOND_LOOKS)
            seconds = each(partial(look_again, request=request), worst)
            for first, second in zip(worst, seconds, strict=True):
                seat.grades[seat.grades.index(first)] = second
                step()
    return Review(game.name, game.id, request, list(seats.values()))


def find_choice(game: Game, name: str, request: Request) -> AnyDecision:
    """The discard with a name like S2-0:8; or at a real table, a call that no discard followed."""
    choices = list(walk(game.whole(), with_calls=request.at_table))
    decisions = [it for it in choices if isinstance(it, Decision)]
    seats = choose_seats(decisions, request.seat)
    named = [it for it in choices if it.seat in seats and it.name == name.strip().upper()]
    found = [it for it in named if isinstance(it, Decision)] or named[-1:]
    if not found:
        last = {it.round: it.name for it in decisions if it.seat in seats}
        raise ReplayError(say("no_decision", name=quote(name), values=" ".join(last.values())))
    if len({decision.seat for decision in found}) > 1:
        raise ReplayError(say("several_seats", name=name))
    if len(found) > 1:
        raise ReplayError(say("several_rounds", count=len(found)))
    return found[0]
