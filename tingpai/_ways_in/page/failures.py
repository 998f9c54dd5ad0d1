"""An error as the page shows it: in its language, and by the names of its own controls."""

import re

from tingpai._basics.errors import TingpaiError
from tingpai._basics.language import tr, translated
from tingpai._basics.messages import worded
from tingpai._values.keywords import FIELDS
from tingpai._values.opponent import PLACES
from tingpai._ways_out.parts import words

# A keyword as a program writes it: as a flag, with a value, or with an underscore.
_KEYWORD = re.compile(r"--([a-z-]+)|\b([a-z_]+)=|\b([a-z]+_[a-z_]+)\b", re.ASCII)


class Abandoned(Exception):
    """The page no longer wants this answer, or wants another first."""


def _label(keyword: str | None) -> str | None:
    if keyword in PLACES[4]:
        return words.place(keyword)
    if keyword in FIELDS:
        return translated(FIELDS[keyword].label)
    return {"hand": tr("Hand"), "offer": tr("Call or pass"), "source": tr("Offered from")}.get(
        keyword or ""
    )


def _relabelled(found: re.Match[str]) -> str:
    label = _label(found[found.lastindex or 0].replace("-", "_"))
    return label + " = " * bool(found[2]) if label else found[0]


def failure(error: TingpaiError, field: str = "") -> dict[str, str]:
    label = _label(error.field)
    text = worded(error, field=label) if label else worded(error)
    shown = _KEYWORD.sub(_relabelled, text)
    return {"error": shown, "field": error.field or field, "code": error.code or ""}
