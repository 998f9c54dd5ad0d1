"""Reviews in words, shared by the terminal and the pages."""

from tingpai._render import words
from tingpai._review.grades import ASSUMPTIONS, CallGrade, Grade, Review, SeatReview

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


def method_text(review: Review) -> str:
    effort = review.request.effort
    search = f"effort {effort}" if effort else "one detour, and a deeper look at the biggest losses"
    return " ".join(
        [
            f"Ranked by {review.request.objective}, with {search}; the figures are estimates.",
            "Changes are the played choice less the best.",
            *ASSUMPTIONS,
        ]
    )
