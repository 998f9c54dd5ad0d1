"""Standings in the terminal."""

from rich.text import Text

from tingpai._basics.language import tr
from tingpai._table_model.placings.standings import Standings
from tingpai._ways_out.parts import words
from tingpai._ways_out.parts.terminal import Blocks, add_row, heading, table
from tingpai._ways_out.table_model import placing_words


def show_standings(found: Standings) -> Blocks:
    players = found.rules.players
    yield Text(placing_words.standings_title(found), "bold")
    yield Text()
    made = table(f"<{tr('Seat')}", "<", tr("Score"), *placing_words.place_names(players))
    for seat, row in enumerate(placing_words.seat_rows(found)):
        add_row(made, *row, style=None if seat else "bold green")
    yield made
    if found.needs:
        yield heading(tr("What each seat needs"))
        seat_name, place, *wins, draw = placing_words.need_headings(players)
        made = table(f"<{seat_name}", f"<{place}", *wins, f"<{draw}")
        for row in placing_words.need_rows(found):
            add_row(made, *row)
        yield made
        yield Text(placing_words.needs_note(), "dim")
    yield Text()
    yield Text(words.notes(found.assumptions), "dim")
