"""Hands in plain mpsz, like `123m406p11z`. In Python, this would take as long as a small search."""

import cython
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libc.string import memset
from cython.cimports.tingpai._kernel.shapes.counting import Counts
from cython.cimports.tingpai._kernel.shapes.tiles import KINDS

LONGEST_HAND = cython.declare(cython.int, 28)  # characters: a suit after each of 14 digits


def read_plain_hand(text: str) -> tuple[bytes, int] | None:
    """The counts and reds of a concealed hand. None for any other text, without a reason."""
    counts = cython.declare(uint8_t[34])
    at: cython.Py_ssize_t
    suit: cython.int = -1
    size: cython.int = 0
    reds: cython.int = 0
    bare: cython.bint = False  # a suit has no digit yet
    memset(counts, 0, KINDS)
    # Backwards, so that each suit comes before its digits.
    for at in range(len(text) - 1 if len(text) <= LONGEST_HAND else -1, -1, -1):
        sign: cython.Py_UCS4 = text[at]
        digit: cython.int = cython.cast(cython.int, sign) - ord("0")
        if sign in "mpsz" and not bare:
            suit, bare = 0 if sign == "m" else 1 if sign == "p" else 2 if sign == "s" else 3, True
            continue
        if suit < 0 or not (1 <= digit <= 7 if suit == 3 else 0 <= digit <= 9):
            return None
        kind: cython.int = 9 * suit + (digit - 1 if digit else 4)
        if counts[kind] == 4 or (digit == 0 and reds >> suit & 1):
            return None
        counts[kind] += 1
        reds |= (digit == 0) << suit
        size, bare = size + 1, False
    if bare or size > 14 or size % 3 == 0:
        return None
    return cython.cast(cython.p_char, counts)[:KINDS], reds


def spell_counts(hand: bytes, reds: cython.int) -> str:
    """In tile order, with a red five before the plain ones."""
    letters = cython.declare(cython.char[140])
    counts: Counts = hand
    suits: cython.p_char = b"mpsz"
    suit: cython.int
    kind: cython.int
    copy: cython.int
    size: cython.int = 0
    for suit in range(4):
        begun: cython.int = size
        for kind in range(9 * suit, min(9 * suit + 9, KINDS)):
            for copy in range(min(counts[kind], 4)):
                red: cython.bint = copy == 0 and kind % 9 == 4 and reds >> suit & 1
                letters[size] = ord("0") + (0 if red else kind % 9 + 1)
                size += 1
        if size > begun:
            letters[size] = suits[suit]
            size += 1
    return letters[:size].decode("ascii")  # type: ignore[no-any-return]
