"""What each way for the round to end is worth to the player in points.

The endings that a move brings at once are valued here, and later ones by the kernel's endings.pxd,
from the stakes that are set here.
"""

from typing import Any

from tingpai._kernel.scoring.payments import honba_points, stick_points, tenpai_payment
from tingpai._play.legal import is_stated_first_turn
from tingpai._play.loading import Offer, table_of
from tingpai._play.scoring import points_scorer
from tingpai._table_model.results import Action, Parts
from tingpai._ukeire.counts import Discard
from tingpai._values.position import Position
from tingpai._values.tiles import CODE_OF, Tile, codes_of, tally


def _on_table(position: Position, sticks: int) -> int:
    return int(honba_points(position.honba, position.rules.players) + stick_points(sticks))


def stakes_of(position: Position, sticks: int) -> dict[str, Any]:
    """The fields of the kernel's `Stakes`."""
    players, at_draw = position.rules.players, [[0] * 4, [0] * 4]
    for others in range(players):
        for tenpai in (False, True):
            at_draw[tenpai][others] = tenpai_payment(tenpai, others + tenpai, players)
    return {"stick": stick_points(1), "on_table": _on_table(position, sticks), "at_draw": at_draw}


def _ending(kind: str, shanten: int, stance: str, parts: Parts, tsumo: bool, ron: bool) -> Action:
    return Action(
        type=kind,
        discard=None,
        meld=None,
        shanten=shanten,
        K=0,
        danger=0.0,
        stance=stance,
        win=float(tsumo or ron),
        tsumo=float(tsumo),
        ron=float(ron),
        deal_in=0.0,
        net=parts.wins + parts.sticks,
        parts=parts,
    )


def luck_of_win(position: Position, tile: Tile, ron: bool) -> tuple[int, int]:
    """The yakuman and the han of its moment."""
    yakuman, han = table_of(position, Offer(tile, "left") if ron else None).luck(0, ron)
    return yakuman * is_stated_first_turn(position), han


def winning(position: Position, tile: Tile, ron: bool, sticks: int) -> Action:
    whole = tally(codes_of(position.hand.tiles) + [CODE_OF[tile]] * ron)
    scorer = points_scorer(position, False)
    scorer.at_real_table(position.double_riichi)
    scorer.add_luck(*luck_of_win(position, tile, ron))
    points = scorer.points(*whole, tile.kind, position.hand.counts, ron)[0]
    parts = Parts(points, 0.0, 0.0, 0.0, _on_table(position, sticks))
    return _ending("win", -1, "push", parts, tsumo=not ron, ron=ron)


def mean_prize(position: Position, row: Discard) -> float:
    """What a self-draw pays, as a mean over the live waits that a discard leaves."""
    scorer, kept = points_scorer(position, False), codes_of(position.hand.tiles)
    kept.remove(CODE_OF[row.discard or ""])
    total = 0.0
    for name, copies in row.effective.items():
        winner = CODE_OF[name]
        total += copies * scorer.points(*tally([*kept, winner]), winner, position.hand.counts)[0]
    return total / max(row.K, 1)


def aborting(shanten: int) -> Action:
    """For nine terminals. Nobody pays."""
    return _ending("abort", shanten, "fold", Parts(0.0, 0.0, 0.0, 0.0, 0.0), tsumo=False, ron=False)
