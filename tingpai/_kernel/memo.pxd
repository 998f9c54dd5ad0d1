from libc.stdint cimport uint64_t

cdef extern from "pages.h" nogil:
    void prefer_huge_pages(void *block, size_t size)

ctypedef uint64_t *Words

cdef union Stored:
    double value
    void *address

cdef struct Memo:
    uint64_t *slots  # each slot is `words` key words, then one Stored
    size_t capacity  # a power of two
    size_t used
    int words

cdef struct Arena:
    char *block  # the newest block; each starts with the address of the one before
    size_t block_size
    size_t taken
    size_t total

cdef bint open_memo(Memo *memo, int words) noexcept nogil
cdef void close_memo(Memo *memo) noexcept nogil
cdef Stored *remember(Memo *memo, uint64_t *key) noexcept nogil
cdef size_t memo_bytes(Memo *memo) noexcept nogil
cdef void *allocate(Arena *arena, size_t size) noexcept nogil
cdef void close_arena(Arena *arena) noexcept nogil


# Inline, so that a caller's constant `words` unrolls the loops.
cdef inline uint64_t *probe(Memo *memo, uint64_t *key, int words) noexcept nogil:
    # The slot that holds `key`, or the empty one where it belongs.
    cdef uint64_t mixed = 0, differs
    cdef uint64_t *slot
    cdef int word
    for word in range(words):
        mixed = (mixed ^ key[word]) * 0x9E3779B97F4A7C15ULL
        mixed ^= mixed >> 32
    mixed = mixed * 0x9E3779B97F4A7C15ULL >> 32
    while True:
        slot = memo.slots + (mixed & (memo.capacity - 1)) * (words + 1)
        differs = 0
        for word in range(words):
            differs |= slot[word] ^ key[word]
        if differs == 0 or slot[1] == 0:
            return slot
        mixed += 1


cdef inline Stored *recall(Memo *memo, uint64_t *key, int words) noexcept nogil:
    cdef uint64_t *slot = probe(memo, key, words)
    return <Stored *>(slot + words) if slot[1] else NULL
