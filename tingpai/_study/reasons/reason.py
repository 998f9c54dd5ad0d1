"""One stated fact. docs/reasons.md lists the codes and their figures."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from tingpai._values.json_form import fields_to_dict


@dataclass(frozen=True, repr=False)
class Reason:
    code: str
    topic: str
    """`stance`, `shape`, `value`, `safety` or `place`."""
    action: str
    """The action that it speaks for, as `rollout` names one."""
    against: str | None
    """The action that it compares that with, if any. Its figures begin with `other_`."""
    figures: dict[str, Any]

    # The package sets this as it loads, so that this layer need not know of sentences.
    _wording: ClassVar[Callable[["Reason"], str]]

    @property
    def text(self) -> str:
        """In the current language."""
        return Reason._wording(self)

    def to_dict(self) -> dict[str, Any]:
        return fields_to_dict(self) | {"text": self.text}

    def __repr__(self) -> str:
        return f"<Reason {self.code}: {self.text}>"
