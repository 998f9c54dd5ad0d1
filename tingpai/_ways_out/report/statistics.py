"""Players' statistics as cells of text, for the terminal and the pages."""

from collections.abc import Callable

from tingpai._basics.language import tr
from tingpai._study.report.bot_rates import BOT_RATES
from tingpai._study.statistics.rates import RATES, Row
from tingpai._ways_out.parts import words

PLACES_AND_POINTS = ("place", "first", "last", "win_points", "deal_in_points")
ROUND_RATES = ("win", "deal_in", "riichi", "call", "tenpai")


def figure_name(name: str) -> str:
    names = {
        "place": tr("Mean place"),
        "first": tr("First"),
        "last": tr("Last"),
        "win": tr("Win"),
        "deal_in": tr("Deal-in"),
        "riichi": tr("Riichi rate"),
        "call": tr("Call rate"),
        "tenpai": tr("Tenpai at draws"),
        "win_points": tr("Mean win"),
        "deal_in_points": tr("Mean deal-in"),
    }
    return names[name]


def figure(row: Row, name: str) -> tuple[str, str]:
    """Its value, and its interval."""
    name = {3: "third", 4: "fourth"}[row["players"]] if name == "last" else name
    value, low, high = row[name], row[f"{name}_low"], row[f"{name}_high"]
    shown: Callable[[float], str] = "{:.2f}".format if name == "place" else "{:.0f}".format
    if name in RATES and value is not None:
        return words.percent(value, 1), f"{100 * low:.1f}-{100 * high:.1f}"
    interval = "" if low is None else f"{shown(low)}-{shown(high)}"
    return "-" if value is None else shown(value), interval


def bot_figure(row: Row, name: str) -> str:
    """Our bot's, at a table of as many players."""
    value = BOT_RATES[row["players"]].get(name)
    return "" if value is None else words.percent(value, 1) if name in RATES else f"{value:.0f}"


def player_name(row: Row) -> str:
    name = words.printable(row["player"])
    return tr("{player} (3 players)", player=name) if row["players"] == 3 else name
