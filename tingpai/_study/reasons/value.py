"""Reasons of value: dora, yaku, calls, and what riichi adds."""

from collections.abc import Iterator
from typing import Any

from tingpai._self_draw.waits import HandValue, Valuer
from tingpai._study.reasons.contrast import CUTS, Contrast, mean_win
from tingpai._study.reasons.reason import Reason
from tingpai._study.reasons.yaku_in_reach import MOST_LACKING, lacking_for
from tingpai._table_model.results import Action
from tingpai._values.position import Position
from tingpai._values.position_facts import exposed_codes, is_closed, unseen_of
from tingpai._values.tiles import TILES, Tile

_BIG_ENOUGH = 5200  # points by dama, from which riichi is said to add little


def is_yakuhai(position: Position, tile: Tile) -> bool:
    return tile in ("5z", "6z", "7z", Tile(position.seat_wind), Tile(position.round_wind))


def _dora_kept(it: Contrast, action: Action) -> int:
    position = it.position
    tiles = [*it.kept(action), *(TILES[code] for code in exposed_codes(position))]
    kinds = [tile.kind for tile in position.dora]
    return position.norths + sum(tile.red + kinds.count(tile.kind) for tile in tiles)


def _span(values: list[HandValue | None]) -> list[int] | None:
    points = [it.points for it in values if it]
    return [min(points), max(points)] if points else None


def _pays(it: Contrast, action: Action) -> dict[str, Any] | None:
    """By ron on its live waits, before ura dora and ippatsu. The yaku are those of the most."""
    row = it.row(action) if action.type in CUTS and action.shanten == 0 else None
    if not row or row.furiten or not row.K or it.position.riichi:
        return None
    waits = Valuer(it.position).waits(row)
    most = max(filter(None, (wait.ron for wait in waits)), key=lambda x: x.points, default=None)
    return {
        "dama": _span([wait.ron for wait in waits]),
        "riichi": _span([wait.riichi_ron for wait in waits]),
        "yaku": list(most.yaku) if most else [],
        "every_wait": all(wait.ron for wait in waits),
    }


def value_of_best(it: Contrast) -> Iterator[Reason]:
    if pays := _pays(it, it.best):
        yield it.about_best("pays", "value", **pays)


def _riichi_or_dama(it: Contrast) -> Iterator[Reason]:
    best, other, pays = it.best, it.other, _pays(it, it.best)
    if not (pays and pays["riichi"]):
        return
    if best.type == "riichi" and not pays["dama"]:
        yield it.comparing("riichi_for_yaku", "value", **pays)
    elif best.type == "riichi" and pays["riichi"][0] > pays["dama"][0]:
        yield it.comparing("riichi_pays_more", "value", **pays)
    elif best.type == "discard" and pays["every_wait"]:
        if pays["dama"][0] >= _BIG_ENOUGH:
            yield it.comparing("riichi_adds_little", "value", **pays)
        if best.ron > other.ron:
            yield it.comparing("dama_is_quiet", "shape", ron=(best.ron, other.ron))


def _yaku_kept(it: Contrast, other_cut: Tile) -> Iterator[Reason]:
    position, held = it.position, it.position.hand.counts[other_cut.kind]
    live = unseen_of(position)[other_cut.kind]
    cuts_one_too = it.best.discard and is_yakuhai(position, it.best.discard) and held == 1
    if is_yakuhai(position, other_cut) and 3 - live <= held <= 3 and not cuts_one_too:
        yield it.comparing("keeps_yakuhai", "value", group=[other_cut] * held)
    ours, theirs = (lacking_for(position, it.kept(each)) for each in (it.best, it.other))
    # Going back a step costs every yaku, and needs no other word.
    nearer = [
        name for name in ours if ours[name] < theirs[name] and it.other.shanten <= it.best.shanten
    ]
    if reached := [name for name in nearer if ours[name] <= MOST_LACKING[name]]:
        name = min(reached, key=lambda name: ours[name] - MOST_LACKING[name])
        yield it.comparing(
            "yaku_in_reach", "value", yaku=[name], lacking=(ours[name], theirs[name])
        )


def _by_cuts(it: Contrast, other_cut: Tile) -> Iterator[Reason]:
    best, other = it.best, it.other
    dora = _dora_kept(it, best), _dora_kept(it, other)
    if it.wins_bigger and dora[0] > dora[1]:
        yield it.comparing("keeps_dora", "value", dora=dora)
    # An open hand needs a yaku to win at all, and a yakuhai lets a closed one call.
    needed = not is_closed(it.position) or is_yakuhai(it.position, other_cut)
    if best.shanten > 0 and (it.wins_bigger or (needed and best.win > other.win)):
        yield from _yaku_kept(it, other_cut)


def _by_calls(it: Contrast) -> Iterator[Reason]:
    best, other = it.best, it.other
    if best.type == "pon" and best.meld and is_yakuhai(it.position, best.meld.tiles[0]):
        yield it.comparing("pon_for_yaku", "value", group=list(best.meld.tiles))
    elif best.type == "pass" and other.meld and is_closed(it.position):
        if it.wins_bigger:
            yield it.comparing("stays_closed", "value", value=(mean_win(best), mean_win(other)))
    elif best.type == "north":
        yield it.comparing("north_is_dora", "value")


def value_reasons(it: Contrast) -> Iterator[Reason]:
    best, other = it.best, it.other
    if {best.type, other.type} == set(CUTS) and best.discard == other.discard:
        yield from _riichi_or_dama(it)
    elif it.gains["wins"] > 0 and it.cuts_apart and other.discard:
        yield from _by_cuts(it, other.discard)
    elif it.gains["wins"] > 0:
        yield from _by_calls(it)
