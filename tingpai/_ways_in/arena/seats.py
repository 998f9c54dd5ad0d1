"""Who sits at the arena's table: one of our players, or another program that speaks mjai."""

from contextlib import closing
from typing import Any

from tingpai._basics.checks import quote
from tingpai._basics.errors import TingpaiError
from tingpai._basics.messages import say
from tingpai._values.payoffs import payoff_of, read_payoff
from tingpai._ways_in.arena.match import Match
from tingpai._ways_in.arena.program import Program
from tingpai._ways_in.bot.bot import Bot, last_prompt
from tingpai._ways_in.players.roster import PLAYERS, name_of, options_of

Event = dict[str, Any]
PROTOCOLS = ("mjai", "mjai.app")  # an event on each line; or an array of all since the last turn
_TRIAL_HAND = ["1p", "2p", "4p", "6p", "8p", "1s", "3s", "5s", "7s", "8s", "E", "S", "P"]
_SILENT: dict[str, bool] = {}  # by entrant, so that a process tries each program once


def check_entrant(entrant: str) -> None:
    protocol, colon, command = entrant.partition(":")
    if not (
        command.strip() and protocol in PROTOCOLS if colon else entrant.split("@")[0] in PLAYERS
    ):
        raise TingpaiError(say("unknown_player", entrant=quote(entrant), ours=", ".join(PLAYERS)))


class OwnSeat:
    """`entrant` is a player's name, perhaps with an effort or a payoff: `advise@normal@points`."""

    def __init__(self, entrant: str, seat: int, match: Match) -> None:
        given = {"profile": match.profile, "length": match.game_length, **options_of(entrant)}
        self.bot = Bot(seat, player=name_of(entrant), **given)
        if given["payoff"]:
            payoff_of(read_payoff(given["payoff"]), match.rules, match.game_length)

    def react(self, events: list[Event]) -> Any:
        return self.bot.react(events)

    def close(self) -> None:
        pass


def _is_silent(program: Program, seat: int, players: int) -> bool:
    """Whether a program says nothing when it cannot act, as Mortal does.

    Waiting could not tell silence from thought, nor could a real game tell a `none` to its start
    from a pass. So this deals it a first turn, where it must discard: is that its first line?
    """
    deal = {
        "type": "start_kyoku",
        "bakaze": "E",
        "kyoku": seat + 1,
        "honba": 0,
        "kyotaku": 0,
        "oya": seat,
        "dora_marker": "9s",
        "scores": [25000 if players == 4 else 35000] * players,
        "tehais": [_TRIAL_HAND if it == seat else ["?"] * 13 for it in range(players)],
    }
    draw = {"type": "tsumo", "actor": seat, "pai": "C"}
    first = program.ask({"type": "start_game", "id": seat}, deal, draw)
    return isinstance(first, dict) and first.get("type") == "dahai"


class ProgramSeat:
    """A program that speaks mjai on its standard streams. `{seat}` in its command is filled in."""

    def __init__(self, entrant: str, seat: int, patience: float) -> None:
        self.entrant, self.seat = entrant, seat
        self.protocol, _, self.command = entrant.replace("{seat}", str(seat)).partition(":")
        self.program = Program(self.command, patience)

    def react(self, events: list[Event]) -> Any:
        if self.protocol == "mjai.app":
            return self.program.ask(events)
        if self.entrant not in _SILENT:
            players = next(len(it["tehais"]) for it in events if it["type"] == "start_kyoku")
            with closing(Program(self.command, self.program.patience)) as copy:
                _SILENT[self.entrant] = _is_silent(copy, self.seat, players)
        prompt = last_prompt(events)
        if not _SILENT[self.entrant]:
            answers = [self.program.ask(event) for event in events]
            return answers[prompt]
        # Its rules may see a choice where the host's saw none, and that answer would be taken
        # for this one.
        past = {"can_act": False}
        return self.program.ask(
            *(event if place == prompt else event | past for place, event in enumerate(events))
        )

    def close(self) -> None:
        self.program.close()


def seat_for(entrant: str, seat: int, match: Match) -> OwnSeat | ProgramSeat:
    if ":" in entrant:
        return ProgramSeat(entrant, seat, match.patience)
    return OwnSeat(entrant, seat, match)
