"""A review at a real table, in the terminal."""

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from tingpai._basics.language import tr
from tingpai._study.review.judging import TableReview
from tingpai._study.review.rating import SeatVerdicts
from tingpai._study.review.verdicts import Verdict
from tingpai._ways_out.parts import words
from tingpai._ways_out.parts.terminal import Blocks, add_row, bullets, heading, table
from tingpai._ways_out.review import ending_words, luck_words, verdict_words
from tingpai._ways_out.table_model.advice import actions_table
from tingpai._ways_out.table_model.advice_words import action_name
from tingpai._ways_out.table_model.placing_words import place_names

_IN_FULL = 10  # mistakes of a seat


def show_verdict(verdict: Verdict, where: str = "") -> Blocks:
    """All that a player needs to see the position: its hand, dora, turn and threats."""
    mark = verdict_words.grade_name(verdict.grade)
    if verdict.kind:
        mark = f"{verdict_words.kind_name(verdict.kind)} {words.change('score', -verdict.loss)}"
    name = f"{where} {verdict.name}".strip()
    style = "bold red" if verdict.kind else "bold"
    yield Text.assemble((name, "bold"), "  ", (mark, style), "  ", verdict_words.situation(verdict))
    drawn = verdict.position.hand.drawn
    arrived = words.offered(verdict.offer, verdict.source) or (
        drawn and tr("drew {tile}", tile=words.tile(drawn))
    )
    played = tr("played: {action}", action=action_name(verdict.played)) if verdict.played else ""
    shown = f"{words.hand(verdict.position)}   {words.listed(filter(None, (arrived, played)))}"
    for line in filter(
        None, (shown, *verdict_words.rivers(verdict.position), verdict_words.lead(verdict))
    ):
        yield Padding(Text(line), (0, 0, 0, 2), expand=False)
    yield bullets(verdict_words.reasons(verdict), indent=2)


def _luck(review: TableReview, seat: SeatVerdicts) -> Blocks:
    """Beside each round, the chances of each place as it began."""
    first, *headings = luck_words.luck_headings()
    made = table(f"<{first}", *headings, *place_names(review.players))
    for row, places in zip(luck_words.luck_rows(review, seat), review.places(seat), strict=False):
        add_row(made, *row, *(words.percent(it, 0) for it in places or ()))
    yield heading(tr("Luck, and the chance of each place as each round began"))
    yield made
    yield Text(luck_words.luck_text(review, seat))


def _rounds(review: TableReview, seat: SeatVerdicts) -> Table:
    made = table(f"<{tr('Round')}", tr("Scores, own first"), tr("Change"), f"< {tr('Result')}")
    made.columns[1].no_wrap = True
    for number, it in enumerate(review.rounds):
        scores = [each.score for each in it.start.seats]
        shown = " ".join(f"{words.points(x):>6}" for x in scores[seat.seat :] + scores[: seat.seat])
        lines = [ending_words.round_result(it)]
        for win in it.wins:
            lines += [ending_words.winning_hand(it, win), ending_words.win_details(win)]
        lines.append(verdict_words.deal_in_text(review, seat, number))
        result = Padding(Text("\n".join(filter(None, lines))), (0, 0, 0, 1))
        made.add_row(it.name, shown, words.change("score", it.change_of(seat.seat)), result)
    return made


def _show_seat(review: TableReview, seat: SeatVerdicts, least_loss: int) -> Blocks:
    yield Text(verdict_words.seat_title(seat.seat, seat.player), "bold")
    rating = tr("Rating {rating}.", rating=verdict_words.rating_text(seat.rating))
    yield Text(words.sentences(rating, verdict_words.summary_text(seat)))
    kinds = sorted(seat.by_kind().items(), key=lambda it: -it[1][1])
    if listed := [
        f"{verdict_words.kind_name(it)} {words.points(lost)} ({n})" for it, (n, lost) in kinds if n
    ]:
        yield Text(tr("By kind: {kinds}.", kinds=words.listed(listed)))
    yield Text()
    yield _rounds(review, seat)
    yield from _luck(review, seat)
    mistakes = [it for it in seat.mistakes if it.loss >= least_loss]
    if mistakes:
        yield heading(tr("Mistakes, the largest first"))
    for verdict in mistakes[:_IN_FULL]:
        yield from show_verdict(verdict)
    if rest := [it.name for it in mistakes[_IN_FULL:]]:
        names = " ".join(rest)
        yield Text(tr("Smaller: {names}", names=names))
    fatal = [review.fatal_choice(seat, number) for number in range(len(review.rounds))]
    if others := [it for it in fatal if it and it not in mistakes[:_IN_FULL] and not least_loss]:
        yield heading(tr("The last choice before each other deal-in"))
    for verdict in others:
        yield from show_verdict(verdict)
    yield Text()


def show_table_review(review: TableReview, least_loss: int = 0) -> Blocks:
    """Mistakes under `least_loss` are counted, but not shown."""
    for seat in review.seats:
        yield from _show_seat(review, seat, least_loss)
    hint = tr("--at NAME ranks every action of one choice.")
    yield Text(
        words.sentences(verdict_words.scale_text(), verdict_words.method_text(review.payoff), hint),
        "dim",
    )


def show_choice(verdict: Verdict) -> Blocks:
    yield from show_verdict(verdict)
    yield Text()
    yield actions_table(verdict.actions, verdict.payoff, verdict.played)
    yield Text()
