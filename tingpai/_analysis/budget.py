"""Choose how far to search, and refuse what is too large.

Budgets count the kernel's units of work (about one look at one hand), so results repeat. A small
search is run first and the next one's work forecast from it, so little is begun in vain.
"""

from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple, NoReturn

from tingpai._analysis.engine import MB, MEMORY_LIMIT, Engine, Found, Plan
from tingpai._analysis.played import Playouts, drains_pool, planning_draws, play_out, trial_count
from tingpai._analysis.settings import Settings
from tingpai._errors import LimitError
from tingpai._messages import say
from tingpai._position import is_short, pool_size


class Budget(NamedTuple):
    """The work of the *pilot* goal, whose search is deepened step by step; the others follow it."""

    target: int  # go deeper while the forecast stays within this
    essential: int  # but spend up to this on the steps that every hand deserves
    memory: int


BUDGETS = {
    "quick": Budget(50_000, 75_000, 200 * MB),
    "normal": Budget(2_000_000, 9_000_000, 420 * MB),
    "deep": Budget(70_000_000, 70_000_000, 1850 * MB),
}
ROUTE_LIMIT, OPTIMAL_LIMIT = 120_000_000, 600_000_000
FAR = 4  # from this shanten on, a narrow search comes first
NARROW = Plan("detour", narrow=True)


class Outcome(NamedTuple):
    plan: Plan
    figures: Found
    playouts: Playouts | None = None
    """Where the figures were measured: see played.py."""
    trials: int | None = None


def goals_for(engine: Engine, settings: Settings) -> tuple[str, ...]:
    """The win first, since its search often finds the tenpai figures too."""
    points = settings.score and not is_short(engine.position)
    return ("win", "tenpai", "score") if points else ("win", "tenpai")


def solve(engine: Engine, settings: Settings) -> Outcome:
    goals = goals_for(engine, settings)
    if engine.position.riichi:
        # A frozen hand has no choice left, so its direct figure is also the optimum.
        return _follow(engine, goals, Plan("direct"))
    if settings.strategy == "auto":
        return _auto(engine, goals, settings)
    if settings.strategy == "optimal":
        _check_optimal(engine)
    elif settings.strategy == "detour" and drains_pool(engine.position):
        return _played(engine, goals, settings)
    elif settings.strategy == "detour":
        return _detour(engine, goals, settings.detours)
    return _follow(engine, goals, Plan(settings.strategy))


def _follow(
    engine: Engine, goals: tuple[str, ...], plan: Plan, known: Found | None = None
) -> Outcome:
    """Run a given plan up to the hard limits."""
    work = OPTIMAL_LIMIT if plan.strategy == "optimal" else 3 * ROUTE_LIMIT
    return _complete(engine, goals, Outcome(plan, known or {}), work, MEMORY_LIMIT) or _refuse(
        engine, plan
    )


def match(engine: Engine, settings: Settings, plan: Plan) -> Outcome:
    """Search a rival position under `plan`, or as `auto` would if the effort does not allow that.

    A call can turn a hand that is cheap to search, such as thirteen orphans, into a far one.
    """
    goals, budget = goals_for(engine, settings), BUDGETS[settings.effort]
    if plan.strategy == "detour" and drains_pool(engine.position):
        return _played(engine, goals, settings)
    if settings.strategy != "auto":
        return _follow(engine, goals, plan)
    work = 2 * budget.essential
    return _complete(engine, goals, Outcome(plan, {}), work, budget.memory) or _auto(
        engine, goals, settings
    )


def _complete(
    engine: Engine, goals: tuple[str, ...], begun: Outcome, work: int, memory: int
) -> Outcome | None:
    """Add the missing goals, one search in memory at a time."""
    plan, figures = begun.plan, begun.figures
    for goal in goals if plan.strategy != "counts" else ():
        if goal not in figures:
            found = engine.run(engine.open(goal, plan.strategy), goal, plan, work, memory)
            if found is None:
                return None
            figures.update(found | figures)
    return begun


