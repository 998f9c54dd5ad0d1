"""Mahjong Soul records, decoded to JSON by one exporter or another.

Exporters differ in where they put the records, whether they name each, and whether keys are in
snake_case or camelCase. Here all keys are lower case with no underscores. Fields that are zero may
be left out.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tingpai._basics.errors import ReplayError
from tingpai._basics.messages import say
from tingpai._logs.formats.fields import (
    code_of,
    count_of,
    date_of,
    integer,
    names_of,
    points_of,
    reading,
    setting_of,
    stated_win,
)
from tingpai._play.events import Act, Deal, Event, NoWinner, Scores, Start, Stated, Win

Record = dict[str, Any]
_CONCEALED_KAN, _TRIPLE_RON = 3, 5  # types of a kan, and of an abort
_RANKED = 2  # the category of game that has the standard rules, whatever it lists
_WINDS = {1: 1, 2: 2, 11: 1, 12: 2}  # by the game's mode; from 11 there are three players
_OTHER_RULES = {
    "guyimode": say("local_yaku"),
    "dora3mode": say("dora_frenzy"),
    "beginopenmode": say("open_deal"),
    "jiuchaomode": say("clear_tiles"),
    "muyumode": say("dragon_eye"),
    "huansanzhang": say("tile_exchange"),
    "xuezhandaodi": say("bloody_battle"),
    "chuanma": say("sichuan"),
}


def _plain(record: Any) -> Record:
    return {key.replace("_", "").lower(): value for key, value in (record or {}).items()}


def _number(record: Record, key: str) -> int:
    return integer(record.get(key, 0), key)


def is_record(item: Record) -> bool:
    """Whether this is one record of a game, and not the game."""
    return "RecordNewRound" in str(item.get("name"))[:40]


def _guessed_name(record: Record, before: str) -> str:
    """The name of a record that was saved without one, from its fields and the one before."""
    for key, name in (("tiles0", "NewRound"), ("hules", "Hule"), ("froms", "ChiPengGang")):
        if key in record:
            return name
    if "tile" in record:
        holding = before in ("NewRound", "DealTile", "ChiPengGang")
        return "DiscardTile" if holding else "DealTile"
    if "players" in record:
        return "NoTile"
    if isinstance(record.get("tiles"), str):
        return "AnGangAddGang"
    return "LiuJu" if "type" in record else "BaBei"


def _unnamed(records: list[Record]) -> Iterator[tuple[str, Record]]:
    before = ""
    for record in map(_plain, records):
        name = _guessed_name(record, before)
        before = "kan" if name == "ChiPengGang" and len(record["tiles"]) == 4 else name
        yield name, record


def _records(game: Record) -> list[tuple[str, Record]]:
    if "mjslog" in game and not game.get("mjsrecordtypes"):
        return list(_unnamed(game["mjslog"]))
    if "mjslog" in game:
        named = list(zip(game["mjsrecordtypes"], game["mjslog"], strict=True))
    else:
        body: Any = game
        while not isinstance(body, list):
            body = body.get("actions") or body.get("records") or body["data"]
        if body and "tiles0" in body[0]:
            return list(_unnamed(body))
        results = [item if "name" in item else item.get("result") for item in body]
        named = [(result["name"], result.get("data")) for result in results if result]
    return [(name.rpartition("Record")[2], _plain(record)) for name, record in named]


def _rules(config: Record) -> Record:
    """The rules that a room has set, by their keys; nothing for a standard game."""
    detail = _plain(_plain(config.get("mode")).get("detailrule"))
    for key, rule in _OTHER_RULES.items():
        if detail.get(key):
            raise ReplayError(say("rule_lacking", rule=rule))
    if setting_of(config.get("category"), "category") == _RANKED:
        return {}
    if setting_of(detail.get("doracount"), "dora_count") > 3:
        raise ReplayError(say("rule_lacking", rule=say("four_reds")))
    if setting_of(detail.get("fanfu"), "fanfu") > 1:
        raise ReplayError(say("rule_lacking", rule=say("han_minimum")))
    # In a whole list of rules, one that is left out is off.
    off = dict.fromkeys(("doracount", "shiduan", "havezimosun"), 0) if "initpoint" in detail else {}
    return off | detail


def _winds(config: Record, records: list[tuple[str, Record]]) -> int:
    """Records are made once a game is over, so one without its mode is as long as it looks."""
    mode = setting_of(_plain(config.get("mode")).get("mode"), "mode")
    rounds = [record for name, record in records if name == "NewRound"]
    past_east = any(_number(it, "chang") for it in rounds)
    all_dealt = any(_number(it, "ju") + 1 == len(it.get("scores") or ()) for it in rounds)
    return _WINDS.get(mode, 1 if all_dealt and not past_east else 2)


def _start(game: Record, head: Record, records: list[tuple[str, Record]]) -> Start:
    seated = {_number(it, "seat"): it.get("nickname") for it in head.get("accounts") or ()}
    names = [seated.get(seat) for seat in range(4)] if seated else game.get("name")
    config = _plain(head.get("config"))
    rules, mode = _rules(config), setting_of(_plain(config.get("meta")).get("modeid"), "mode_id")
    # The rules are often left out, but the listed walls show whether there are red fives.
    walls = "".join(record.get("paishan") or "" for name, record in records if name == "NewRound")
    three_players = any(name == "NewRound" and not it.get("tiles3") for name, it in records)
    return Start(
        names_of(names),
        "0" in walls
        if len(walls) > 400
        else bool(setting_of(rules.get("doracount", True), "dora_count")),
        bool(setting_of(rules.get("shiduan", True), "shiduan")),
        bool(rules.get("havezimosun", True)) or not three_players,
        date_of(head.get("starttime")),
        f"mode {mode}" if mode else None,
        _winds(config, records),
        "majsoul",
    )


def _final(head: Record, records: list[tuple[str, Record]]) -> Scores | None:
    """The game's end, if the head or the last record tells of it."""
    players = map(_plain, _plain(head.get("result")).get("players") or ())
    by_seat = {_number(player, "seat"): player.get("partpoint1", 0) for player in players}
    scores = points_of([by_seat.get(seat) for seat in range(len(by_seat))], "part_point_1")
    ended = any(record.get("gameend") for _, record in records[-1:])
    return Scores(scores, final=True) if scores or ended else None


