"""Errors and assumptions as a code with arguments. Their words are all in english.py."""

from typing import Any

from tingpai._messages.english import ENGLISH


class Message(str):
    """A message's English text, which remembers what it was made from.

    Logic asks for `code` and `field`, and a translation words `code` and `arguments` afresh.
    """

    code: str
    arguments: dict[str, Any]
    field: str | None
    """The keyword at fault, if there is one."""


def say(code: str, /, field: str | None = None, **arguments: Any) -> Message:
    message = Message(ENGLISH[code].format(field=field, **arguments))
    message.code, message.arguments, message.field = code, arguments, field
    return message
