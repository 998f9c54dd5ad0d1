"""What all results share: their JSON form, and how they are put together."""

from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, TypeVar

from tingpai._values.hand import Meld

SCHEMA = 1
_ALREADY_PLAIN = frozenset((int, float, bool, str, type(None)))


def plain(value: Any) -> Any:
    """A result or a part of one as dicts, lists and plain values."""
    if type(value) in _ALREADY_PLAIN:
        return value
    if isinstance(value, (str, Meld)):
        return str(value)
    if isinstance(value, (tuple, list)):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if hasattr(value, "to_dict"):
        return value.to_dict()
    return fields_to_dict(value) if is_dataclass(value) else value


def fields_to_dict(result: Any) -> dict[str, Any]:
    return {name: plain(getattr(result, name)) for name in _field_names(result.__class__)}


@cache
def _field_names(kind: type) -> list[str]:
    return [field.name for field in fields(kind)]


_Value = TypeVar("_Value")


def assemble(kind: type[_Value], fields: dict[str, Any]) -> _Value:
    """A frozen dataclass from its fields. Its own __init__ costs as much as a small search."""
    value = object.__new__(kind)
    object.__setattr__(value, "__dict__", fields)
    return value


class Result:
    """A whole result: its JSON form is its fields."""

    def to_dict(self) -> dict[str, Any]:
        return {"schema": SCHEMA, **fields_to_dict(self)}


class WhenRead:
    """A dataclass's field that takes long to work out, and that few callers read. A result may hold
    the work as `_later`, which gives all such fields at the first reading."""

    def __init__(self, *, required: bool = False) -> None:
        """Unless it is `required`, its default is ()."""
        self.required = required

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, result: object, owner: type) -> Any:
        if result is None and self.required:
            raise AttributeError(self.name)
        if result is None or not (work := vars(result).get("_later")):
            return ()
        vars(result).update(work())
        return vars(result)[self.name]


def settled_fields(result: object) -> dict[str, Any]:
    """With any `_later` work done, so that a pickle holds none."""
    found = vars(result).copy()
    work = found.pop("_later", None)
    return work() | found if work else found
