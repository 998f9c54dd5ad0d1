"""Rank every legal action at a real table."""

from typing import Unpack

from tingpai._basics.checks import one_of
from tingpai._basics.errors import PositionError
from tingpai._basics.messages import say
from tingpai._play.legal import shows_offer, source_of
from tingpai._table_model.placings.scoreboards import knows_its_game
from tingpai._table_model.reading.danger import table_model
from tingpai._table_model.reading.profile import Profile, ProfileInput, profile_for
from tingpai._table_model.results import Advice
from tingpai._table_model.searching import Watcher
from tingpai._table_model.weighing import Weigher
from tingpai._values.keywords import EFFORTS, PositionKeywords
from tingpai._values.notation import read_tile
from tingpai._values.opponent import PLACES
from tingpai._values.payoffs import (
    POINTS,
    USUAL,
    PayoffInput,
    counts_places,
    payoff_of,
    read_payoff,
)
from tingpai._values.position import Position, PositionInput, as_position, changed
from tingpai._values.position_facts import is_short, must_discard
from tingpai._values.tiles import Tile, codes_of, in_order


def showing(position: Position, offer: Tile | None, source: str) -> Position:
    """The position with the tile on offer in view, if it was not already."""
    if offer is None or shows_offer(position, offer, source):
        return position
    return changed(position, visible=in_order(codes_of([*position.visible, offer])))


def run_advice(
    position: Position,
    profile: Profile,
    effort: str,
    offer: Tile | None = None,
    source: str = "left",
    watcher: Watcher | None = None,
    payoff: str | None = None,
) -> Advice:
    """`payoff` is a read one."""
    if is_short(position):
        raise PositionError(say("advice_needs_melds", field="hand"))
    if not must_discard(position):
        offer = offer or position.on_offer
    elif offer:
        raise PositionError(say("cannot_call_now", field="hand", count=len(position.hand)))
    if offer:
        source = source_of(position, offer, source)
    seen = showing(position, offer, source)
    chosen = payoff_of(payoff, position.rules, position.length) if payoff else None
    assumed = [say("placings" if counts_places(chosen) else "net_points"), say("learned_value")]
    model = table_model(seen, profile, *assumed, *[say("ura_without_dora")] * (not position.dora))
    weigher = Weigher(seen, profile, offer, source, chosen)
    actions = weigher.rank(effort, watcher)
    stakes = weigher.placing.stakes if weigher.placing and counts_places(chosen) else None
    return Advice(position, offer, source if offer else None, model, actions, chosen, stakes)


def payoff_for(position: Position, stated: str | None) -> str | None:
    """Where none is stated, the usual one; or none, if the round or the scores are not known."""
    return stated or (USUAL if knows_its_game(position) else None)


def payoff_in_play(position: Position, wanted: str) -> str | None:
    """For a log or a live game: none for points alone, or where it does not give the scores."""
    return wanted if wanted != POINTS and knows_its_game(position) else None


def advise(
    hand: PositionInput,
    offer: str | None = None,
    source: str = "left",
    *,
    effort: str = "normal",
    profile: ProfileInput = None,
    payoff: PayoffInput = None,
    **table: Unpack[PositionKeywords],
) -> Advice:
    """Rank every legal action by its expected points over the rest of a real round.

    With `offer`, those are passing and each call on that discard from `source`; a position's
    own `on_offer` serves as well. The figures are estimates, for opponents who play as the profile
    does. With a `payoff`, and the `round` and `scores`, they are ranked by their final places.

    >>> advise("123m789p13s55567s1z", turn=12, dora="5s", seat_wind="E").best.type
    'riichi'
    """
    position = as_position(hand, table)
    players = position.rules.players
    one_of("source", source, PLACES[players][::-1])
    tile = None if offer is None else read_tile(offer, "offer")
    chosen, effort = profile_for(profile, players), one_of("effort", effort, EFFORTS)
    spelling = None if payoff is None else read_payoff(payoff)
    return run_advice(position, chosen, effort, tile, source, payoff=spelling)
