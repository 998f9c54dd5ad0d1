"""An mjai player that plays for expected points. An efficiency baseline: it never defends."""

from typing import Any

from tingpai._analysis.analyze import run_analysis
from tingpai._analysis.calls import run_call
from tingpai._analysis.counts import Discard, count_discards
from tingpai._analysis.melding import legal_calls
from tingpai._analysis.results import Analysis, Candidate, Option
from tingpai._analysis.settings import read_settings
from tingpai._analysis.waits import kept_tiles, value_of_win
from tingpai._errors import ReplayError
from tingpai._kernel import counting
from tingpai._position import Position
from tingpai._tiles import CODE_OF, NAMES, NORTH, TILES, Tile, tally
from tingpai.replay._tracker import Message, Tracker, events_in

Action = dict[str, Any]
_ASIDES = ("dora", "reach_accepted")  # events that leave the pending choice as it was
_OWN_TURN = ("tsumo", "chi", "pon", "reach")
_CLAIMABLE = ("dahai", "kakan", "kita", "nukidora")
_RIICHI_STICK = 1000


def _spelled(tiles: tuple[Tile, ...]) -> list[str]:
    return [tile.mjai for tile in tiles]


def _claimed(event: dict[str, Any]) -> int:
    return CODE_OF[event["pai"]] if event["type"] in ("dahai", "kakan") else NORTH


class Bot:
    """Takes every legal win, and otherwise the discard, riichi, call or kan worth the most points.

    It models only its own draws, and has no defence. `seat` is for hosts that send no `id`.
    """

    def __init__(
        self,
        seat: int | None = None,
        *,
        effort: str = "quick",
        room: str | None = None,
        **rules: bool,
    ) -> None:
        """`room` is the one to join when a host says hello. `rules` are those of Tracker."""
        self._room = room
        self.tracker = Tracker(seat, **rules)
        self._settings = read_settings({"effort": effort, "objective": "score"})
        self._passed_win = False  # furiten until the next own turn; in riichi, for good
        self._north = "kita"

    def react(self, event: Message) -> Action:
        """Take an mjai event, a list of them, or either as JSON; answer the last one."""
        action: Action = {"type": "none"}
        events = events_in(event)
        last = len(events) - 1
        while last > 0 and isinstance(events[last], dict) and events[last].get("type") in _ASIDES:
            last -= 1
        # Mortal's hosts replay a game so far with `can_act` false.
        may_act = not any(
            isinstance(it, dict) and it.get("can_act") is False for it in events[last:]
        )
        for place, one in enumerate(events):
            self.tracker.feed([one])
            if place == last and one["type"] == "hello":
                room = self._room or one.get("room", "default")
                action = {"type": "join", "name": "tingpai", "room": room}
            elif place == last and may_act and one["type"] in _OWN_TURN + _CLAIMABLE:
                action = self._answer(one) or action
            self._remember(one)
        return action

    @property
    def _seat(self) -> int:
        if self.tracker.seat is None:
            raise ReplayError("the host did not say which seat this is; give the seat")
        return self.tracker.seat

    def _completes(self, code: int) -> bool:
        table = self.tracker._table
        hand = table.seats[self._seat].hand or []
        return counting.shanten(tally([*hand, code])[0], table.rules.players) == -1

    def _remember(self, event: dict[str, Any]) -> None:
        if event["type"] == "start_kyoku":
            self._passed_win = False
        elif event["type"] in _CLAIMABLE and event["actor"] != self._seat:
            self._passed_win |= self._completes(_claimed(event))
        elif event["type"] in ("tsumo", "chi", "pon") and event["actor"] == self._seat:
            self._passed_win &= self.tracker._table.seats[self._seat].riichi
        if event["type"] in ("kita", "nukidora"):
            self._north = event["type"]  # answer in the host's own word

    def _answer(self, event: dict[str, Any]) -> Action | None:
        own = event["actor"] == self._seat
        if own != (event["type"] in _OWN_TURN):
            return None
        position = self.tracker.position()
        action = self._play(position) if own else self._claim(position, event)
        return action and {"type": action["type"], "actor": self._seat, **action}

    def _claim(self, position: Position, event: dict[str, Any]) -> Action | None:
        code = _claimed(event)
        common = {"target": event["actor"], "pai": TILES[code].mjai}
        if (
            self._completes(code)
            and not self._passed_win
            and not count_discards(position)[0].furiten
        ):
            # Robbing a kan and the last discard are yaku in themselves.
            lucky = event["type"] == "kakan" or (
                event["type"] == "dahai" and not position.tiles_left
            )
            if lucky or value_of_win(position, kept_tiles(position, None), code, tsumo=False):
                return {"type": "hora", **common}
        table = self.tracker._table
        source = table.source(self._seat)
        if event["type"] != "dahai" or not any(legal_calls(position, TILES[code], source)):
            return None
        options = run_call(position, TILES[code], source, self._settings).options
        best = next(it for it in options if it.action != "kan" or table.kans < 4)
        if best.action == "pass":
            return None
        kind = "daiminkan" if best.action == "kan" else best.action
        return {"type": kind, **common, "consumed": _spelled(best.consumed)}

    def _wins_by_draw(self, position: Position) -> bool:
        drawn = position.hand.drawn
        if (
            position.forbidden
            or counting.shanten(position.hand.counts, position.rules.players) >= 0
        ):
            return False
        if (
            position._closed
            or drawn is None
            or self.tracker._table.replacing
            or not position.tiles_left
        ):
            return True
        return bool(value_of_win(position, kept_tiles(position, drawn), CODE_OF[drawn], tsumo=True))

    def _play(self, position: Position) -> Action:
        table, drawn = self.tracker._table, position.hand.drawn
        seat = table.seats[self._seat]
        if not seat.declaring:
            if self._wins_by_draw(position):
                return {
                    "type": "hora",
                    "target": self._seat,
                    "pai": (drawn or position.hand.tiles[-1]).mjai,
                }
            if _has_spare_north(position):
                return {"type": self._north, "pai": "N"}
        analysis = run_analysis(position, self._settings)
        best = analysis.best
        if seat.declaring:
            best = max(analysis.candidates, key=_riichi_worth)
        elif (kan := _better_kan(analysis)) and table.kans < 4:
            return _kan_action(kan)
        elif (
            best.riichi
            and best.riichi.declare
            and (seat.score is None or seat.score >= _RIICHI_STICK)
        ):
            return {"type": "reach"}
        assert best.discard is not None
        return {"type": "dahai", "pai": best.discard.mjai, "tsumogiri": best.discard == drawn}


def _riichi_worth(row: Candidate) -> tuple[bool, float]:
    return row.shanten == 0, row.riichi.riichi if row.riichi else 0.0


def _has_spare_north(position: Position) -> bool:
    if position.rules.players == 4 or position.forbidden or not position.tiles_left:
        return False
    rows: list[Discard] = count_discards(position)
    return any(
        row.discard == NAMES[NORTH] and row.shanten == min(it.shanten for it in rows)
        for row in rows
    )


def _better_kan(analysis: Analysis) -> Option | None:
    kan = max(analysis.kans, key=lambda option: option.best.score or 0.0, default=None)
    return kan if kan and (kan.best.score or 0.0) > (analysis.best.score or 0.0) else None


def _kan_action(kan: Option) -> Action:
    assert kan.meld is not None
    if kan.meld.concealed:
        return {"type": "ankan", "consumed": _spelled(kan.consumed)}
    pon = list(kan.meld.tiles)
    pon.remove(kan.consumed[0])
    return {"type": "kakan", "pai": kan.consumed[0].mjai, "consumed": _spelled(tuple(pon))}
