"""The page's form: from its text fields to a position, and on to the position after a draw."""

from typing import Any

from tingpai import _notation
from tingpai._analysis.analyze import read_request
from tingpai._analysis.explain import Explanation, Route
from tingpai._analysis.settings import Settings
from tingpai._analysis.waits import kept_tiles
from tingpai._errors import TingpaiError, blame
from tingpai._hand import Hand, Meld, read_melds
from tingpai._position import Position, changed
from tingpai._spelling import keywords_in
from tingpai._tiles import CODE_OF, TILES

Form = dict[str, str]
_TILE_MARKS = {"hand": "[(+", "river": "_*-", "visible": "", "dora_indicators": ""}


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
                TILES[code] + "-" * (n in spelled.marked["-"])
                for n, code in enumerate(spelled.codes)
            ]
            found[field] = names
    except TingpaiError as error:
        raise blame(error, field) from None
    return found


def read_form(form: Form) -> tuple[Position, Settings]:
    keywords: Any = keywords_in(form)
    return read_request(form.get("hand", ""), keywords)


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
    return changed(
        position,
        hand=Hand._of(
            [*kept_tiles(position, candidate.discard), CODE_OF[draw]], position.melds, draw
        ),
        river=position.river + ((candidate.discard,) if candidate.discard else ()),
        riichi=position.riichi or bool(riichi),
        wall=None if wall is None else tuple(wall),
        draws=explanation.model.draws - 1,
        turn=None,
        tiles_left=None,
        forbidden=(),
        on_offer=None,
        rinshan=False,
    )
