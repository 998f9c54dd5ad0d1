"""A search's memory: an open-addressing table, and an arena that is freed all at once.

Word 1 of a key is never zero (keys carry a tag there), so a zero marks an empty slot.
Running out of memory is reported by a null result.
"""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.stdlib import calloc, free, malloc
from cython.cimports.libc.string import memcpy
from cython.cimports.tingpai._kernel.memo import (
    Arena,
    Memo,
    Stored,
    Words,
    prefer_huge_pages,
    probe,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def give_slots(memo: cython.pointer[Memo], capacity: cython.size_t) -> cython.bint:
    slots: Words = cython.cast(Words, calloc(capacity * (memo.words + 1), 8))
    if slots:
        prefer_huge_pages(slots, capacity * (memo.words + 1) * 8)
        memo.slots = slots
        memo.capacity = capacity
    return slots != cython.NULL


def open_memo(memo: cython.pointer[Memo], words: cython.int) -> cython.bint:
    memo.words = words
    memo.used = 0
    return give_slots(memo, 1024)


def close_memo(memo: cython.pointer[Memo]) -> cython.void:
    free(memo.slots)
    memo.slots = cython.NULL


def memo_bytes(memo: cython.pointer[Memo]) -> cython.size_t:
    return memo.capacity * (memo.words + 1) * 8


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def place(memo: cython.pointer[Memo], key: Words) -> cython.pointer[Stored]:
    """Write a key into its slot. The usual two words get code of their own, without loops."""
    slot: Words
    if memo.words == 2:
        slot = probe(memo, key, 2)
        slot[0], slot[1] = key[0], key[1]
    else:
        slot = probe(memo, key, memo.words)
        memcpy(slot, key, 8 * memo.words)
    return cython.cast(cython.pointer[Stored], slot + memo.words)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def grow(memo: cython.pointer[Memo]) -> cython.bint:
    old: Memo = memo[0]
    index: cython.size_t
    # Small tables grow in large steps: there, moving the entries costs more than the space.
    if not give_slots(memo, old.capacity * (4 if old.capacity < 1 << 18 else 2)):
        return False
    for index in range(old.capacity):
        entry: Words = old.slots + index * (old.words + 1)
        if entry[1]:
            place(memo, entry)[0] = cython.cast(cython.pointer[Stored], entry + old.words)[0]
    free(old.slots)
    return True


def remember(memo: cython.pointer[Memo], key: cython.pointer[uint64_t]) -> cython.pointer[Stored]:
    """Add a key that is not there yet. The result is valid until the next addition."""
    if 8 * memo.used >= 5 * memo.capacity and not grow(memo):
        return cython.NULL
    memo.used += 1
    return place(memo, key)


def allocate(arena: cython.pointer[Arena], size: cython.size_t) -> cython.p_void:
    """`size` bytes, a multiple of 8 and at most 16 KB, that never move."""
    if arena.taken + size > arena.block_size:
        # A small search touches little of its one block. Huge pages would have to clear it all.
        block_size: cython.size_t = 1 << 24 if arena.total else 1 << 22
        block: cython.p_char = cython.cast(cython.p_char, malloc(block_size))
        if not block:
            return cython.NULL
        prefer_huge_pages(block, block_size if arena.total else 0)
        cython.cast(cython.pp_char, block)[0] = arena.block
        arena.block = block
        arena.block_size = block_size
        arena.taken = 16
        arena.total += block_size
    arena.taken += size
    return arena.block + arena.taken - size


def close_arena(arena: cython.pointer[Arena]) -> cython.void:
    while arena.block:
        before: cython.p_char = cython.cast(cython.pp_char, arena.block)[0]
        free(arena.block)
        arena.block = before
