"""What output in the terminal is made of: ASCII rules, 80 columns, and no need of colour."""

from collections.abc import Iterable, Iterator

from rich.box import Box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from tingpai._basics.language import tr
from tingpai._self_draw.results import Model
from tingpai._table_model.reading.danger import TableModel
from tingpai._values.position import Position
from tingpai._ways_out.parts import words

Blocks = Iterator[RenderableType]
_UNDERLINED = Box("    \n    \n -  \n    \n    \n    \n    \n    \n", ascii=True)
# The assumptions without which the table itself would mislead.
_WARNINGS = ("shape_only", "counts_only", "smaller_search", "order_unknown")


def table(*headings: str) -> Table:
    """Columns are figures, set right, unless their heading starts with `<`."""
    made = Table(box=_UNDERLINED, show_edge=False, pad_edge=False, padding=0, header_style="bold")
    for heading in headings:
        text = heading.startswith("<")
        made.add_column(
            Text(heading.lstrip("<")), justify="left" if text else "right", overflow="fold"
        )
    return made


def add_row(made: Table, *cells: object, style: str | None = None) -> None:
    made.add_row(*(Text(str(cell)) for cell in cells), style=style)


def bullets(lines: Iterable[str], indent: int = 0) -> Table:
    made = Table.grid()
    made.add_column(no_wrap=True)
    made.add_column(overflow="fold")
    for line in lines:
        add_row(made, " " * indent + "- ", line)
    return made


def heading(text: str) -> Text:
    return Text(f"\n{text}", "bold")


def title(position: Position, rest: str) -> Text:
    return Text.assemble((words.hand(position), "bold"), "   ", rest)


def footer(model: Model | TableModel, details: bool, label: str = "") -> Blocks:
    """The model in a line or two; and with `details`, the rules and every assumption."""
    yield Text()
    yield Text(
        words.model_line(model) if isinstance(model, Model) else words.table_model_line(model)
    )
    if details:
        ranking = words.ranked_by(model) if isinstance(model, Model) else ""
        yield Text(words.sentences(ranking, label, words.rules_line(model)), "dim")
        yield Text(words.notes(model.assumptions), "dim")
        return
    warnings = [it for it in model.assumptions if getattr(it, "code", None) in _WARNINGS]
    yield Text(
        words.sentences(label, words.notes(warnings), tr("--details shows all that is assumed.")),
        "dim",
    )
