"""The state of a table, as events change it. Each event is checked in full before any change.

It refuses what could not have happened under any rules. What the rules allow is in legal.py.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from tingpai._basics.errors import ReplayError
from tingpai._basics.messages import Message, say
from tingpai._kernel.scoring.payments import stick_points
from tingpai._play.events import Act, Deal, Event, NoWinner, Points, Scores, Start, Win
from tingpai._play.melding import bans_after
from tingpai._values.hand import Meld
from tingpai._values.presets import preset_of
from tingpai._values.rules import LIVE_WALL, SWITCHES, TENHOU, Rules, rules_of
from tingpai._values.tiles import (
    FIVES,
    FULL_SET,
    KIND_OF,
    KINDS,
    NAMES,
    NORTH,
    TILES,
    Tile,
    codes_of,
    in_order,
)


@dataclass
class Seat:
    hand: list[int] | None
    """None while the hand is hidden."""
    score: int | None = None
    melds: list[Meld] = field(default_factory=list)
    river: list[Tile] = field(default_factory=list)
    tsumogiri: list[bool] = field(default_factory=list)
    called: list[int] = field(default_factory=list)  # places in the river
    shown: list[int] = field(default_factory=list)  # all it has laid out, a called tile once
    norths: int = 0
    declaring: bool = False
    riichi_at: int | None = None
    double_riichi: bool = False
    stick_laid: bool = False
    passed: int = 0
    """The mask of kinds that it has let go by: since its last discard, or since its riichi."""

    @property
    def riichi(self) -> bool:
        return self.riichi_at is not None


def _counted(known: list[int], codes: list[int], rules: Rules) -> list[int]:
    """The tally of identified tiles with more added, if the game has that many."""
    known = known.copy()
    for code in codes:
        kind = KIND_OF[code]
        known[code] += 1
        red = known[KINDS + kind // 9] if kind in FIVES else 0
        if red == 2:
            raise ReplayError(say("second_red_in_log", tile=NAMES[code]))
        if red and not rules.red_fives:
            raise ReplayError(say("red_fives_off", tile=NAMES[code]))
        if known[kind] + red > FULL_SET[rules.players][kind]:
            raise ReplayError(say("tile_too_many", tile=NAMES[code]))
    return known


class Table:
    def __init__(self, preset: str | None = None, switched_off: Iterable[str] = ()) -> None:
        """A `preset` overrules the log's own. What a log says of the SWITCHES overrules all."""
        self._preset, self._switches = preset, dict.fromkeys(switched_off, False)
        self.rules = self._rules_for(Start())
        self.start = Start()
        self.told_winds: int | None = None  # for a host that does not say how long its games are
        self.seats: list[Seat] = []
        self.final_scores: Points | None = None
        self.finished = False  # the log says that the game is over
        self.rounds = self.wind = self.number = self.dealer = 0
        self.honba = self.sticks = self.tiles_left = 0
        self.endings: list[Win | NoWinner] = []
        self.payments: Points | None = None  # of all the endings, if the log gives them
        self.known = [0] * len(NAMES)
        self.indicators: list[int] = []
        self.order = bytearray()  # the seat of each discard
        self.kans = 0
        self.turn = 0  # the seat that acts next, unless someone calls
        self.holding = False  # it has its tile, and must discard
        self.drawn: int | None = None
        self.forbidden: tuple[Tile, ...] = ()
        self.offer: Act | None = None  # the discard, kan or north that can still be won on
        self.replacing = False  # this turn has had a kan or a north
        self.kan_unturned = False  # an open or added kan turns its indicator after the discard

    @property
    def round_name(self) -> str:
        return f"{'ESWN'[self.wind]}{self.number + 1}-{self.honba}"

    @property
    def winds(self) -> int:
        """Whatever ends a South game would end an East game too, so that is the safe guess."""
        return self.start.winds or self.told_winds or 2

    @property
    def playing(self) -> bool:
        return bool(self.seats) and not self.endings

    @property
    def turned(self) -> list[int]:
        """The indicators that the players have seen."""
        return self.indicators[: self.kans + 1 - self.kan_unturned]

    def name_of(self, seat: int) -> str:
        return self.start.names[seat] if seat < len(self.start.names) else ""

    def apply(self, event: Event) -> None:
        if isinstance(event, Act):
            self._act(event)
        elif isinstance(event, Deal):
            self._deal(event)
        elif isinstance(event, Start):
            self.rules = self._rules_for(event)
            self.start, self.seats, self.endings, self.final_scores = event, [], [], None
            self.finished = False
        elif isinstance(event, Scores):
            self._take_scores(event)
        elif self.seats:
            self._end(event)

    def _rules_for(self, start: Start) -> Rules:
        stated: dict[str, Any] = {name: getattr(start, name) for name in SWITCHES}
        stated = self._switches | {name: it for name, it in stated.items() if it is not None}
        return replace(rules_of(self._preset or start.preset or TENHOU.preset), **stated)

    def _act(self, act: Act) -> None:
        if not self.playing:
            if not (act.type in ("reveal", "accept") and self.seats):
                raise ReplayError(say("no_round"))
        elif not 0 <= act.seat < len(self.seats):
            raise ReplayError(say("no_seat", seat=act.seat))
        else:
            getattr(self, f"_{act.type}")(self.seats[act.seat], act)

    def _deal(self, deal: Deal) -> None:
        players = len(deal.hands) or (3 if len(self.start.names) == 3 else 4)
        hands = deal.hands or [None] * players
        if players not in (3, 4) or not 0 <= deal.dealer < players:
            raise ReplayError(say("bad_deal", players=players, dealer=deal.dealer))
        sizes = [13 if hand is None else len(hand) for hand in hands]
        if any(size not in (13, 13 + (seat == deal.dealer)) for seat, size in enumerate(sizes)):
            raise ReplayError(say("bad_hand_sizes", sizes=sizes))
        wind, honba, sticks = self._counters_for(deal)
        rules = replace(self.rules, players=players)
        dealt = [deal.indicator, *(code for hand in hands for code in hand or ())]
        self.known = _counted([0] * len(NAMES), dealt, rules)
        carried = [seat.score for seat in self.seats]
        scores = [*(deal.scores or carried), *[None] * players]
        self.seats = [Seat(hand and list(hand), scores[seat]) for seat, hand in enumerate(hands)]
        self.rules, self.rounds = rules, self.rounds + 1
        self.wind, self.honba, self.sticks = wind, honba, sticks
        self.dealer = self.turn = deal.dealer
        self.number = deal.dealer if deal.number is None else deal.number
        self.holding = 14 in sizes
        self.tiles_left = LIVE_WALL[players] - self.holding
        self.indicators, self.kans, self.forbidden = [deal.indicator], 0, ()
        self.endings, self.order = [], bytearray()
        self.payments = self.drawn = self.offer = None
        self.replacing = self.kan_unturned = False

    def _counters_for(self, deal: Deal) -> tuple[int, int, int]:
        """The wind, honba and sticks: as the log gives them, or as the round before leaves them."""
        wind = honba = sticks = 0
        if self.seats:
            won = any(isinstance(ending, Win) for ending in self.endings)
            drawn = bool(self.endings) and not won
            wind = (self.wind + (deal.dealer < self.dealer)) % 4
            honba = self.honba + 1 if drawn or deal.dealer == self.dealer else 0
            sticks = 0 if won else self.sticks
        wind = wind if deal.wind is None else deal.wind
        honba = honba if deal.honba is None else deal.honba
        if not (0 <= wind < 4 and honba >= 0):
            raise ReplayError(say("bad_counters"))
        return wind, honba, sticks if deal.sticks is None else deal.sticks

    def _whole(self, points: Points | None) -> Points | None:
        """Three-player logs may list a fourth seat."""
        players = len(self.seats)
        return points[:players] if points and len(points) >= players else None

    def _payments_in(self, ending: Win | NoWinner) -> Points | None:
        after, before = self._whole(ending.scores), [it.score for it in self.seats]
        if ending.payments or not after or None in before:
            return self._whole(ending.payments)
        return tuple([new - (old or 0) for new, old in zip(after, before, strict=True)])

    def _end(self, ending: Win | NoWinner) -> None:
        if isinstance(ending, Win) and ending.seat is None:
            ending = ending._replace(seat=self.turn if self.holding else None)
        elif isinstance(ending, Win) and ending.seat not in range(len(self.seats)):
            raise ReplayError(say("no_seat", seat=ending.seat))
        if isinstance(ending, NoWinner) and not ending.triple_ron and self._aborts():
            self._expire_offer()
        payments, first = self._payments_in(ending), not self.endings
        # Two winners' own payments never match, so a repeat is the sum of all, given with each win.
        if payments and any(payments == earlier.payments for earlier in self.endings):
            payments = (0,) * len(payments)
        self.endings.append(ending._replace(payments=payments))
        for number, seat in enumerate(self.seats):
            known = payments and seat.score is not None
            seat.score = seat.score + payments[number] if known else None  # type: ignore[index, operator]
        if payments and not first:
            payments = self.payments and tuple(map(int.__add__, payments, self.payments))
        self.payments = payments

    def _aborts(self) -> bool:
        """Whether the last discard may itself have ended the round, and so not by triple ron."""
        return self.kans == 4 or len(self.order) == 4 or all(seat.riichi for seat in self.seats)

    def _take_scores(self, event: Scores) -> None:
        scores = self._whole(event.scores)
        if event.final:
            self.final_scores, self.finished = scores, True
        elif scores:
            for seat, score in zip(self.seats, scores, strict=True):
                seat.score = score

    def _learn(self, codes: list[int]) -> None:
        self.known = _counted(self.known, codes, self.rules)

    def _show_hand(self, seat: Seat, act: Act) -> None:
        if seat.hand is not None or self.tiles_left != LIVE_WALL[self.rules.players]:
            raise ReplayError(say("late_deal", seat=act.seat))
        if len(act.consumed) not in (0, 13):
            raise ReplayError(say("bad_hand_size", seat=act.seat, size=len(act.consumed)))
        self._learn(list(act.consumed))
        seat.hand = list(act.consumed) or None

    def _reveal(self, seat: Seat, act: Act) -> None:
        if len(self.indicators) > self.kans:
            raise ReplayError(say("stray_indicator"))
        self._learn([_tile(act)])
        self.indicators.append(_tile(act))

    def _accept(self, seat: Seat, act: Act) -> None:
        """The stick goes down once the riichi tile has not been won on."""
        if seat.riichi and not seat.stick_laid:
            seat.stick_laid, self.sticks = True, self.sticks + 1
            seat.score = None if seat.score is None else seat.score - stick_points(1)

    def _expire_offer(self) -> None:
        offer, self.offer = self.offer, None
        if offer is None:
            return
        if not self.start.tells_sticks:
            self._accept(self.seats[offer.seat], offer)
        if offer.type != "conceal_kan":
            for number, seat in enumerate(self.seats):
                seat.passed |= (number != offer.seat) << KIND_OF[_tile(offer)]

    def _check_holding(self, seat: Seat, act: Act, move: Message) -> None:
        # A hidden dealer may have been dealt 14 tiles, with no first draw in the log.
        first = seat.hand is None and self.tiles_left == LIVE_WALL[self.rules.players]
        if act.seat != self.turn or not (self.holding or first):
            raise ReplayError(say("out_of_turn", seat=act.seat, move=move))

    def _lay_out(self, seat: Seat, act: Act, codes: list[int]) -> None:
        """Move tiles from a hand to the table: the last step that can fail."""
        if seat.hand is None:
            self._learn(codes)
            self.tiles_left = min(self.tiles_left, LIVE_WALL[self.rules.players] - 1)
        else:
            for code in codes:
                if seat.hand.count(code) < codes.count(code):
                    raise ReplayError(say("not_held", seat=act.seat, tile=NAMES[code]))
            for code in codes:
                seat.hand.remove(code)
        seat.shown += codes
        self.drawn, self.forbidden = None, ()
        self._expire_offer()

    def _draw(self, seat: Seat, act: Act) -> None:
        if act.seat != self.turn or self.holding:
            raise ReplayError(say("out_of_turn", seat=act.seat, move=say("draws")))
        if not self.tiles_left:
            raise ReplayError(say("empty_wall", seat=act.seat))
        if seat.hand is not None:
            self._learn([_tile(act)])
            seat.hand.append(_tile(act))
        self._expire_offer()
        self.tiles_left -= 1
        self.holding = True
        self.drawn = None if seat.hand is None else act.tile

    def _declare(self, seat: Seat, act: Act) -> None:
        self._check_holding(seat, act, _DECLARES)
        if seat.riichi or not all(meld.concealed for meld in seat.melds):
            raise ReplayError(say("cannot_declare", seat=act.seat))
        seat.declaring = True

    def _discard(self, seat: Seat, act: Act) -> None:
        self._check_holding(seat, act, _DISCARDS)
        code = _tile(act)
        as_drawn = code == self.drawn if act.tsumogiri is None else act.tsumogiri
        self._lay_out(seat, act, [code])
        seat.tsumogiri.append(as_drawn or seat.riichi)
        if not seat.riichi:
            seat.passed = 0
            seat.riichi_at = len(seat.river) if seat.declaring else None
            interrupted = any(it.melds or it.norths for it in self.seats)
            seat.double_riichi = seat.riichi_at == 0 and not interrupted
        seat.river.append(TILES[code])
        self.order.append(act.seat)
        self.turn, self.offer = (act.seat + 1) % len(self.seats), act
        self.holding = self.replacing = self.kan_unturned = seat.declaring = False

    def _call(self, seat: Seat, act: Act) -> None:
        offer, code = self.offer, _tile(act)
        if not offer or (offer.type, offer.tile) != ("discard", code) or offer.seat == act.seat:
            raise ReplayError(say("not_on_offer", seat=act.seat, tile=NAMES[code]))
        meld = Meld._of([code, *act.consumed])
        may_chi = act.seat == self.turn and len(self.seats) == 4
        if seat.riichi or len(seat.melds) == 4 or (meld.type == "chi" and not may_chi):
            raise ReplayError(say("cannot_call", seat=act.seat, meld=meld))
        self._check_kans(meld)
        self._lay_out(seat, act, list(act.consumed))
        source = self.seats[offer.seat]
        source.called.append(len(source.river) - 1)
        seat.shown.append(source.shown.pop())
        seat.melds.append(meld)
        self.turn, self.holding = act.seat, True
        if meld.type == "kan":
            self._await_replacement(None, kan=True, unturned=True)
        else:
            self.forbidden = bans_after(TILES[code], in_order(act.consumed))

    def _check_kans(self, meld: Meld) -> None:
        if meld.type == "kan" and self.kans == 4:
            raise ReplayError(say("fifth_kan"))

    def _await_replacement(self, offer: Act | None, kan: bool, unturned: bool) -> None:
        self.kans, self.offer = self.kans + kan, offer
        self.holding, self.replacing = False, True
        self.kan_unturned = unturned and not preset_of(self.rules.preset).kan_dora_at_once

    def _conceal_kan(self, seat: Seat, act: Act) -> None:
        self._check_holding(seat, act, _CALLS_KAN)
        kind = KIND_OF[_tile(act)]
        held = [code for code in seat.hand or act.consumed if KIND_OF[code] == kind]
        if len(held) != 4 or len(seat.melds) == 4:
            raise ReplayError(say("cannot_kan", seat=act.seat, tile=NAMES[kind]))
        meld = Meld._of(held, concealed=True)
        self._check_kans(meld)
        self._lay_out(seat, act, held)
        seat.melds.append(meld)
        self._await_replacement(act, kan=True, unturned=False)

    def _add_kan(self, seat: Seat, act: Act) -> None:
        self._check_holding(seat, act, _CALLS_KAN)
        kind = KIND_OF[_tile(act)]
        pon = next((m for m in seat.melds if m.type == "pon" and m.tiles[0].kind == kind), None)
        if pon is None:
            raise ReplayError(say("no_pon", seat=act.seat, tile=NAMES[kind]))
        # Some logs name only the kind; the hand says whether the five is red.
        added = next((code for code in seat.hand or () if KIND_OF[code] == kind), _tile(act))
        meld = Meld._of([*codes_of(pon.tiles), added])
        self._check_kans(meld)
        self._lay_out(seat, act, [added])
        seat.melds[seat.melds.index(pon)] = meld
        self._await_replacement(act._replace(tile=added), kan=True, unturned=True)

    def _north(self, seat: Seat, act: Act) -> None:
        self._check_holding(seat, act, say("extracts"))
        if len(self.seats) != 3:
            raise ReplayError(say("north_with_four"))
        self._lay_out(seat, act, [NORTH])
        seat.norths += 1
        self._await_replacement(act._replace(tile=NORTH), kan=False, unturned=False)


_DECLARES, _DISCARDS = say("declares"), say("discards")
_CALLS_KAN = say("calls_kan")


def _tile(act: Act) -> int:
    if act.tile is None:
        raise ReplayError(say("hidden_draw", seat=act.seat))
    return act.tile
