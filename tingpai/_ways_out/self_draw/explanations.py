"""What lies behind a self-draw figure, in the terminal: routes, comparisons and play-outs."""

from rich.table import Table
from rich.text import Text

from tingpai._basics.language import tr, trn
from tingpai._self_draw.explain import Comparison, Explanation, Route
from tingpai._self_draw.simulate import Simulation
from tingpai._ways_out.parts import words
from tingpai._ways_out.parts.terminal import Blocks, add_row, footer, table, title
from tingpai._ways_out.self_draw import analysis_words
from tingpai._ways_out.self_draw.analyses import effective_text, show_waits


def _answer(route: Route, action: str) -> str:
    cut = words.tile(route.discard)
    if action == "keep":
        return tr("riichi {tile}", tile=cut) if route.riichi else tr("cut {tile}", tile=cut)
    return tr("win") if action == "win" else f"{tr('tenpai')} {cut}".strip()


def _routes(explanation: Explanation) -> Table:
    goal, thrown = explanation.model.objective, analysis_words.thrown_routes(explanation)
    made = table(
        *(f"<{tr('Draw')}", tr("Copies"), tr("Chance"), f"<{tr('Then')}"),
        *(tr("Shanten"), tr("Tiles"), f"<{tr('Needs')}", tr("Value"), tr("Share")),
    )
    made.columns[0].max_width = 14
    for route in (it for it in explanation.routes if it not in thrown):
        action = analysis_words.route_action(explanation, route)
        drawn = words.tile(route.draw), route.copies, words.percent(route.probability)
        after = route.shanten, route.K, words.tiles(route.effective)
        worth = words.figure(goal, route.value), words.figure(goal, route.share)
        add_row(
            made, *drawn, _answer(route, action), *(("",) * 3 if action == "win" else after), *worth
        )
    if thrown:
        chance, share = sum(it.probability for it in thrown), sum(it.share for it in thrown)
        names, copies = words.tiles(it.draw for it in thrown), sum(it.copies for it in thrown)
        worth = words.figure(goal, share / chance), words.figure(goal, share)
        add_row(made, names, copies, words.percent(chance), tr("throw back"), "", "", "", *worth)
    add_row(made, tr("Total"), *[""] * 7, words.figure(goal, explanation.figure), style="bold")
    return made


def _curve(explanation: Explanation) -> Table:
    goal = explanation.model.objective
    made = table(tr("Draw"), words.goal_name(goal), tr("Baseline fixed-K"), tr("Naive n x K/N"))
    columns = zip(explanation.by_draw, explanation.fixed_k, explanation.naive, strict=True)
    for number, (value, fixed, naive) in enumerate(columns, 1):
        add_row(made, number, words.figure(goal, value), words.percent(fixed), words.percent(naive))
    return made


def _cut(tile: str | None) -> list[str]:
    return [tr("cut {tile}", tile=words.tile(tile))] if tile else []


def show_explanation(explanation: Explanation, details: bool = False) -> Blocks:
    candidate, goal = explanation.candidate, words.goal_name(explanation.model.objective).lower()
    state = [*_cut(candidate.discard), words.shanten_name(candidate.shanten), f"K = {candidate.K}"]
    figures = words.listed(
        f"{words.goal_name(key).lower()} {words.figure(key, value)}"
        for key, value in analysis_words.shown_goals([candidate]).items()
    )
    effective = tr("Effective: {tiles}.", tiles=effective_text(candidate) or tr("none"))
    yield title(explanation.position, words.listed(state))
    yield Text(words.sentences(effective, words.full_stop(figures)))
    yield Text(
        "\n" + tr("The first draw. Share = chance x value ({goal} from there on).", goal=goal)
    )
    yield _routes(explanation)
    yield Text("\n" + tr("By draw. The baselines only count a first effective tile."))
    yield _curve(explanation)
    yield Text()
    outlook = Table.grid(padding=(0, 2))
    for line in analysis_words.outlook_lines(explanation.outlook):
        add_row(outlook, *line)
    yield outlook
    if candidate.waits:
        yield from show_waits(candidate)
    yield from footer(explanation.model, details)


def show_comparison(comparison: Comparison, details: bool = False) -> Blocks:
    first, second = comparison.first, comparison.second
    one, other = words.tile(first.discard), words.tile(second.discard)
    yield title(comparison.position, tr("{first} against {second}", first=one, second=other))
    yield Text()
    cuts = ("<" + words.sentence(tr("cut {tile}", tile=it)) for it in (one, other))
    made = table("<", *cuts, tr("Difference"))
    add_row(made, tr("Shanten"), first.shanten, second.shanten, f"{comparison.shanten:+}")
    add_row(made, tr("Tiles"), first.K, second.K, f"{comparison.K:+}")
    for goal in analysis_words.shown_goals([first, second]):
        both = (words.figure(goal, getattr(row, goal)) for row in (first, second))
        add_row(made, words.goal_name(goal), *both, words.change(goal, getattr(comparison, goal)))
    add_row(made, tr("Effective tiles"), effective_text(first), effective_text(second), "")
    outlooks = zip(*map(analysis_words.outlook_lines, comparison.outlooks), strict=True)
    for (label, ours), (_, theirs) in outlooks:
        add_row(made, label, ours, theirs, "")
    yield made
    yield Text()
    gained, lost = (
        trn("{tiles} ({n} tile)", "{tiles} ({n} tiles)", sum(it.values()), tiles=words.tiles(it))
        if it
        else tr("nothing")
        for it in (comparison.gained, comparison.lost)
    )
    yield Text(tr("Cutting {tile} gains {tiles}.", tile=one, tiles=gained))
    yield Text(tr("Cutting {tile} loses {tiles}.", tile=one, tiles=lost))
    yield from footer(comparison.model, details)


def show_simulation(run: Simulation, details: bool = False) -> Blocks:
    pools = trn("{n:,} shuffled pool", "{n:,} shuffled pools", run.trials)
    seed = tr("seed {seed}", seed=run.seed)
    yield title(run.position, words.listed([*_cut(run.discard), pools, seed]))
    yield Text()
    made = table("<", tr("Played out"), tr("95% interval"), tr("Claimed"))
    for goal, played, interval, claimed in (
        ("tenpai", run.tenpai, run.tenpai_interval, run.claimed_tenpai),
        ("win", run.win, run.interval, run.claimed),
        ("score", run.score, run.score_interval, run.claimed_score),
    ):
        if played is not None:
            ends = [words.figure(goal, end) for end in interval or ()]
            span = "  " + words.span(*ends) if ends else ""
            figures = words.figure(goal, played), span, words.figure(goal, claimed)
            add_row(made, words.goal_name(goal), *figures)
    yield made
    yield from footer(run.model, details)
