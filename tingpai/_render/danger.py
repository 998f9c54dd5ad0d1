"""A reading of the opponents, in the terminal."""

from rich.text import Text

from tingpai._opponents.danger import Danger, TableModel
from tingpai._render import words
from tingpai._render.terminal import Blocks, add_row, table, title


def table_footer(model: TableModel) -> Blocks:
    yield Text()
    yield Text(words.table_model_line(model))
    yield Text(words.rules_line(model), "dim")
    yield Text(" ".join(model.assumptions), "dim")


def show_danger(found: Danger) -> Blocks:
    yield title(found.position, "the chance of dealing in, safest first")
    yield Text()
    seats = table("<Opponent", "Tenpai", "Mean cost")
    for it in found.opponents:
        add_row(
            seats,
            it.place,
            "riichi" if it.riichi else words.percent(it.tenpai, 1),
            words.points(it.cost),
        )
    yield seats
    yield Text()
    made = table("<Cut", "Any", "Loss", *(f"< {it.place.title()}" for it in found.opponents))
    for tile in sorted(dict.fromkeys(found.position.hand.tiles), key=found.deal_in.__getitem__):
        each = (f"{words.risk(it.deal_in[tile]):>6} {it.reasons[tile]}" for it in found.opponents)
        add_row(made, tile, words.risk(found.deal_in[tile]), words.points(found.loss[tile]), *each)
    yield made
    yield from table_footer(found.model)
