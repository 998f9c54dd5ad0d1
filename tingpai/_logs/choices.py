"""Every choice that a visible hand had in a log, of any kind, and the move that it made."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tingpai._basics.errors import TingpaiError
from tingpai._logs.decisions import located
from tingpai._play.choice import Choice, choice_at
from tingpai._play.events import Act, Deal, Event, NoWinner, Start, Win
from tingpai._play.legal import Move, moves_at
from tingpai._play.outcome import Result
from tingpai._play.state import Table
from tingpai._play.views import outcome_of, result_for
from tingpai._values.tiles import KIND_OF, TILES, in_order

_PASS = Move("pass")
_PRIORITY = {"pass": 0, "chi": 1, "pon": 2, "kan": 2, "win": 3}  # among answers to one tile
_ASIDES = ("reveal", "accept", "declare", "show_hand")  # these leave the open choices as they were


class ChoiceMade(NamedTuple):
    round: int
    seat: int
    choice: Choice
    move: Move
    result: Result | None = None


def _is_made_by(move: Move, act: Act, declaring: bool) -> bool:
    if act.type == "discard":
        return move == Move("riichi" if declaring else "discard", TILES[act.tile or 0])
    if not move.melding:
        return move.type == act.type == "north"
    if act.type == "call":
        return move.melding.consumed == in_order(act.consumed)
    return act.type != "north" and move.melding.meld.tiles[0].kind == KIND_OF[act.tile or 0]


def _move_in(event: Event, table: Table, seat: int, choice: Choice) -> Move | None:
    """What a seat chose, as the next event shows it. None if that cannot be told, or was not one
    of the legal moves."""
    if isinstance(event, Win):
        winner = table.turn if event.seat is None and table.holding else event.seat
        return choice.find("win") if winner == seat else None
    if isinstance(event, NoWinner):
        return choice.find("win" if event.triple_ron else "abort" if table.holding else "pass")
    if not isinstance(event, Act):
        return None
    if event.type == "draw":
        return _PASS
    if event.seat == seat:
        declaring = table.seats[seat].declaring
        return next((it for it in choice.moves if _is_made_by(it, event, declaring)), None)
    # Another seat has called. This one passed, if any other move would have come first.
    chi = len({KIND_OF[code] for code in event.consumed}) > 1
    called = _PRIORITY["chi" if chi else "pon"]
    outranked = any(0 < _PRIORITY.get(it.type, 1) <= called for it in choice.moves)
    return None if outranked else _PASS


def _open_choices(table: Table) -> dict[int, Choice]:
    visible = [seat for seat, it in enumerate(table.seats) if it.hand is not None]
    seats = [seat for seat in visible if table.offer or seat == table.turn]
    moves = {seat: moves_at(table, seat) for seat in seats}
    return {seat: choice_at(table, seat, it) for seat, it in moves.items() if len(it) > 1}


def _with_results(made: list[ChoiceMade], table: Table) -> Iterator[ChoiceMade]:
    outcome = outcome_of(table)
    for it in made:
        lays_stick = table.seats[it.seat].stick_laid and not it.choice.position.riichi
        yield it._replace(result=result_for(outcome, it.seat, lays_stick))


def choices_made(events: Iterable[Event]) -> Iterator[ChoiceMade]:
    """Each choice is taken as it opens, so that nothing later, such as a riichi stick going down,
    can tell what was chosen."""
    table, made, waiting = Table(), list[ChoiceMade](), dict[int, Choice]()
    try:
        for event in events:
            if isinstance(event, Deal | Start):
                yield from _with_results(made, table)
                made, waiting = [], {}
            aside = isinstance(event, Act) and event.type in _ASIDES
            for seat, choice in [] if aside else list(waiting.items()):
                if move := _move_in(event, table, seat, choice):
                    made.append(ChoiceMade(table.rounds - 1, seat, waiting.pop(seat), move))
            table.apply(event)
            if isinstance(event, Act | Deal) and not aside:
                waiting = _open_choices(table)
    except TingpaiError as error:
        raise located(error, table) from None
    yield from _with_results(made, table)
