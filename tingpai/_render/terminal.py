"""Analyses as rich tables: ASCII only, within 80 columns, and readable without colour."""

from collections.abc import Iterator

from rich.box import Box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from tingpai._analysis.calls import CallAnalysis
from tingpai._analysis.explain import Comparison, Explanation, Route
from tingpai._analysis.results import Analysis, Candidate, Model, Option
from tingpai._analysis.simulate import Simulation
from tingpai._position import Position
from tingpai._render import words

Blocks = Iterator[RenderableType]
_UNDERLINED = Box("    \n    \n -  \n    \n    \n    \n    \n    \n", ascii=True)


def table(*headings: str) -> Table:
    """Columns are figures, set right, unless their heading starts with `<`."""
    made = Table(box=_UNDERLINED, show_edge=False, pad_edge=False, padding=0, header_style="bold")
    for heading in headings:
        text = heading.startswith("<")
        made.add_column(
            Text(heading.lstrip("<")), justify="left" if text else "right", overflow="fold"
        )
    return made


def add_row(made: Table, *cells: object, style: str | None = None) -> None:
    made.add_row(*(Text(str(cell)) for cell in cells), style=style)


def title(position: Position, rest: str) -> Text:
    shown = " ".join([words.tiles(position.hand.tiles), *map(str, position.melds)])
    return Text.assemble((shown, "bold"), "   ", rest)


def footer(model: Model) -> Blocks:
    yield Text()
    yield Text(words.model_line(model))
    yield Text(words.rules_line(model), "dim")
    yield Text(" ".join(model.assumptions), "dim")


def _figures(candidate: Candidate, best: dict[str, float]) -> list[str]:
    values = {goal: getattr(candidate, goal) for goal in best}
    return [
        words.figure(goal, value) + ("*" if words.is_best(value, best[goal]) else " ")
        for goal, value in values.items()
    ]


def _effective(candidate: Candidate) -> str:
    notes = words.flags(candidate)
    return " ".join([words.tiles(candidate.effective), *(f"({note})" for note in notes)]).strip()


def _waits(candidate: Candidate) -> Blocks:
    yield Text()
    advice = words.riichi_advice(candidate)
    name = f"Discard {candidate.discard}" if candidate.discard else "Waits"
    yield Text.assemble((name, "bold"), f": {advice}" if advice else "")
    waits = table("<Wait", "Live", "<By", "<Points and yaku", "With riichi")
    for wait in candidate.waits:
        for how, value, riichi in (
            ("tsumo", wait.tsumo, wait.riichi_tsumo),
            ("ron", wait.ron, wait.riichi_ron),
        ):
            lead = (wait.tile, wait.copies) if how == "tsumo" else ("", "")
            worth = (
                "furiten" if how == "ron" and candidate.furiten else words.hand_value(value, how)
            )
            declared = "-" if riichi is None or worth == "furiten" else words.points(riichi.points)
            add_row(waits, *lead, how, worth, declared)
    if candidate.waits:
        yield waits


def _options(options: tuple[Option, ...], marked: bool) -> Table:
    best = words.shown_goals(option.best for option in options)
    headings = [f"{words.FIGURES[goal]} " for goal in best]
    made = table("", "<Option", "<Discard", "Draws", "Shanten", "K", *headings, "<Effective tiles")
    for place, option in enumerate(options):
        first, row = marked and place == 0, option.best
        figures = _figures(row, best if marked else dict.fromkeys(best, float("inf")))
        cells = (words.option_name(option), row.discard or "-", option.draws, row.shanten, row.K)
        add_row(
            made,
            ">" * first,
            *cells,
            *figures,
            _effective(row),
            style="bold green" if first else None,
        )
    return made


def show_analysis(analysis: Analysis) -> Blocks:
    yield title(analysis.position, words.standing(analysis))
    yield Text()
    best = words.shown_goals(analysis.candidates)
    headings = [f"{words.FIGURES[goal]} " for goal in best]
    made = table(
        "", "<Cut", "Shanten", "K", *headings, "Base\nK/N", "Baseline\nfixed-K", "<Effective tiles"
    )
    for row in analysis.candidates:
        first = row is analysis.best
        baselines = words.percent(row.next_draw, 1), words.percent(row.fixed_k, 1)
        cells = (row.discard or "-", row.shanten, row.K, *_figures(row, best), *baselines)
        style = "bold green" if first else "dim" if row.shanten > max(analysis.shanten, 0) else None
        add_row(made, ">" * first, *cells, _effective(row), style=style)
    yield made
    if analysis.kans:
        yield Text()
        yield _options(analysis.kans, marked=False)
        if advice := words.kan_advice(analysis):
            yield Text(advice, "bold green")
    for row in [row for row in analysis.candidates if row.waits or row.riichi][:3]:
        yield from _waits(row)
    if pointer := words.table_pointer(analysis):
        yield Text(f"\n{pointer}")
    yield from footer(analysis.model)


def show_call(call: CallAnalysis) -> Blocks:
    yield title(call.position, f"{call.offer} from {call.source}")
    if call.completes:
        yield Text(words.ron_advice(call), "bold green" if call.ron else "")
    yield Text()
    yield _options(call.options, marked=not call.ron)
    yield from footer(call.model)


