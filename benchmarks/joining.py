"""How far to trust the search against the learned value, where the two disagree.

Both best moves are played out from self-play positions, with the real hidden hands and the same
walls. The share is where the real gap lies between the net's (0) and the search's (1).
"""

from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

from benchmarks.common import in_parallel, report, scaled
from tingpai._basics.intervals import Ratio
from tingpai._kernel.scoring.payments import stick_points
from tingpai._logs.formats import mjai
from tingpai._play.events import Act
from tingpai._play.loading import simulator_at
from tingpai._play.state import Table
from tingpai._play.views import position_of, waits_of
from tingpai._table_model.learned import learned_player
from tingpai._table_model.reading.profile import profile_for
from tingpai._table_model.weighing import Weighed, Weigher
from tingpai._values.position import Position
from tingpai._values.tiles import in_order
from tingpai._ways_in.arena.games import play_game
from tingpai._ways_in.arena.match import Match

_WALLS = 24
_MATCH = Match(("learned",) * 4, "half", 9, None, 1)


def _turns(game: int) -> Iterator[tuple[Position, list[Any], int]]:
    """Before each discard: the position, the others' hands, and the kinds that they wait on."""
    table = Table()
    for event in mjai.events(play_game(_MATCH, game)[1]):
        if isinstance(event, Act) and event.type in ("declare", "discard"):
            seat, others = table.seats[event.seat], [(event.seat + it) % 4 for it in (1, 2, 3)]
            if not (seat.riichi or seat.declaring):
                hands = [in_order(table.seats[it].hand or ()) for it in others]
                waits = waits_of(table, others[0]) | waits_of(table, others[1])
                yield position_of(table, event.seat), hands, waits | waits_of(table, others[2])
        table.apply(event)


def _real_gap(
    position: Position, hands: list[Any], pair: tuple[Weighed, Weighed], seed: int
) -> float:
    players, gap = (learned_player(position.rules),) * 4, 0
    for wall in range(_WALLS):
        start = simulator_at(position, hands, players, seed * _WALLS + wall)
        for sign, it in zip((-1, 1), pair, strict=True):
            table = start.fork()
            table.make(table.moves_of(0).index(it.fields))
            table.play_on()
            gap += sign * (table.outcome()["payments"][0] - stick_points(table.conduct(0)[2]))
    return gap / _WALLS


def _best(plain: list[Weighed], nets: dict[Any, float]) -> Any:
    return max(plain, key=lambda it: (1 - it.danger) * nets[it.fields] - it.loss)


def _disputes(effort: str, game: int) -> list[tuple[str, float, float]]:
    """For each: its class, and by how much the search's gap, and the real one, pass the net's."""
    found = []
    for turn, (position, hands, waits) in enumerate(_turns(game)):
        weigher = Weigher(position, profile_for(None, 4))
        searched = weigher.searched(effort)
        plain = [it for it in weigher.learned()[1] if it.move.type in ("discard", "riichi")]
        if not searched:
            continue
        own = {it.fields: it.lanes[0] for it in plain}
        other = {it.fields: searched[it.row.discard][it.move.type == "riichi"][0] for it in plain}
        first, second = (_best(plain, nets) for nets in (own, other))
        if first is second or any(waits >> it.row.discard.kind & 1 for it in (first, second)):
            continue
        gaps = [nets[second.fields] - nets[first.fields] for nets in (own, other)]
        real = _real_gap(position, hands, (first, second), 1000 * game + turn)
        name = f"{min(row.shanten for row in weigher.rows)}-shanten"
        if first.move.type != second.move.type:
            name = "riichi or not"
        elif any(it.riichi for it in weigher.readings):
            name = "under a riichi"
        found.append((name, gaps[1] - gaps[0], real - gaps[0]))
    return found


def joining(options: Namespace) -> None:
    games = in_parallel(options, partial(_disputes, options.effort), range(scaled(options, 60)))
    shares = defaultdict[str, Ratio](Ratio)
    for name, claimed, real in (it for game in games for it in game):
        for key in (name, "all"):
            shares[key].add(real, claimed)
    for name, sums in sorted(shares.items()):
        share, span = sums.estimate(-9, 9)
        low, high = span or (-9, 9)
        apart = f"{sums.bottom / sums.count:.0f} points apart"
        report(
            f"{name}: {sums.count} disputes, {apart}; share {share:.2f} ({low:.2f} to {high:.2f})"
        )
