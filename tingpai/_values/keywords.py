"""The one list of keywords. The library, the flags, the page's form and its address follow it."""

from typing import Annotated, NamedTuple, TypedDict

from tingpai._values.hand import MeldInput
from tingpai._values.notation import TileInput
from tingpai._values.presets import PRESETS, PresetInput
from tingpai._values.rounds import WINDS_OF

MOST_DRAWS = 30
STRATEGIES = ("auto", "direct", "detour", "optimal")
EFFORTS = ("quick", "normal", "deep")
OBJECTIVES = ("win", "tenpai", "score")


class Field(NamedTuple):
    kind: str
    """How it is read: see keyword_readers.py."""
    label: str
    help: str
    default: object = None
    most: int = 0
    """Of a number."""
    choices: tuple[object, ...] = ()


def _opponent(place: str) -> Field:
    return Field("opponent", place.title(), f"The {place} opponent's river and melds.")


def _wind(label: str, text: str, default: str) -> Field:
    return Field("wind", label, text, default, choices=tuple("ESWN"))


def _switch(label: str, text: str, default: bool) -> Field:
    return Field("switch", label, text, default, choices=(True, False))


class PositionKeywords(TypedDict, total=False):
    """The keywords that describe a position. None leaves one at its default."""

    melds: Annotated[
        MeldInput | None,
        Field("melds", "Melds", "An own meld: 345p, or (1111z) for a concealed kan."),
    ]
    river: Annotated[
        TileInput | None,
        Field("river", "Own river", "Own discards; put - after one that was called."),
    ]
    norths: Annotated[
        int | None, Field("number", "Norths", "Own extracted norths (three players).", most=4)
    ]
    riichi: Annotated[bool | None, _switch("In riichi", "The hand is already in riichi.", False)]
    double_riichi: Annotated[
        bool | None, _switch("Double riichi", "In riichi since the first turn, for two han.", False)
    ]
    forbidden: Annotated[
        TileInput | None, Field("tiles", "Barred", "Discards barred after a call.")
    ]
    visible: Annotated[
        TileInput | None,
        Field("tiles", "Other tiles", "Every tile in view that no other flag names."),
    ]
    dora_indicators: Annotated[
        TileInput | None, Field("dora", "Indicators", "The dora indicators.")
    ]
    dora: Annotated[
        TileInput | None, Field("dora", "Dora", "The dora themselves, instead of their indicators.")
    ]
    wall: Annotated[
        TileInput | None,
        Field("tiles", "Stated wall", "Draw from these tiles, not from all the unseen."),
    ]
    draws: Annotated[
        int | None,
        Field("number", "Draws", "Own draws left after this discard, 0 to 30.", most=MOST_DRAWS),
    ]
    turn: Annotated[
        int | None,
        Field("number", "Turn", "Own discards, this one included; draws = 18 - turn.", most=40),
    ]
    tiles_left: Annotated[
        int | None,
        Field("number", "Tiles left", "Tiles in the live wall; draws = N // players.", most=70),
    ]
    round: Annotated[
        str | None, Field("round", "Round", "Like E1 or S4. It sets the round wind, too.")
    ]
    length: Annotated[
        str | None,
        Field(
            "length", "Game", "Its last wind: `east` or `south`.", "south", choices=tuple(WINDS_OF)
        ),
    ]
    round_wind: Annotated[str | None, _wind("Round wind", "E, S, W, N or 1z-4z.", "E")]
    seat_wind: Annotated[str | None, _wind("Seat wind", "E is the dealer.", "S")]
    right: Annotated[TileInput | None, _opponent("right")]
    across: Annotated[TileInput | None, _opponent("across")]
    left: Annotated[TileInput | None, _opponent("left")]
    order: Annotated[
        str | None,
        Field(
            "order", "Discard order", "Who made each discard, as in lmra: me, right, across, left."
        ),
    ]
    on_offer: Annotated[
        str | None,
        Field("tile", "On offer", "The discard just made, where it is already among the tiles."),
    ]
    passed_win: Annotated[
        bool | None, _switch("Passed a win", "Furiten for having let a winning tile go by.", False)
    ]
    rinshan: Annotated[
        bool | None, _switch("Replacement draw", "The drawn tile replaced a kan or north.", False)
    ]
    scores: Annotated[
        list[int] | tuple[int, ...] | str | None,
        Field("scores", "Scores", "All scores, the player's first, in turn order: 25000,24000,..."),
    ]
    honba: Annotated[int | None, Field("number", "Honba", "Repeat counters.", most=999)]
    sticks: Annotated[
        int | None, Field("number", "Sticks", "Riichi sticks on the table.", most=999)
    ]
    preset: Annotated[
        PresetInput,
        Field(
            "preset",
            "Rules",
            "tenhou, majsoul, mleague, wrc, ema, or a .toml file of house rules.",
            "tenhou",
            choices=tuple(PRESETS),
        ),
    ]
    players: Annotated[int | None, Field("number", "Players", "4 or 3.", 4, 4, (4, 3))]
    red_fives: Annotated[bool | None, _switch("Red fives", "One red five in each suit.", True)]
    open_tanyao: Annotated[
        bool | None, _switch("Open tanyao", "An open hand may have tanyao.", True)
    ]
    tsumo_loss: Annotated[
        bool | None,
        _switch("Tsumo loss", "Three players: nobody pays the empty seat's share.", True),
    ]


def _choice(label: str, text: str, default: str, choices: tuple[str, ...]) -> Field:
    return Field("choice", label, text, default, choices=choices)


class SearchKeywords(TypedDict, total=False):
    """The keywords that steer a self-draw search. None leaves one at its default."""

    strategy: Annotated[
        str | None, _choice("Strategy", "auto, direct, detour or optimal.", "auto", STRATEGIES)
    ]
    detours: Annotated[
        int | None, Field("number", "Detours", "Use the strategy detour, with this many.", most=30)
    ]
    effort: Annotated[
        str | None,
        _choice("Effort", "How far to search: quick, normal or deep.", "normal", EFFORTS),
    ]
    objective: Annotated[
        str | None, _choice("Rank by", "Rank by win, tenpai or score.", "win", OBJECTIVES)
    ]
    score: Annotated[bool | None, _switch("Points", "Work out expected points.", True)]


def _fields_of(keywords: type) -> dict[str, Field]:
    return {name: hint.__metadata__[0] for name, hint in keywords.__annotations__.items()}


POSITION_FIELDS = _fields_of(PositionKeywords)
SEARCH_FIELDS = _fields_of(SearchKeywords)
FIELDS = POSITION_FIELDS | SEARCH_FIELDS
# Those of a position that its final places depend on.
GAME_KEYWORDS = (
    *("scores", "round", "length", "seat_wind", "honba", "sticks"),
    *("preset", "players", "red_fives", "tsumo_loss"),
)