def _stated(win: Record) -> Stated:
    """`count` is of han, or of yakuman."""
    han, ura = _number(win, "count") * (13 if win.get("yiman") else 1), win.get("lidoras") or ()
    return Stated(han or None, win.get("fu"), tuple(map(code_of, ura)))


def _ending(name: str, record: Record) -> Iterator[Event]:
    if name == "Hule":
        payments = points_of(record.get("deltascores"), "delta_scores")  # of all the wins together
        for win in record.get("hules") or [{"seat": None}]:
            stated = stated_win(partial(_stated, _plain(win)))
            yield Win(count_of(win.get("seat", 0), "seat"), payments, stated)
    elif name == "NoTile":
        tenpai = tuple(bool(player.get("tingpai")) for player in record.get("players") or ())
        # Each nagashi mangan has an entry of its own, and no payment at all may be left out.
        entries = map(_plain, record.get("scores") or ())
        parts = [
            points_of(entry.get("deltascores") or [0] * 4, "delta_scores") for entry in entries
        ]
        yield NoWinner(tuple(map(sum, zip(*filter(None, parts), strict=False))) or None, tenpai)
    else:
        yield NoWinner((0, 0, 0, 0), None, _number(record, "type") == _TRIPLE_RON)


def _act(name: str, record: Record) -> Iterator[Event]:
    seat = _number(record, "seat")
    if name == "DealTile":
        yield Act("draw", seat, code_of(record["tile"]))
    elif name == "DiscardTile":
        if record.get("isliqi") or record.get("iswliqi"):
            yield Act("declare", seat)
        yield Act("discard", seat, code_of(record["tile"]), (), bool(record.get("moqie")))
    elif name == "ChiPengGang":
        tiles = list(map(code_of, record["tiles"]))
        from_others = [integer(source, "froms") != seat for source in record["froms"]]
        called = tiles.pop(from_others.index(True))
        yield Act("call", seat, called, tuple(tiles))
    elif name == "AnGangAddGang":
        kan = "conceal_kan" if _number(record, "type") == _CONCEALED_KAN else "add_kan"
        yield Act(kan, seat, code_of(record["tiles"]))
    elif name == "BaBei":
        yield Act("north", seat)
    elif name in ("Hule", "NoTile", "LiuJu"):
        yield from _ending(name, record)


def _deal(record: Record) -> Deal:
    dealt = [record.get(f"tiles{seat}") for seat in range(4)]
    return Deal(
        [list(map(code_of, hand)) for hand in dealt if hand],
        _number(record, "ju"),
        code_of((record.get("doras") or [record["dora"]])[0]),
        _number(record, "chang"),
        _number(record, "ben"),
        points_of(record.get("scores"), "scores"),
        count_of(record.get("liqibang", 0), "liqibang"),
    )


def events(game: Record) -> Iterator[Event]:
    with reading(say("the_soul_record")):
        records, head = _records(game), _plain(game.get("head") or game.get("mjshead"))
        start, final = _start(game, head, records), _final(head, records)
    yield start
    turned = 1
    for number, (name, record) in enumerate(records, 1):
        found: list[Event]
        with reading(say("the_record", number=number)):
            if name == "NewRound":
                found, turned = [_deal(record)], 1
            else:
                new = (record.get("doras") or [])[turned:] if name != "Hule" else []
                found = [*(Act("reveal", 0, code_of(tile)) for tile in new), *_act(name, record)]
                turned += len(new)
        yield from found
    if final:
        yield final
