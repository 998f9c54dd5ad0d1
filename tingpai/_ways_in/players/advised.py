"""The player that does as `advise` says."""

from tingpai._play.legal import Move
from tingpai._table_model.advise import payoff_in_play, run_advice
from tingpai._table_model.reading.profile import Profile, profile_for
from tingpai._table_model.results import Action
from tingpai._values.payoffs import POINTS
from tingpai._ways_in.players.choice import Choice, Player


class AdvisedPlayer:
    def __init__(self, effort: str, profile: Profile | None, payoff: str = POINTS) -> None:
        """It plays for points where a host does not give the scores."""
        self.effort, self.profile, self.payoff = effort, profile, payoff

    def actions(self, choice: Choice) -> tuple[Action, ...]:
        position = choice.position
        profile = profile_for(self.profile, position.rules.players)
        payoff = payoff_in_play(position, self.payoff)
        offered = choice.offer, choice.source
        return run_advice(position, profile, self.effort, *offered, payoff=payoff).actions

    def choose(self, choice: Choice) -> Move:
        actions = self.actions(choice)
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
    """Whether a choice begins with a win that the player wants. Only placings speak against one."""
    if choice.moves[0].type != "win":
        return False
    if not isinstance(player, AdvisedPlayer) or player.payoff == POINTS:
        return True
    return all(it.type != "win" for it in player.actions(choice)[1:])
