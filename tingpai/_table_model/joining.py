"""Join a move's learned figures with those of the search."""

from typing import NamedTuple

from tingpai._kernel.play.table import MoveFields
from tingpai._kernel.table_model.constants import SEARCH_SHARE
from tingpai._kernel.table_model.learned.net import LANE_ORDER
from tingpai._play.kernel_codes import NO_TILE
from tingpai._play.legal import Move
from tingpai._table_model.searching import Lanes, Searched
from tingpai._ukeire.counts import Discard
from tingpai._values.tiles import CODE_OF, Tile

_SEARCHED = "discard", "riichi", "pass"
_NET, _TSUMO, _RON, _DEAL_IN, _WON, _DEALT, _OTHERS, _DRAWN = LANE_ORDER
# The search claims a few more wins than it gets: in self-play, this share come.
_WINS_THAT_COME = 0.94
_NORTH_LEAD = 30  # points: enough to rank first, with the places too
_FAR_MORE = 1.5  # times what the net says
_FEW_WINS = 0.001  # too small a chance to take a mean over


class Weighed(NamedTuple):
    """A move that does not end the round."""

    move: Move
    fields: MoveFields
    row: Discard
    """Its discard, if it has one, and the hand that it leaves."""
    lanes: Lanes
    """Once its tile has passed."""
    risked: Tile | None
    """The tile that could deal in, with its danger and the expected loss."""
    danger: float
    loss: float
    dispute: float = 0.0
    """How much more the search made of its net than the learned value did."""

    @property
    def net(self) -> float:
        return float((1 - self.danger) * self.lanes[_NET] - self.loss)

    @property
    def discard_after_call(self) -> int:
        """As the kernel takes it."""
        return CODE_OF[self.row.discard] if self.move.melding and self.row.discard else NO_TILE


def _sobered(searched: Lanes) -> Lanes:
    lanes = list(searched)
    lanes[_NET] -= (1 - _WINS_THAT_COME) * lanes[_WON]
    for lane in (_TSUMO, _RON, _WON):
        lanes[lane] *= _WINS_THAT_COME
    return lanes


def _joined(it: Weighed, searched: Lanes) -> Weighed:
    searched = _sobered(searched)
    it = it._replace(dispute=searched[_NET] - it.lanes[_NET])
    pairs = zip(it.lanes, searched, strict=True)
    lanes = [own + SEARCH_SHARE * (other - own) for own, other in pairs]
    if it.row.shanten > 0:
        return it._replace(lanes=lanes)
    # The search knows exactly how a tenpai can win, and what it is paid, under any rules. So only
    # the chance of a win is joined.
    wins, searched_wins = lanes[_TSUMO] + lanes[_RON], searched[_TSUMO] + searched[_RON]
    scale = wins / searched_wins if searched_wins > _FEW_WINS else 1
    # A dama's ron is bounded by its yaku, so the net may lower that but not raise it.
    lanes[_RON] = searched[_RON] * (min(scale, 1) if it.move.type == "discard" else scale)
    lanes[_TSUMO] = scale * searched_wins - lanes[_RON]
    return _with_more_won(it._replace(lanes=lanes), scale * searched[_WON] - lanes[_WON])


def _with_more_won(it: Weighed, points: float) -> Weighed:
    lanes, points = it.lanes.copy(), max(points, -it.lanes[_WON])
    lanes[_NET] += points
    lanes[_WON] += points
    return it._replace(lanes=lanes)


def with_known_prize(it: Weighed, prize: float) -> Weighed:
    """For a call into tenpai, which is not searched. Self-play has too few of the biggest hands for
    the net to know them, but the scorer does."""
    won = prize * (it.lanes[_TSUMO] + it.lanes[_RON])
    return _with_more_won(it, won - it.lanes[_WON]) if won > _FAR_MORE * it.lanes[_WON] else it


def without_tsumo_loss(lanes: Lanes, dealer: bool) -> Lanes:
    """Two players share the empty seat's payment. The net sees too little of that rule to learn its
    full size, which is known: a mangan tsumo goes from 2,000/4,000 to 3,000/5,000, and the dealer's
    from 4,000 to 6,000 all."""
    more_won, more_paid = (1 / 2, 1 / 4) if dealer else (1 / 3, 1 / 2)
    won = more_won * lanes[_WON] * lanes[_TSUMO] / max(lanes[_TSUMO] + lanes[_RON], _FEW_WINS)
    paid = more_paid * lanes[_OTHERS]
    gains = {_NET: won + paid, _WON: won, _OTHERS: paid}
    return [value + gains.get(lane, 0) for lane, value in enumerate(lanes)]


def with_north_first(weighed: list[Weighed]) -> list[Weighed]:
    """For a quiet table. A spare north that is kept will only be extracted later, so to do it now
    is no worse than any discard. The net rates the wait a little too high."""
    discards = [it for it in weighed if it.move.type == "discard" and it.row.discard != "4z"]
    if not discards:
        return weighed
    best = max(discards, key=lambda it: it.lanes[_NET])
    return [
        _with_more_won(it, max(0, best.lanes[_NET] + _NORTH_LEAD - it.lanes[_NET]))
        if it.move.type == "north" and it.row.shanten <= best.row.shanten
        else it
        for it in weighed
    ]


def as_fold(it: Weighed, lanes: Lanes) -> Weighed:
    """With the lanes of folding from then on. Play for points may fold too, so it nets no more."""
    return it._replace(lanes=[min(lanes[_NET], it.lanes[_NET]), *lanes[_NET + 1 :]])


def shifted(it: Weighed, shifts: Lanes) -> Weighed:
    """No chance falls below zero, and no payment changes hands."""
    wanted = [value + shift for value, shift in zip(it.lanes, shifts, strict=True)]
    lanes = wanted.copy()
    for lane in (_TSUMO, _RON, _DEAL_IN, _WON):
        lanes[lane] = max(0.0, lanes[lane])
    for lane in (_DEALT, _OTHERS):
        lanes[lane] = min(0.0, lanes[lane])
    lanes[_NET] += sum(lanes[_WON:]) - sum(wanted[_WON:])
    return it._replace(lanes=lanes)


def _levelled(joined: list[Weighed], learned: list[Weighed]) -> list[Weighed]:
    """The search's opponents are a little tame. So what the others do to the best move is as the
    net has it, and every move shifts by as much."""
    best = max(range(len(joined)), key=lambda at: joined[at].net)
    shifts = [0.0] * len(LANE_ORDER)
    for lane in (_DEAL_IN, _DEALT, _OTHERS, _DRAWN):
        shifts[lane] = learned[best].lanes[lane] - joined[best].lanes[lane]
    shifts[_NET] = sum(shifts[_WON:])
    return [shifted(it, shifts) for it in joined]


def join(weighed: list[Weighed], searched: Searched) -> list[Weighed]:
    """A kan or a north is not searched. So that it still compares, its wins gain or lose as
    many points as the net's best searched move does."""
    plain = [it for it in weighed if it.move.type in _SEARCHED]
    joined = [_joined(it, searched[it.row.discard][it.move.type == "riichi"]) for it in plain]
    joined = _levelled(joined, plain)
    best = max(range(len(plain)), key=lambda at: plain[at].lanes[_NET])
    gain = joined[best].lanes[_NET] - plain[best].lanes[_NET]
    return joined + [_with_more_won(it, gain) for it in weighed if it.move.type not in _SEARCHED]
