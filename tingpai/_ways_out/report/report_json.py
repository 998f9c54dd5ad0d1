"""A player's report as JSON."""

from typing import Any

from tingpai._study.report.bot_rates import BOT_RATES
from tingpai._study.report.report import Report
from tingpai._values.json_form import SCHEMA
from tingpai._ways_out.review.review_json import choice_record


def report_record(report: Report) -> dict[str, Any]:
    whole = report.whole
    return {
        "schema": SCHEMA,
        "player": report.player,
        "games": report.games,
        "rounds": whole.rounds,
        "choices": report.choices,
        "rating": whole.rating,
        "rating_interval": report.rating_interval(),
        "statistics": report.statistics.rows(),
        "bot": {str(row["players"]): BOT_RATES[row["players"]] for row in report.statistics.rows()},
        "habits": [it._asdict() for it in report.habits.named()],
        "kinds": [
            {"kind": kind, "mistakes": report.mistakes[kind], "lost": lost}
            for kind, lost in whole.lost.items()
            if kind != "place" or report.payoff
        ],
        "trend": [
            {"date": it.date, "rounds": it.rounds, "rating": it.rating, **it.lost}
            for it in report.trend(report.games)
        ],
        "worst": {
            kind: [{"file": file, **choice_record(it)} for file, it in mistakes]
            for kind, mistakes in report.worst.items()
        },
    }
