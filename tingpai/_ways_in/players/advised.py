"""The player that does as `advise` says."""

from tingpai._play.choice import Choice, Player
from tingpai._play.legal import Move
from tingpai._table_model.advise import payoff_in_play, run_advice
from tingpai._table_model.reading.profile import Profile, profile_for
from tingpai._table_model.results import Advice
from tingpai._values.payoffs import POINTS


class AdvisedPlayer:
    def __init__(self, effort: str, profile: Profile | None, payoff: str = POINTS) -> None:
        """It plays for points where a host does not give the scores."""
        self.effort, self.profile, self.payoff = effort, profile, payoff
        self._last: tuple[object, Advice] | None = None  # a choice may be asked about twice

    def advice(self, choice: Choice) -> Advice:
        position, offered = choice.position, (choice.offer, choice.source)
        if not (self._last and self._last[0] == (position, offered)):
            profile = profile_for(self.profile, position.rules.players)
            payoff = payoff_in_play(position, self.payoff)
            advice = run_advice(position, profile, self.effort, *offered, payoff=payoff)
            self._last = (position, offered), advice
        return self._last[1]

    def wants_win(self, choice: Choice) -> bool:
        """Only placings speak against one."""
        return self.payoff == POINTS or all(
            it.type != "win" for it in self.advice(choice).actions[1:]
        )

    def choose(self, choice: Choice) -> Move:
        actions = self.advice(choice).actions
        if choice.declaring:
            riichi = [it for it in actions if it.type == "riichi"]
            return Move("discard", riichi[0].discard) if riichi else choice.moves[0]
        best = actions[0]
        if best.meld:
            return choice.making(best.meld)
        return (
            Move(best.type, best.discard)
            if best.discard
            else choice.find(best.type) or choice.moves[0]
        )


def takes_win(player: Player, choice: Choice) -> bool:
    """Whether a choice begins with a win that the player wants. Most players are not asked."""
    wants_win = getattr(player, "wants_win", None)
    return choice.moves[0].type == "win" and (wants_win is None or wants_win(choice))
