"""The keywords that steer a search, checked once."""

from typing import NamedTuple, TypedDict

from tingpai._checks import one_of, switch, whole_number
from tingpai._errors import TingpaiError

STRATEGIES = ("auto", "direct", "detour", "optimal")
EFFORTS = ("quick", "normal", "deep")
OBJECTIVES = ("win", "tenpai", "score")


class SearchKeywords(TypedDict, total=False):
    """The keywords that steer a search. None leaves one at its default."""

    strategy: str | None
    detours: int | None
    effort: str | None
    objective: str | None
    score: bool | None


class Settings(NamedTuple):
    strategy: str = "auto"
    detours: int = 1
    effort: str = "normal"
    objective: str = "win"
    score: bool = True


def read_settings(options: SearchKeywords) -> Settings:
    given = {key: value for key, value in options.items() if value is not None}
    strategy = one_of("strategy", given.get("strategy", "auto"), STRATEGIES)
    if "detours" in given and strategy not in ("auto", "detour"):
        raise TingpaiError(f"detours goes with the strategy detour, not with {strategy}")
    settings = Settings(
        "detour" if "detours" in given else strategy,
        whole_number("detours", given.get("detours", 1), 0, 30),
        one_of("effort", given.get("effort", "normal"), EFFORTS),
        one_of("objective", given.get("objective", "win"), OBJECTIVES),
        switch("score", given.get("score", True)),
    )
    if settings.objective == "score" and not settings.score:
        raise TingpaiError("the objective is score, but score is off; drop one of the two")
    return settings
