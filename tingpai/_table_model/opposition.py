"""Set out a profile and a reading for the kernel's opposition.py, which makes chance of them."""

from functools import lru_cache
from math import log
from operator import mul
from typing import Any

from tingpai._kernel.scoring.payments import honba_points
from tingpai._kernel.table_model.constants import DEALER_PREMIUM, TELLING_MELDS, TELLING_RIVER
from tingpai._kernel.table_model.opposition import Forecast, Opposition, RateTable
from tingpai._table_model.endings import stakes_of
from tingpai._table_model.reading.danger import mean_cost
from tingpai._table_model.reading.profile import RATES, TILE_CLASSES, Profile
from tingpai._table_model.reading.readings import Reading, cost_of_rules
from tingpai._table_model.reading.signs import progress_of
from tingpai._values.position import Position
from tingpai._values.position_facts import dealer_of, tiles_left_of, unseen_of
from tingpai._values.rules import LIVE_WALL


def _logit(chance: float) -> float:
    chance = min(max(chance, 1e-9), 0.98)
    return log(chance / (1 - chance))


def _throws(rates: dict[str, float], plain: str, suji: str, safe: float) -> list[float]:
    """By class, in the order of go_arounds.pxd. `plain` and `suji` end the rates' names."""
    return [
        *(rates[f"throw_{name}{plain}"] for name in TILE_CLASSES),
        *(rates[f"throw_{name}{suji}"] for name in TILE_CLASSES[2:]),
        safe,
    ]


def _kernel_rates(profile: Profile, progress: float) -> dict[str, Any]:
    rates = {name: profile.rate(name, progress) for name in RATES}
    calm, pressed = _throws(rates, "", "", 0), _throws(rates, "_pressed", "_pressed", 0)
    defending = _throws(rates, "_at_riichi", "_suji", rates["throw_safe"])
    return rates | {
        "tenpai_odds": [_logit(rates["tenpai_calm"]), _logit(rates["tenpai_pressed"])],
        "declare": [rates["declare_calm"], rates["declare_pressed"]],
        "throws": [
            {"flows": calm, "wanted": [rates["wanted_open"], rates["wanted_dama"]]},
            {"flows": pressed, "wanted": [rates["wanted_pressed"]] * 2},
            {"flows": defending, "wanted": [rates["wanted_riichi"]] * 2},
        ],
    }


@lru_cache(16)
def _rate_table(profile: Profile) -> RateTable:
    wall = LIVE_WALL[profile.players]
    return RateTable([_kernel_rates(profile, 1 - left / wall) for left in range(wall + 1)])


def _is_closed(reading: Reading) -> bool:
    return all(meld.concealed for meld in reading.opponent.melds)


def _mean(unseen: bytes, by_kind: list[float]) -> float:
    return sum(map(mul, unseen, by_kind)) / max(sum(unseen), 1)


def _tsumo_share(position: Position, winner: int) -> float:
    """The player's payment for a self-draw, as a share of all that it brings with tsumo loss."""
    players, dealer = position.rules.players, dealer_of(position)
    plain = 1 / (players - 1) if winner == dealer else 1 / players  # of one who is not the dealer
    for_empty_seat = plain / 2 * (players == 3 and not position.rules.tsumo_loss)
    return plain * (1 + (dealer == 0)) + for_empty_seat


def _seats(
    position: Position, profile: Profile, readings: list[Reading], honba: int
) -> list[dict[str, float]]:
    dealer, progress = dealer_of(position), progress_of(position)
    pressed = any(it.riichi for it in readings)
    ordinary = _logit(profile.rate("tenpai_pressed" if pressed else "tenpai_calm", progress))
    riichi_cost = 1000 * profile.rate("cost_riichi", progress) * cost_of_rules(position.rules)
    seats = []
    for seat, it in enumerate(readings, 1):
        shown = len(it.opponent.river) / TELLING_RIVER + len(it.opponent.melds) / TELLING_MELDS
        seats.append(
            {
                "riichi": it.riichi,
                "closed": _is_closed(it),
                "lead": (_logit(it.tenpai) - ordinary) * min(1.0, shown),
                "cost": mean_cost(it),
                "riichi_cost": riichi_cost * (DEALER_PREMIUM if seat == dealer else 1) + honba,
                "share": _tsumo_share(position, seat),
                "risk": _mean(unseen_of(position), it.waits),
            }
        )
    return seats


def _exposure(unseen: bytes, profile: Profile, readings: list[Reading]) -> list[list[float]]:
    """Each kind's danger against an unseen tile's: now, and after one more riichi."""
    now = [0.0] * len(unseen)
    for it in readings:
        now = [old + it.tenpai * wait for old, wait in zip(now, it.waits, strict=True)]
    able, after = [it for it in readings if _is_closed(it) and not it.riichi], now
    for it in able:
        waits = it.reader.waits(profile.weights["riichi_wait"])
        after = [old + wait / len(able) for old, wait in zip(after, waits, strict=True)]
    means = _mean(unseen, now) or 1.0, _mean(unseen, after) or 1.0
    return [[it / mean for it in row] for row, mean in zip((now, after), means, strict=True)]


def forecast_of(
    position: Position, profile: Profile, readings: list[Reading], sticks: int
) -> Forecast:
    """The rest of the round, from just after the player's discard."""
    players, unseen = position.rules.players, unseen_of(position)
    honba = honba_points(position.honba, players)
    return Opposition(
        _rate_table(profile),
        _seats(position, profile, readings, honba),
        stakes_of(position, sticks - position.riichi),  # the kernel adds a riichi's own stick
        _exposure(unseen, profile, readings),
        tiles_left_of(position),
        sum(unseen),
    ).forecast()
