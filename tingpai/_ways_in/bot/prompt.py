"""A choice as one's own code is shown it, and that code as a player."""

from collections.abc import Callable
from functools import cached_property
from numbers import Integral
from typing import Any

from tingpai._basics.checks import quote
from tingpai._basics.errors import TingpaiError
from tingpai._basics.messages import say
from tingpai._logs.mjai_actions import Answer, is_same_move
from tingpai._play.choice import Choice, Player
from tingpai._play.legal import Move
from tingpai._table_model.results import Action, Advice, move_of
from tingpai._ways_in.players.advised import AdvisedPlayer, takes_win


class Prompt:
    """A choice between several legal moves, with all that the seat can see."""

    def __init__(self, choice: Choice, answers: list[Answer], adviser: AdvisedPlayer) -> None:
        """A Bot makes these. `answers` are the choice's moves, in mjai."""
        self._choice, self._answers, self._adviser = choice, answers, adviser
        self.position = choice.position
        self.offer = choice.offer
        self.source = choice.source if choice.offer else None
        self.legal_actions = [it for at, it in enumerate(answers) if it not in answers[:at]]

    @cached_property
    def advice(self) -> Advice:
        """It is worked out only if it is read."""
        return self._adviser.advice(self._choice)

    def arrays(self) -> dict[str, Any]:
        """`planes`, `rivers`, `numbers` and `legal`, as in one row of an export."""
        from tingpai._study.export.encoding import encode  # it needs NumPy

        return encode(self._choice)

    def __repr__(self) -> str:
        return f"<Prompt {self.position.hand} actions={len(self.legal_actions)}>"


Chooser = Callable[[Prompt], Action | Answer | int | None]


def _moves_named(prompt: Prompt, given: object) -> list[Move]:
    choice = prompt._choice
    if isinstance(given, dict):
        pairs = zip(choice.moves, prompt._answers, strict=True)
        found = [move for move, answer in pairs if is_same_move(given, answer)]
        # mjai names a riichi's tile only afterwards.
        return [move._replace(tile=None) if move.type == "riichi" else move for move in found]
    if isinstance(given, Action):
        move = move_of(given)
        if choice.declaring and move.type == "riichi":
            move = Move("discard", move.tile)
        by_type = move.type in ("win", "north")
        return [it for it in choice.moves if it == move or (by_type and it.type == move.type)]
    if isinstance(given, Integral) and not isinstance(given, bool):
        from tingpai._study.export.encoding import move_number

        return [move for move in choice.moves if move_number(move) == int(given)]
    return []


class PluggedPlayer:
    """Asks a function, once for each choice. Where that gives None, it asks the `fallback`."""

    def __init__(
        self, chooser: Chooser, prompt_for: Callable[[Choice], Prompt], fallback: Player
    ) -> None:
        self._chooser, self._prompt_for, self._fallback = chooser, prompt_for, fallback
        self._last: tuple[Choice, Move] | None = None

    def choose(self, choice: Choice) -> Move:
        if not (self._last and self._last[0] == choice):
            self._last = choice, self._ask(choice)
        return self._last[1]

    def wants_win(self, choice: Choice) -> bool:
        return self.choose(choice).type == "win"

    def _ask(self, choice: Choice) -> Move:
        prompt = self._prompt_for(choice)
        given = self._chooser(prompt)
        if given is None:
            wins = takes_win(self._fallback, choice)
            return choice.moves[0] if wins else self._fallback.choose(choice)
        if not (moves := _moves_named(prompt, given)):
            raise TingpaiError(say("choice_illegal", answer=quote(given, 120)))
        return moves[0]
