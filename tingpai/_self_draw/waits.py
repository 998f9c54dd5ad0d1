"""What each wait of a tenpai hand is worth."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from tingpai._kernel.scoring.naming import name_win
from tingpai._kernel.scoring.yaku_list import YAKU_NAMES
from tingpai._play.legal import may_declare
from tingpai._play.scoring import has_yaku, points_scorer
from tingpai._ukeire.counts import Discard
from tingpai._values.json_form import assemble
from tingpai._values.position import Position
from tingpai._values.position_facts import exposed_codes, is_closed, is_short, pool_reds
from tingpai._values.presets import preset_of
from tingpai._values.tiles import (
    CODE_OF,
    DORA_OF,
    FIVES,
    KINDS,
    ORDER,
    TILES,
    Tile,
    codes_of,
    tally,
)

_BIT_OF = {name: 1 << place for place, name in enumerate(YAKU_NAMES)}


@dataclass(frozen=True)
class HandValue:
    """A win without ippatsu or ura dora. `points` is all that the winner receives."""

    yaku: tuple[str, ...]
    han: int
    fu: int
    points: int

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "yaku": [*self.yaku]}


@dataclass(frozen=True)
class Wait:
    """A winning tile. A value is None where the win has no yaku."""

    tile: Tile
    copies: int
    tsumo: HandValue | None
    ron: HandValue | None
    riichi_tsumo: HandValue | None = None
    """This and `riichi_ron` are the values if riichi is declared; None where it cannot be."""
    riichi_ron: HandValue | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "tile": str(self.tile),
            "copies": self.copies,
            "tsumo": self.tsumo and self.tsumo.to_dict(),
            "ron": self.ron and self.ron.to_dict(),
            "riichi_tsumo": self.riichi_tsumo and self.riichi_tsumo.to_dict(),
            "riichi_ron": self.riichi_ron and self.riichi_ron.to_dict(),
        }


@dataclass(frozen=True)
class Completion:
    """What a complete hand pays by self-draw; None without a yaku."""

    tile: Tile
    """The drawn tile. Where none is marked, the one that pays least."""
    value: HandValue | None


class Circumstances(NamedTuple):
    """What a real win has, that its position does not show."""

    ura: Sequence[Tile] = ()
    """The indicators."""
    ippatsu: bool = False
    robs_kan: bool = False
    first_turn: bool = False


class Valuer:
    """Scores the wins of one position."""

    def __init__(self, position: Position) -> None:
        self.position, self._scorer = position, points_scorer(position, False)

    def _value(
        self, kept: tuple[bytes, int], winner: int, ron: bool, luck: int, ura: int = 0
    ) -> HandValue | None:
        if (named := name_win(self._scorer, kept, winner, ron, luck, ura)) is None:
            return None
        yaku, han, fu, points = named
        return assemble(HandValue, {"yaku": yaku, "han": han, "fu": fu, "points": points})

    def waits(self, row: Discard) -> tuple[Wait, ...]:
        position, riichi, waits = self.position, _BIT_OF["Riichi"], []
        kept, declares = tally(kept_tiles(position, row.discard)), may_declare(position)
        for code, copies in winning_tiles(position, row):
            fields = {
                "tile": TILES[code],
                "copies": copies,
                "tsumo": self._value(kept, code, False, riichi * position.riichi),
                "ron": self._value(kept, code, True, riichi * position.riichi),
                "riichi_tsumo": self._value(kept, code, False, riichi) if declares else None,
                "riichi_ron": self._value(kept, code, True, riichi) if declares else None,
            }
            waits.append(assemble(Wait, fields))
        return tuple(waits)

    def win_now(
        self, kept: list[int], winner: int, tsumo: bool, given: Circumstances | None = None
    ) -> HandValue | None:
        """On the tile in play, with the yaku of its moment. `kept` is the hand without it."""
        position, known = self.position, given or Circumstances()
        last_tile, replaced = position.tiles_left == 0, position.rinshan and tsumo
        double = position.double_riichi and given is not None
        holding = {
            "Riichi": position.riichi and not double,
            "Double Riichi": double,
            "Ippatsu": known.ippatsu and preset_of(position.rules.preset).ippatsu,
            "Chankan": known.robs_kan,
            "Rinshan Kaihou": replaced,
            "Haitei Raoyue": last_tile and tsumo and not replaced,
            "Houtei Raoyui": last_tile and not (tsumo or known.robs_kan),
            "Tenhou" if position.seat_wind == "E" else "Chiihou": known.first_turn,
        }
        mask = sum(_BIT_OF[name] for name, holds in holding.items() if holds)
        counts = tally([*kept, winner, *exposed_codes(position)])[0]
        ura = sum(counts[DORA_OF[position.rules.players][tile.kind]] for tile in known.ura)
        return self._value(tally(kept), winner, not tsumo, mask, ura)


def value_of_win(position: Position, kept: list[int], winner: int, tsumo: bool) -> HandValue | None:
    """A win on the tile in play, as the position stands; None without a yaku."""
    return Valuer(position).win_now(kept, winner, tsumo)


def value_complete_hand(position: Position) -> Completion | None:
    """None for a hand that cannot be declared: a short one, or one that has just called."""
    if is_short(position) or position.forbidden:
        return None
    hand = position.hand
    found = [
        Completion(tile, value_of_win(position, kept_tiles(position, tile), CODE_OF[tile], True))
        for tile in ([hand.drawn] if hand.drawn else dict.fromkeys(hand.tiles))
    ]
    return min(found, key=lambda it: (it.value.points, it.value.han) if it.value else (0, 0))


def kept_tiles(position: Position, discard: Tile | None) -> list[int]:
    codes = codes_of(position.hand.tiles)
    if discard:
        codes.remove(CODE_OF[discard])
    return codes


def winning_tiles(position: Position, row: Discard) -> list[tuple[int, int]]:
    """The code and live copies of each wait; a live red five is a wait of its own."""
    found = {CODE_OF[name]: copies for name, copies in row.effective.items()}
    for suit, five in enumerate(FIVES):
        if five in found and pool_reds(position) >> suit & 1:
            found[KINDS + suit] = 1
            found[five] -= 1
    return [(code, found[code]) for code in sorted(found, key=ORDER.__getitem__) if found[code]]


def is_yakuless(position: Position, row: Discard) -> bool:
    """Whether an open tenpai hand has live waits, and none of them gives a yaku."""
    if is_closed(position) or not row.effective:
        return False
    kept = tally(kept_tiles(position, row.discard))[0]
    return not any(has_yaku(position, kept, Tile(name), ron=False) for name in row.effective)
