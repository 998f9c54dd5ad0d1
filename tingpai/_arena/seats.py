"""Who sits at the arena's table: one of our players, or another program that speaks mjai."""

import json
import os
import queue
import shlex
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any

from tingpai._bot import PLAYERS, Bot
from tingpai._checks import quote
from tingpai._errors import TingpaiError
from tingpai._messages import say
from tingpai._opponents.profile import Profile

Event = dict[str, Any]
PROTOCOLS = ("mjai", "mjai.app")  # an event on each line; or an array of all since the last turn
_LONGEST_ANSWER = 1 << 20


def check_entrant(entrant: str) -> None:
    protocol, colon, command = entrant.partition(":")
    if not (
        command.strip() and protocol in PROTOCOLS if colon else entrant.split("@")[0] in PLAYERS
    ):
        raise TingpaiError(say("unknown_player", entrant=quote(entrant), ours=", ".join(PLAYERS)))


class OwnSeat:
    """`entrant` is a player's name, perhaps with an effort: `self-draw@normal`."""

    def __init__(self, entrant: str, seat: int, profile: Profile | None) -> None:
        player, _, effort = entrant.partition("@")
        self.bot = Bot(seat, player=player, effort=effort or "quick", profile=profile)

    def react(self, events: list[Event]) -> Any:
        return self.bot.react(events)

    def close(self) -> None:
        pass


class ProgramSeat:
    """A program that answers each line with one line. `{seat}` in its command is filled in."""

    def __init__(self, entrant: str, seat: int, patience: float) -> None:
        protocol, _, command = entrant.replace("{seat}", str(seat)).partition(":")
        self.batches, self.patience = protocol == "mjai.app", patience
        self.questions: queue.Queue[str | None] = queue.Queue()
        self.answers: queue.Queue[bytes] = queue.Queue()
        try:
            self.process = subprocess.Popen(
                command if sys.platform == "win32" else shlex.split(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            raise TingpaiError(say("cannot_start", command=quote(command), error=error)) from None
        # In a thread, since a program that has stalled blocks writing as well as reading.
        threading.Thread(target=self._converse, daemon=True).start()

    def _converse(self) -> None:
        assert self.process.stdin and self.process.stdout
        with suppress(OSError), self.process.stdin as sent, self.process.stdout as received:
            while (line := self.questions.get()) is not None:
                sent.write(line.encode() + b"\n")
                sent.flush()
                self.answers.put(received.readline(_LONGEST_ANSWER))
        self.answers.put(b"")

    def _ask(self, message: object) -> Any:
        self.questions.put(json.dumps(message))
        try:
            line = self.answers.get(timeout=self.patience)
        except queue.Empty:
            raise TingpaiError(say("player_stalled", patience=self.patience)) from None
        if not line:
            raise TingpaiError(say("player_stopped"))
        try:
            return json.loads(line)
        except (ValueError, RecursionError):
            raise TingpaiError(say("player_garbled", line=quote(line))) from None

    def react(self, events: list[Event]) -> Any:
        if self.batches:
            return self._ask(events)
        answers = [(event["type"], self._ask(event)) for event in events]
        # The choice may have been put just before an indicator was turned.
        return next((it for kind, it in reversed(answers) if kind != "dora"), answers[-1][1])

    def close(self) -> None:
        self.questions.put(None)
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)  # with all that it has started
        self.process.kill()
        self.process.wait()


def seat_for(
    entrant: str, seat: int, profile: Profile | None, patience: float
) -> OwnSeat | ProgramSeat:
    return (
        ProgramSeat(entrant, seat, patience) if ":" in entrant else OwnSeat(entrant, seat, profile)
    )
