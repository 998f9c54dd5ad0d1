"""The opponents as chance: what each go-around still to come holds, by a profile and a reading.

There are four versions of each go-around: with the player in riichi or not, and with the table as
it is or after one more riichi. The kernel's rounds.pxd describes what is made here.
"""

from array import array
from functools import lru_cache
from math import exp, log
from operator import mul
from typing import NamedTuple

from tingpai._keywords import LIVE_WALL, RIICHI_STICK
from tingpai._opponents.danger import mean_cost
from tingpai._opponents.profile import RATES, TILE_CLASSES, Profile
from tingpai._opponents.reading import Reading
from tingpai._position import Position, dealer_of, unseen_of
from tingpai._table.views import HONBA_SHARE

_LASTING = 0.9  # the part of an opponent's difference from the ordinary that outlasts a go-around
_DEALER_PREMIUM = 1.5
_TENPAI_POT = {4: 3000, 3: 2000}
_SINCE_RIICHI = 3  # go-arounds that a later riichi has stood, on average, for others to follow it


class Course(NamedTuple):
    """Packed floats, for the kernel."""

    stages: bytes
    at_draw: bytes
    exposure: bytes
    draws: int
    stick: float = RIICHI_STICK


class _Seat(NamedTuple):
    riichi: bool
    closed: bool
    lead: float  # the log-odds of tenpai, above those of an ordinary player now
    cost: float  # of dealing in to it
    riichi_cost: float  # the same, should it declare
    share: float  # the player's part of paying for its self-draw
    risk: float  # in riichi: the chance that an unseen tile wins for it


def _logit(chance: float) -> float:
    chance = min(max(chance, 1e-9), 0.98)
    return log(chance / (1 - chance))


@lru_cache(1024)
def _rates_at(profile: Profile, tiles_left: int) -> dict[str, float]:
    progress = 1 - max(tiles_left, 0) / LIVE_WALL[profile.players]
    rates = {name: profile.rate(name, progress) for name in RATES}
    return rates | {
        f"{name}_odds": _logit(rates[name]) for name in ("tenpai_calm", "tenpai_pressed")
    }


@lru_cache(4096)
def _throws(profile: Profile, tiles_left: int, ending: str) -> tuple[float, ...]:
    """Of the tiles that the player wants: by class, and then by class of suji."""
    rates = _rates_at(profile, tiles_left)
    suji = "_suji" if ending == "_at_riichi" else ending
    plain = [rates[f"throw_{name}{ending}"] for name in TILE_CLASSES]
    sujis = [rates[f"throw_{name}{suji}"] for name in TILE_CLASSES[2:]]
    wanted = rates["wanted_riichi" if ending == "_at_riichi" else "wanted_quiet"]
    return tuple(wanted * rate for rate in plain + sujis)


def _tsumo_share(position: Position, seat: int) -> float:
    players, dealer = position.rules.players, dealer_of(position)
    return 1 / (players - 1) if seat == dealer else (1 + (dealer == 0)) / players


def _payment_at_draw(chances: list[float], tenpai: bool) -> float:
    """`chances` are the opponents' of being tenpai."""
    players, spread = len(chances) + 1, [1.0]
    for chance in chances:
        spread = [
            old * (1 - chance) + fewer * chance
            for old, fewer in zip([*spread, 0], [0, *spread], strict=True)
        ]
    pot = _TENPAI_POT[players]
    if tenpai:
        return sum(weight * pot / (others + 1) for others, weight in enumerate(spread[:-1]))
    return -sum(weight * pot / (players - others) for others, weight in enumerate(spread) if others)


