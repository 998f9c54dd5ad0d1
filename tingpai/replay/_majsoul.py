"""Mahjong Soul records, decoded to JSON. Fields that are zero may be left out."""

from collections.abc import Iterator
from typing import Any

from tingpai.replay._events import Act, Deal, Event, Start, code_of, integer, names_of, reading

Record = dict[str, Any]
_CONCEALED_KAN = 3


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
    return Start(names_of(names), "0" in walls if len(walls) > 400 else True)


def _act(name: str, record: Record) -> Iterator[Act]:
    seat = integer(record.get("seat", 0), "seat")
    if name == "DealTile":
        yield Act("draw", seat, code_of(record["tile"]))
    elif name == "DiscardTile":
        if record.get("is_liqi") or record.get("is_wliqi"):
            yield Act("declare", seat)
        yield Act("discard", seat, code_of(record["tile"]))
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
        yield Act("win" if name == "Hule" else "exhaust")


def _deal(record: Record) -> Deal:
    dealt = [record.get(f"tiles{seat}") for seat in range(4)]
    return Deal(
        [list(map(code_of, hand)) for hand in dealt if hand],
        integer(record.get("ju", 0), "ju"),
        code_of((record.get("doras") or [record["dora"]])[0]),
        integer(record.get("chang", 0), "chang"),
        integer(record.get("ben", 0), "ben"),
    )


def events(game: Record) -> Iterator[Event]:
    with reading("the Mahjong Soul record"):
        records = _records(game)
        start = _start(game, records)
    yield start
    turned = 1
    for number, (name, record) in enumerate(records, 1):
        found: list[Event]
        with reading(f"record {number}"):
            if name == "NewRound":
                found, turned = [_deal(record)], 1
            else:
                new = (record.get("doras") or [])[turned:] if name != "Hule" else []
                found = [*(Act("reveal", 0, code_of(tile)) for tile in new), *_act(name, record)]
                turned += len(new)
        yield from found
