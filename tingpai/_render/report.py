"""A game's review as a piece of HTML."""

from collections.abc import Callable
from html import escape
from itertools import groupby

from tingpai._analysis.explain import gained_and_lost
from tingpai._render import charts, fragments, reviews, words
from tingpai._render.fragments import badge, live, row, table, tile, tiles
from tingpai._review.game import Grade, Review, SeatReview

Link = Callable[[Grade], str] | None


def _rivers(grade: Grade) -> str:
    decision, position = grade.decision, grade.decision.position
    players, own_wind = len(decision.rivers), "ESWN".index(position.seat_wind)
    boxes = []
    for step in range(players):
        label = words.WINDS["ESWN"[(own_wind + step) % players]] + " (own)" * (step == 0)
        river = tiles(decision.rivers[(decision.seat + step) % players], "river small")
        boxes.append(f"<div><small>{label}</small>{river}</div>")
    indicators = tiles(position.dora_indicators, "small")
    boxes.append(
        f"<div><small>Indicators; {decision.tiles_left} tiles left</small>{indicators}</div>"
    )
    return f'<div class="rivers">{"".join(boxes)}</div>'


def verdict(grade: Grade) -> str:
    """The played discard against the best, in one line."""
    note = badge(reviews.status_note(grade))
    if grade.status == "forced":
        return f"{tile(grade.played.discard)} {note}"
    if grade.matched and grade.status != "not_evaluated":
        return f"{tile(grade.played.discard)} {badge('best', 'good')}{note}"
    win, points = reviews.costs(grade)
    cost = f'<span class="cost">{points} points, win {win}</span>' * (grade.played.win is not None)
    return f"{tile(grade.played.discard)} best {tile(grade.analysis.best.discard)} {cost} {note}"


def changes(grade: Grade) -> str:
    found = zip(("Gained", "Lost"), gained_and_lost(grade.played, grade.analysis.best), strict=True)
    return "".join(
        f'<div class="change"><small>{label}</small>{live(it)}</div>' for label, it in found if it
    )


def _decision(grade: Grade, name: str, link: Link) -> str:
    opener = (
        f'<a class="step" href="{escape(link(grade))}">Open in the analyzer</a>' if link else ""
    )
    summary = f'<span class="name">{grade.decision.name}</span>{verdict(grade)}'
    return (
        f'<details><summary>{summary}</summary><div id="{name}" class="decision">'
        f"{fragments.hand(grade.decision.position)}{_rivers(grade)}"
        f"{changes(grade)}{fragments.model_line(grade.analysis.model)}"
        f"{fragments.candidates(grade.analysis, grade.played.discard)}"
        f"<p>{opener}</p><code>{escape(grade.command)}</code></div></details>"
    )


def _calls(seat: SeatReview) -> str:
    rows = [
        row((it.offer.name, f"{tile(it.offer.tile)} {it.offer.source}", *reviews.call_cells(it)))
        for it in seat.calls
    ]
    listed = table("plain", ["Before", "Offer", "Played", "Best", "Win", "Points"], rows)
    summary = f"Calls made and passed ({len(rows)})"
    return (
        f'<details><summary>{summary}</summary><div class="scroll">{listed}</div></details>'
        * bool(rows)
    )


def _seat(seat: SeatReview, objective: str, link: Link) -> str:
    names = {id(grade): charts.anchor(seat, place) for place, grade in enumerate(seat.grades)}
    worst = "".join(
        f'<li><a class="name" href="#{names[id(grade)]}">{grade.decision.name}</a>{verdict(grade)}'
        f"{fragments.hand(grade.decision.position)}</li>"
        for grade in seat.worst(5)
    )
    parts = [
        f"<h2>{escape(reviews.seat_title(seat))}</h2>",
        f"<p>{escape(reviews.summary_text(seat, objective))}</p>",
        f'<h3>Biggest losses</h3><ol class="worst">{worst}</ol>' * bool(worst),
        f"<h3>Loss at each decision</h3>{charts.losses(seat, objective)}",
        '<p class="note">Grey bars are under an opponent\'s riichi, and do not count.</p>',
        _calls(seat),
    ]
    for _, group in groupby(seat.grades, key=lambda grade: grade.decision.round):
        grades = list(group)
        parts.append(f"<h3>{grades[0].decision.name.split(':')[0]}</h3>")
        parts += [_decision(grade, names[id(grade)], link) for grade in grades]
    return f'<section class="card">{"".join(parts)}</section>'


def report(review: Review, link: Link = None) -> str:
    seats = "".join(_seat(seat, review.request.objective, link) for seat in review.seats)
    return f'<p class="note">{escape(reviews.method_text(review))}</p>{seats}'
