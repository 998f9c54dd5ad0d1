"""A review at a real table in words, shared by the terminal and the pages."""

from tingpai._basics.language import tr, trn
from tingpai._play.views import TableView
from tingpai._study.review.judging import TableReview, assumptions_under
from tingpai._study.review.rating import HALVING_LOSS, SCALE, SeatVerdicts
from tingpai._study.review.rounds import Round
from tingpai._study.review.verdicts import Verdict, gains, mean_win
from tingpai._table_model.results import Action
from tingpai._values.payoffs import Payoff, counts_places
from tingpai._values.position import Position
from tingpai._ways_out.parts import words
from tingpai._ways_out.table_model.advice_words import action_name, overruling, reason
from tingpai._ways_out.table_model.placing_words import payoff_line, place_reason

_ALMOST_NONE = 0.2  # of the best action's chance of a win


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


def _figures(best: Action, played: Action) -> dict[str, object]:
    """What the sentences below may name, as `best_win` or `played_win`."""
    found: dict[str, object] = {}
    for side, it in (("best", best), ("played", played)):
        found |= {
            side: action_name(it),
            f"{side}_win": words.percent(it.win, 1),
            f"{side}_value": words.points(round(mean_win(it), -2)),
            f"{side}_danger": words.risk(it.danger),
            f"{side}_deal_in": words.risk(it.deal_in),
            f"{side}_tiles": it.K,
            f"{side}_shanten": words.shanten_name(it.shanten),
        }
    return found


def _why_shape(best: Action, played: Action) -> str:
    named, gained = _figures(best, played), gains(best, played)
    if gained["draw"] > gained["wins"]:
        return _why_else(best, played)
    if played.shanten > best.shanten:
        return tr(
            "{played} leaves the hand {played_shanten}, and wins {played_win}; {best} is "
            "{best_shanten}, and wins {best_win}.",
            **named,
        )
    if played.shanten == best.shanten and played.K < best.K:
        return tr(
            "{played} leaves {played_tiles} effective tiles, and wins {played_win}; {best} leaves "
            "{best_tiles}, and wins {best_win}.",
            **named,
        )
    return _why_else(best, played)


def _why_value(best: Action, played: Action) -> str:
    if best.type == "win":
        return tr("The hand could have won about {points} at once.", points=words.points(best.net))
    return tr(
        "{played} makes a win worth about {played_value}; {best} makes it {best_value}.",
        **_figures(best, played),
    )


def _why_riichi(best: Action, played: Action) -> str:
    if best.type == "riichi":
        return tr(
            "{best} is worth its stick: it wins {best_win} for about {best_value}, and dama "
            "wins {played_win} for {played_value}.",
            **_figures(best, played),
        )
    return tr("Dama is better, as {reason}.", reason=reason(best, played))


def _why_call(best: Action, played: Action) -> str:
    if played.meld and played.win < _ALMOST_NONE * best.win:
        return tr(
            "{played} leaves almost no way to a yaku and a win: {played_win}, against {best_win}.",
            **_figures(best, played),
        )
    return _why_else(best, played)


def _why_push(best: Action, played: Action) -> str:
    if played.danger <= best.danger:
        return _why_else(best, played)
    return tr(
        "{played} deals in {played_danger} of the time, for a hand that wins {played_win}; "
        "{best} risks {best_danger}.",
        **_figures(best, played),
    )


def _why_fold(best: Action, played: Action) -> str:
    gained = gains(best, played)
    if gained["draw"] > gained["wins"]:
        return tr(
            "{best} risks {best_danger}, and earns the tenpai payment.", **_figures(best, played)
        )
    return tr(
        "{best} risks {best_danger} to win {best_win} for about {best_value}; {played} wins only "
        "{played_win}.",
        **_figures(best, played),
    )


def _why_else(best: Action, played: Action) -> str:
    return tr("{best} is better, as {reason}.", best=action_name(best), reason=reason(best, played))


_WHY = {
    "shape": _why_shape,
    "value": _why_value,
    "riichi": _why_riichi,
    "call": _why_call,
    "push": _why_push,
    "fold": _why_fold,
}


def why(verdict: Verdict) -> str:
    """One sentence on any verdict."""
    if verdict.kind == "place" and verdict.played and verdict.payoff:
        best, by_place = (
            action_name(verdict.best),
            place_reason(verdict.best, verdict.played, verdict.payoff),
        )
        return tr(
            "By points it is no mistake; but {best} is worth more, as {reason}.",
            best=best,
            reason=by_place,
        )
    if verdict.kind and verdict.played:
        return words.sentence(_WHY[verdict.kind](verdict.best, verdict.played))
    if verdict.still_dama:
        return tr("Riichi is still better; staying dama was counted on an earlier turn.")
    if verdict.grade == "fine":
        best = words.sentence(action_name(verdict.best))
        return tr("{best} ranks first, by less than the model can be sure of.", best=best)
    if verdict.grade == "not_evaluated":
        preset = verdict.position.rules.preset
        return tr("The {preset} rules do not allow this move.", preset=preset)
    return tr("There was no other choice.") if verdict.grade == "forced" else ""


def placing_note(verdict: Verdict) -> str:
    if counts_places(verdict.payoff):
        said = verdict.kind == "place" or verdict.still_dama
        return "" if said else overruling(verdict.actions, verdict.payoff)
    notable = verdict.last_round and verdict.kind
    return tr("In the last round, placings may overrule points.") if notable else ""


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


def seat_name(view: TableView, seat: int) -> str:
    return words.printable(view.seats[seat].name) or tr("seat {seat}", seat=seat)


def review_title(name: str) -> str:
    return tr("Review of {name}", name=name)


def seat_title(seat: int, player: str) -> str:
    return tr("Seat {seat}", seat=seat) + (f" ({words.printable(player)})" if player else "")


def round_result(it: Round) -> str:
    outcome = it.end.outcome
    if outcome is None:
        return tr("The log stops")
    if not outcome.winners:
        if outcome.tenpai is None:
            return tr("Drawn")
        return tr("Drawn, {count} tenpai", count=sum(outcome.tenpai))
    winner = words.listed(seat_name(it.end, seat) for seat in outcome.winners)
    points = words.listed(words.points(value) for value in outcome.values)
    if outcome.loser is None:
        return tr("{winner} tsumo {points}", winner=winner, points=points)
    loser = seat_name(it.end, outcome.loser)
    return tr("{winner} ron {points} from {loser}", winner=winner, points=points, loser=loser)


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