class Opposition:
    """The opponents of one position, from which a course follows for any order of play."""

    def __init__(
        self, position: Position, profile: Profile, readings: list[Reading], tiles_left: int
    ) -> None:
        self.position, self.profile, self.tiles_left = position, profile, tiles_left
        self.players, self.size = position.rules.players, sum(unseen_of(position))
        self.declared = sum(it.riichi for it in readings)
        self.honba = position.honba * HONBA_SHARE * (self.players - 1)
        self.seats = [self._seat(number, it) for number, it in enumerate(readings, 1)]
        self.exposure = self._exposure(readings)

    def _mean(self, by_kind: list[float]) -> float:
        return sum(map(mul, unseen_of(self.position), by_kind)) / self.size

    def _seat(self, number: int, reading: Reading) -> _Seat:
        now = _rates_at(self.profile, self.tiles_left)
        ordinary = now["tenpai_pressed_odds" if self.declared else "tenpai_calm_odds"]
        dealer = _DEALER_PREMIUM if number == dealer_of(self.position) else 1
        # A reading of the first discards says little of what is to come.
        lead = (_logit(reading.tenpai) - ordinary) * min(
            1.0, len(reading.opponent.river) / 6 + len(reading.opponent.melds) / 2
        )
        return _Seat(
            reading.riichi,
            all(meld.concealed for meld in reading.opponent.melds),
            lead,
            mean_cost(reading),
            1000 * now["cost_riichi"] * dealer + self.honba,
            _tsumo_share(self.position, number),
            self._mean(reading.waits),
        )

    def _exposure(self, readings: list[Reading]) -> bytes:
        """Each kind's danger against an unseen tile's: now, and after one more riichi."""
        now = [
            sum(row)
            for row in zip(
                *([it.tenpai * wait for wait in it.waits] for it in readings), strict=True
            )
        ]
        weights = self.profile.weights["riichi_wait"]
        later = [
            it.reader.waits(weights)
            for it, seat in zip(readings, self.seats, strict=True)
            if seat.closed and not seat.riichi
        ]
        after = (
            [old + sum(new) / len(later) for old, *new in zip(now, *later, strict=True)]
            if later
            else now
        )
        means = self._mean(now) or 1.0, self._mean(after) or 1.0
        return array("f", [it / means[0] for it in now] + [it / means[1] for it in after]).tobytes()

    def _states(
        self, rates: dict[str, float], lasting: float, pressed: bool, one_more: bool
    ) -> list[tuple[float, float]]:
        """For each opponent, its chances of being in riichi, and of being tenpai without."""
        ordinary = rates["tenpai_pressed_odds" if pressed else "tenpai_calm_odds"]
        able = sum(seat.closed and not seat.riichi for seat in self.seats)
        later = one_more * (1 + (able - 1) * min(1, _SINCE_RIICHI * rates["declare_pressed"]))
        states = []
        for seat in self.seats:
            riichi = 1.0 if seat.riichi else later / able if seat.closed else 0.0
            states.append((riichi, (1 - riichi) / (1 + exp(-ordinary - seat.lead * lasting))))
        return states

    def _stage(
        self, left: int, acting: float, per_copy: float, riichi: bool, one_more: bool
    ) -> list[float]:
        """A go-around from `left` tiles, in which a share `acting` of the others play."""
        rates, others = _rates_at(self.profile, left), self.players - 1
        threatened = bool(self.declared) or one_more
        lasting = _LASTING ** ((self.tiles_left - left) / self.players)
        states = self._states(rates, lasting, threatened or riichi, one_more)
        declared = sum(state[0] for state in states)
        # Nobody chooses a discard in riichi; out of it, a player takes some care over each.
        blind = rates["risk_riichi"]
        care = 0.8 * blind if riichi or threatened else rates["ron_quiet"]
        ends = loss = risk = cost = able = 0.0
        for seat, (loud, quiet) in zip(self.seats, states, strict=True):
            loud_cost = seat.cost if seat.riichi else seat.riichi_cost
            loud_risk = loud * (seat.risk if seat.riichi else blind)
            loud_tsumo, quiet_tsumo = loud * rates["tsumo_riichi"], quiet * rates["tsumo_quiet"]
            frozen = min(others - 1.0, declared - loud)  # of those who might deal in to it
            ron = loud * rates["ron_riichi"] + quiet * rates["ron_quiet"]
            ends += (
                loud_tsumo
                + quiet_tsumo
                + (others - 1 - frozen) * ron
                + frozen * (loud + quiet) * blind
            )
            loss += (loud_tsumo * loud_cost + quiet_tsumo * seat.cost) * seat.share
            risk += loud_risk + quiet * care
            cost += loud_risk * loud_cost + quiet * care * seat.cost
            able += seat.closed and not seat.riichi
        # An opponent who is closed now may yet call.
        closed = lasting / _rates_at(self.profile, self.tiles_left)["closed"]
        declaring = rates["declare_pressed" if threatened or riichi else "declare_calm"]
        declares = able * declaring * min(1 / max(rates["closed"], 0.3), closed + (1 - lasting))
        throws = _throws(
            self.profile, left, "_at_riichi" if riichi else "_pressed" if threatened else ""
        )
        each = acting * per_copy
        return [
            1 - exp(-acting * ends),
            rates["tsumo_premium"] * loss / ends if ends else 0.0,
            0.0 if one_more or left < self.players else 1 - exp(-acting * declares),
            self.honba + RIICHI_STICK * (self.position.sticks + one_more + riichi),
            per_copy,
            min(risk, 0.35),
            cost / risk if risk else 0.0,
            min(rates["safe_share"] ** max(declared, 1), 0.6) if threatened else 0.0,
            1 / others,
            *[each * (declared + (others - declared) * rate) for rate in throws],
        ]

    def course(self, tiles_left: int, before: int) -> Course:
        """The rest of the round, where `before` of the others draw before the player does."""
        players, others = self.players, self.players - 1
        draws = max(0, (tiles_left - before + others) // players)
        # For each number of draws left: the tiles left, and how many of the others act.
        arounds = [(tiles_left, min(before, tiles_left))]
        for _ in range(draws):
            left = arounds[-1][0] - arounds[-1][1] - 1
            arounds.append((left, min(others, left)))
        # The others take useful tiles and useless ones alike, so only own draws thin the pool.
        per_copy = [1 / max(self.size - gone, 1) for gone in range(draws + 1)]
        stages, at_draw = array("f"), array("f")
        for riichi, one_more in ((False, False), (False, True), (True, False), (True, True)):
            for gone in reversed(range(draws + 1)):
                left, acting = arounds[gone]
                stages.extend(self._stage(left, acting / others, per_copy[gone], riichi, one_more))
            lasting = _LASTING ** (self.tiles_left / players)
            states = self._states(
                _rates_at(self.profile, 0),
                lasting,
                bool(self.declared) or riichi or one_more,
                one_more,
            )
            at_draw.extend(
                _payment_at_draw(list(map(sum, states)), tenpai) for tenpai in (False, True)
            )
        return Course(stages.tobytes(), at_draw.tobytes(), self.exposure, draws)
