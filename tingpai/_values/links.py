"""A position as a command line or a page's address, and keywords back from such text."""

import re
from typing import Any
from urllib.parse import urlencode

from tingpai._values.keywords import FIELDS
from tingpai._values.position import Position, brief_keywords
from tingpai._values.presets import read_preset


def flag_of(name: str) -> str:
    return name.replace("_", "-")


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ("," if isinstance(value[0], int) else "").join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _keywords(position: Position) -> dict[str, Any]:
    keywords = brief_keywords(position)
    if position.round:
        keywords.pop("round_wind", None)
    return keywords


def command_line(position: Position, command: str = "analyze", **options: Any) -> str:
    """A command that means exactly this position."""
    keywords = _keywords(position) | options
    words = ["tingpai", command, keywords.pop("hand")]
    for name, value in keywords.items():
        if isinstance(value, bool):
            words.append(f"--{'' if value else 'no-'}{flag_of(name)}")
        else:
            # PowerShell drops an empty argument.
            words += [f"--{flag_of(name)}", _text(value) or " "]
    # Double quotes also work in Windows shells, and no shell expands anything in our values:
    # house rules are spelled with single quotes for that reason.
    return " ".join(word if re.fullmatch(r"[\w+-]+", word) else f'"{word}"' for word in words)


def address(position: Position, options: Any) -> str:
    keywords = _keywords(position) | options
    return "?" + urlencode({name: _text(value) or " " for name, value in keywords.items()})


def keywords_in(texts: dict[str, str]) -> dict[str, Any]:
    """The keywords of a form or an address. What is not a value is left for the checks to name."""
    found: dict[str, Any] = {}
    for name, field in FIELDS.items():
        text = texts.get(name, "").strip()
        if field.kind == "number" and text.isdecimal() and len(text) < 9:
            found[name] = int(text)
        elif field.kind == "switch" and text in ("true", "false"):
            found[name] = text == "true"
        elif field.kind == "preset" and text:
            found[name] = read_preset(text, files=False)
        elif text or (field.kind in ("opponent", "order") and texts.get(name)):
            found[name] = text
    return found
