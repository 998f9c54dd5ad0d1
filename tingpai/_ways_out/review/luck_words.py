"""A review's luck in words, and its chart of the final places."""

from tingpai._basics.language import tr
from tingpai._study.review.judging import TableReview
from tingpai._study.review.luck import Luck, total_luck
from tingpai._study.review.rating import SeatVerdicts
from tingpai._ways_out.parts import words
from tingpai._ways_out.parts.charts import Bar, Chart, Label, add_axis
from tingpai._ways_out.review import verdict_words
from tingpai._ways_out.table_model.placing_words import place_names

_MOST_LABELS = 8


def _signed(points: float) -> str:
    return words.change("score", round(points, -2))


def luck_text(review: TableReview, seat: SeatVerdicts) -> str:
    whole = total_luck(review.luck(seat))
    if whole is None:
        return ""
    return tr(
        "The result of {result} is {errors} from all your choices, and {luck} from luck: {deal} in "
        "the deals, {draws} in the draws, and {others} in the others' hands and play.",
        **{name: _signed(getattr(whole, name)) for name in ("result", "luck", *vars(whole))},
    )


def luck_headings() -> list[str]:
    return [tr("Round"), tr("Rating"), tr("Choices"), tr("Deal"), tr("Draws"), tr("Others")]


def _parts(luck: Luck | None) -> list[str]:
    if luck is None:
        return ["-"] * 4
    return [_signed(it) for it in (luck.errors, luck.deal, luck.draws, luck.others)]


def luck_rows(review: TableReview, seat: SeatVerdicts) -> list[list[str]]:
    return [
        [
            words.short_name(it.name),
            verdict_words.rating_text(seat.round_rating(number)),
            *_parts(luck),
        ]
        for number, (it, luck) in enumerate(zip(review.rounds, review.luck(seat), strict=True))
    ]


def places_chart(review: TableReview, seat: SeatVerdicts) -> Chart | None:
    """A stacked bar for the start of each round, and for the end. First place is on top."""
    names = [*(words.short_name(it.name) for it in review.rounds), tr("End")]
    known = [it for it in zip(names, review.places(seat), strict=True) if it[1]]
    if not known:
        return None
    left, right, upper, lower = box = 46, 436, 28, 168
    chart, width = (
        Chart(440, 190, tr("The chance of each final place")),
        (right - left) / len(known),
    )
    add_axis(chart, "win", 1, box)
    places = place_names(review.players)
    styles = [*(f"place-{it}" for it in range(1, review.players)), "place-last"]
    for at, (name, style) in enumerate(zip(places, styles, strict=True)):
        chart.bars.append(Bar(left + 70 * at, 4, 12, 12, style, name))
        chart.labels.append(Label(left + 70 * at + 16, 15, name, "start"))
    for at, (name, chances) in enumerate(known):
        x, y = left + (at + 0.05) * width, float(upper)
        for place, style, chance in zip(places, styles, chances or (), strict=True):
            title, height = f"{name} {place}: {words.percent(chance, 0)}", (lower - upper) * chance
            chart.bars.append(Bar(x, y, 0.9 * width, height, style, title))
            y += height
        if (len(known) - 1 - at) % (1 + len(known) // _MOST_LABELS) == 0:
            chart.labels.append(Label(x + 0.45 * width, lower + 16, name))
    return chart
