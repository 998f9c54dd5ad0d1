"""A review at a real table in words, shared by the terminal and the pages."""

from tingpai._basics.language import tr, trn
from tingpai._study.review.judging import TableReview, assumptions_under
from tingpai._study.review.rating import HALVING_LOSS, SCALE, SeatVerdicts
from tingpai._study.review.verdicts import Verdict
from tingpai._values.payoffs import Payoff, counts_places
from tingpai._values.position import Position
from tingpai._ways_out.parts import words
from tingpai._ways_out.table_model.advice_words import action_name, overruling
from tingpai._ways_out.table_model.placing_words import payoff_line


def kind_name(kind: str) -> str:
    names = {
        "shape": tr("shape"),
        "value": tr("value"),
        "riichi": tr("riichi"),
        "call": tr("call"),
        "push": tr("push"),
        "fold": tr("fold"),
        "place": tr("place"),
    }
    return names[kind]


def kind_meaning(kind: str) -> str:
    meanings = {
        "shape": tr("a slower hand than it could be"),
        "value": tr("a cheaper hand than it could be"),
        "riichi": tr("declared or not, wrongly"),
        "call": tr("a call or kan wrongly made or passed"),
        "push": tr("more risk than the hand was worth"),
        "fold": tr("giving up a hand worth its risk"),
        "place": tr("right by points, but not for the final place"),
    }
    return meanings[kind]


def grade_name(grade: str) -> str:
    names = {
        "best": tr("best"),
        "fine": tr("fine"),
        "mistake": tr("mistake"),
        "forced": tr("forced"),
        "not_evaluated": tr("not evaluated"),
        "bad_luck": tr("bad luck"),
    }
    return names[grade]


def remark(verdict: Verdict) -> str:
    """What there is to say of a verdict, apart from the reasons."""
    best = action_name(verdict.best)
    if verdict.kind == "place":
        return tr("By points it is no mistake; but {best} is worth more.", best=best)
    if verdict.kind:
        return tr("{best} is better.", best=words.sentence(best))
    if verdict.still_dama:
        return tr("Riichi is still better; staying dama was counted on an earlier turn.")
    if verdict.grade == "fine":
        best = words.sentence(best)
        return tr("{best} ranks first, by less than the model can be sure of.", best=best)
    if verdict.grade == "not_evaluated":
        preset = verdict.position.rules.preset
        return tr("The {preset} rules do not allow this move.", preset=preset)
    return tr("There was no other choice.") if verdict.grade == "forced" else ""


def _placing_note(verdict: Verdict) -> str:
    if counts_places(verdict.payoff):
        said = verdict.kind == "place" or verdict.still_dama
        return "" if said else overruling(verdict.actions, verdict.payoff)
    notable = verdict.last_round and verdict.kind
    return tr("In the last round, placings may overrule points.") if notable else ""


def lead(verdict: Verdict) -> str:
    return words.sentences(remark(verdict), _placing_note(verdict))


def reasons(verdict: Verdict) -> list[str]:
    return [] if verdict.grade == "forced" else [it.text for it in verdict.reasons]


def rivers(position: Position) -> list[str]:
    """The others', with their marks and melds."""
    return [
        f"{words.sentence(words.place(it.place))}: {words.river(it)}"
        for it in position.opponents
        if it.river or it.melds
    ]


def threats(position: Position) -> list[str]:
    found = []
    for it in position.opponents:
        place, calls = words.place(it.place), sum(not meld.concealed for meld in it.melds)
        if it.riichi_at is not None:
            found.append(tr("{place} in riichi", place=place))
        elif calls > 1:
            found.append(tr("{place} has {calls} calls", place=place, calls=calls))
    return found


def situation(verdict: Verdict) -> str:
    position = verdict.position
    parts = [
        tr("turn {turn}", turn=verdict.turn),
        tr("{wind} seat", wind=words.wind(position.seat_wind)),
        words.dora_text(position.dora),
    ]
    return words.listed(parts + threats(position))


def review_title(name: str) -> str:
    return tr("Review of {name}", name=name)


def seat_title(seat: int, player: str) -> str:
    return tr("Seat {seat}", seat=seat) + (f" ({words.printable(player)})" if player else "")


def deal_in_text(review: TableReview, seat: SeatVerdicts, number: int) -> str:
    found = review.deal_in(seat, number)
    if found is None:
        return ""
    return tr("Dealt in: a mistake") if found == "mistake" else tr("Dealt in: bad luck")


def rating_text(rating: float | None) -> str:
    return "-" if rating is None else f"{rating:.0f}"


def scale_marks() -> dict[str, int]:
    names = {
        "random": tr("random discards"),
        "widest": tr("most effective tiles"),
        "self-draw": tr("self-draw bot"),
        "simple": tr("simple caller and folder"),
        "advise": tr("our bot"),
    }
    return {names[player]: rating for player, rating in SCALE.items()}


def scale_with(rating: float | None) -> list[tuple[str, float, bool]]:
    """The marks from the top down, with a rating in its place among them."""
    own = [] if rating is None else [(tr("Rating"), rating, True)]
    marks = [(name, float(mark), False) for name, mark in scale_marks().items()]
    return sorted(own + marks, key=lambda it: -it[1])


def halving_text() -> str:
    points = words.points(HALVING_LOSS)
    return tr("The rating halves for each {points} points lost a round.", points=points)


def scale_text() -> str:
    marks = words.listed(f"{name} {rating}" for name, rating in scale_marks().items())
    return words.sentences(halving_text(), tr("For scale: {marks}.", marks=marks))


def loss_text(mistakes: int, choices: int, lost: float, rounds: int) -> str:
    return trn(
        "{n:,} mistake in {choices:,} choices lost {lost} points, or {each} a round.",
        "{n:,} mistakes in {choices:,} choices lost {lost} points, or {each} a round.",
        mistakes,
        choices=choices,
        lost=words.points(lost),
        each=words.points(lost / max(rounds, 1)),
    )


def summary_text(seat: SeatVerdicts) -> str:
    return loss_text(len(seat.mistakes), seat.choices, seat.lost, seat.rounds)


def method_text(payoff: Payoff | None) -> str:
    return words.sentences(
        words.notes(assumptions_under(payoff)), payoff_line(payoff) if payoff else ""
    )
