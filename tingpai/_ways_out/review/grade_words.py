"""Self-draw reviews in words, shared by the terminal and the pages."""

from tingpai._basics.language import tr
from tingpai._study.review.self_draw_grades import ASSUMPTIONS, CallGrade, Grade, Review, SeatReview
from tingpai._ways_out.parts import words
from tingpai._ways_out.self_draw import analysis_words


def summary_text(seat: SeatReview, objective: str) -> str:
    found = seat.summary()
    loss, goal = words.figure(objective, found["loss"]), words.goal_name(objective).lower()
    in_points = tr("{loss} expected points", loss=loss)
    return tr(
        "Efficiency {share}: the best discard in {matched} of {graded} graded decisions, and "
        "{lost} lost in all. Not counted: {forced} forced, {under_riichi} under an opponent's "
        "riichi, {not_evaluated} not evaluated.",
        share=words.percent(found["efficiency"], 1),
        lost=in_points
        if objective == "score"
        else tr("{loss} of {goal} chance", loss=loss, goal=goal),
        **found,
    )


def status_note(grade: Grade) -> str:
    notes = {"forced": [tr("forced")], "not_evaluated": [tr("not evaluated")]}
    return words.listed(
        notes.get(grade.status, []) + [tr("vs riichi")] * grade.decision.under_riichi
    )


def costs(grade: Grade | CallGrade) -> list[str]:
    """The change in win chance and points from playing as the player did."""
    found = ((goal, grade.cost(goal)) for goal in ("win", "score"))
    return [words.change(goal, None if cost is None else -cost) for goal, cost in found]


def call_cells(call: CallGrade) -> list[str]:
    """What was played, what was best, and the changes."""
    played = analysis_words.option_name(call.played) if call.played else tr("call")
    if not call.evaluated:
        return [played, tr("not evaluated"), "", ""]
    if abs(call.cost(call.analysis.model.objective) or 0) < 1e-9:
        return [played, "=", "", ""]
    return [played, analysis_words.option_name(call.analysis.best), *costs(call)]


def method_text(review: Review) -> str:
    effort, goal = review.request.effort, words.goal_name(review.request.objective).lower()
    search = tr("one detour, and a deeper look at the biggest losses")
    if effort:
        search = tr("effort {effort}", effort=words.choice_name(effort).lower())
    return words.sentences(
        tr("Ranked by {goal}, with {search}; the figures are estimates.", goal=goal, search=search),
        tr("Changes are the played choice less the best."),
        words.notes(ASSUMPTIONS),
    )
