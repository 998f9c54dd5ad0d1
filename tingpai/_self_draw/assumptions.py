"""Say what a search's figures assume."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache, reduce
from typing import Any, NamedTuple

from tingpai._basics.intervals import Z95
from tingpai._basics.messages import Message, say
from tingpai._self_draw.results import Model, Option
from tingpai._self_draw.search.budget import Outcome
from tingpai._self_draw.search.engine import Engine, Plan
from tingpai._values.position_facts import is_short, pool_size
from tingpai._values.rules import Rules
from tingpai._values.tiles import Tile

_assumed = cache(say)  # every result lists the same few
_STRATEGIES = {
    "direct": say("direct_play"),
    "optimal": say("optimal_play"),
    "detour": say("detour_play"),
    "counts": say("counts_only"),
}


class _Facts(NamedTuple):
    """All that a model depends on. Many positions share them, and so can share their Model."""

    plan: Plan
    trials: int | None
    objective: str
    points: bool
    stated_wall: bool
    size: int
    draws: int
    rules: Rules
    round_wind: str
    seat_wind: str
    dora: tuple[Tile, ...]
    short: bool
    closed: bool
    riichi: bool


def _strategy_note(facts: _Facts) -> Message:
    if trials := facts.trials:
        error = 100 * Z95 * 0.5 / trials**0.5
        return say("played_out", trials=trials, error=error)
    if facts.plan.strategy == "detour" and 4 * facts.draws > facts.size:
        return say("detour_rough")
    return _STRATEGIES[facts.plan.strategy]


def _assumptions(facts: _Facts) -> Iterator[Message]:
    plan = facts.plan
    yield _assumed("own_draws")
    yield _assumed("pool_wall") if facts.stated_wall else _assumed("pool_unseen")
    yield _strategy_note(facts)
    yield _assumed("each_maximised")
    if plan.strategy in ("direct", "detour") and not plan.detours and not facts.riichi:
        yield _assumed("narrow_retreats" if plan.retreats else "no_retreats")
    if plan.lean:
        yield _assumed("lean")
    if plan.narrow:
        yield _assumed("narrow")
    if facts.short:
        yield _assumed("shape_only")
    elif not facts.closed:
        yield _assumed("open_hand")
    if facts.riichi:
        yield _assumed("frozen_hand")
    if facts.points:
        yield _assumed("receipts")
        if not facts.dora:
            yield _assumed("no_indicator")
        elif facts.closed:
            yield _assumed("ura_expected")


@lru_cache(256)
def _model_of(*fields: Any) -> Model:
    facts = _Facts(*fields)
    plan = facts.plan
    detour = plan.strategy == "detour"
    return Model(
        pool="wall" if facts.stated_wall else "unseen",
        N=facts.size,
        draws=facts.draws,
        strategy=plan.strategy,
        exact=not detour,
        detours=plan.detours if detour else None,
        upgrades=plan.upgrades if detour else None,
        objective=facts.objective,
        rules=facts.rules,
        round_wind=facts.round_wind,
        seat_wind=facts.seat_wind,
        dora=facts.dora,
        assumptions=tuple(_assumptions(facts)),
        trials=facts.trials,
    )


def describe(engine: Engine, outcome: Outcome, objective: str) -> Model:
    position = engine.position
    return _model_of(
        *(outcome.plan, outcome.trials, objective, "score" in outcome.figures),
        *(position.wall is not None, pool_size(position), engine.draws, position.rules),
        *(position.round_wind, position.seat_wind, position.dora),
        *(is_short(position), engine.closed, position.riichi),
    )


def notes_on(options: list[Option]) -> Iterator[str]:
    if any(option.action == "kan" for option in options):
        yield say("kan_draw")
    if shallow := [str(option.meld) for option in options if not option.same_search]:
        melds = reduce(lambda first, second: say("both", first=first, second=second), shallow)
        yield say("smaller_search", melds=melds)


def noting(model: Model, *notes: str) -> Model:
    return replace(model, assumptions=model.assumptions + notes)
