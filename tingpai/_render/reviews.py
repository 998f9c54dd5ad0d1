"""Reviews in words, in the terminal and as CSV."""

import csv
import io
import json
from typing import Any

from rich.table import Table
from rich.text import Text

from tingpai._analysis.explain import gained_and_lost
from tingpai._render import words
from tingpai._render.terminal import Blocks, add_row, show_analysis, table
from tingpai._review.game import CallGrade, Grade, Review, SeatReview

_NOTES = {"forced": "forced", "not_evaluated": "not evaluated", "under_riichi": "vs riichi"}


def seat_title(seat: SeatReview) -> str:
    return f"Seat {seat.seat}" + (f" ({words.printable(seat.player)})" if seat.player else "")


def summary_text(seat: SeatReview, objective: str) -> str:
    found = seat.summary()
    lost = words.figure(objective, found["loss"]) + (
        " expected points" if objective == "score" else f" of {objective} chance"
    )
    return (
        f"Efficiency {words.percent(found['efficiency'], 1)}: the best discard in "
        f"{found['matched']} of {found['graded']} graded decisions, and {lost} lost in all. "
        f"Not counted: {found['forced']} forced, {found['under_riichi']} under an opponent's "
        f"riichi, {found['not_evaluated']} not evaluated."
    )


def status_note(grade: Grade) -> str:
    marks = [_NOTES.get(grade.status), "vs riichi" if grade.decision.under_riichi else None]
    return ", ".join(dict.fromkeys(filter(None, marks)))


def costs(grade: Grade | CallGrade) -> list[str]:
    """The change in win chance and points from playing as the player did."""
    found = ((goal, grade.cost(goal)) for goal in ("win", "score"))
    return [words.change(goal, None if cost is None else -cost) for goal, cost in found]


def call_cells(call: CallGrade) -> list[str]:
    """What was played, what was best, and the changes."""
    played = words.option_name(call.played) if call.played else "call"
    if not call.evaluated:
        return [played, "not evaluated", "", ""]
    if abs(call.cost(call.analysis.model.objective) or 0) < 1e-9:
        return [played, "=", "", ""]
    return [played, words.option_name(call.analysis.best), *costs(call)]


def _decisions(grades: list[Grade]) -> Table:
    made = table(
        "<Decision",
        "<Cut",
        "<Best",
        "Shanten",
        "K",
        "Win",
        "Points",
        "<Tiles gained (+) and lost (-)",
    )
    for grade in grades:
        played, best = grade.played, grade.analysis.best
        lead = (grade.decision.name, played.discard)
        if grade.status == "forced" or (grade.matched and grade.status != "not_evaluated"):
            add_row(made, *lead, "=", "", "", "", "", status_note(grade), style="dim")
            continue
        changes = zip("+-", gained_and_lost(played, best), strict=True)
        notes = [sign + str(found) for sign, found in changes if found] + [status_note(grade)]
        counts = f"{played.shanten - best.shanten:+}", f"{played.K - best.K:+}"
        add_row(made, *lead, best.discard, *counts, *costs(grade), " ".join(notes))
    return made


def _calls(calls: list[CallGrade]) -> Table:
    made = table("<Before", "<Offer", "<Played", "<Best", "Win", "Points")
    for call in calls:
        add_row(made, call.offer.name, f"{call.offer.tile} {call.offer.source}", *call_cells(call))
    return made


def method_text(review: Review) -> str:
    effort = review.request.effort
    search = f"effort {effort}" if effort else "one detour, and a deeper look at the biggest losses"
    return " ".join(
        [
            f"Ranked by {review.request.objective}, with {search}; the figures are estimates.",
            "Changes are the played choice less the best.",
            *review.ASSUMPTIONS,
        ]
    )


def show_review(review: Review, every_decision: bool) -> Blocks:
    for seat in review.seats:
        yield Text(seat_title(seat), "bold")
        yield Text(summary_text(seat, review.request.objective))
        if worst := seat.worst(5):
            yield Text("\nBiggest losses", "bold")
            yield _decisions(worst)
        if every_decision:
            yield Text("\nEvery discard", "bold")
            yield _decisions(seat.grades)
        if every_decision and seat.calls:
            yield Text("\nCalls made and passed", "bold")
            yield _calls(seat.calls)
        yield Text()
    hint = "--at NAME shows one decision in full; a deeper search can change a close verdict."
    yield Text(f"{method_text(review)} {hint}", "dim")


def show_decision(grade: Grade) -> Blocks:
    yield Text(f"{grade.decision.name}, seat {grade.decision.seat}", "bold")
    yield _decisions([grade])
    yield Text()
    yield from show_analysis(grade.analysis)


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
