"""Players that do not search: baselines, and the first opponents that a profile is fitted on."""

import random

from tingpai._play.choice import Choice
from tingpai._play.legal import Move
from tingpai._play.loading import table_of
from tingpai._play.scoring import has_yaku
from tingpai._table_model.reading.signs import readers_of
from tingpai._ukeire.counts import Discard, count_any, count_discards
from tingpai._values.hand import Hand
from tingpai._values.position import Position
from tingpai._values.position_facts import is_closed, pool_of
from tingpai._values.tiles import CODE_OF, EAST, ORPHANS, Tile

# The order in which a folding player trusts the reasons for a tile's safety.
_SAFEST_FIRST = (
    *("genbutsu", "passed", "no wait", "fourth honour", "third honour", "second honour", "suji"),
    *("no-chance", "live honour", "one-chance", "early outside", "half suji", "non-suji"),
)


def _is_yakuhai(position: Position, kind: int) -> bool:
    return kind >= EAST + 4 or kind in (CODE_OF[position.seat_wind], CODE_OF[position.round_wind])


def _widest(position: Position, rows: list[Discard]) -> Discard:
    by_code = {CODE_OF[row.discard or ""]: row for row in rows}
    return by_code[table_of(position).widest(0, sum(1 << code for code in by_code))]


class RandomPlayer:
    """Any discard, and nothing else."""

    def choose(self, choice: Choice) -> Move:
        cuts = [move for move in choice.moves if move.type == "discard"]
        return random.Random(str(choice.position.hand)).choice(cuts) if cuts else Move("pass")


class WidestPlayer:
    """The most effective tiles, and riichi at once. It never calls or folds."""

    def choose(self, choice: Choice) -> Move:
        if choice.offer:
            return Move("pass")
        tile = _widest(choice.position, count_discards(choice.position)).discard
        riichi = Move("riichi", tile)
        return choice.find("north") or (riichi if riichi in choice.moves else Move("discard", tile))


class SimplePlayer:
    """It calls towards yakuhai and tanyao, stays dama with a yaku and a poor wait or two dora, and
    folds to a riichi unless it is tenpai."""

    def choose(self, choice: Choice) -> Move:
        position = choice.position
        threatened = any(it.riichi_at is not None for it in position.opponents)
        rows = count_discards(position)
        if choice.offer:
            return self._call(choice, rows[0].shanten, threatened)
        if north := choice.find("north"):
            return north
        if not is_closed(position) and not self._has_yakuhai(position, position.hand):
            rows = [row for row in rows if Tile(row.discard or "").kind in ORPHANS] or rows
        best = _widest(position, rows)
        if threatened and best.shanten > 0:
            return Move("discard", self._safest(position))
        riichi = Move("riichi", best.discard)
        declares = riichi in choice.moves and best.K and not self._stays_dama(position, best)
        return riichi if declares else Move("discard", best.discard)

    def _has_yakuhai(self, position: Position, hand: Hand) -> bool:
        sets = [meld.tiles[0].kind for meld in hand.melds]
        sets += [kind for kind, count in enumerate(hand.counts) if count >= 3]
        return any(_is_yakuhai(position, kind) for kind in sets)

    def _call(self, choice: Choice, shanten: int, threatened: bool) -> Move:
        position = choice.position
        for move in choice.moves:
            if not move.melding or move.type == "kan":
                continue
            hand, barred = move.melding.hand, move.melding.forbidden
            rows = count_any(hand.counts, 0, pool_of(position), position.rules.players)
            after = min(row.shanten for row in rows if row.discard not in barred)
            simples = not any(tile.kind in ORPHANS for meld in hand.melds for tile in meld.tiles)
            tanyao = simples and after <= 1 and sum(hand.counts[kind] for kind in ORPHANS) <= 1
            yaku = self._has_yakuhai(position, hand) or (tanyao and position.rules.open_tanyao)
            if after < shanten and yaku and not (threatened and after):
                return move
        return Move("pass")

    def _stays_dama(self, position: Position, row: Discard) -> bool:
        counts = bytearray(position.hand.counts)
        counts[Tile(row.discard or "").kind] -= 1
        dora = sum(tile.red + (tile in position.dora) for tile in position.hand.tiles)
        yaku = all(has_yaku(position, bytes(counts), Tile(it), ron=True) for it in row.effective)
        return yaku and (row.K <= 4 or dora >= 2)

    def _safest(self, position: Position) -> Tile | None:
        readers = zip(position.opponents, readers_of(position), strict=True)
        reasons = [reader.reasons() for it, reader in readers if it.riichi_at is not None]

        def risk(row: Discard) -> tuple[int, int, int]:
            kind = Tile(row.discard or "").kind
            return sum(_SAFEST_FIRST.index(it[kind]) for it in reasons), row.shanten, -row.K

        return min(count_discards(position), key=risk).discard
