"""How far each choice of a game is searched."""

from tingpai._kernel.shapes import counting
from tingpai._logs.decisions import CallDecision, Decision
from tingpai._self_draw.analyze import run_analysis
from tingpai._self_draw.calls import run_call
from tingpai._self_draw.settings import read_settings
from tingpai._study.review.self_draw_grades import CallGrade, Grade, Request
from tingpai._values.keywords import SearchKeywords
from tingpai._values.position import Position

SECOND_LOOKS = 8  # for each seat
FAR = 4  # past this shanten, a detour takes too long


def grade(decision: Decision, options: SearchKeywords) -> Grade:
    return Grade(decision, run_analysis(decision.position, read_settings(options)), options)


def _first_options(position: Position, request: Request, detour_until: int) -> SearchKeywords:
    if request.effort:
        return request.options(effort=request.effort)
    # One detour covers every discard, but takes seconds on a far hand.
    shanten = counting.shanten(position.hand.counts, position.rules.players)
    if shanten > FAR:
        return request.options(effort="normal")
    return request.options(detours=int(shanten <= detour_until))


def grade_choice(decision: Decision | CallDecision, request: Request) -> Grade | CallGrade:
    if isinstance(decision, Decision):
        return grade(decision, _first_options(decision.position, request, detour_until=3))
    settings = read_settings(_first_options(decision.position, request, detour_until=2))
    return CallGrade(
        decision, run_call(decision.position, decision.offer, decision.source, settings)
    )


def look_again(first: Grade, request: Request) -> Grade:
    """At `normal` effort, unless that reaches less far than the first look did."""
    second = grade(first.decision, request.options(effort="normal"))
    before, now = first.analysis.model, second.analysis.model
    further = now.strategy == "optimal" or (now.detours or 0) >= (before.detours or 0)
    return second if further else first


def grade_fully(decision: Decision, request: Request) -> Grade:
    """For one decision by itself, which is worth the wait for a search that covers its discard."""
    full = grade(decision, request.options(effort=request.effort or "normal"))
    uncovered = full.status == "not_evaluated" and request.effort is None
    again = uncovered and full.analysis.shanten <= FAR
    return grade(decision, request.options(detours=1)) if again else full
