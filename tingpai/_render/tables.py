"""The arena's standings and a profile's calibration, in the terminal."""

from typing import Any

from rich.text import Text

from tingpai._render.terminal import Blocks, add_row, table
from tingpai._render.words import counted, percent, printable

_RATES = {"win": "Win", "deal_in": "Deal-in", "call": "Call", "riichi": "Riichi"}
_QUESTIONS = {
    "tenpai": "Tenpai, of an opponent not in riichi",
    "deal_in_riichi": "Dealing in to a riichi, with each held tile",
    "deal_in_quiet": "Dealing in to an opponent not in riichi",
}


def show_standings(found: dict[str, Any]) -> Blocks:
    yield Text(f"{counted(found['games'], 'game')}, each figure over its 95% interval", "bold")
    made = table("<Player", "Place", *_RATES.values(), "Mean win")
    for player in found["players"]:

        def cell(key: str, form: str, scale: int = 1, player: Any = player) -> str:
            value, interval = player[key], player[f"{key}_interval"]
            span = "-".join(form.format(scale * end) for end in interval or ())
            return (
                "-" if value is None else f"{form.format(scale * value)}{'%' * (scale > 1)}\n{span}"
            )

        rates = (cell(key, "{:.1f}", 100) for key in _RATES)
        add_row(
            made,
            printable(player["player"]),
            cell("place", "{:.2f}"),
            *rates,
            cell("win_points", "{:.0f}"),
        )
    yield made
    for player in (player for player in found["players"] if player["faults"]):
        faults = counted(player["faults"], "game")
        yield Text(
            f"{printable(player['player'])} failed in {faults}, and then threw what it drew."
        )


def show_calibration(report: dict[str, Any]) -> Blocks:
    fitted = (
        f"fitted on {counted(report['games'], 'game')}, checked on {report['held_out']:,} others"
    )
    yield Text(f"Profile {printable(report['profile'])}: {fitted}", "bold")
    for key, title in _QUESTIONS.items():
        found = report[key]
        yield Text(f"\n{title}", "bold")
        yield Text(
            f"Log-loss {found['log_loss']:.4f}; a plain table has {found['table_log_loss']:.4f}."
        )
        made = table("Decile", "Claimed", "Real", "95% interval")
        for number, it in enumerate(found["deciles"], 1):
            span = " to ".join(map(percent, it["interval"] or ()))
            add_row(made, number, percent(it["claimed"]), percent(it["real"]), f"  {span}")
        yield made
