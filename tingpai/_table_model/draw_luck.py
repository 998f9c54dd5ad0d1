"""How lucky a draw was: what the hand is worth with it, less the mean over all that it could have
drawn. By the learned value alone."""

from tingpai._kernel.shapes import counting
from tingpai._table_model.endings import winning
from tingpai._table_model.reading.profile import Profile
from tingpai._table_model.weighing import Weigher
from tingpai._values.hand import Hand
from tingpai._values.position import Position, changed
from tingpai._values.position_facts import pool_reds, unseen_of
from tingpai._values.tiles import CODE_OF, FIVES, KIND_OF, KINDS, TILES, Tile, codes_of, tally


def _copies_by_code(position: Position, drawn: Tile) -> list[int]:
    """Of the tiles that were unseen before the draw."""
    copies = [*unseen_of(position), 0, 0, 0]
    for suit, five in enumerate(FIVES):
        red = pool_reds(position) >> suit & 1
        copies[five], copies[KINDS + suit] = copies[five] - red, red
    copies[CODE_OF[drawn]] += 1
    return copies


def luck_of_draw(position: Position, profile: Profile) -> float:
    """Zero for a hand that has not just drawn."""
    drawn = position.hand.drawn
    if drawn is None:
        return 0.0
    kept, copies = codes_of(position.hand.tiles), _copies_by_code(position, drawn)
    kept.remove(CODE_OF[drawn])

    def after_drawing(code: int) -> Position:
        return changed(position, hand=Hand._of([*kept, code], position.melds, TILES[code]))

    # The others are read in the same way whatever was drawn, so that luck averages exactly zero.
    weigher = Weigher(after_drawing(copies.index(max(copies))), profile)
    nets = weigher.adviser.after_each_draw()
    waits = counting.waits(tally(kept)[0], position.rules.players)
    for code, tile in enumerate(TILES):
        if copies[code] and waits >> KIND_OF[code] & 1:
            win = winning(after_drawing(code), tile, False, weigher.sticks)
            nets[code] = win.net if win.parts.wins else nets[code]
    mean = sum(count * net for count, net in zip(copies, nets, strict=True)) / sum(copies)
    return float(nets[CODE_OF[drawn]] - mean)