def _answer(route: Route, objective: str) -> str:
    if route.action == "goal":
        return f"{objective if objective == 'tenpai' else 'win'} {route.discard or ''}".strip()
    return f"cut {route.discard}" + " riichi" * route.riichi


def _routes(explanation: Explanation) -> Table:
    goal = explanation.model.objective
    made = table("<Draw", "Copies", "Chance", "<Then", "Shanten", "K", "<Needs", "Value", "Share")
    made.columns[0].max_width = 14
    thrown = [route for route in explanation.routes if route.action == "throw"]
    for route in explanation.routes[: len(explanation.routes) - len(thrown)]:
        chance = (route.draw, route.copies, words.percent(route.probability), _answer(route, goal))
        after = (
            (route.shanten, route.K, words.tiles(route.effective))
            if route.shanten >= 0
            else ("",) * 3
        )
        add_row(
            made, *chance, *after, words.figure(goal, route.value), words.figure(goal, route.share)
        )
    if thrown:
        chance_thrown, share = sum(r.probability for r in thrown), sum(r.share for r in thrown)
        names = words.tiles(sorted((r.draw for r in thrown), key=lambda tile: (tile.kind, tile)))
        lead = (names, sum(r.copies for r in thrown), words.percent(chance_thrown), "throw back")
        add_row(
            made,
            *lead,
            "",
            "",
            "",
            words.figure(goal, share / chance_thrown),
            words.figure(goal, share),
        )
    add_row(made, "Total", *[""] * 7, words.figure(goal, explanation.figure), style="bold")
    return made


def show_explanation(explanation: Explanation) -> Blocks:
    candidate, goal = explanation.candidate, explanation.model.objective
    cut = f"discard {candidate.discard}: " if candidate.discard else ""
    figures = ", ".join(
        f"{words.FIGURES[key].lower()} {words.figure(key, x)}"
        for key, x in words.shown_goals([candidate]).items()
    )
    yield title(
        explanation.position, f"{cut}{words.shanten_name(candidate.shanten)}, K = {candidate.K}"
    )
    yield Text(f"Effective: {_effective(candidate) or 'none'}. {figures.capitalize()}.")
    yield Text(
        f"\nThe first draw. Share = chance x value ({words.FIGURES[goal].lower()} from there on)."
    )
    yield _routes(explanation)
    yield Text("\nBy draw. The baselines only count a first effective tile.")
    curve = table("Draw", words.FIGURES[goal], "Baseline fixed-K", "Naive n x K/N")
    columns = zip(explanation.by_draw, explanation.fixed_k, explanation.naive, strict=True)
    for number, (value, fixed, naive) in enumerate(columns, 1):
        add_row(
            curve, number, words.figure(goal, value), words.percent(fixed), words.percent(naive)
        )
    yield curve
    yield Text()
    for label, value_text in words.outlook_lines(explanation.outlook):
        yield Text(f"{label:<16}{value_text}")
    if candidate.waits:
        yield from _waits(candidate)
    yield from footer(explanation.model)


def show_comparison(comparison: Comparison) -> Blocks:
    first, second = comparison.first, comparison.second
    yield title(comparison.position, f"{first.discard} against {second.discard}")
    yield Text()
    made = table("<", f"<Cut {first.discard}", f"<Cut {second.discard}", "Difference")
    add_row(made, "Shanten", first.shanten, second.shanten, f"{comparison.shanten:+}")
    add_row(made, "K", first.K, second.K, f"{comparison.K:+}")
    for goal in words.shown_goals([first, second]):
        both = (words.figure(goal, getattr(row, goal)) for row in (first, second))
        add_row(made, words.FIGURES[goal], *both, words.change(goal, getattr(comparison, goal)))
    add_row(made, "Effective", _effective(first), _effective(second), "")
    for (label, one), (_, other) in zip(
        *map(words.outlook_lines, comparison.outlooks), strict=True
    ):
        add_row(made, label, one, other, "")
    yield made
    yield Text()
    for verb, found in (("gains", comparison.gained), ("loses", comparison.lost)):
        listed = f"{words.tiles(found)} ({words.counted(sum(found.values()), 'tile')})"
        yield Text(f"Cutting {first.discard} {verb} {listed if found else 'nothing'}.")
    yield from footer(comparison.model)


def show_simulation(run: Simulation) -> Blocks:
    cut = f"discard {run.discard}, " if run.discard else ""
    yield title(run.position, f"{cut}{words.counted(run.trials, 'shuffled pool')}, seed {run.seed}")
    yield Text()
    made = table("<", "Played", "95% interval", "Claimed")
    for goal, played, interval, claimed in (
        ("tenpai", run.tenpai, run.tenpai_interval, run.claimed_tenpai),
        ("win", run.win, run.interval, run.claimed),
        ("score", run.score, run.score_interval, run.claimed_score),
    ):
        if interval:
            span = "  " + " to ".join(words.figure(goal, end) for end in interval)
            add_row(
                made,
                words.FIGURES[goal],
                words.figure(goal, played),
                span,
                words.figure(goal, claimed),
            )
    yield made
    yield from footer(run.model)
