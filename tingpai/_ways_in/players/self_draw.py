"""The player of release 1: the most points by self-draw, and no defence."""

from tingpai._play.choice import Choice
from tingpai._play.legal import Move
from tingpai._self_draw.analyze import run_analysis
from tingpai._self_draw.calls import run_call
from tingpai._self_draw.results import Candidate, Option
from tingpai._self_draw.settings import read_settings
from tingpai._ukeire.counts import count_discards
from tingpai._values.tiles import NAMES, NORTH


def _riichi_worth(row: Candidate) -> tuple[bool, float]:
    return row.shanten == 0, row.riichi.riichi if row.riichi else 0.0


def _points(option: Option) -> float:
    return option.best.score or 0.0


class SelfDrawPlayer:
    def __init__(self, effort: str) -> None:
        self.settings = read_settings({"effort": effort, "objective": "score"})

    def choose(self, choice: Choice) -> Move:
        if choice.offer:
            call = run_call(choice.position, choice.offer, choice.source, self.settings).best
            return choice.making(call.meld) if call.meld else Move("pass")
        if (north := choice.find("north")) and self._north_is_spare(choice):
            return north
        analysis = run_analysis(choice.position, self.settings)
        best, kan = analysis.best, max(analysis.kans, key=_points, default=None)
        if choice.declaring:
            return Move("discard", max(analysis.candidates, key=_riichi_worth).discard)
        if kan and kan.meld and _points(kan) > (best.score or 0.0):
            return choice.making(kan.meld)
        if best.riichi and best.riichi.declare:
            return Move("riichi", max(analysis.candidates, key=_riichi_worth).discard)
        return Move("discard", best.discard)

    def _north_is_spare(self, choice: Choice) -> bool:
        shantens = {str(row.discard): row.shanten for row in count_discards(choice.position)}
        return shantens[NAMES[NORTH]] == min(shantens.values())
