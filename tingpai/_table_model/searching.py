"""Search a near hand's discards to the win, over the rest of the round."""

from collections.abc import Callable

from tingpai._kernel.table_model.opposition import Forecast
from tingpai._kernel.table_model.walk import TableSearch
from tingpai._play.legal import is_double_riichi, may_declare
from tingpai._play.scoring import points_scorer
from tingpai._table_model.effort import Effort, Reach
from tingpai._table_model.reading.readings import Reading, combined
from tingpai._table_model.reading.tile_classes import classes_against, suji_kinds, tile_classes
from tingpai._ukeire.counts import Discard
from tingpai._values.position import Position
from tingpai._values.position_facts import pool_of, pool_reds
from tingpai._values.tiles import CODE_OF, KINDS, Tile, codes_of, mask_of, tally

Watcher = Callable[[int], None]
Lanes = list[float]  # as in the kernel's expectation.pxd, for a tile that has not dealt in
Searched = dict[Tile | None, tuple[Lanes, Lanes]]  # by discard: without riichi, and with it


def new_search(position: Position, forecast: Forecast, readings: list[Reading]) -> TableSearch:
    hand, river = position.hand, mask_of(position.river)
    # One that has let a win go by in riichi can never ron.
    furiten = (1 << KINDS) - 1 if position.passed_win and position.riichi else river
    scorer = points_scorer(position, may_declare(position))
    scorer.at_real_table(is_double_riichi(position))
    held, pool = tally(codes_of(hand.tiles)), (pool_of(position), pool_reds(position))
    search = TableSearch(forecast, scorer, held, pool, position.rules.players)
    danger, classes = combined(readings)[0], tile_classes(position)
    pressed = classes_against(classes, [it.reader.safe() for it in readings if it.riichi])
    safest = min((tile.kind for tile in hand.tiles), key=danger.__getitem__)
    search.set_table(furiten, suji_kinds(river), classes, pressed, safest)
    return search


def _search_rows(
    search: TableSearch, position: Position, rows: list[Discard], effort: Effort
) -> Searched | None:
    """None, if the search does not fit the effort."""
    nearest, river, found = min(row.shanten for row in rows), mask_of(position.river), {}
    for row in rows:
        tile = row.discard
        reach = Reach(0) if position.riichi else effort.reaches[nearest][row.shanten > nearest]
        suji = suji_kinds(river | 1 << tile.kind if tile else river)
        lanes = search.weigh(CODE_OF[tile] if tile else -1, suji, *reach)
        if lanes is None:
            return None
        found[tile] = lanes
    return found


def search_discards(
    position: Position,
    rows: list[Discard],
    forecast: Forecast,
    readings: list[Reading],
    efforts: list[Effort],
    watcher: Watcher | None,
) -> Searched:
    """Each of `rows`, by the first effort that fits; or nothing, if the hand is too wide."""
    for attempt in efforts:
        search = new_search(position, forecast, readings)
        search.allow(attempt.work, attempt.memory, watcher)
        if found := _search_rows(search, position, rows, attempt):
            return found
    return {}
