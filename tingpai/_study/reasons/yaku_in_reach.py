"""How many tiles a hand lacks for the yaku that players steer toward."""

from collections import Counter
from collections.abc import Sequence

from tingpai._values.position import Position
from tingpai._values.tiles import EAST, ORPHANS, Tile

# By the names that the `mahjong` package gives them: the most that a yaku in reach may lack.
MOST_LACKING = {
    "Honitsu": 4,
    "Tanyao": 2,
    "Sanshoku Doujun": 2,
    "Ittsu": 2,
    "Chiitoitsu": 2,
    "Kokushi Musou": 4,
}
_OUT_OF_REACH = 14


def _outside(concealed: Sequence[int], melded: Sequence[int], allowed: set[int]) -> int:
    """The tiles that would have to go."""
    return sum(it not in allowed for it in concealed) if allowed >= set(melded) else _OUT_OF_REACH


def _lacking_runs(position: Position, held: set[int], starts: Sequence[int]) -> int:
    runs = {meld.tiles[0].kind for meld in position.melds if meld.type == "chi"} & set(starts)
    if len(position.melds) - len(runs) > 1:
        return _OUT_OF_REACH
    return sum(start + step not in held for start in set(starts) - runs for step in range(3))


def lacking_for(position: Position, kept: Sequence[Tile]) -> dict[str, int]:
    """For a flush and tanyao, the tiles that must be replaced; for seven pairs, the pairs; and
    else, the kinds that it needs."""
    kinds, honours = [tile.kind for tile in kept], set(range(EAST, 34))
    melded = [tile.kind for meld in position.melds for tile in meld.tiles]
    held, suits = set(kinds), (0, 9, 18)
    simples = position.rules.open_tanyao or all(meld.concealed for meld in position.melds)
    pairs = sum(count > 1 for count in Counter(kinds).values())
    return {
        "Honitsu": min(_outside(kinds, melded, {*range(it, it + 9), *honours}) for it in suits),
        "Tanyao": _outside(kinds, melded, set(range(EAST * simples)) - set(ORPHANS)),
        "Sanshoku Doujun": min(
            _lacking_runs(position, held, [rank + it for it in suits]) for rank in range(7)
        ),
        "Ittsu": min(_lacking_runs(position, held, [it, it + 3, it + 6]) for it in suits),
        "Chiitoitsu": _OUT_OF_REACH if melded else 7 - pairs,
        "Kokushi Musou": _OUT_OF_REACH if melded else len(set(ORPHANS) - held),
    }
