"""Mahjong Soul records, decoded to JSON. Fields that are zero may be left out."""

from collections.abc import Iterator
from typing import Any

from tingpai._messages import say
from tingpai._table.events import Act, Deal, Event, NoWinner, Scores, Start, Win
from tingpai.replay._values import (
    code_of,
    count_of,
    date_of,
    integer,
    names_of,
    points_of,
    reading,
)

Record = dict[str, Any]
_CONCEALED_KAN, _TRIPLE_RON = 3, 5  # types of a kan, and of an abort


def _records(game: Record) -> list[tuple[str, Record]]:
    if "mjslog" in game:
        named = list(zip(game["mjsrecordtypes"], game["mjslog"], strict=True))
    else:
        body = game
        while "actions" not in body and "records" not in body:
            body = body["data"]
        results = [action.get("result") for action in body.get("actions") or ()] or body["records"]
        named = [(result["name"], result.get("data") or {}) for result in results if result]
    return [(name.rpartition("Record")[2], record) for name, record in named]


def _start(game: Record, records: list[tuple[str, Record]]) -> Start:
    accounts = (game.get("head") or {}).get("accounts") or ()
    seated = {account.get("seat", 0): account.get("nickname") for account in accounts}
    names = [seated.get(seat) for seat in range(4)] if seated else game.get("name")
    # The rules are often left out, but the listed walls show whether there are red fives.
    walls = "".join(record.get("paishan") or "" for name, record in records if name == "NewRound")
    head = game.get("head") or {}
    mode = ((head.get("config") or {}).get("meta") or {}).get("mode_id")
    return Start(
        names_of(names),
        "0" in walls if len(walls) > 400 else True,
        date=date_of(head.get("start_time")),
        room=f"mode {mode}" if count_of(mode) else None,
    )


def _final(game: Record) -> Scores:
    players = ((game.get("head") or {}).get("result") or {}).get("players") or ()
    scores = {player.get("seat", 0): player.get("part_point_1", 0) for player in players}
    return Scores(points_of([scores.get(seat) for seat in range(len(scores))]), final=True)


def _ending(name: str, record: Record) -> Iterator[Event]:
    if name == "Hule":
        payments = points_of(record.get("delta_scores"))  # of all the wins together
        for win in record.get("hules") or [{"seat": None}]:
            yield Win(count_of(win.get("seat", 0)), payments)
            payments = payments and (0,) * len(payments)
    elif name == "NoTile":
        tenpai = tuple(bool(player.get("tingpai")) for player in record.get("players") or ())
        # Each nagashi mangan has an entry of its own, and no payment at all may be left out.
        parts = [points_of(it.get("delta_scores") or [0] * 4) for it in record.get("scores") or ()]
        yield NoWinner(points_of(list(map(sum, zip(*filter(None, parts), strict=False)))), tenpai)
    else:
        yield NoWinner((0, 0, 0, 0), None, record.get("type") == _TRIPLE_RON)


def _act(name: str, record: Record) -> Iterator[Event]:
    seat = integer(record.get("seat", 0), "seat")
    if name == "DealTile":
        yield Act("draw", seat, code_of(record["tile"]))
    elif name == "DiscardTile":
        if record.get("is_liqi") or record.get("is_wliqi"):
            yield Act("declare", seat)
        yield Act("discard", seat, code_of(record["tile"]), (), bool(record.get("moqie")))
    elif name == "ChiPengGang":
        tiles = list(map(code_of, record["tiles"]))
        called = tiles.pop([source != seat for source in record["froms"]].index(True))
        yield Act("call", seat, called, tuple(tiles))
    elif name == "AnGangAddGang":
        kan = "conceal_kan" if record.get("type") == _CONCEALED_KAN else "add_kan"
        yield Act(kan, seat, code_of(record["tiles"]))
    elif name == "BaBei":
        yield Act("north", seat)
    elif name in ("Hule", "NoTile", "LiuJu"):
        yield from _ending(name, record)


def _deal(record: Record) -> Deal:
    dealt = [record.get(f"tiles{seat}") for seat in range(4)]
    return Deal(
        [list(map(code_of, hand)) for hand in dealt if hand],
        integer(record.get("ju", 0), "ju"),
        code_of((record.get("doras") or [record["dora"]])[0]),
        integer(record.get("chang", 0), "chang"),
        integer(record.get("ben", 0), "ben"),
        points_of(record.get("scores")),
        count_of(record.get("liqibang", 0)),
    )


def events(game: Record) -> Iterator[Event]:
    with reading(say("the_soul_record")):
        records = _records(game)
        start, final = _start(game, records), _final(game)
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
    yield final
