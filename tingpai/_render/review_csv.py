"""Reviews as CSV: a row for each discard."""

import csv
import io
import json
from typing import Any

from tingpai._render import words

_FIGURES = ("shanten", "K", "tenpai", "win", "score")
_COLUMNS = (
    *("file", "seat", "player", "name", "round", "discard_no", "hand", "status", "matched"),
    *(f"{side}_{key}" for side in ("played", "best") for key in ("discard", *_FIGURES)),
    *(f"cost_{key}" for key in _FIGURES),
    *("gained", "lost", "N", "draws", "strategy", "command", "game", "settings"),
)


def _as_text(cell: Any) -> Any:
    """Keep a spreadsheet from running a name as a formula."""
    if not isinstance(cell, str):
        return cell
    shown = words.printable(cell)
    return "'" + shown if shown.lstrip().startswith(("=", "+", "-", "@")) else shown


def as_csv(game: dict[str, Any], header: bool) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    if header:
        writer.writerow(_COLUMNS)
    players = {seat["seat"]: seat["player"] for seat in game["seats"]}
    for row in game["decisions"]:
        flat = row | row["model"] | {"file": game["file"], "player": players[row["seat"]]}
        flat |= {
            f"{side}_{k}": v for side in ("played", "best", "cost") for k, v in row[side].items()
        }
        flat |= {"game": game["game"], "settings": json.dumps(game["settings"])}
        flat |= {key: words.tiles(row[key]) for key in ("gained", "lost")}
        writer.writerow([_as_text(flat[column]) for column in _COLUMNS])
    return text.getvalue()
