"""The answer of `tingpai odds` in the terminal."""

from typing import Any

from rich.text import Text

from tingpai._render.terminal import Blocks, add_row, table
from tingpai._render.words import counted, percent

Answer = dict[str, Any]
_MOST_ROWS = 60


def _chance(value: float) -> str:
    return f"{value:.6f} ({percent(value)})"


def _span(least: int, most: int | None) -> str:
    if most is None:
        return f"at least {least}"
    return f"exactly {least}" if least == most else f"{least} to {most}"


def _condition(found: Answer) -> str:
    if found["question"] == "groups":
        return " and ".join(
            f"{_span(group['min'], group['max'] if group['max'] < group['size'] else None)} "
            f"of {group['size']}"
            for group in found["groups"]
        )
    if found["question"] == "until":
        last = " or ".join(map(str, found["draws"])) or found["max"]
        span = f"{found['min']} to {found['N'] if last is None else last}"
        return f"hit {found['until']} on draws {span}"
    last = found["min"] if found["max"] is None else found["max"]
    return f"{_span(found['min'], found['max'])} hit{'s' * (last != 1)}"


def _setting(found: Answer) -> str:
    outs = "every K" if found["question"] == "table" else f"K = {found['K']}"
    draws = " or ".join(map(str, found["draws"])) or ("until the hit" if found["until"] else "0")
    text = f"N = {found['N']}, {outs}, draws {draws}"
    text += " (equally likely)" * (len(found["draws"]) > 1)
    if found["opening"]:
        text += f", after an opening of {found['opening']} with {found['unwanted']} unwanted"
    return f"{text}. {found['assumptions'][0]}"


def _bars(heading: str, chances: dict[Any, float]) -> Blocks:
    shown = set(sorted(chances, key=chances.__getitem__, reverse=True)[:_MOST_ROWS])
    made, top = table(heading, "Chance", "<"), max(chances.values())
    for label, chance in chances.items():
        if label in shown and chance:
            add_row(made, label, f"{chance:.6f}", "#" * round(40 * chance / top))
    yield Text()
    yield made
    if sum(map(bool, chances.values())) > _MOST_ROWS:
        yield Text(f"These are the {_MOST_ROWS} likeliest; --json has all.")


def _details(found: Answer) -> Blocks:
    if found["question"] == "hits":
        over = found["naive"] > found["at_least_one"] * (1 + 1e-12)
        verdict = "is an overestimate" if over else "is the same here"
        naive = f"the naive n x K/N, {found['naive']:.6f}, {verdict}"
        yield Text(
            f"At least one: {found['at_least_one']:.6f}" + f"; {naive}." * (not found["unwanted"])
        )
        yield Text(f"Mean {found['mean']:.4f}, mode {found['mode']}.")
        yield from _bars("Hits", dict(enumerate(found["distribution"])))
    elif found["question"] == "until":
        yield Text(
            f"Mean draw {found['mean']:.4f}, median {found['median']}, mode {found['mode']}."
        )
        yield from _bars("Draw", dict(enumerate(found["distribution"])))
    elif found["question"] == "table":
        made = table("", "K", "Chance", "At least one", "Mean", "Mode")
        for row in found["table"]:
            chances = (f"{row[key]:.6f}" for key in ("probability", "at_least_one"))
            cells = (">" * row["best"], row["K"], *chances, f"{row['mean']:.4f}", row["mode"])
            add_row(made, *cells, style="bold green" if row["best"] else None)
        yield made
    elif found["joint"] is None:
        yield Text("The joint table is too large to list.")
    else:
        splits = {", ".join(map(str, row["hits"])): row["probability"] for row in found["joint"]}
        best = found["likeliest"]
        yield Text(
            f"Likeliest split: {', '.join(map(str, best['hits']))}, {best['probability']:.6f}."
        )
        yield from _bars("Hits", splits)


def show_odds(found: Answer) -> Blocks:
    yield Text(_setting(found))
    yield Text()
    label, tries = _condition(found), found.get("attempts")
    label += f", with the best K = {found['best']}" if found["question"] == "table" else ""
    label += f", within {counted(len(tries['first_on']), 'deal')}" if tries else ""
    yield Text(f"{label[0].upper()}{label[1:]}: {_chance(found['probability'])}", "bold")
    if run := found.get("simulation"):
        low, high = run["interval"]
        interval = f"95% interval {low:.6f} to {high:.6f}"
        yield Text(f"By {counted(run['trials'], 'shuffle')}: {run['probability']:.6f}, {interval}")
    if tries:
        yield from _bars(
            "First on deal", {**dict(enumerate(tries["first_on"], 1)), "never": tries["never"]}
        )
        yield Text(f"\nOne deal: {_chance(tries['each'])}")
    yield from _details(found)
