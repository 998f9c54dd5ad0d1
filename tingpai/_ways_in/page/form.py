"""The page's form: from its text fields to a position, and on to the position after a draw."""

from typing import Any

from tingpai._basics.checks import one_of
from tingpai._basics.errors import PositionError, TingpaiError, blame
from tingpai._basics.messages import say
from tingpai._self_draw.analyze import read_request
from tingpai._self_draw.explain import Explanation, Route
from tingpai._self_draw.settings import Settings
from tingpai._self_draw.waits import kept_tiles
from tingpai._values import notation
from tingpai._values.hand import Hand, Meld, read_melds
from tingpai._values.links import keywords_in
from tingpai._values.opponent import PLACES, read_opponent
from tingpai._values.position import Position, changed
from tingpai._values.position_facts import horizon_of, must_discard, tiles_left_of
from tingpai._values.presets import preset_of, read_preset
from tingpai._values.rules import TENHOU
from tingpai._values.tiles import CODE_OF, TILES, Tile
from tingpai._ways_out.review.scenes import meld_data, river_data

Form = dict[str, str]
Answer = dict[str, Any]
_TILE_MARKS = {"hand": "[(+", "river": "_*-", "visible": "", "dora_indicators": "", "offer": ""}


def number_in(form: Form, name: str) -> int:
    text = form.get(name) or "0"
    if not (text.isdecimal() and len(text) < 12):
        raise TingpaiError(say("bad_request"))
    return int(text)


def _opponent_tiles(place: str, text: str) -> list[Any]:
    seat = read_opponent(place, text)
    norths = [{"tiles": ["4z"], "concealed": False}] * seat.norths
    return [*river_data(seat), *map(meld_data, seat.melds), *norths]


def _field_tiles(field: str, text: str) -> tuple[list[Any], list[Any]]:
    """What a field shows, and any of the player's own melds that it spells."""
    if field == "melds":
        return [], list(map(meld_data, read_melds(text)))
    if field in PLACES[4]:
        return _opponent_tiles(field, text), []
    spelled = notation.read(text, field, _TILE_MARKS[field])
    called = spelled.marked["-"]
    tiles = [TILES[code] + "-" * (at in called) for at, code in enumerate(spelled.codes)]
    return tiles, [meld_data(Meld._of(*meld)) for meld in spelled.melds]


def read_tiles(form: Form) -> tuple[dict[str, Any], list[TingpaiError]]:
    """The tiles and melds of each field that can be read, for the picker; and the others' faults.

    The hand may be unfinished.
    """
    found, faults = dict[str, Any](), []
    for field in ("melds", *_TILE_MARKS, *PLACES[4]):
        try:
            found[field], melds = _field_tiles(field, form.get(field, ""))
        except TingpaiError as error:
            faults.append(blame(error, field))
            continue
        if "melds" in found:
            found["melds"] += melds
    return found, faults


def has_red_fives(form: Form) -> bool:
    """For the picker. A preset that cannot be read is reported with the rest of the form."""
    if form.get("red_fives") in ("true", "false"):
        return form["red_fives"] == "true"
    try:
        return preset_of(read_preset(form.get("preset") or TENHOU.preset, files=False)).red_fives
    except TingpaiError:
        return TENHOU.red_fives


def read_offer(form: Form, position: Position) -> tuple[Tile | None, str]:
    if not form.get("offer", "").strip():
        return None, "left"
    if must_discard(position):
        raise PositionError(say("cannot_call_now", field="offer", count=len(position.hand)))
    source = one_of("source", form.get("source") or "left", PLACES[position.rules.players])
    return notation.read_tile(form["offer"], "offer"), source


def read_form(form: Form) -> tuple[Position, Settings]:
    keywords: Any = keywords_in(form)
    position, settings = read_request(form.get("hand", ""), keywords)
    turn_is_open = not keywords.keys() & {"turn", "draws", "tiles_left"}
    left = tiles_left_of(position)
    if (
        turn_is_open
        and position.opponents
        and left // position.rules.players < horizon_of(position)
    ):
        # The others' rivers say how late it is, for both models.
        return read_request(form.get("hand", ""), keywords | {"tiles_left": left})
    return position, settings


def after_draw(explanation: Explanation, route: Route) -> Position:
    """The position that a route's first draw leads to."""
    position, candidate, draw = explanation.position, explanation.candidate, route.draw
    wall = None if position.wall is None else list(position.wall)
    if wall is not None:
        draw = draw if draw in wall else next(tile for tile in wall if tile.kind == draw.kind)
        wall.remove(draw)
    riichi = (
        explanation.model.objective == "score" and candidate.riichi and candidate.riichi.declare
    )
    by_wall = position.tiles_left is not None and position.draws is None
    return changed(
        position,
        hand=Hand._of(
            [*kept_tiles(position, candidate.discard), CODE_OF[draw]], position.melds, draw
        ),
        river=position.river + ((candidate.discard,) if candidate.discard else ()),
        riichi=position.riichi or bool(riichi),
        wall=None if wall is None else tuple(wall),
        draws=None if by_wall else explanation.model.draws - 1,
        turn=None,
        tiles_left=tiles_left_of(position) - position.rules.players if by_wall else None,
        forbidden=(),
        on_offer=None,
        rinshan=False,
    )
