"""The values behind a move, as the `meta` of an mjai answer.

`mask_bits` and `q_values` are laid out as Mortal's are, so that its viewers can show them.
"""

from typing import Any

from tingpai._table_model.placings.placing import points_ahead
from tingpai._table_model.results import Action, Advice
from tingpai._values.json_form import plain
from tingpai._values.tiles import CODE_OF, NAMES, Tile

# The bits after those of the 37 discards. A chi goes by its called tile: lowest, middle or highest.
_BITS = {
    4: ("riichi", "chi", "middle chi", "highest chi", "pon", "kan", "win", "abort", "pass"),
    3: ("riichi", "pon", "kan", "north", "win", "abort", "pass"),
}
_SHOWN = ("type", "discard", "meld", "net", "worth", "win", "deal_in", "danger")
_POINTS_IN_Q = 1000


def _bit_of(action: Action, players: int, offer: Tile | None, declaring: bool) -> int:
    if action.discard and (declaring or action.type == "discard"):
        return CODE_OF[action.discard]
    bit = len(NAMES) + _BITS[players].index(action.type)
    is_chi = action.type == "chi"
    return bit + (offer.kind - action.meld.tiles[0].kind if is_chi and offer and action.meld else 0)


def meta_of(advice: Advice, declaring: bool) -> dict[str, Any]:
    """Once riichi has been announced, the choice is among its discards."""
    actions = [it for it in advice.actions if it.type == "riichi" or not declaring]
    values: dict[int, float] = {}
    for action in actions:
        bit = _bit_of(action, advice.position.rules.players, advice.offer, declaring)
        ahead = points_ahead(action, actions[0], advice.payoff, advice.position)
        values.setdefault(bit, ahead / _POINTS_IN_Q)  # of several that share a bit, the best
    return {
        "q_values": [values[bit] for bit in sorted(values)],
        "mask_bits": sum(1 << bit for bit in values),
        "actions": [{name: plain(getattr(it, name)) for name in _SHOWN} for it in actions],
    }
