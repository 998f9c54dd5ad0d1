"""The state of a table, as events change it. Each event is checked in full before any change."""

from dataclasses import dataclass, field, replace

from tingpai._analysis.melding import swap_bans
from tingpai._errors import ReplayError
from tingpai._hand import Hand, Meld
from tingpai._keywords import LIVE_WALL, Rules
from tingpai._position import Position
from tingpai._tiles import (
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
from tingpai.replay._events import Act, Deal, Event, Scores, Start


@dataclass
class Seat:
    hand: list[int] | None
    """None while the hand is hidden."""
    score: int | None = None
    melds: list[Meld] = field(default_factory=list)
    river: list[int] = field(default_factory=list)
    called: list[int] = field(default_factory=list)  # places in the river
    shown: list[int] = field(default_factory=list)  # all it has laid out, a called tile once
    norths: int = 0
    declaring: bool = False
    riichi: bool = False


def _counted(known: list[int], codes: list[int], rules: Rules) -> list[int]:
    """The tally of identified tiles with more added, if the game has that many."""
    known = known.copy()
    for code in codes:
        kind = KIND_OF[code]
        known[code] += 1
        red = known[KINDS + kind // 9] if kind in FIVES else 0
        if known[kind] + red > FULL_SET[rules.players][kind] or red > rules.red_fives:
            raise ReplayError(f"there is one {NAMES[code]} more than the game has")
    return known


class Table:
    def __init__(self, rules: Rules | None = None) -> None:
        self.rules = self._given_rules = rules or Rules()
        self.names: tuple[str, ...] = ()
        self.seats: list[Seat] = []
        self.rounds = self.wind = self.dealer = self.honba = self.tiles_left = 0
        self.ending: str | None = "start"  # None while a round is being played
        self.known = [0] * len(NAMES)
        self.indicators: list[int] = []
        self.kans = 0
        self.turn = 0  # the seat that acts next, unless someone calls
        self.holding = False  # it has its tile, and must discard
        self.drawn: int | None = None
        self.forbidden: tuple[Tile, ...] = ()
        self.offer: Act | None = None  # the discard that can still be called
        self.replacing = False  # this turn has had a kan or a north
        self.kan_unturned = False  # an open or added kan turns its indicator after the discard

    @property
    def round_name(self) -> str:
        return f"{'ESWN'[self.wind]}{self.dealer + 1}-{self.honba}"

    def apply(self, event: Event) -> None:
        if isinstance(event, Start):
            stated = {"red_fives": event.red_fives, "open_tanyao": event.open_tanyao}
            self.rules = replace(
                self._given_rules, **{k: v for k, v in stated.items() if v is not None}
            )
            self.names, self.seats, self.ending = event.names, [], "start"
        elif isinstance(event, Deal):
            self._deal(event)
        elif isinstance(event, Scores):
            for seat, score in zip(self.seats, event.scores, strict=False):
                seat.score = score
        elif event.type in ("win", "exhaust"):
            self.ending, self.offer = event.type, None
        elif self.ending:
            if not (event.type == "reveal" and self.seats):
                raise ReplayError("there is play while no round is in progress")
        elif event.type == "reveal":
            self._reveal(event)
        elif not 0 <= event.seat < len(self.seats):
            raise ReplayError(f"there is no seat {event.seat}")
        else:
            getattr(self, f"_{event.type}")(self.seats[event.seat], event)

    def _deal(self, deal: Deal) -> None:
        players = len(deal.hands) or (3 if len(self.names) == 3 else 4)
        hands = deal.hands or [None] * players
        if players not in (3, 4) or not 0 <= deal.dealer < players:
            raise ReplayError(f"a round has {players} hands, and the dealer is seat {deal.dealer}")
        sizes = [13 if hand is None else len(hand) for hand in hands]
        if any(size not in (13, 13 + (seat == deal.dealer)) for seat, size in enumerate(sizes)):
            raise ReplayError(f"the hands are dealt {sizes} tiles")
        follows = bool(self.seats)
        wind = (self.wind + (deal.dealer < self.dealer)) % 4 * follows
        honba = (self.honba + 1) * (
            follows and (deal.dealer == self.dealer or self.ending == "exhaust")
        )
        wind, honba = (
            wind if deal.wind is None else deal.wind,
            honba if deal.honba is None else deal.honba,
        )
        if not (0 <= wind < 4 and honba >= 0):
            raise ReplayError("the round's wind or honba is impossible")
        rules = replace(self.rules, players=players)
        dealt = [deal.indicator, *(code for hand in hands for code in hand or ())]
        self.known = _counted([0] * len(NAMES), dealt, rules)
        carried = [seat.score for seat in self.seats]
        scores = [*(deal.scores or carried), *[None] * players]
        self.seats = [Seat(hand and list(hand), scores[seat]) for seat, hand in enumerate(hands)]
        self.rules, self.wind, self.honba, self.rounds = rules, wind, honba, self.rounds + 1
        self.dealer = self.turn = deal.dealer
        self.holding = 14 in sizes
        self.tiles_left = LIVE_WALL[players] - self.holding
        self.indicators, self.kans, self.forbidden = [deal.indicator], 0, ()
        self.ending = self.drawn = self.offer = None
        self.replacing = self.kan_unturned = False

    def _learn(self, codes: list[int]) -> None:
        self.known = _counted(self.known, codes, self.rules)

    def _show_hand(self, seat: Seat, act: Act) -> None:
        if seat.hand is not None or self.tiles_left != LIVE_WALL[self.rules.players]:
            raise ReplayError(f"seat {act.seat} is dealt a hand in mid-round")
        if len(act.consumed) not in (0, 13):
            raise ReplayError(f"seat {act.seat} is dealt {len(act.consumed)} tiles")
        self._learn(list(act.consumed))
        seat.hand = list(act.consumed) or None

    def _reveal(self, act: Act) -> None:
        if len(self.indicators) > self.kans:
            raise ReplayError("a dora indicator is turned without a kan")
        self._learn([_tile(act)])
        self.indicators.append(_tile(act))

    def _check_holding(self, seat: Seat, act: Act, verb: str) -> None:
        # A hidden dealer may have been dealt 14 tiles, with no first draw in the log.
        first = seat.hand is None and self.tiles_left == LIVE_WALL[self.rules.players]
        if act.seat != self.turn or not (self.holding or first):
            raise ReplayError(f"seat {act.seat} {verb} out of turn")

    def _lay_out(self, seat: Seat, act: Act, codes: list[int]) -> None:
        """Move tiles from a hand to the table: the last step that can fail."""
        if seat.hand is None:
            self._learn(codes)
            self.tiles_left = min(self.tiles_left, LIVE_WALL[self.rules.players] - 1)
        else:
            for code in codes:
                if seat.hand.count(code) < codes.count(code):
                    raise ReplayError(
                        f"seat {act.seat} plays a {NAMES[code]} that it does not hold"
                    )
            for code in codes:
                seat.hand.remove(code)
        seat.shown += codes
        self.drawn, self.forbidden, self.offer = None, (), None

    def _draw(self, seat: Seat, act: Act) -> None:
        if act.seat != self.turn or self.holding:
            raise ReplayError(f"seat {act.seat} draws out of turn")
        if not self.tiles_left:
            raise ReplayError(f"seat {act.seat} draws from an empty wall")
        if seat.hand is not None:
            self._learn([_tile(act)])
            seat.hand.append(_tile(act))
        self.tiles_left -= 1
        self.holding, self.offer = True, None
        self.drawn = None if seat.hand is None else act.tile

    def _declare(self, seat: Seat, act: Act) -> None:
        self._check_holding(seat, act, "declares riichi")
        if seat.riichi or not all(meld.concealed for meld in seat.melds):
            raise ReplayError(f"seat {act.seat} cannot declare riichi")
        seat.declaring = True

    def _discard(self, seat: Seat, act: Act) -> None:
        self._check_holding(seat, act, "discards")
        self._lay_out(seat, act, [_tile(act)])
        seat.river.append(_tile(act))
        seat.riichi, seat.declaring = seat.riichi or seat.declaring, False
        self.turn, self.offer = (act.seat + 1) % len(self.seats), act
        self.holding = self.replacing = self.kan_unturned = False

    def _call(self, seat: Seat, act: Act) -> None:
        offer = self.offer
        if offer is None or offer.tile != act.tile or offer.seat == act.seat:
            raise ReplayError(f"seat {act.seat} calls a {NAMES[_tile(act)]} that is not on offer")
        meld = Meld._of([_tile(act), *act.consumed])
        may_chi = act.seat == self.turn and len(self.seats) == 4
        if seat.riichi or len(seat.melds) == 4 or (meld.type == "chi" and not may_chi):
            raise ReplayError(f"seat {act.seat} cannot call {meld}")
        self._check_kans(meld)
        self._lay_out(seat, act, list(act.consumed))
        source = self.seats[offer.seat]
        source.called.append(len(source.river) - 1)
        seat.shown.append(source.shown.pop())
        seat.melds.append(meld)
        self.turn, self.holding = act.seat, True
        if meld.type == "kan":
            self._await_replacement(kan=True, unturned=True)
        else:
            self.forbidden = swap_bans(TILES[_tile(act)], in_order(act.consumed))

    def _check_kans(self, meld: Meld) -> None:
        if meld.type == "kan" and self.kans == 4:
            raise ReplayError("there is a fifth kan")

    def _await_replacement(self, kan: bool, unturned: bool) -> None:
        self.kans += kan
        self.holding, self.replacing, self.kan_unturned = False, True, unturned

    def _conceal_kan(self, seat: Seat, act: Act) -> None:
        self._check_holding(seat, act, "calls a kan")
        kind = KIND_OF[_tile(act)]
        held = [code for code in seat.hand or act.consumed if KIND_OF[code] == kind]
        if len(held) != 4 or len(seat.melds) == 4:
            raise ReplayError(f"seat {act.seat} cannot make a kan of {NAMES[kind]}")
        meld = Meld._of(held, concealed=True)
        self._check_kans(meld)
        self._lay_out(seat, act, held)
        seat.melds.append(meld)
        self._await_replacement(kan=True, unturned=False)

    def _add_kan(self, seat: Seat, act: Act) -> None:
        self._check_holding(seat, act, "calls a kan")
        kind = KIND_OF[_tile(act)]
        pon = next((m for m in seat.melds if m.type == "pon" and m.tiles[0].kind == kind), None)
        if pon is None:
            raise ReplayError(f"seat {act.seat} has no pon of {NAMES[kind]} to add to")
        # Some logs name only the kind; the hand says whether the five is red.
        added = next((code for code in seat.hand or () if KIND_OF[code] == kind), _tile(act))
        meld = Meld._of([*codes_of(pon.tiles), added])
        self._check_kans(meld)
        self._lay_out(seat, act, [added])
        seat.melds[seat.melds.index(pon)] = meld
        self._await_replacement(kan=True, unturned=True)

    def _north(self, seat: Seat, act: Act) -> None:
        self._check_holding(seat, act, "extracts a north")
        if len(self.seats) != 3:
            raise ReplayError("a north is extracted with four players")
        self._lay_out(seat, act, [NORTH])
        seat.norths += 1
        self._await_replacement(kan=False, unturned=False)

    def position(self, index: int) -> Position:
        """What one seat can see now."""
        if not 0 <= index < len(self.seats):
            raise ReplayError(f"there is no seat {index}" if self.seats else "no round has begun")
        seat, rules = self.seats[index], self.rules
        if seat.hand is None:
            raise ReplayError(f"the hand of seat {index} is hidden")
        if rules.red_fives and any(self.known[five] == 4 for five in FIVES):
            rules = replace(rules, red_fives=False)  # four plain fives: the log did not say
        acting = self.holding and self.turn == index
        drawn = TILES[self.drawn] if acting and self.drawn is not None else None
        offered = self.offer is not None and self.offer.seat != index
        turned = self.indicators[: self.kans + 1 - self.kan_unturned]
        return Position._of(
            Hand._of(seat.hand, seat.melds, drawn),
            river=tuple([TILES[code] for code in seat.river]),
            _called=tuple(seat.called),
            norths=seat.norths,
            riichi=seat.riichi,
            forbidden=self.forbidden if acting else (),
            visible=in_order(
                [code for other in self.seats if other is not seat for code in other.shown]
            ),
            dora_indicators=tuple([TILES[code] for code in turned]),
            tiles_left=self.tiles_left,
            round_wind="ESWN"[self.wind],
            seat_wind="ESWN"[(index - self.dealer) % len(self.seats)],
            rules=rules,
            _offer=TILES[_tile(self.offer)] if self.offer and offered else None,
        )

    def source(self, index: int) -> str:
        """Where the discard on offer came from, as seen from a seat."""
        steps = (index - self.turn) % len(self.seats)
        return "left" if steps == 0 else "right" if steps == len(self.seats) - 2 else "across"


def _tile(act: Act) -> int:
    if act.tile is None:
        raise ReplayError(f"seat {act.seat} draws a hidden tile into a visible hand")
    return act.tile