def _refuse(engine: Engine, plan: Plan, instead: str | None = None) -> NoReturn:
    """`instead` is a keyword and value that would fit."""
    named = say("strategy_named", strategy=plan.strategy)
    asked = f"detours={plan.detours}" if plan.strategy == "detour" else named
    deep = say("ask_deep")
    advice = say("this_or", instead=instead, deep=deep) if instead else deep
    raise LimitError(
        say(
            "search_limit",
            asked=asked,
            draws=engine.draws,
            shanten=engine.shanten,
            advice=advice,
            field="strategy",
        )
    )


def _pilot(engine: Engine) -> str:
    """The larger of the two plain searches. Tenpai has one more draw to spare, which counts when
    there are few."""
    return "tenpai" if engine.slack("win") < 2 and engine.shanten else "win"


def _forecast(works: list[int], steps: int, first_growth: int) -> float:
    """The work so many steps on. Growth slows as searches overlap, which this allows for."""
    growth = works[-1] / works[-2] if len(works) > 1 and works[-2] > 20 else first_growth
    total = float(works[-1])
    for step in range(steps):
        total *= max(1.0, min(growth, first_growth) * 0.7 ** (step + 1))
    return total


def _detour(engine: Engine, goals: tuple[str, ...], detours: int) -> Outcome:
    goal, works = _pilot(engine), list[int]()
    search, plan = engine.open(goal, "detour"), Plan("detour", detours)
    useful = max(0, min(detours, engine.slack(goal)))
    # How many times the first detour multiplies the work. At 6-shanten every tile is a step.
    first_growth = 400 if engine.shanten > 5 else 100
    if useful and engine.shanten > FAR:
        # Even the search with no detour may be slow here, so the narrow one stands in for it.
        engine.run(search, goal, NARROW, ROUTE_LIMIT, MEMORY_LIMIT)
        if _forecast([3 * search.work], 1, first_growth) > ROUTE_LIMIT:
            _refuse(engine, plan, "detours=0")
    for step in range(useful):
        if engine.run(search, goal, Plan("detour", step), ROUTE_LIMIT, MEMORY_LIMIT) is None:
            _refuse(engine, plan)
        works.append(search.work)
        if works[-1] > 100_000 and _forecast(works, useful - step, 100) > ROUTE_LIMIT:
            fits = max(n for n in range(useful - step) if _forecast(works, n, 100) <= ROUTE_LIMIT)
            _refuse(engine, plan, f"detours={step + fits}")
    figures = engine.run(search, goal, plan, 2 * ROUTE_LIMIT, MEMORY_LIMIT) or _refuse(engine, plan)
    del search
    return _follow(engine, goals, plan, figures)


