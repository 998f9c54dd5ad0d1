"""Reasons of safety, and the stance: push or fold."""

from collections.abc import Iterator, Sequence

from tingpai._kernel.table_model.constants import THREATENING
from tingpai._study.reasons.contrast import Contrast, mean_win
from tingpai._study.reasons.reason import Reason
from tingpai._table_model.reading.readings import Reading, combined
from tingpai._table_model.results import Action, name_of
from tingpai._values.position_facts import unseen_of
from tingpai._values.tiles import EAST, Tile

_SAFER = 0.003  # the lead in danger that is worth a mention
# From the safest down, as players rank them. Within a tier, the names explain no difference.
_TIERS = (
    ("genbutsu", "passed", "no wait", "fourth honour"),
    ("third honour",),
    ("suji", "no-chance", "second honour"),
    ("one-chance", "early outside", "half suji", "live honour"),
    ("non-suji",),
)
_TIER_OF = {name: tier for tier, names in enumerate(_TIERS) for name in names}


def _risk(reading: Reading, tile: Tile) -> float:
    return reading.tenpai * reading.waits[tile.kind]


def _threat(it: Contrast) -> Reading | None:
    """The opponent whom the hand could most easily deal in to, if that is worth folding to."""

    def worst(reading: Reading) -> float:
        return max(_risk(reading, tile) for tile in it.position.hand.tiles)

    found = max(it.readings, key=lambda reading: (reading.riichi, worst(reading)))
    danger = combined(it.readings)[0]
    risky = max(danger[tile.kind] for tile in it.position.hand.tiles) >= THREATENING
    return found if found.riichi or risky else None


def stance_of(it: Contrast, actions: Sequence[Action]) -> Reason:
    """A fold is set against the action that would win most often."""
    best, threat = it.best, _threat(it)
    figures = {
        "seat": threat and threat.opponent.place,
        "tile": best.discard,
        "danger": best.danger,
        "deal_in": best.deal_in,
        "win": best.win,
        "value": mean_win(best),
    }
    boldest = max(actions, key=lambda action: action.win)
    if best.stance == "push" or boldest.danger <= best.danger:
        return it.about_best(best.stance, "stance", **figures)
    pushing = {"danger": boldest.danger, "win": boldest.win, "value": mean_win(boldest)}
    figures |= {f"other_{name}": figure for name, figure in pushing.items()}
    return Reason("fold", "stance", name_of(best), name_of(boldest), figures)


def safety_of_best(it: Contrast) -> Iterator[Reason]:
    """What its tile is to the opponent who threatens; or to another, if its risk lies there."""
    threat, cut = _threat(it), it.best.discard
    if threat and cut:
        riskiest = max(it.readings, key=lambda each: _risk(each, cut))
        threat = riskiest if _risk(riskiest, cut) >= THREATENING else threat
        safety = threat.reader.reasons()[cut.kind]
        yield it.about_best(
            "tile_safety", "safety", seat=threat.opponent.place, tile=cut, safety=safety
        )


def _safer_now(it: Contrast, other_cut: Tile) -> Iterator[Reason]:
    cut, dangers = it.best.discard, (it.best.danger, it.other.danger)
    if cut is None:
        yield it.comparing("no_risk_now", "safety", other_tile=other_cut, other_danger=dangers[1])
        return
    reading = max(it.readings, key=lambda each: _risk(each, other_cut) - _risk(each, cut))
    classes = reading.reader.reasons()
    if _TIER_OF[classes[cut.kind]] >= _TIER_OF[classes[other_cut.kind]]:
        yield it.comparing("less_danger", "safety", tile=(cut, other_cut), danger=dangers)
        return
    yield it.comparing(
        "safer",
        "safety",
        seat=reading.opponent.place,
        tile=(cut, other_cut),
        safety=(classes[cut.kind], classes[other_cut.kind]),
        danger=dangers,
    )


def _safer_later(it: Contrast, other_cut: Tile) -> Iterator[Reason]:
    threat, live = _threat(it), unseen_of(it.position)[other_cut.kind]
    if threat and not _risk(threat, other_cut) and it.best.danger > it.other.danger:
        yield it.comparing("keeps_safe_tile", "safety", tile=other_cut, seat=threat.opponent.place)
    elif other_cut.kind >= EAST and live < 3 and it.position.hand.counts[other_cut.kind] == 1:
        yield it.comparing("keeps_safe_honour", "safety", tile=other_cut, live=live)


def safety_reasons(it: Contrast) -> Iterator[Reason]:
    best, other = it.best, it.other
    if it.gains["deal_ins"] <= 0 or best.deal_in >= other.deal_in:
        return
    if other.discard and other.danger > best.danger + _SAFER:
        yield from _safer_now(it, other.discard)
    elif (best.type, other.type) == ("discard", "riichi"):
        yield it.comparing("can_still_fold", "safety", deal_in=(best.deal_in, other.deal_in))
    elif it.cuts_apart and other.discard and best.type == "discard":
        yield from _safer_later(it, other.discard)
