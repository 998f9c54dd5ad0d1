"""The two stages of a training run: learning to play, and then settling the figures."""

import json
from functools import cache
from importlib.resources import files
from math import ceil, inf
from typing import NamedTuple

from tingpai._table_model.reading.profile import Profile, profile_for, profile_from

_FIRST_SHARE = 3 / 4  # of the generations


class LevelWeights(NamedTuple):
    """Of the errors in a hand's level, against 1 for an error in the difference between two."""

    next_turn: float
    """That is soon learned. But it is a little rosy, since nobody calls a tile that is on trial."""
    sequel: float
    """The rest of the round, as it was played."""


class Stage(NamedTuple):
    generations: range
    first_rate: float
    level: LevelWeights
    daring: float
    """The most points that an explored move may give up. Wild ones show the net more kinds of hand.
    But they make its opponents weak, and it then claims one win in twenty too many."""
    rough: bool
    """It reads the opponents by a rough profile. The shipped one is fitted to the player that the
    first stage makes, and so cannot be what makes it."""

    def profile(self, players: int) -> Profile:
        return _rough_profile(players) if self.rough else profile_for(None, players)


@cache
def _rough_profile(players: int) -> Profile:
    """Fitted to the self-play of a weaker net."""
    file = files("tingpai._study.training").joinpath("profiles", f"rough-{players}.json")
    return profile_from(json.loads(file.read_bytes()), file.name)


def stages_of(generations: int) -> tuple[Stage, Stage]:
    middle = ceil(_FIRST_SHARE * generations)
    return (
        Stage(range(middle), 3e-3, LevelWeights(0.15, 0.07), daring=inf, rough=True),
        Stage(range(middle, generations), 7e-4, LevelWeights(0, 0.16), daring=150, rough=False),
    )
