"""Our players, by name."""

from collections.abc import Callable
from typing import Any

from tingpai._basics.checks import one_of
from tingpai._play.choice import Player
from tingpai._table_model.effort import NO_SEARCH
from tingpai._table_model.reading.profile import Profile
from tingpai._values.keywords import EFFORTS
from tingpai._values.payoffs import POINTS, USUAL, PayoffInput, stated_payoff
from tingpai._ways_in.players.advised import AdvisedPlayer
from tingpai._ways_in.players.self_draw import SelfDrawPlayer
from tingpai._ways_in.players.simple import RandomPlayer, SimplePlayer, WidestPlayer

PLAYERS: dict[str, Callable[[str, Profile | None, str | None], Player]] = {
    "advise": lambda effort, profile, payoff: AdvisedPlayer(effort, profile, payoff or USUAL),
    "learned": lambda effort, profile, payoff: AdvisedPlayer(NO_SEARCH, profile, payoff or POINTS),
    "self-draw": lambda effort, profile, payoff: SelfDrawPlayer(effort),
    "simple": lambda effort, profile, payoff: SimplePlayer(),
    "widest": lambda effort, profile, payoff: WidestPlayer(),
    "random": lambda effort, profile, payoff: RandomPlayer(),
}


def new_player(name: str, profile: Profile | None, effort: str, payoff: PayoffInput) -> Player:
    """`advise` plays for a payoff, and so does `learned` if it is given one."""
    chosen = one_of("effort", effort, EFFORTS), profile, stated_payoff(payoff)
    return PLAYERS[one_of("player", name, tuple(PLAYERS))](*chosen)


def name_of(entrant: str) -> str:
    return entrant.partition("@")[0]


def options_of(entrant: str) -> dict[str, Any]:
    """Of an arena's entrant, like `advise`, `self-draw@normal` or `advise@normal@points`."""
    name, *given = entrant.split("@")
    options = {"effort": "quick", "payoff": None}
    for it in given:
        is_payoff = it not in EFFORTS and (name == "advise" or (name, it) == ("learned", USUAL))
        options["payoff" if is_payoff else "effort"] = it
    return options


def weights_of(entrant: str) -> str:
    """The file in an entrant like `learned@mine.weights`, if it names one."""
    name, _, rest = entrant.partition("@")
    return rest if name == "learned" and rest not in (*EFFORTS, USUAL) else ""
