"""Statistics, and one player's report, in the terminal."""

from rich.text import Text

from tingpai._basics.language import tr, trn
from tingpai._study.report.report import Report
from tingpai._study.review.verdicts import KINDS
from tingpai._study.statistics.rates import Row, Statistics
from tingpai._ways_out.parts import words
from tingpai._ways_out.parts.terminal import Blocks, add_row, heading, table
from tingpai._ways_out.report import report_words, statistics
from tingpai._ways_out.review import verdict_words
from tingpai._ways_out.review.verdicts import show_verdict

_MOST_PLAYERS = 20
_PERIODS, _WORST = 6, 2


def _tables(rows: list[Row], beside_bot: bool = False) -> Blocks:
    for count, title, figures in (
        ("games", tr("Games"), statistics.PLACES_AND_POINTS),
        ("rounds", tr("Rounds"), statistics.ROUND_RATES),
    ):
        made = table(f"<{tr('Player')}", title, *map(statistics.figure_name, figures))
        made.columns[0].max_width = 16  # so that a long name folds, and the figures do not
        for row in rows:
            cells = ("\n".join(statistics.figure(row, name)) for name in figures)
            add_row(made, statistics.player_name(row), f"{row[count]:,}", *cells)
            if beside_bot:
                add_row(
                    made,
                    tr("our bot"),
                    "",
                    *(statistics.bot_figure(row, it) for it in figures),
                    style="dim",
                )
        yield Text()
        yield made


def show_statistics(found: Statistics) -> Blocks:
    rows = found.rows()
    yield Text(report_words.games_text(found.games), "bold")
    yield from _tables(rows[:_MOST_PLAYERS])
    if (more := len(rows) - _MOST_PLAYERS) > 0:
        yield Text()
        yield Text(
            trn(
                "{n:,} more player is in --csv and --json; or name it with --player.",
                "{n:,} more players are in --csv and --json; or name one with --player.",
                more,
            )
        )


def _habits(report: Report) -> Blocks:
    yield heading(tr("Habits"))
    first, *headings = report_words.habit_headings()
    made = table(f"<{first}", *headings)
    for row in report_words.habit_rows(report):
        add_row(made, *row)
    yield made if made.row_count else Text(report_words.no_habit_text())


def _losses(report: Report) -> Blocks:
    yield heading(tr("Losses by kind"))
    made = table(f"<{tr('Kind')}", tr("Mistakes"), tr("A round"), tr("Share"), "< ")
    for kind, *cells, meaning in report_words.kind_rows(report):
        add_row(made, kind, *cells, f" {meaning}")
    yield made
    if report.games > 1:
        yield heading(tr("Points lost a round, from the first games to the last"))
        trend = table(
            f"<{tr('Games')}", f"<{tr('Date')}", tr("Rating"), *map(verdict_words.kind_name, KINDS)
        )
        for it in report.trend(_PERIODS):
            lost = (words.points(it.lost[kind] / max(it.rounds, 1)) for kind in KINDS)
            rating = verdict_words.rating_text(it.rating)
            add_row(
                trend, report_words.span(it), words.printable(it.date or "-")[:10], rating, *lost
            )
        yield trend


def show_report(report: Report) -> Blocks:
    yield Text(words.printable(report.player), "bold")
    yield Text(report_words.summary_text(report))
    yield from _tables(report.statistics.rows(), beside_bot=True)
    yield from _habits(report)
    yield from _losses(report)
    for kind in report.kinds():
        yield heading(report_words.worst_title(kind))
        for file, verdict in report.worst[kind][:_WORST]:
            yield Text(report_words.file_name(file), "dim")
            yield from show_verdict(verdict)
    notes = report_words.games_text(report.games), verdict_words.scale_text()
    yield Text("\n" + words.sentences(*notes, verdict_words.method_text(report.payoff)), "dim")
