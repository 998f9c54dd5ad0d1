from libc.stdint cimport uint64_t

from tingpai._kernel.shapes.tiles cimport Tiles
from tingpai._kernel.table_model.rollouts.growing cimport Grower, Heap

cdef enum:
    MOST_HANDS = 1024
    NO_RON = 34  # a mark beside the kinds: it is furiten, or has no yaku

cdef struct TenpaiHand:
    Tiles tiles
    uint64_t marks   # the kinds that it can win on by ron, or else NO_RON
    float log_points
    float weight

# What the reading says of one opponent, and hands that it could hold if it is tenpai.
cdef struct Suspect:
    float tenpai
    float shares[35]   # of its tenpai hands, that have each mark
    float cost         # of a ron, without honba
    int flush_suit
    int turns          # to grow it for, if it is not tenpai
    int count
    TenpaiHand hands[MOST_HANDS]

cdef bint note_hand(Grower *grower, TenpaiHand *hand) noexcept nogil
cdef void match_share(Suspect *suspect, int mark) noexcept nogil
cdef void match_cost(Suspect *suspect) noexcept nogil
cdef void gather_hands(Suspect *suspect, Grower *grower, Heap *heap, int wanted) noexcept nogil
cdef Tiles pick_hand(Suspect *suspect, uint64_t *random) noexcept nogil
