"""Running sums of a rollout's trials, and the figures that follow from them."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations
from math import inf

from tingpai._basics.intervals import Mean
from tingpai._study.rollouts.batches import Trial
from tingpai._study.rollouts.results import RolledAction
from tingpai._table_model.results import Action

# An action is dropped once it is behind by so many points, even after twice its margin is allowed.
_CLEARLY_BEHIND = 300


class Totals:
    """Actions go by their places in `actions`."""

    def __init__(self, actions: Sequence[Action], with_worth: bool) -> None:
        self.actions, self.with_worth = actions, with_worth
        self.in_play = list(range(len(actions)))
        self._means = defaultdict[tuple[int, str | int], Mean](Mean)  # by field, or final place
        self._leads = defaultdict[tuple[int, int], Mean](Mean)  # over the trials that both played

    def add(self, batch: list[list[Trial]]) -> None:
        played = dict(zip(self.in_play, batch, strict=True))
        for at, trials in played.items():
            for field in Trial._fields[:-1]:
                self._means[at, field].add_all([getattr(it, field) for it in trials])
            for place, chances in enumerate(zip(*(it.places for it in trials), strict=True)):
                self._means[at, place].add_all(chances)
        for first, second in permutations(played, 2):
            pairs = zip(played[first], played[second], strict=True)
            self._leads[first, second].add_all([a.value - b.value for a, b in pairs])

    @property
    def _best(self) -> int:
        return max(self.in_play, key=lambda at: self._means[at, "value"].mean)

    def _gap(self, at: int) -> tuple[float, float]:
        if at == self._best:
            return 0.0, 0.0
        lead = self._leads[self._best, at]
        return lead.mean, lead.margin

    def drop_stragglers(self) -> None:
        """The two best always play on: their gap is what was asked for."""
        gaps = {at: self._gap(at) for at in self.in_play}
        second = sorted([*(gap for gap, _ in gaps.values()), inf])[1]
        self.in_play = [
            at
            for at, (gap, margin) in gaps.items()
            if gap <= second or gap - 2 * margin < _CLEARLY_BEHIND
        ]

    def _places(self, at: int) -> tuple[float, ...] | None:
        chances = [max(0.0, self._means[at, it].mean) for it in range(4) if (at, it) in self._means]
        return tuple([it / sum(chances) for it in chances]) or None

    def _rolled(self, at: int) -> RolledAction:
        action, net = self.actions[at], self._means[at, "net"]
        won, dealt_in, worth = (self._means[at, it].mean for it in ("won", "dealt_in", "worth"))
        return RolledAction(
            *(action.type, action.discard, action.meld, net.count, won, dealt_in),
            *(net.mean, net.margin, *self._gap(at), action.net),
            places=self._places(at),
            worth=worth if self.with_worth else None,
        )

    def ranked(self) -> tuple[RolledAction, ...]:
        return tuple(sorted(map(self._rolled, range(len(self.actions))), key=lambda it: it.gap))
