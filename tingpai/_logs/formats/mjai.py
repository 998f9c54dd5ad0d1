"""mjai events, in the dialects of logs and of live hosts."""

from collections.abc import Iterator
from typing import Any

from tingpai._basics.checks import quote
from tingpai._basics.errors import ReplayError
from tingpai._basics.messages import say
from tingpai._kernel.scoring.payments import stick_points
from tingpai._logs.formats.fields import (
    code_of,
    count_of,
    date_of,
    integer,
    names_of,
    points_of,
    reading,
    stated_win,
    text_of,
    winds_in,
)
from tingpai._play.events import Act, Deal, Event, NoWinner, Scores, Start, Stated, Win
from tingpai._values.presets import read_preset
from tingpai._values.tiles import EAST, FULL_SET, KIND_OF

Fields = dict[str, Any]
_SEAT_ONLY = {"reach": "declare", "nukidora": "north", "kita": "north"}
_PLAYS = {"tsumo", "dahai", "chi", "pon", "daiminkan", "ankan", "kakan", "haipai", *_SEAT_ONLY}
_WINDS: dict[int | None, int] = {0: 2, 4: 1}  # by mjai-reviewer's `kyoku_first`
_TRIPLE_RON = ("sanchaho", "sanchahou", "ron3")


def _hand(names: list[Any]) -> list[int] | None:
    return None if "?" in names else [code_of(name) for name in names]


def _start(event: Fields) -> Start:
    red_fives, origin = event.get("aka_flag"), event.get("majsoul")
    origin = origin if isinstance(origin, dict) else {}
    preset = event.get("preset", "majsoul" if "majsoul" in event else None)
    winds = _WINDS.get(count_of(event.get("kyoku_first"), "kyoku_first"))
    return Start(
        names_of(event.get("names")),
        None if red_fives is None else bool(red_fives),
        date=date_of(origin.get("start_time")),
        room=text_of(origin.get("room")),
        preset=None if preset is None else read_preset(preset, files=False),
        winds=winds or winds_in(text_of(origin.get("game_length"))),
    )


def _is_padded(event: Fields, hands: list[list[int] | None], players: int | None) -> bool:
    """Akagi sends three players as four, the last hidden and with no points. A fourth player may
    really have none, so the rest of the deal must also be one that three could have."""
    if len(hands) != 4 or hands[3] is not None:
        return False
    if players := _players_stated(event) or players:
        return players == 3
    scores = points_of(event.get("scores"), "scores") or ()
    total = sum(scores) + stick_points(count_of(event.get("kyotaku"), "kyotaku") or 0)
    seen = [code_of(event["dora_marker"]), *(code for hand in hands for code in hand or ())]
    tiles_fit = all(FULL_SET[3][KIND_OF[code]] for code in seen)
    fourth_is_idle = scores[3:] == (0,) and integer(event["oya"], "oya") != 3
    return fourth_is_idle and total % 3 == 0 and tiles_fit


def _players_stated(event: Fields) -> int | None:
    return count_of(event.get("num_players"), "num_players")


def _deal(event: Fields, players: int | None) -> Deal:
    # The oldest dialect deals by later `haipai` events.
    hands = [_hand(names) for names in event["tehais"] if names] if "tehais" in event else []
    return Deal(
        hands[:3] if _is_padded(event, hands, players) else hands,
        integer(event["oya"], "oya"),
        code_of(event["dora_marker"]),
        code_of(event["bakaze"]) - EAST if "bakaze" in event else None,
        integer(event["honba"], "honba") if "honba" in event else None,
        tuple([integer(score, "scores") for score in event.get("scores") or ()]) or None,
        count_of(event.get("kyotaku"), "kyotaku"),
    )


def _play(event: Fields, kind: str) -> Act:
    seat = integer(event["actor"], "actor")
    if kind == "tsumo":
        return Act("draw", seat, None if event["pai"] == "?" else code_of(event["pai"]))
    if kind == "dahai":
        flag = event.get("tsumogiri")
        return Act("discard", seat, code_of(event["pai"]), (), flag if type(flag) is bool else None)
    if kind == "kakan":
        return Act("add_kan", seat, code_of(event["pai"]))
    if kind in _SEAT_ONLY:
        return Act(_SEAT_ONLY[kind], seat)
    if kind == "haipai":
        return Act("show_hand", seat, None, tuple(_hand(event["pais"]) or ()))
    consumed = tuple(map(code_of, event["consumed"]))
    if kind == "ankan":
        return Act("conceal_kan", seat, consumed[0], consumed)
    # `target` is ignored: some converters get it wrong, and only the last discard can be called.
    return Act("call", seat, code_of(event["pai"]), consumed)


def _stated(event: Fields) -> Stated:
    ura = event.get("ura_markers") or event.get("uradora_markers") or ()
    hand = tuple(map(code_of, event.get("hora_tehais") or ()))
    return Stated(
        event.get("fan", event.get("han")), event.get("fu"), tuple(map(code_of, ura)), hand
    )


def _settlement(event: Fields, kind: str) -> Iterator[Event]:
    """The events that may move points, and then carry the scores."""
    seat, payments = count_of(event.get("actor"), "actor"), points_of(event.get("deltas"), "deltas")
    scores = points_of(event.get("scores"), "scores")
    if kind == "hora":
        yield Win(seat, payments, stated_win(lambda: _stated(event)), scores)
    elif kind == "ryukyoku":
        flags = event.get("tenpais")
        tenpai = tuple(map(bool, flags)) if isinstance(flags, list) else None
        yield NoWinner(payments, tenpai, event.get("reason") in _TRIPLE_RON, scores)
    elif kind == "reach_accepted" and seat is not None:
        yield Act("accept", seat)
    if scores or kind == "end_game":
        yield Scores(scores, final=kind == "end_game")


def translate(event: object, players: int | None = None) -> list[Event]:
    """The common form of one mjai event; nothing, if it changes nothing on the table.

    `players` is how many the game has had so far, if that is known.
    """
    if not isinstance(event, dict) or not isinstance(kind := event.get("type"), str):
        raise ReplayError(say("not_an_event", event=quote(event)))
    with reading(say("the_event", kind=quote(kind, 20))):
        if kind in _PLAYS:
            return [_play(event, kind)]
        if kind in ("hora", "ryukyoku", "reach_accepted", "end_game"):
            return list(_settlement(event, kind))
        if kind == "dora":
            return [Act("reveal", 0, code_of(event["dora_marker"]))]
        if kind == "start_kyoku":
            return [_deal(event, players)]
        return [_start(event)] if kind == "start_game" else []


def events(listed: list[Any]) -> Iterator[Event]:
    players = None
    for item in listed:
        for event in translate(item, players):
            if isinstance(event, Start):
                players = _players_stated(item)
            elif isinstance(event, Deal):
                players = len(event.hands)
            yield event
