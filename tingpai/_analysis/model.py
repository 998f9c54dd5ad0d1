"""Say what a search's figures assume."""

from collections.abc import Iterator
from dataclasses import replace

from tingpai._analysis.budget import Outcome
from tingpai._analysis.results import Model, Option, assemble
from tingpai._position import Position

_POOLS = {
    "unseen": "The pool is every unseen tile, opponents' hands and the dead wall included.",
    "wall": "The pool is the stated wall.",
}
_STRATEGIES = {
    "direct": "Direct play keeps every effective tile and throws back the rest.",
    "optimal": "Optimal play may make any discard after any draw.",
    "detour": "Detour figures are estimates, usually within 0.1 point of what this play achieves.",
    "counts": "No search fits this effort: only counts and baselines are given.",
}


def _assumptions(position: Position, outcome: Outcome, pool: str) -> tuple[str, ...]:
    plan, points = outcome.plan, "score" in outcome.figures
    notes = [
        "Own draws only: no ron, no later calls, and no opponent ends the round.",
        _POOLS[pool],
        _STRATEGIES[plan.strategy],
        "Each figure is maximised on its own. K/N and fixed-K are baselines, not win chances.",
    ]
    if outcome.trials:
        notes[2] = (
            f"The draws use much of the pool, so each figure is that of {outcome.trials:,} "
            f"play-outs, within {98 / outcome.trials**0.5:.1f} points (95%), "
            "or the exact one of direct play if that is higher."
        )
    elif plan.strategy == "detour" and 4 * position._horizon > sum(position._pool):
        notes[2] = (
            "Detour figures are estimates, good to about a point: the draws use much of the pool."
        )
    if plan.strategy in ("direct", "detour") and not plan.detours and not position.riichi:
        notes.append("Going back a shanten is not searched; a deeper search may find much more.")
    if plan.lean:
        notes.append("To save time, points do not follow the upgrades.")
    if plan.narrow:
        notes.append("To save time, only the widest discard is followed after each draw.")
    if position._shape_only:
        notes.append(
            "Shape only: the missing tiles count as finished sets, with no yaku or points."
        )
    elif not position._closed:
        notes.append("The hand is open: a completion without a yaku is a miss.")
    if position.riichi:
        notes.append("The hand is in riichi: it is frozen, and ippatsu is not counted.")
    if points:
        notes.append(
            "Points are the winner's receipts, without sticks, honba, first-turn and last-tile "
            "yaku or tenpai payments."
        )
        if not position.dora_indicators:
            notes.append("No indicator was given, so dora and ura dora were not counted.")
        elif position._closed:
            notes.append("Ura dora are an expectation over the unseen tiles.")
    return tuple(notes)


def describe(position: Position, outcome: Outcome, objective: str) -> Model:
    plan = outcome.plan
    pool = "unseen" if position.wall is None else "wall"
    detour = plan.strategy == "detour"
    fields = {
        "pool": pool,
        "N": sum(position._pool),
        "draws": position._horizon,
        "strategy": plan.strategy,
        "exact": not detour,
        "detours": plan.detours if detour else None,
        "upgrades": plan.upgrades if detour else None,
        "objective": objective,
        "rules": position.rules,
        "round_wind": position.round_wind,
        "seat_wind": position.seat_wind,
        "dora": position.dora,
        "assumptions": _assumptions(position, outcome, pool),
        "trials": outcome.trials,
    }
    return assemble(Model, fields)


def notes_on(options: list[Option]) -> Iterator[str]:
    if any(option.action == "kan" for option in options):
        yield "A kan adds its replacement draw; rinshan and the new dora are not counted."
    if shallow := [str(option.meld) for option in options if not option.same_search]:
        yield f"To save time, {' and '.join(shallow)} had a smaller search, and may read low."


def noting(model: Model, *notes: str) -> Model:
    return replace(model, assumptions=model.assumptions + notes)
