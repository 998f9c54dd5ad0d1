"""Call or pass on another player's discard."""

from dataclasses import dataclass
from typing import Unpack

from tingpai._basics.checks import one_of
from tingpai._basics.errors import PositionError
from tingpai._basics.messages import say
from tingpai._kernel.self_draw.ranking import merit_of
from tingpai._play.legal import legal_calls, may_ron, shows_offer, source_of
from tingpai._self_draw.after_melding import draws_after_kan, with_hand
from tingpai._self_draw.analyze import Keywords, read_request, weigh_option
from tingpai._self_draw.assumptions import notes_on, noting
from tingpai._self_draw.results import Model, Option
from tingpai._self_draw.search.engine import Watcher
from tingpai._self_draw.search.searched import SearchedPosition
from tingpai._self_draw.settings import Settings
from tingpai._self_draw.waits import HandValue, kept_tiles, value_of_win
from tingpai._values.json_form import Result
from tingpai._values.notation import read_tile
from tingpai._values.opponent import PLACES
from tingpai._values.position import Position, PositionInput
from tingpai._values.position_facts import horizon_of, is_short, must_discard
from tingpai._values.tiles import CODE_OF, NAMES, Tile, codes_of, in_order

SOURCES = {players: places[::-1] for players, places in PLACES.items()}


@dataclass(frozen=True, repr=False)
class CallAnalysis(Result):
    """Passing and every legal call, best first. Passing wins ties."""

    position: Position
    offer: Tile
    source: str
    completes: bool
    """The offer completes the hand's shape."""
    ron: HandValue | None
    """What winning on the offer pays; None without a yaku, in furiten, or for a short hand."""
    model: Model
    options: tuple[Option, ...]

    @property
    def best(self) -> Option:
        return self.options[0]

    def __repr__(self) -> str:
        best = f"{self.best.action} {self.best.meld or ''}".strip()
        return f"<CallAnalysis {self.position.hand} offer={self.offer} best={best}>"


def _horizons(position: Position, source: str) -> tuple[int, int]:
    """The own draws left after passing, and after a chi or pon and its discard."""
    players = position.rules.players
    if position.draws is not None:
        return position.draws, position.draws
    if position.tiles_left is not None:
        until_own_turn = SOURCES[players].index(source)
        passing = (position.tiles_left - until_own_turn + players - 1) // players
        return passing, position.tiles_left // players
    return horizon_of(position), horizon_of(position) - (source == "left")


def run_call(
    position: Position, offer: Tile, source: str, settings: Settings, watcher: Watcher | None = None
) -> CallAnalysis:
    if must_discard(position):
        raise PositionError(say("cannot_call_now", count=len(position.hand)))
    others, source = list(position.visible), source_of(position, offer, source)
    if shows_offer(position, offer, source):
        others.remove(offer)
    passing, calling = _horizons(position, source)
    passed = SearchedPosition(
        with_hand(position, position.hand, passing, visible=in_order(codes_of([*others, offer]))),
        settings,
        watcher,
    )
    passed.engine.close()
    model, waiting = passed.model, passed.candidates[0]
    options = [Option("pass", None, (), model.draws, model.strategy, waiting, passed.position)]
    for call in legal_calls(position, offer, source):
        draws = draws_after_kan(position, calling) if call.meld.type == "kan" else calling
        after = with_hand(
            position, call.hand, draws, visible=tuple(others), forbidden=call.forbidden
        )
        options.append(weigh_option(passed, after, call))
    model = noting(model, *notes_on(options), say("only_this_call"))
    # The objective alone decides against passing; without odds, passing stands.
    options[1:] = sorted(
        options[1:], key=lambda it: merit_of(settings.objective, it.best), reverse=True
    )
    options.sort(key=lambda it: merit_of(settings.objective, it.best)[0], reverse=True)
    completes = waiting.shanten == 0 and NAMES[offer.kind] in (*waiting.effective, *waiting.dead)
    ron = None
    if not is_short(position) and may_ron(position, offer):
        ron = value_of_win(position, kept_tiles(position, None), CODE_OF[offer], tsumo=False)
    return CallAnalysis(position, offer, source, completes, ron, model, tuple(options))


def analyze_call(
    hand: PositionInput, offer: str, source: str = "left", **keywords: Unpack[Keywords]
) -> CallAnalysis:
    """Compare passing with every legal chi, pon and open kan of `offer`.

    `source` is `left`, `across` or `right`. Do not list the offer under `visible`. It may end
    its source's river, as in a tracker's position.
    """
    position, settings = read_request(hand, keywords)
    one_of("source", source, SOURCES[position.rules.players])
    return run_call(position, read_tile(offer, "offer"), source, settings)
