"""The keywords that steer a search, checked once."""

from functools import lru_cache
from typing import NamedTuple

from tingpai._basics.checks import one_of, switch, whole_number
from tingpai._basics.errors import TingpaiError
from tingpai._basics.messages import say
from tingpai._values.keywords import EFFORTS, OBJECTIVES, SEARCH_FIELDS, STRATEGIES, SearchKeywords


class Settings(NamedTuple):
    strategy: str = "auto"
    detours: int = 1
    effort: str = "normal"
    objective: str = "win"
    score: bool = True


def read_settings(options: SearchKeywords) -> Settings:
    try:
        return _known_settings(**options)
    except TypeError:  # a value that cannot be a key, and so is wrong
        return _settings_from(**options)


def _settings_from(**options: object) -> Settings:
    given = {key: value for key, value in options.items() if value is not None}
    strategy = one_of("strategy", given.get("strategy", "auto"), STRATEGIES)
    if "detours" in given and strategy not in ("auto", "detour"):
        raise TingpaiError(say("detours_clash", strategy=strategy, field="detours"))
    settings = Settings(
        "detour" if "detours" in given else strategy,
        whole_number("detours", given.get("detours", 1), 0, SEARCH_FIELDS["detours"].most),
        one_of("effort", given.get("effort", "normal"), EFFORTS),
        one_of("objective", given.get("objective", "win"), OBJECTIVES),
        switch("score", given.get("score", True)),
    )
    if settings.objective == "score" and not settings.score:
        raise TingpaiError(say("score_off", field="objective"))
    return settings


_known_settings = lru_cache(64, typed=True)(_settings_from)
