"""Find the actions that a user names, like `9m`, `riichi 4z` or `chi 345m`."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from tingpai._basics.checks import quote
from tingpai._basics.errors import TingpaiError
from tingpai._basics.messages import say
from tingpai._play.kernel_codes import MOVE_NAMES
from tingpai._table_model.results import Action, name_of
from tingpai._values import notation
from tingpai._values.tiles import TILES

_TYPES = {name: name for name in MOVE_NAMES} | {"cut": "discard", "dama": "discard"}
_MOST_NAMES = 40


def _fits(name: str, actions: Sequence[Action]) -> list[Action]:
    word, _, rest = unicodedata.normalize("NFKC", name).strip().partition(" ")
    kind, text = (_TYPES[word.lower()], rest) if word.lower() in _TYPES else ("discard", name)
    tiles = Counter(TILES[code] for code in notation.read(text, "actions", "").codes)
    return [
        it
        for it in actions
        if it.type == kind and tiles <= Counter(it.meld.tiles if it.meld else [it.discard])
    ]


def actions_named(names: str | Iterable[str], actions: Sequence[Action]) -> list[Action]:
    """In one text, commas part the names. Each action comes once."""
    texts = [names] if isinstance(names, str) or not isinstance(names, Iterable) else names
    listed = [
        part
        for _, text in zip(range(_MOST_NAMES), texts, strict=False)
        for part in str(text).split(",")
    ]
    legal, found = ", ".join(map(name_of, actions)), list[Action]()
    for name in listed or [""]:
        fitting = _fits(name, actions) if name.strip() else []
        if len(fitting) != 1:
            raise TingpaiError(
                say("unknown_action", field="actions", name=quote(name), legal=legal)
            )
        found += [it for it in fitting if all(it is not other for other in found)]
    return found
