"""The page's form: from its text fields to a position, and from a position back to an address."""

from typing import Any
from urllib.parse import urlencode

from tingpai import _notation
from tingpai._analysis.analyze import read_request
from tingpai._analysis.explain import Explanation, Route
from tingpai._analysis.settings import SearchKeywords, Settings
from tingpai._analysis.waits import kept_tiles
from tingpai._errors import TingpaiError
from tingpai._hand import Hand, Meld, read_melds
from tingpai._keywords import KEYWORDS
from tingpai._position import Position
from tingpai._tiles import CODE_OF, TILES

Form = dict[str, str]
_TILE_MARKS = {"hand": "[(+", "river": "-", "visible": "", "dora_indicators": ""}
_NUMBERS = ("norths", "draws", "turn", "tiles_left", "players", "detours")
# Rules first, so that a fault is blamed on the field that breaks them.
_FIELDS = tuple(dict.fromkeys(["players", "melds", *KEYWORDS, *SearchKeywords.__annotations__]))


class FieldError(TingpaiError):
    def __init__(self, field: str, message: object) -> None:
        super().__init__(str(message))
        self.field = field


def _meld(meld: Meld) -> dict[str, Any]:
    return {"tiles": list(meld.tiles), "concealed": meld.concealed}


def read_tiles(form: Form) -> dict[str, Any]:
    """The tiles of each field, for the picker. The hand may be unfinished."""
    found: dict[str, Any] = {}
    field = "melds"
    try:
        found["melds"] = list(map(_meld, read_melds(form.get("melds", ""))))
        for field, marks in _TILE_MARKS.items():
            spelled = _notation.read(form.get(field, ""), field, marks)
            found["melds"] += [_meld(Meld._of(*meld)) for meld in spelled.melds]
            names = [
                TILES[code] + "-" * (n in spelled.called) for n, code in enumerate(spelled.codes)
            ]
            found[field] = names
    except TingpaiError as error:
        raise FieldError(field, error) from None
    return found


def _value(field: str, text: str) -> Any:
    if field in _NUMBERS and text.isdecimal() and len(text) < 9:
        return int(text)
    return {"true": True, "false": False}.get(text, text)


def read_form(form: Form) -> tuple[Position, Settings]:
    hand = form.get("hand", "")
    keywords: Any = {
        key: _value(key, form[key].strip()) for key in _FIELDS if form.get(key, "").strip()
    }
    try:
        return read_request(hand, keywords)
    except TingpaiError as error:
        fault = error
    # The field at fault is the first whose addition gives this very error.
    for count, field in enumerate(["hand", *keywords]):
        try:
            read_request(hand, dict(list(keywords.items())[:count]))  # type: ignore[arg-type]
        except TingpaiError as error:
            if str(error) == str(fault):
                raise FieldError(field, fault) from None
    raise fault


def address(position: Position, options: Any) -> str:
    def text(value: Any) -> str:
        if isinstance(value, bool):
            return str(value).lower()
        return "".join(value) if isinstance(value, list) else str(value)

    keywords = position.to_dict() | options
    return "?" + urlencode({key: text(value) for key, value in keywords.items()})


def after_draw(explanation: Explanation, route: Route) -> Position:
    """The position that a route's first draw leads to."""
    position, candidate = explanation.position, explanation.candidate
    table: dict[str, Any] = position.to_dict() | {"draws": explanation.model.draws - 1}
    for key in ("hand", "melds", "forbidden", "turn", "tiles_left"):
        table.pop(key, None)
    draw = route.draw
    if position.wall is not None:
        wall = list(position.wall)
        draw = draw if draw in wall else next(tile for tile in wall if tile.kind == draw.kind)
        wall.remove(draw)
        table["wall"] = wall
    table["river"] = table.get("river", "") + (candidate.discard or "")
    if explanation.model.objective == "score" and candidate.riichi and candidate.riichi.declare:
        table["riichi"] = True
    codes = [*kept_tiles(position, candidate.discard), CODE_OF[draw]]
    return Position(Hand._of(codes, position.melds, draw), **table)
