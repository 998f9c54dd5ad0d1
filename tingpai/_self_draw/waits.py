"""What each wait of a tenpai hand is worth. Yaku, han and fu come from the `mahjong` package."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from tingpai._kernel.scoring.payments import win_points
from tingpai._play.kernel_codes import rule_set
from tingpai._play.legal import may_declare
from tingpai._play.scoring import has_yaku
from tingpai._ukeire.counts import Discard
from tingpai._values.hand import Hand
from tingpai._values.position import Position
from tingpai._values.position_facts import is_closed, is_short, pool_reds
from tingpai._values.presets import preset_of
from tingpai._values.tiles import (
    CODE_OF,
    FIVES,
    KIND_OF,
    KINDS,
    TILES,
    Tile,
    codes_of,
    in_order,
    tally,
)

Way = tuple[bool, bool]  # by self-draw, in riichi


@dataclass(frozen=True)
class HandValue:
    """A win without ippatsu or ura dora. `points` is all that the winner receives."""

    yaku: tuple[str, ...]
    han: int
    fu: int
    points: int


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


@dataclass(frozen=True)
class Completion:
    """What a complete hand pays by self-draw; None without a yaku."""

    tile: Tile
    """The drawn tile. Where none is marked, the one that pays least."""
    value: HandValue | None


class Valuer:
    """Scores the wins of one position."""

    def __init__(self, position: Position) -> None:
        # Imported here, since only tenpai hands need it and it slows the start of a command.
        from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules

        rules, preset = position.rules, preset_of(position.rules.preset)
        options = OptionalRules(
            has_open_tanyao=rules.open_tanyao,
            has_aka_dora=rules.red_fives,
            has_double_yakuman=preset.double_yakuman,
            is_three_player=rules.players == 3,
        )
        self.position, self.ura = position, list[int]()
        self.config = HandConfig(
            player_wind=CODE_OF[position.seat_wind],
            round_wind=CODE_OF[position.round_wind],
            options=options,
            num_nuki_dora=position.norths,
        )

    def add_luck(
        self, ura: Iterable[Tile], *, ippatsu: bool, robs_kan: bool, first_turn: bool
    ) -> None:
        """For a real win: what its position does not show."""
        position, config, preset = self.position, self.config, preset_of(self.position.rules.preset)
        self.ura = [4 * tile.kind for tile in ura]
        config.is_ippatsu, config.is_chankan = ippatsu and preset.ippatsu, robs_kan
        config.is_daburu_riichi = position.double_riichi
        config.is_tenhou = first_turn and position.seat_wind == "E"
        config.is_chiihou = first_turn and position.seat_wind != "E"

    def values(
        self, kept: list[int], winner: int, ways: list[Way], now: bool = False
    ) -> list[HandValue | None]:
        """Score the concealed tiles `kept`, completed by `winner` in each of some ways.

        With `now`, the winning tile is the one in play, and brings the yaku of its moment.
        """
        from mahjong.hand_calculating.hand import HandCalculator

        from tingpai.interop import to_136

        position, config = self.position, self.config
        tiles, melds = to_136(Hand._of([*kept, winner], position.melds))
        melded = {tile for meld in melds for tile in meld.tiles}
        last = next(tile for tile in tiles if tile // 4 == KIND_OF[winner] and tile not in melded)
        indicators = [4 * tile.kind for tile in position.dora_indicators]
        found: list[HandValue | None] = []
        last_tile = now and position.tiles_left == 0
        for config.is_tsumo, config.is_riichi in ways:
            config.is_rinshan = now and position.rinshan and config.is_tsumo
            config.is_haitei = last_tile and config.is_tsumo and not position.rinshan
            config.is_houtei = last_tile and not (config.is_tsumo or config.is_chankan)
            won = HandCalculator.estimate_hand_value(
                tiles, last, melds, indicators, config, ura_dora_indicators=self.ura
            )
            found.append(self._paid(won, config.is_tsumo) if won.yaku and won.han else None)
        return found

    def _paid(self, won: Any, tsumo: bool) -> HandValue:
        """The package knows only some of a preset's rules, so the kernel works out the points."""
        rules, preset = self.position.rules, preset_of(self.position.rules.preset)
        fu, parts = won.fu or 0, {it["reason"]: it["fu"] for it in won.fu_details or ()}
        if "double_valued_pair" in parts:
            exact = sum(it["fu"] for it in won.fu_details) - 4 + preset.double_wind_fu
            fu = -(-exact // 10) * 10
        yakuman = won.han // 13 if won.yaku[0].is_yakuman else 0
        yakuman = yakuman if preset.yakuman_add_up else min(yakuman, 1 + preset.double_yakuman)
        dealer = self.position.seat_wind == "E"
        points = win_points(rule_set(rules), (yakuman, won.han, fu), dealer, not tsumo)
        return HandValue(tuple(map(str, won.yaku)), won.han, fu, points)


def value_of_win(position: Position, kept: list[int], winner: int, tsumo: bool) -> HandValue | None:
    """A win on the tile in play, as the position stands; None without a yaku."""
    ways = [(tsumo, position.riichi)]
    return Valuer(position).values(kept, winner, ways, now=True)[0]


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
    return [(CODE_OF[tile], n) for tile in in_order(found) if (n := found[CODE_OF[tile]])]


def list_waits(position: Position, row: Discard) -> tuple[Wait, ...]:
    kept = kept_tiles(position, row.discard)
    choices = (False, True) if may_declare(position) else (position.riichi,)
    ways = [(tsumo, riichi) for riichi in choices for tsumo in (True, False)]
    valuer = Valuer(position)
    return tuple(
        Wait(TILES[code], copies, *valuer.values(kept, code, ways))
        for code, copies in winning_tiles(position, row)
    )


def is_yakuless(position: Position, row: Discard) -> bool:
    """Whether an open tenpai hand has live waits, and none of them gives a yaku."""
    if is_closed(position) or not row.effective:
        return False
    kept = tally(kept_tiles(position, row.discard))[0]
    return not any(has_yaku(position, kept, Tile(name), ron=False) for name in row.effective)
