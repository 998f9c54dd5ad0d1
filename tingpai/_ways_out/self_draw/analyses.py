"""The self-draw model's rankings in the terminal: of discards, and of calls."""

from rich.table import Table
from rich.text import Text

from tingpai._basics.language import tr
from tingpai._self_draw.calls import CallAnalysis
from tingpai._self_draw.results import Analysis, Candidate, Option
from tingpai._ways_out.parts import words
from tingpai._ways_out.parts.terminal import Blocks, add_row, footer, table, title
from tingpai._ways_out.self_draw import analysis_words


def _figures(candidate: Candidate, best: dict[str, float]) -> list[str]:
    values = {goal: getattr(candidate, goal) for goal in best}
    return [
        words.figure(goal, value) + ("*" if analysis_words.is_best(value, best[goal]) else " ")
        for goal, value in values.items()
    ]


def effective_text(candidate: Candidate) -> str:
    notes = analysis_words.flags(candidate)
    return " ".join([words.tiles(candidate.effective), *(f"({note})" for note in notes)]).strip()


def show_waits(candidate: Candidate) -> Blocks:
    yield Text()
    advice, cut = analysis_words.riichi_advice(candidate), words.tile(candidate.discard)
    name = tr("Discard {tile}", tile=cut) if cut else tr("Waits")
    yield Text.assemble((name, "bold"), f": {advice}" if advice else "")
    waits = table(
        f"<{tr('Wait')}", tr("Live"), f"<{tr('By')}", f"<{tr('Points and yaku')}", tr("With riichi")
    )
    for wait in candidate.waits:
        tsumo, ron = words.hand_value(wait.tsumo, "tsumo"), words.hand_value(wait.ron, "ron")
        declared = [
            words.points(it.points if it else None) for it in (wait.riichi_tsumo, wait.riichi_ron)
        ]
        add_row(waits, words.tile(wait.tile), wait.copies, tr("tsumo"), tsumo, declared[0])
        by_ron = (tr("furiten"), "-") if candidate.furiten else (ron, declared[1])
        add_row(waits, "", "", tr("ron"), *by_ron)
    if candidate.waits:
        yield waits


def _options(options: tuple[Option, ...], marked: bool) -> Table:
    best = analysis_words.shown_goals(option.best for option in options)
    lead = f"<{tr('Option')}", f"<{tr('Cut')}", tr("Draws"), tr("Shanten"), tr("Tiles")
    made = table("", *lead, *(f"{it} " for it in words.headings(best)), f"<{tr('Effective tiles')}")
    for place, option in enumerate(options):
        first, row = marked and place == 0, option.best
        add_row(
            made,
            ">" * first,
            *(analysis_words.option_name(option), words.tile(row.discard) or "-"),
            *(option.draws, row.shanten, row.K),
            *_figures(row, best if marked else dict.fromkeys(best, float("inf"))),
            effective_text(row),
            style="bold green" if first else None,
        )
    return made


def _discards(analysis: Analysis, details: bool) -> Table:
    best = analysis_words.shown_goals(analysis.candidates)
    made = table(
        *("", f"<{tr('Cut')}", tr("Shanten"), tr("Tiles")),
        *(f"{it} " for it in words.headings(best)),
        *["K/N"] * details,
        *(tr("Baseline"), f"<{tr('Effective tiles')}"),
    )
    for row in analysis.candidates:
        first = row is analysis.best
        baselines = [words.percent(row.next_draw, 1)] * details + [words.percent(row.fixed_k, 1)]
        cells = (words.tile(row.discard) or "-", row.shanten, row.K, *_figures(row, best))
        style = "bold green" if first else "dim" if row.shanten > max(analysis.shanten, 0) else None
        add_row(made, ">" * first, *cells, *baselines, effective_text(row), style=style)
    return made


def show_analysis(analysis: Analysis, details: bool = False) -> Blocks:
    yield title(analysis.position, analysis_words.standing(analysis))
    yield Text()
    yield _discards(analysis, details)
    if analysis.kans:
        yield Text()
        yield _options(analysis.kans, marked=False)
        if advice := analysis_words.kan_advice(analysis):
            yield Text(advice, "bold green")
    for row in [row for row in analysis.candidates if row.waits or row.riichi][:3]:
        yield from show_waits(row)
    if pointer := words.sentences(
        analysis_words.rivers_note(analysis), analysis_words.table_pointer(analysis)
    ):
        yield Text(f"\n{pointer}")
    yield from footer(analysis.model, details, analysis_words.baseline_label())


def show_call(call: CallAnalysis, details: bool = False) -> Blocks:
    yield title(call.position, words.offered(call.offer, call.source))
    if call.completes:
        yield Text(analysis_words.ron_advice(call), "bold green" if call.ron else "")
    yield Text()
    yield _options(call.options, marked=not call.ron)
    yield from footer(call.model, details)
