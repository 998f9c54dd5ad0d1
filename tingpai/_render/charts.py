"""The two charts, as SVG: the chance by draw, and a game's losses."""

from html import escape
from itertools import groupby
from math import ceil, floor, log10

from tingpai._analysis.explain import Explanation
from tingpai._render import words
from tingpai._review.game import SeatReview


def _round_top(value: float) -> float:
    """The least axis end that has four round steps."""
    if value <= 0:
        return 1
    unit = 10.0 ** floor(log10(value / 4))
    return 4 * unit * ceil(value / 4 / unit)


def _text(x: float, y: float, label: str, anchor: str = "middle", style: str = "") -> str:
    attributes = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" class="{style}"'
    return f"<text {attributes}>{escape(label)}</text>"


def _chart(style: str, size: tuple[int, int], label: str, parts: list[str]) -> str:
    attributes = f'viewBox="0 0 {size[0]} {size[1]}" role="img" aria-label="{escape(label)}"'
    return f'<svg class="{style}" {attributes}>{"".join(parts)}</svg>'


def _axis(goal: str, top: float, box: tuple[int, int, int, int]) -> str:
    left, right, upper, lower = box
    parts = []
    for step in range(5):
        y, value = lower - (lower - upper) * step / 4, top * step / 4
        label = words.points(value) if goal == "score" else f"{100 * value:.3g}%"
        parts += [
            f'<path class="grid" d="M{left} {y:.1f}H{right}"/>',
            _text(left - 6, y + 4, label, "end"),
        ]
    return "".join(parts)


def by_draw(explanation: Explanation) -> str:
    goal, count = explanation.model.objective, len(explanation.by_draw)
    if not count:
        return ""
    left, right, upper, lower = box = 48, 372, 44, 214
    top = _round_top(explanation.figure) if goal == "score" else 1

    def line(values: tuple[float, ...], scale: float, style: str) -> str:
        spots = [
            (left + (right - left) * n / count, lower - (lower - upper) * v / scale)
            for n, v in enumerate((0, *values))
        ]
        return (
            f'<polyline class="{style}" points="{" ".join(f"{x:.1f},{y:.1f}" for x, y in spots)}"/>'
        )

    name = f"{words.FIGURES[goal]}: {words.figure(goal, explanation.figure)}"
    ticks = range(count, 0, -ceil(count / 9))
    parts = [
        _axis(goal, top, box),
        *(_text(left + (right - left) * n / count, lower + 16, str(n)) for n in ticks),
        _text((left + right) / 2, lower + 33, "by draw"),
        line(explanation.by_draw, top, "curve"),
        line(explanation.fixed_k, 1, "baseline"),
        '<path class="curve" d="M8 9h24"/><path class="baseline" d="M8 26h24"/>',
        _text(38, 13, name, "start", "strong"),
        _text(38, 30, "Fixed-K baseline: any effective tile, not a win", "start"),
    ]
    if goal == "score":
        parts += [
            _text(right + 4, y + 4, label, "start") for y, label in ((upper, "100%"), (lower, "0%"))
        ]
    label = f"{name} by draw {count}, beside the fixed-K baseline"
    return _chart("chart", (410, 252), label, parts)


def losses(seat: SeatReview, goal: str) -> str:
    """A bar for each decision, linked to its table. Grey bars are under an opponent's riichi."""
    left, right, upper, lower = box = 48, 890, 10, 150
    costs = [max(grade.cost(goal) or 0.0, 0.0) for grade in seat.grades]
    top, width = _round_top(max(costs, default=0)), (right - left) / max(len(costs), 1)
    parts, place = [_axis(goal, top, box)], 0
    for _, group in groupby(seat.grades, key=lambda grade: grade.decision.round):
        grades, start = list(group), left + place * width
        parts.append(f'<path class="grid" d="M{start:.1f} {upper}V{lower + 6}"/>')
        if len(grades) * width > 30:
            parts.append(
                _text(start + 3, lower + 17, grades[0].decision.name.split(":")[0], "start")
            )
        for grade in grades:
            height, name = (lower - upper) * costs[place] / top, grade.decision.name
            box_text = (
                f'x="{left + place * width:.1f}" y="{lower - height:.1f}" height="{height:.1f}"'
            )
            style = "bar" if grade.status == "graded" else "bar aside"
            title = f"<title>{name}: {words.figure(goal, costs[place])}</title>"
            bar = f'<rect class="{style}" {box_text} width="{0.8 * width:.1f}">{title}</rect>'
            parts.append(f'<a href="#{anchor(seat, place)}" tabindex="-1">{bar}</a>' * (height > 0))
            place += 1
    chart = _chart("chart wide", (900, 175), "Loss at each decision", parts)
    return f'<div class="scroll">{chart}</div>'


def anchor(seat: SeatReview, place: int) -> str:
    return f"seat{seat.seat}-{place}"
