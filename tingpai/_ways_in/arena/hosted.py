"""One game of the arena with riichienv as the host, which alone decides what happens."""

import json
from contextlib import ExitStack, closing
from typing import Any

from riichienv import RiichiEnv

from tingpai._basics.checks import quote
from tingpai._basics.errors import TingpaiError
from tingpai._basics.messages import say
from tingpai._logs.formats import mjai
from tingpai._logs.mjai_actions import is_same_move
from tingpai._study.statistics.tally import tally_game
from tingpai._ways_in.arena.match import Match, Record
from tingpai._ways_in.arena.seats import Event, OwnSeat, ProgramSeat, seat_for

# The host shuffles each round from its seed plus the round's number, so near seeds share walls.
_SEED_GAP = 1000
Legal = list[tuple[Event, Any]]  # each action as mjai, and as the host's own object


def _find(legal: Legal, answer: Any) -> list[Any]:
    """The legal actions that an answer names: several, where like tiles are held."""
    if not isinstance(answer, dict):
        return []
    return [action for spelled, action in legal if is_same_move(answer, spelled)]


class _Chair:
    """A seat's player, until it commits a fault. From then on the seat throws what it draws."""

    def __init__(self, number: int, player: OwnSeat | ProgramSeat) -> None:
        self.number, self.player = number, player
        self.fault: str | None = None
        self.missed_wins = 0

    def act(self, seen: Any, drawn: int | None) -> Any:
        legal = [(json.loads(action.to_mjai()), action) for action in seen.legal_actions()]
        events = [json.loads(text) for text in seen.new_events()]
        if self.fault is None:
            try:
                return self._ask(events, legal, drawn)
            except TingpaiError as error:
                self.fault = error.args[0]
        idle = [action for spelled, action in legal if spelled["type"] in ("none", "dahai")]
        return next((action for action in idle if action.tile == drawn), idle[0])

    def _ask(self, events: list[Event], legal: Legal, drawn: int | None) -> Any:
        told = [it | {"id": self.number} if it["type"] == "start_game" else it for it in events]
        answer = self.player.react(told)
        found = _find(legal, answer)
        if not found:
            raise TingpaiError(say("player_illegal", answer=quote(answer, 120)))
        self.missed_wins += answer["type"] != "hora" and any(
            it["type"] == "hora" for it, _ in legal
        )
        # Of like tiles, the one just drawn goes only if the player says so.
        return max(
            found, key=lambda action: (action.tile == drawn) == bool(answer.get("tsumogiri"))
        )


def play_hosted(match: Match, number: int) -> tuple[Record, list[Event]]:
    """The record and the mjai log of a game."""
    seated, seed = match.seating(number), match.wall_seed(number) * _SEED_GAP
    host = RiichiEnv(game_mode=f"{len(seated)}p-red-{match.length}", seed=seed)
    with ExitStack() as stack:
        chairs = [
            _Chair(
                seat,
                stack.enter_context(closing(seat_for(it, seat, match))),
            )
            for seat, it in enumerate(seated)
        ]
        seen = host.reset()
        while not host.done():
            drawn = host.drawn_tile
            seen = host.step({seat: chairs[seat].act(it, drawn) for seat, it in seen.items()})
    log = host.mjai_log
    log[0]["names"], log[-1]["scores"] = seated, host.scores()
    results = zip(host.ranks(), tally_game(mjai.events(log)), chairs, strict=True)
    seats = [
        tally | {"place": place, "missed_wins": chair.missed_wins, "fault": chair.fault}
        for place, tally, chair in results
    ]
    return match.record(number, host.scores(), seats), log
