from libc.stdint cimport uint64_t

from tingpai._kernel.play.state cimport Seat, Table
from tingpai._kernel.shapes.tiles cimport Tiles
from tingpai._kernel.table_model.reading cimport Reader

# One opponent, as the reading has it.
cdef struct Menace:
    float tenpai
    float cost       # of dealing in to it, honba included
    float open_ways  # the share of all waits that it could still have

# What one seat makes of the table at one decision. All its moves share this.
cdef struct Glance:
    Table table
    int index
    Tiles unseen
    uint64_t live_kinds     # those with an unseen copy
    int unseen_reds         # a bit for each suit
    float per_copy          # see `live_share`
    int on_table            # the sticks and honba that a win would collect
    int dora[34]            # han for each copy
    uint64_t dora_kinds
    uint64_t shunned[3]     # by each opponent: see `shunned_by`
    Menace others[3]        # in turn order
    int alarm               # 0 to 3, by how many of them are likely to be tenpai
    float danger[34]        # these two only for the kinds that it holds
    float loss[34]

cdef class Lookout:
    cdef Reader reader
    cdef double weights[4][64]  # a profile's: for tenpai, a riichi's waits, other waits, and costs
    cdef float cost_scale

    cdef void look(self, Table table, int index, Glance *glance) noexcept nogil
    cdef void read_other(self, Glance *glance, int step) noexcept nogil

cdef float live_share(Glance *glance, uint64_t kinds) noexcept nogil
cdef uint64_t shunned_by(Seat seat) noexcept nogil
cdef void begin_glance(Table table, int index, Glance *glance) noexcept nogil
cdef void raise_alarm(Glance *glance) noexcept nogil