def _optimal_reach(engine: Engine, limit: int) -> int:
    """The most draws, up to those asked, that `optimal` is forecast to manage within `limit`."""
    works: list[int] = []
    size = pool_size(engine.position)
    for draws in range(max(1, engine.shanten), engine.draws):
        search = engine.open("tenpai", "optimal", draws)
        if engine.run(search, "tenpai", Plan("optimal"), limit // 8, MEMORY_LIMIT) is None:
            return draws - 1
        work = search.work
        if engine.shanten == 0:  # tenpai may be no work at all, if no discard leaves it
            search = engine.open("win", "optimal", draws)
            if engine.run(search, "win", Plan("optimal"), limit // 8, MEMORY_LIMIT) is None:
                return draws - 1
        works.append(max(work, search.work, 1))
        growth = min(40.0, works[-1] / works[-2]) if len(works) > 1 else 40.0
        if works[-1] * growth > limit / 100:
            # Each draw leaves a smaller pool to branch over.
            total, reach = float(works[-1]), draws
            while reach < engine.draws:
                total *= max(1.0, growth * (size - reach) / (size - draws))
                if total > limit:
                    break
                reach += 1
            return reach
    return engine.draws


def _check_optimal(engine: Engine) -> None:
    if engine.draws > 3 and (reach := _optimal_reach(engine, OPTIMAL_LIMIT)) < engine.draws:
        _refuse(engine, Plan("optimal"), f"draws={reach}")


def _ladder(engine: Engine, fits: Callable[[Plan, int], bool]) -> Iterator[tuple[Plan, int]]:
    """Ever stronger plans, each with its usual work as a multiple of all before it."""
    if engine.shanten >= FAR:
        yield NARROW, 0
    yield Plan("detour"), 3 if engine.shanten < 6 else 8
    for detours in count():
        if detours >= max(1, engine.slack("tenpai")):
            return
        if detours < 7:
            yield Plan("detour", detours, detours + 1), (25, 4, 3)[min(detours, 2)]
        if detours == 2 and not fits(Plan("detour", 3), 5):
            # The third detour is a long step, and one more upgrade takes part of it.
            yield Plan("detour", 2, 4), 3
        yield Plan("detour", detours + 1), 4 if detours == 0 else 5


def _allowance(engine: Engine, settings: Settings, plan: Plan) -> int:
    """Every hand gets odds, and at normal effort a win chance that upgrades do not much change."""
    budget = BUDGETS[settings.effort]
    if plan == NARROW or (plan == Plan("detour") and engine.shanten < FAR):
        return budget.essential * (2 if settings.effort == "normal" else 1)
    if settings.effort == "normal" and settings.objective == "win" == _pilot(engine):
        if engine.shanten <= 3 and plan.detours <= 1:
            return budget.essential
        if plan.detours == 0:
            return budget.essential // 3
        if engine.shanten <= 1 and plan.detours == 2:
            return budget.essential // 2
    return budget.target


def _climb(engine: Engine, settings: Settings) -> list[Outcome]:
    """The pilot's figures for each plan that fits the budget."""
    budget, goal = BUDGETS[settings.effort], _pilot(engine)
    search, climbed = engine.open(goal, "detour"), list[Outcome]()

    def spent() -> int:
        return int(search.work - search.horizon_work)

    def fits(plan: Plan, growth: int) -> bool:
        return spent() * growth <= _allowance(engine, settings, plan)

    for plan, growth in _ladder(engine, fits):
        if not fits(plan, growth):
            break
        allowed = _allowance(engine, settings, plan)
        ceiling = max(allowed, 3 * budget.target // 2)
        figures = engine.run(search, goal, plan, ceiling - spent(), budget.memory)
        if figures is None:
            break
        lean = plan.upgrades > 0 and allowed > budget.target < spent()
        climbed.append(Outcome(plan._replace(lean=lean), figures))
    may_retreat = any(row.shanten > engine.shanten for row in engine.rows)
    if may_retreat and climbed and not climbed[-1].plan.detours and settings.effort != "quick":
        plan = climbed[-1].plan._replace(retreats=True)
        if figures := engine.run(search, goal, plan, 2 * budget.essential, budget.memory):
            climbed.append(Outcome(plan, figures))
    return climbed


def _auto(engine: Engine, goals: tuple[str, ...], settings: Settings) -> Outcome:
    budget = BUDGETS[settings.effort]
    short = engine.slack("tenpai") <= 5 or pool_size(engine.position) <= 24
    if short and _optimal_reach(engine, 2 * budget.target) == engine.draws:
        exact = _complete(
            engine, goals, Outcome(Plan("optimal"), {}), 4 * budget.target, budget.memory
        )
        if exact:
            return exact
    if drains_pool(engine.position):
        return _played(engine, goals, settings)
    for begun in reversed(_climb(engine, settings)):
        if outcome := _complete(engine, goals, begun, 3 * budget.essential, budget.memory):
            return outcome
    return Outcome(Plan("counts"), {})


def _played(engine: Engine, goals: tuple[str, ...], settings: Settings) -> Outcome:
    """`direct`, bettered where measured play with detours does better."""
    budget, direct = BUDGETS[settings.effort], Plan("direct")
    planner = engine.for_playing(planning_draws(engine.position, engine.shanten))
    if settings.strategy == "detour":
        exact: Outcome | None = _follow(engine, goals, direct)
        plans = [Plan("detour", detours) for detours in range(1, settings.detours)]
        plans.append(_detour(planner, goals[:1], settings.detours).plan)
    else:
        exact = _complete(engine, goals, Outcome(direct, {}), 3 * budget.essential, budget.memory)
        plans = [climbed.plan for climbed in _climb(planner, settings)]
    if not (exact and plans):
        return exact or Outcome(Plan("counts"), {})
    engine.close()
    trials = trial_count(engine.position, settings.effort, planner.work / budget.target)
    return Outcome(plans[-1], *play_out(planner, exact.figures, plans, trials), trials)
