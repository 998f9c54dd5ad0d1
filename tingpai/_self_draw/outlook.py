"""What players ask of a discard beyond its K: one more step, by counts alone."""

from dataclasses import dataclass

from tingpai._play.legal import later_calls
from tingpai._self_draw.results import Candidate
from tingpai._self_draw.waits import kept_tiles
from tingpai._ukeire.counts import Discard, count_any
from tingpai._values.hand import Hand
from tingpai._values.position import Position
from tingpai._values.position_facts import pool_of
from tingpai._values.tiles import CODE_OF, NAMES, TILES, TileCounts, tally

GOOD_WAIT = 5  # live copies


@dataclass(frozen=True)
class Outlook:
    widening: TileCounts
    """Draws that allow a larger K at the same shanten."""
    next_k: float | None
    """The average K after an effective draw and the widest discard. None at tenpai."""
    good_wait: float | None
    """For 1-shanten: the share of effective copies that lead to a wait of more than 4 tiles."""
    chi: TileCounts
    """The effective tiles that also lower shanten when called. Yaku are not checked."""
    pon: TileCounts


def less_one(counts: bytes, kind: int) -> bytes:
    return counts[:kind] + bytes([counts[kind] - 1]) + counts[kind + 1 :]


def _widest(position: Position, kept: list[int], kind: int) -> Discard:
    pool = less_one(pool_of(position), kind)
    rows = count_any(tally([*kept, kind])[0], 0, pool, position.rules.players)
    return min(rows, key=lambda row: (row.shanten, -row.K))


def good_wait_share(position: Position, row: Candidate | Discard) -> float:
    """Of a 1-shanten hand's effective copies. It must have some."""
    kept = kept_tiles(position, row.discard)
    waits = {name: _widest(position, kept, CODE_OF[name]).K for name in row.effective}
    return sum(copies for name, copies in row.effective.items() if waits[name] >= GOOD_WAIT) / row.K


def _callable(
    position: Position, candidate: Candidate, hand: Hand
) -> tuple[TileCounts, TileCounts]:
    found: dict[str, dict[str, int]] = {"chi": {}, "pon": {}, "kan": {}}
    players = position.rules.players
    for name, copies in candidate.effective.items() if candidate.shanten else ():
        for call in later_calls(hand, TILES[CODE_OF[name]], position.rules):
            rows = count_any(call.hand.counts, 0, pool_of(position), players)
            if any(r.shanten < candidate.shanten and r.discard not in call.forbidden for r in rows):
                found[call.meld.type][name] = copies
    return TileCounts(found["chi"]), TileCounts(found["pon"])


def look_ahead(position: Position, candidate: Candidate) -> Outlook:
    kept = kept_tiles(position, candidate.discard)
    widening, total = {}, 0
    for kind, copies in enumerate(pool_of(position)):
        if not copies or position.riichi:
            continue
        widest = _widest(position, kept, kind)
        if NAMES[kind] in candidate.effective:
            total += copies * widest.K
        elif widest.K > candidate.K:
            widening[NAMES[kind]] = copies
    steps = candidate.shanten > 0 and candidate.K > 0
    return Outlook(
        TileCounts(widening),
        total / candidate.K if steps else None,
        good_wait_share(position, candidate) if steps and candidate.shanten == 1 else None,
        *_callable(position, candidate, Hand._of(kept, position.melds)),
    )
