"""Reviews in the terminal."""

from rich.table import Table
from rich.text import Text

from tingpai._render.review_words import (
    call_cells,
    costs,
    method_text,
    seat_title,
    status_note,
    summary_text,
)
from tingpai._render.terminal import Blocks, add_row, show_analysis, table
from tingpai._review.grades import CallGrade, Grade, Review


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
        changes = zip("+-", grade.gained_and_lost, strict=True)
        notes = [sign + str(found) for sign, found in changes if found] + [status_note(grade)]
        counts = f"{played.shanten - best.shanten:+}", f"{played.K - best.K:+}"
        add_row(made, *lead, best.discard, *counts, *costs(grade), " ".join(notes))
    return made


def _calls(calls: list[CallGrade]) -> Table:
    made = table("<Before", "<Offer", "<Played", "<Best", "Win", "Points")
    for call in calls:
        add_row(
            made,
            call.decision.name,
            f"{call.decision.offer} {call.decision.source}",
            *call_cells(call),
        )
    return made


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
