"""Results as pieces of HTML, for saved pages, notebooks and the served page alike."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape

from tingpai._analysis.calls import CallAnalysis
from tingpai._analysis.counts import Ukeire
from tingpai._analysis.explain import Comparison, Explanation, Route
from tingpai._analysis.results import Analysis, Candidate, Model, Option
from tingpai._position import Position
from tingpai._render import charts, words


def tile(name: str | None) -> str:
    return (
        f'<i class="t t{name}" role="img" aria-label="{name}" title="{name}"></i>' if name else "-"
    )


def tiles(names: Iterable[str], style: str = "") -> str:
    return f'<span class="tiles {style}">{"".join(map(tile, names))}</span>'


def live(counts: Mapping[str, int], dead: Iterable[str] = ()) -> str:
    """Tiles with their live copies beneath."""
    found = [*counts.items(), *((name, 0) for name in dead)]
    cells = (f'<span class="{"n" if n else "n dead"}">{tile(name)}{n}</span>' for name, n in found)
    return f'<span class="live">{"".join(cells)}</span>'


def badge(text: str, style: str = "") -> str:
    return f'<span class="badge {style}">{escape(text)}</span>' if text else ""


def table(style: str, headings: Sequence[str], rows: Iterable[str]) -> str:
    head = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
    body = "".join(rows)
    return f'<table class="{style}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def row(cells: Iterable[object], attributes: str = "") -> str:
    return f"<tr {attributes}>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"


def hand(position: Position) -> str:
    held, drawn = list(position.hand.tiles), position.hand.drawn
    if drawn:
        held.remove(drawn)
    groups = [tiles(held), *([tiles([drawn])] if drawn else [])]
    groups += [
        tiles(meld.tiles, "meld concealed" if meld.concealed else "meld") for meld in position.melds
    ]
    return f'<div class="hand">{"".join(groups)}</div>'


def model_line(model: Model) -> str:
    return (
        f'<p class="model">{escape(words.model_line(model))} {escape(words.rules_line(model))}</p>'
    )


def assumptions(model: Model) -> str:
    return f'<p class="note">{escape(" ".join(model.assumptions))}</p>'


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>" if text else ""


def _figures(candidate: Candidate, best: dict[str, float]) -> list[str]:
    found = {goal: getattr(candidate, goal) for goal in best}
    shown = {goal: escape(words.figure(goal, value)) for goal, value in found.items()}
    return [f"<b>{shown[g]}</b>" if words.is_best(found[g], best[g]) else shown[g] for g in best]


def _needs(candidate: Candidate) -> str:
    marks = badge("furiten" * candidate.furiten, "warn") + badge(
        "no yaku" * candidate.yakuless, "warn"
    )
    return live(candidate.effective, candidate.dead) + marks


def candidates(analysis: Analysis, played: str | None = None, controls: bool = False) -> str:
    best, rows = words.shown_goals(analysis.candidates), []
    for found in analysis.candidates:
        cut = tile(found.discard)
        if controls:
            label = f"Routes after {found.discard or 'the draw'}"
            cut = f'<button type="button" class="cut" aria-label="{label}">{cut}</button>'
        if controls and found.discard:
            cut = f'<input type="checkbox" aria-label="Compare {found.discard}">{cut}'
        style = "best" * (found is analysis.best) + " played" * (
            found.discard == played is not None
        )
        cells = (
            cut,
            found.shanten,
            found.K,
            *_figures(found, best),
            escape(words.percent(found.fixed_k, 1)),
        )
        marks = badge("played") * ("played" in style)
        rows.append(
            row(
                (*cells, _needs(found) + marks),
                f'class="{style}" data-discard="{found.discard or ""}"',
            )
        )
    figures = [words.FIGURES[goal] for goal in best]
    return table(
        "ranked",
        ["Cut", "Shanten", "K", *figures, "Fixed-K <small>baseline</small>", "Effective tiles"],
        rows,
    )


def options(found: Sequence[Option]) -> str:
    best = words.shown_goals(option.best for option in found)
    rows = [
        row(
            (
                f"{it.action} {tiles(it.meld.tiles) if it.meld else ''}",
                *(tile(it.best.discard), it.best.shanten, it.best.K, *_figures(it.best, best)),
                _needs(it.best),
            )
        )
        for it in found
    ]
    headings = [
        "Option",
        "Cut",
        "Shanten",
        "K",
        *(words.FIGURES[goal] for goal in best),
        "Effective tiles",
    ]
    return f'<div class="scroll">{table("plain", headings, rows)}</div>'


def waits(candidate: Candidate) -> str:
    rows = [
        row(
            (
                live({wait.tile: wait.copies}),
                escape(words.hand_value(wait.tsumo, "tsumo")),
                "furiten" if candidate.furiten else escape(words.hand_value(wait.ron, "ron")),
            )
        )
        for wait in candidate.waits
    ]
    advice = words.riichi_advice(candidate)
    lead = f"<p>{escape(words.sentence(advice))}.</p>" if advice else ""
    return lead + (table("plain prose", ["Wait", "Self-draw", "Ron"], rows) if rows else "")


def analysis(found: Analysis, played: str | None = None, controls: bool = False) -> str:
    return "".join(
        [
            f"<h2>{escape(words.sentence(words.standing(found)))}</h2>",
            model_line(found.model),
            candidates(found, played, controls),
            options(found.kans) if found.kans else "",
            _paragraph(words.kan_advice(found)),
        ]
    )


Link = Callable[[Route], str] | None


def _draw(route: Route, link: Link) -> str:
    if link is None:
        return tile(route.draw)
    attributes = f'href="{escape(link(route))}" aria-label="Draw {route.draw}"'
    return f'<a class="step" {attributes}>{tile(route.draw)}</a>'


def _route(route: Route, goal: str, link: Link) -> str:
    then = {"goal": "tenpai" if goal == "tenpai" else "win", "keep": "cut ", "throw": "throw"}[
        route.action
    ]
    answer = (
        then
        + (tile(route.discard) if route.discard and then != "throw" else "")
        + badge("riichi" * route.riichi)
    )
    figures = (escape(words.figure(goal, value)) for value in (route.value, route.share))
    return row((_draw(route, link), route.copies, answer, *figures, live(route.effective)))


def explanation(found: Explanation, link: Link = None) -> str:
    goal, candidate = found.model.objective, found.candidate
    thrown = [route for route in found.routes if route.action == "throw"]
    rows = [_route(route, goal, link) for route in found.routes if route.action != "throw"]
    if thrown:
        share, chance = sum(r.share for r in thrown), sum(r.probability for r in thrown)
        draws = [_draw(route, link) for route in sorted(thrown, key=lambda route: route.draw.kind)]
        figures = (escape(words.figure(goal, value)) for value in (share / chance, share))
        rest = f'<span class="tiles small">{"".join(draws)}</span>'
        rows.append(row(("Other", sum(r.copies for r in thrown), "throw", *figures, rest)))
    facts = "".join(
        f"<dt>{label}</dt><dd>{escape(text)}</dd>"
        for label, text in words.outlook_lines(found.outlook)
    )
    title = f"After {tile(candidate.discard)}" if candidate.discard else "The next draw"
    routes = table(
        "ranked routes", ["Draw", "Copies", "Then", "Value", "Share", "Then needs"], rows
    )
    return (
        f"<h2>{title}</h2>{waits(candidate)}"
        f'<div class="beside">{charts.by_draw(found)}<dl>{facts}</dl></div>'
        f'{routes}<p class="note">Share = copies / {found.model.N} x value. '
        f"The shares add up to {escape(words.figure(goal, found.figure))}.</p>"
    )


def comparison(found: Comparison) -> str:
    first, second = found.first, found.second
    rows = [
        row(("Shanten", first.shanten, second.shanten, f"{found.shanten:+}")),
        row(("K", first.K, second.K, f"{found.K:+}")),
    ]
    for goal in words.shown_goals([first, second]):
        both = (escape(words.figure(goal, getattr(one, goal))) for one in (first, second))
        rows.append(row((words.FIGURES[goal], *both, words.change(goal, getattr(found, goal)))))
    rows.append(row(("Only this cut", live(found.gained), live(found.lost), "")))
    for (label, one), (_, other) in zip(*map(words.outlook_lines, found.outlooks), strict=True):
        rows.append(row((label, escape(one), escape(other), "")))
    heading = f"<h2>{tile(first.discard)} against {tile(second.discard)}</h2>"
    return heading + table(
        "plain prose", ["", tile(first.discard), tile(second.discard), "Difference"], rows
    )


def result(found: Analysis | CallAnalysis | Comparison | Explanation | Ukeire) -> str:
    """Any result by itself: the hand, the figures and what they assume."""
    if isinstance(found, Ukeire):
        rows = (
            row((tile(c.discard), c.shanten, c.K, live(c.effective, c.dead)))
            for c in found.candidates
        )
        return hand(found.position) + table(
            "ranked", ["Cut", "Shanten", "K", "Effective tiles"], rows
        )
    if isinstance(found, Analysis):
        body = analysis(found) + waits(found.best)
    elif isinstance(found, CallAnalysis):
        body = f"<h2>{tile(found.offer)} from {found.source}</h2>"
        body += _paragraph(words.ron_advice(found))
        body += options(found.options) + model_line(found.model)
    else:
        body = (
            explanation(found) if isinstance(found, Explanation) else comparison(found)
        ) + model_line(found.model)
    return hand(found.position) + body + assumptions(found.model)
