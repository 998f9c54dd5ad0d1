"""The arena's summary and a profile's calibration, in the terminal."""

from typing import Any

from rich.text import Text

from tingpai._basics.language import tr, trn
from tingpai._values.payoffs import UMA
from tingpai._ways_out.parts import words
from tingpai._ways_out.parts.terminal import Blocks, add_row, heading, table
from tingpai._ways_out.report.report_words import games_text
from tingpai._ways_out.report.statistics import figure_name
from tingpai._ways_out.table_model.placing_words import payoff_title

_RATES = ("win", "deal_in", "call", "riichi")


def _cell(player: dict[str, Any], key: str) -> str:
    value, interval = player[key], player[f"{key}_interval"]
    scale, places = (100, 1) if key in _RATES else (1, 2 * (key == "place"))
    span = "-".join(f"{scale * end:.{places}f}" for end in interval or ())
    if value is None:
        return "-"
    return f"{scale * value:.{places}f}{'%' * (scale > 1)}\n{span}".rstrip()


def _means(players: list[dict[str, Any]], key: str) -> str:
    def text(player: dict[str, Any]) -> str:
        span = player[f"{key}_interval"]
        margin = f" +/- {(span[1] - span[0]) / 2:.1f}" if span else ""
        return f"{words.printable(player['player'])} {player[key]:+.1f}{margin}"

    return words.listed(map(text, players))


def show_summary(found: dict[str, Any]) -> Blocks:
    yield Text(games_text(found["games"]), "bold")
    figures = ("place", *_RATES, "win_points")
    made = table(f"<{tr('Player')}", *map(figure_name, figures))
    for player in found["players"]:
        add_row(made, words.printable(player["player"]), *(_cell(player, key) for key in figures))
    yield made
    yield Text(
        tr("Mean final points, with uma: {points}.", points=_means(found["players"], "points"))
    )
    if found["payoff"] != UMA:
        worths = _means(found["players"], "worth")
        yield Text(
            tr(
                "Mean worth by {payoff}: {worths}.",
                payoff=payoff_title(found["payoff"]),
                worths=worths,
            )
        )
    for player in (player for player in found["players"] if player["faults"]):
        yield Text(
            trn(
                "{player} failed in {n:,} game, and then threw what it drew.",
                "{player} failed in {n:,} games, and then threw what it drew.",
                player["faults"],
                player=words.printable(player["player"]),
            )
        )


def show_calibration(report: dict[str, Any]) -> Blocks:
    fitted = tr(
        "Profile {profile}: fitted on {games:,} games, checked on {others:,} others",
        profile=words.printable(report["profile"]),
        games=report["games"],
        others=report["held_out"],
    )
    yield Text(fitted, "bold")
    questions = {
        "tenpai": tr("Tenpai, of an opponent not in riichi"),
        "deal_in_riichi": tr("Dealing in to a riichi, with each held tile"),
        "deal_in_quiet": tr("Dealing in to an opponent not in riichi"),
    }
    for key, title in questions.items():
        found = report[key]
        losses = {"ours": found["log_loss"], "plain": found["table_log_loss"]}
        yield heading(title)
        yield Text(tr("Log-loss {ours:.4f}; a plain table has {plain:.4f}.", **losses))
        made = table(tr("Decile"), tr("Claimed"), tr("Real"), tr("95% interval"))
        for number, it in enumerate(found["deciles"], 1):
            span = words.span(*map(words.percent, it["interval"])) if it["interval"] else ""
            add_row(
                made, number, words.percent(it["claimed"]), words.percent(it["real"]), f"  {span}"
            )
        yield made
