"""Advice in the terminal."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from tingpai._basics.language import tr
from tingpai._study.rollouts.results import RolledAction
from tingpai._table_model.results import Action, Advice
from tingpai._values.payoffs import Payoff, counts_places
from tingpai._ways_out.parts import words
from tingpai._ways_out.parts.terminal import Blocks, add_row, bullets, footer, table, title
from tingpai._ways_out.table_model import advice_words, placing_words


def actions_table(
    actions: tuple[Action, ...], payoff: Payoff | None, played: Action | None = None
) -> Table:
    """There is room for the worth or for the chance of ron, but not for both."""
    by_places = counts_places(payoff)
    chances = (
        tr("Win"),
        *[tr("By ron")] * (not by_places),
        tr("Deal in\nnow"),
        tr("Deal in\nin all"),
    )
    totals = tr("Net"), *[tr("Worth")] * by_places
    made = table("", f"<{tr('Action')}", tr("Shanten"), tr("Tiles"), *chances, *totals, "<")
    for it in actions:
        first = it is actions[0]
        marks = filter(None, (advice_words.stance_mark(it), tr("played") * (it is played)))
        add_row(
            made,
            ">" * first,
            advice_words.action_name(it),
            it.shanten,
            it.K,
            *(words.percent(it.win, 1), *[words.percent(it.ron, 1)] * (not by_places)),
            *(words.risk(it.danger), words.risk(it.deal_in)),
            *(words.change("score", it.net), *[placing_words.worth(it.worth)] * by_places),
            words.listed(marks),
            style="bold green" if first else None,
        )
    return made


def places_table(actions: Sequence[Action | RolledAction], players: int) -> Table:
    made = table(f"<{tr('Final place after')}", *placing_words.place_names(players))
    for it in actions:
        chances = (words.percent(chance, 1) for chance in it.places or ())
        add_row(made, advice_words.action_name(it), *chances)
    return made


def _parts_table(actions: tuple[Action, ...]) -> Table:
    parts = tr("Wins"), tr("Deal-ins"), tr("Others' wins"), tr("The draw"), tr("Sticks")
    made = table(f"<{tr('The net of')}", *parts)
    for it in actions:
        points = (words.change("score", part) for part in vars(it.parts).values())
        add_row(made, advice_words.action_name(it), *points)
    return made


def show_advice(advice: Advice, details: bool = False) -> Blocks:
    yield title(advice.position, words.offered(advice.offer, advice.source))
    yield Text(advice_words.verdict(advice), "bold green")
    yield bullets(it.text for it in advice.reasons)
    yield Text()
    yield actions_table(advice.actions, advice.payoff)
    yield Text()
    yield _parts_table(advice.actions[:3])
    if counts_places(advice.payoff):
        yield Text()
        yield places_table(advice_words.leading(advice), advice.position.rules.players)
        yield Text(placing_words.payoff_line(advice.payoff))
    yield from footer(advice.model, details)
