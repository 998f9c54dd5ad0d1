"""A rollout in the terminal."""

from rich.text import Text

from tingpai._basics.language import tr
from tingpai._study.rollouts.results import Rollout
from tingpai._values.payoffs import counts_places
from tingpai._ways_out.parts import words
from tingpai._ways_out.parts.terminal import Blocks, add_row, footer, table, title
from tingpai._ways_out.table_model import placing_words, rollout_words
from tingpai._ways_out.table_model.advice import places_table
from tingpai._ways_out.table_model.advice_words import action_name


def show_rollout(found: Rollout, details: bool = False) -> Blocks:
    yield title(found.position, words.offered(found.offer, found.source))
    yield Text(rollout_words.verdict(found), "bold green")
    yield Text()
    made = table(f"<{tr('Action')}", *rollout_words.headings())
    for it in found.actions:
        style = "bold green" if it is found.best else None
        add_row(made, action_name(it), *rollout_words.cells(found, it), style=style)
    yield made
    if found.best.places:
        yield Text()
        yield places_table(found.actions, found.position.rules.players)
    if counts_places(found.payoff):
        yield Text(placing_words.payoff_line(found.payoff))
    yield from footer(found.model, details, rollout_words.note(found))
