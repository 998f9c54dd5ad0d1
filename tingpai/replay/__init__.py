"""Game logs as decisions: Tenhou mjlog, tenhou.net/6, mjai and Mahjong Soul JSON."""

from tingpai.replay._decisions import Decision, read
from tingpai.replay._tracker import Tracker

__all__ = ["Decision", "Tracker", "read"]
