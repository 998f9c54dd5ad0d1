from tingpai._kernel.memo cimport Arena, Memo
from tingpai._kernel.search cimport Turn

cdef struct Reached:
    Turn turn
    double chance
    void *next

# The turns that can occur with a given number of draws left, as a memo and a linked list.
cdef struct Layer:
    Memo memo
    Arena arena
    void *first
