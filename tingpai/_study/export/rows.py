"""A game as arrays with a row for each choice: what was seen, what was done, what came of it."""

from dataclasses import dataclass
from math import nan
from typing import Any

import numpy as np

from tingpai._logs.choices import ChoiceMade, choices_made
from tingpai._logs.decisions import played_through
from tingpai._logs.games import Game
from tingpai._play.choice import Choice
from tingpai._study.export.encoding import MOVES, Arrays, encode, move_number
from tingpai._table_model.advise import payoff_in_play, run_advice
from tingpai._table_model.reading.profile import profile_for
from tingpai._table_model.results import move_of
from tingpai._values.payoffs import USUAL

_FIGURES = ("net", "win", "deal_in", "worth")
_TYPES = {
    **dict.fromkeys(["round", "move"], np.int16),
    **dict.fromkeys(["seat", "won", "dealt_in", "place"], np.int8),
    **dict.fromkeys(["net", "final_score"], np.float32),
}


@dataclass(frozen=True)
class Wanted:
    """What an export holds. It is stored with the files, and a later run must ask for the same."""

    format: str = "npz"
    seat: str | None = None
    figures: bool = False
    preset: str | None = None


def _figures(choice: Choice) -> Arrays:
    position = choice.position
    profile, payoff = profile_for(None, position.rules.players), payoff_in_play(position, USUAL)
    advice = run_advice(position, profile, "quick", choice.offer, choice.source, payoff=payoff)
    figures = np.full((len(_FIGURES), MOVES), nan, np.float32)
    for action in advice.actions:
        values = [getattr(action, name) for name in _FIGURES]
        figures[:, move_number(move_of(action))] = [nan if it is None else it for it in values]
    return {f"advice_{name}": row for name, row in zip(_FIGURES, figures, strict=True)}


def _outcome(made: ChoiceMade, place: int, final_score: float) -> dict[str, Any]:
    result = made.result
    return {
        "round": made.round,
        "seat": made.seat,
        "move": move_number(made.move),
        "won": result.won if result else -1,
        "dealt_in": result.dealt_in if result else -1,
        "net": nan if result is None or result.net is None else result.net,
        "place": place,
        "final_score": final_score,
    }


def rows_of(game: Game, wanted: Wanted) -> Arrays:
    """Empty, if the seats that are wanted had no choice."""
    end, rows = played_through(game.whole()), []
    places, scores = end.places(), end.scores()
    by_number = wanted.seat in ("0", "1", "2", "3")
    for made in choices_made(game.events):
        if wanted.seat in (None, str(made.seat) if by_number else end.table.name_of(made.seat)):
            final = (places[made.seat], scores[made.seat]) if places and scores else (0, nan)
            figures = _figures(made.choice) if wanted.figures else {}
            rows.append(encode(made.choice) | _outcome(made, *final) | figures)
    names = rows[0] if rows else ()
    return {name: np.array([row[name] for row in rows], _TYPES.get(name)) for name in names}
