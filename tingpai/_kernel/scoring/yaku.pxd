from libc.stdint cimport uint64_t

from tingpai._kernel.scoring.rules cimport Rules
from tingpai._kernel.shapes.tiles cimport Tiles

# The sets of one reading of a hand. Masks hold the lowest kind of each set.
cdef struct Sets:
    uint64_t runs
    uint64_t odd_runs        # runs that occur once or three times
    uint64_t concealed_runs
    uint64_t triplets        # kans too
    int twin_runs            # pairs of identical runs
    int concealed_triplets
    int kans
    int fu

# All that decides yaku and fu, apart from the concealed tiles.
cdef struct Context:
    Sets melds
    uint64_t meld_kinds
    int meld_count
    bint closed
    bint open_tanyao
    bint double_yakuman
    int most_yakuman
    int double_wind_fu
    int round_wind
    int seat_wind

# Dora and riichi are not included. No han and no yakuman means no yaku; a yakuman has no han.
cdef struct Value:
    int yakuman
    int han
    int fu

# One way to group a hand.
cdef struct HandReading:
    uint64_t yaku  # see yaku_list.pxd
    int fu         # not yet rounded up

# One hand being read: how it was won, and its best reading so far.
cdef struct HandReader:
    Context *context
    uint64_t kinds
    uint64_t yaku  # those of any reading
    int winner
    bint ron
    HandReading best
    int best_rank

cdef Context closed_context(Rules *rules, int round_wind, int seat_wind) noexcept nogil
cdef Value with_luck(Context *context, Value value, Value luck) noexcept nogil
cdef void add_meld(Context *context, int lowest, int size, bint run, bint concealed) noexcept nogil
cdef HandReading read_hand(Context *context, Tiles hand, uint64_t held, int winner, bint ron) noexcept nogil
cdef Value value_of(Context *context, HandReading reading) noexcept nogil
cdef Value judge(Context *context, Tiles hand, uint64_t held, int winner, bint ron) noexcept nogil
