"""A game from any format, as an mjai log."""

from collections.abc import Iterable
from typing import Any

from tingpai._play.events import Act, Deal, Event, NoWinner, Scores, Start, Win
from tingpai._play.game_end import GameEnd
from tingpai._play.state import Table
from tingpai._values.tiles import KIND_OF, MJAI_NAMES, in_order

Fields = dict[str, Any]
_HIDDEN = "?"


def _names(codes: Iterable[int]) -> list[str]:
    return [tile.mjai for tile in in_order(codes)]


def _stated(fields: Fields) -> Fields:
    return {key: value for key, value in fields.items() if value is not None}


class _Translator:
    """Some of what mjai says is only implied in other logs, so each event is first played."""

    def __init__(self) -> None:
        self.table, self.log = Table(), list[Fields]()
        self.end = GameEnd(self.table)
        self._deal: Fields = {}

    def add(self, event: Event) -> None:
        table = self.table
        if isinstance(event, Deal):
            self.end_round()
        source, drawn, holding = table.offer, table.drawn, table.holding
        unlaid = [seat for seat, it in enumerate(table.seats) if not it.stick_laid]
        self.end.watch(event)
        table.apply(event)
        if isinstance(event, Start):
            self._start(event)
        elif isinstance(event, Deal):
            self._begin_round(event)
        else:
            laid = [seat for seat in unlaid if table.seats[seat].stick_laid]
            self.log += [{"type": "reach_accepted", "actor": seat} for seat in laid]
        if isinstance(event, Act) and table.playing:
            self._act(event, source, holding)
        elif isinstance(event, Win | NoWinner) and table.endings:
            self._end(table.endings[-1], source, drawn)
        elif isinstance(event, Scores) and event.scores and not event.final and self.log:
            self.log[-1]["scores"] = list(event.scores)

    def end_round(self) -> None:
        self.log += [{"type": "end_kyoku"}] * bool(self.table.endings)

    def _start(self, start: Start) -> None:
        rules = self.table.rules
        first = {1: 4, 2: 0}.get(start.winds or 0)
        names = {"names": list(start.names) or None, "kyoku_first": first}
        self.log = [
            {"type": "start_game", **_stated(names), "aka_flag": rules.red_fives}
            | {"preset": rules.preset}
        ]

    def _begin_round(self, deal: Deal) -> None:
        table = self.table
        if not self.log:
            self._start(Start())
        scores = [seat.score for seat in table.seats]
        self._deal = {
            "type": "start_kyoku",
            "bakaze": "ESWN"[table.wind],
            "kyoku": table.number + 1,
            "honba": table.honba,
            "kyotaku": table.sticks,
            "oya": table.dealer,
            "dora_marker": MJAI_NAMES[deal.indicator],
            "tehais": [_names(it.hand[:13]) if it.hand else [_HIDDEN] * 13 for it in table.seats],
        } | ({} if None in scores else {"scores": scores})
        self.log.append(self._deal)
        if table.holding:
            hand = table.seats[table.dealer].hand
            self._draw(table.dealer, hand[-1] if hand else None)

    def _draw(self, seat: int, code: int | None) -> None:
        name = _HIDDEN if code is None else MJAI_NAMES[code]
        self.log.append({"type": "tsumo", "actor": seat, "pai": name})

    def _act(self, act: Act, source: Act | None, was_holding: bool) -> None:
        if act.type == "show_hand":
            self._deal["tehais"][act.seat] = _names(act.consumed) or [_HIDDEN] * 13
        elif act.type == "reveal":
            self.log.append({"type": "dora", "dora_marker": MJAI_NAMES[act.tile or 0]})
        elif act.type == "draw":
            self._draw(act.seat, self.table.drawn)
        elif act.type != "accept":
            if not (was_holding or act.type == "call" or self.log[-1]["type"] == "reach"):
                self._draw(act.seat, None)  # a hidden dealer was dealt 14 tiles
            move = self._move(act, source)
            self.log.append({"type": move["type"], "actor": act.seat} | move)

    def _move(self, act: Act, source: Act | None) -> Fields:
        seat, name = self.table.seats[act.seat], MJAI_NAMES[act.tile or 0]
        if act.type == "discard":
            return {"type": "dahai", "pai": name, "tsumogiri": seat.tsumogiri[-1]}
        if act.type == "declare":
            return {"type": "reach"}
        if act.type == "north":
            return {"type": "kita", "pai": "N"}
        if act.type == "call":
            kind = seat.melds[-1].type.replace("kan", "daiminkan")
            target = source and source.seat
            return {"type": kind, "target": target, "pai": name, "consumed": _names(act.consumed)}
        kans = (meld for meld in seat.melds if meld.type == "kan")
        kan = next(meld for meld in kans if meld.tiles[0].kind == KIND_OF[act.tile or 0])
        tiles = [tile.mjai for tile in kan.tiles]
        if kan.concealed:
            return {"type": "ankan", "consumed": tiles}
        tiles.remove(added := MJAI_NAMES[seat.shown[-1]])
        return {"type": "kakan", "pai": added, "consumed": tiles}

    def _end(self, ending: Win | NoWinner, source: Act | None, drawn: int | None) -> None:
        fields: Fields
        if isinstance(ending, NoWinner):
            fields = {"type": "ryukyoku", "tenpais": ending.tenpai and list(ending.tenpai)}
            fields["reason"] = "sanchaho" if ending.triple_ron else None
        else:
            tile, stated = source.tile if source else drawn, ending.stated
            fields = {
                "type": "hora",
                "actor": ending.seat,
                "target": source.seat if source else ending.seat,
                "pai": None if tile is None else MJAI_NAMES[tile],
                "fan": stated.han,
                "fu": stated.fu,
                "ura_markers": [MJAI_NAMES[code] for code in stated.ura],
                "hora_tehais": _names(stated.hand) or None,
            }
        self.log.append(_stated(fields | {"deltas": ending.payments and list(ending.payments)}))


def as_mjai_log(events: Iterable[Event]) -> list[Fields]:
    translator = _Translator()
    for event in events:
        translator.add(event)
    translator.end_round()
    scores = translator.end.scores()
    if scores or translator.table.finished:
        translator.log.append(_stated({"type": "end_game", "scores": scores and list(scores)}))
    return translator.log
