"""The errors that bad input raises."""


class TingpaiError(ValueError):
    """Input that tingpai cannot use. The message names the cause."""


class NotationError(TingpaiError):
    """Text that does not spell tiles."""


class PositionError(TingpaiError):
    """Tiles or rules that cannot occur together."""


class LimitError(TingpaiError):
    """A request that is too large. The message says what to ask instead."""


class ReplayError(TingpaiError):
    """A game log or event that cannot be read or could not have happened."""
