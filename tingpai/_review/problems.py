"""A set of problems: a player's worst positions, saved to be tried again on the page."""

import json
from itertools import zip_longest
from pathlib import PurePath
from typing import Any

from tingpai._errors import TingpaiError
from tingpai._messages import say
from tingpai._review.report import Mistake, Report
from tingpai._review.stored import mistake_from, verdict_record

FORMAT, VERSION = "tingpai-problems", 1


def problems_of(report: Report) -> dict[str, Any]:
    """The kinds take turns, so that one problem does not give away the next."""
    rows = zip_longest(*(report.worst[kind] for kind in report.kinds()))
    mixed = [it for row in rows for it in row if it]
    problems = [{"file": PurePath(file).name, **verdict_record(it)} for file, it in mixed]
    return {"format": FORMAT, "version": VERSION, "player": report.player, "problems": problems}


def read_problems(text: str) -> list[Mistake]:
    try:
        stored = json.loads(text)
        version = stored["format"] == FORMAT and stored["version"]
        if version == VERSION:
            return [Mistake(str(it["file"]), mistake_from(it)) for it in stored["problems"]]
        newer = version > VERSION
    except (KeyError, TypeError, AttributeError, ValueError, OverflowError, RecursionError):
        newer = False
    raise TingpaiError(say("newer_problems", version=version) if newer else say("not_problems"))
