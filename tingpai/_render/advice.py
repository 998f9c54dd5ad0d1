"""Advice in the terminal."""

from rich.text import Text

from tingpai._advice.results import Advice
from tingpai._render import advice_words, words
from tingpai._render.danger import table_footer
from tingpai._render.terminal import Blocks, add_row, table, title


def show_advice(advice: Advice) -> Blocks:
    yield title(advice.position, f"{advice.offer} from {advice.source}" if advice.offer else "")
    yield Text(advice_words.verdict(advice), "bold green")
    yield Text()
    made = table(
        "",
        "<Action",
        "Shanten",
        "K",
        "Win",
        "By ron",
        "Deal in\nnow",
        "Deal in\nin all",
        "Net",
        "<",
    )
    for it in advice.actions:
        first = it is advice.best
        chances = (
            words.percent(it.win, 1),
            words.percent(it.ron, 1),
            words.risk(it.danger),
            words.risk(it.deal_in),
        )
        cells = (
            advice_words.action_name(it),
            it.shanten,
            it.K,
            *chances,
            words.change("score", it.net),
        )
        add_row(
            made,
            ">" * first,
            *cells,
            "fold" * (it.stance == "fold"),
            style="bold green" if first else None,
        )
    yield made
    yield Text()
    parts = table("<The net of", "Wins", "Deal-ins", "Others' wins", "The draw", "Sticks")
    for it in advice.actions[:3]:
        add_row(
            parts,
            advice_words.action_name(it),
            *(words.change("score", x) for x in vars(it.parts).values()),
        )
    yield parts
    yield from table_footer(advice.model)
