from libc.stdint cimport uint16_t

from tingpai._kernel.horizon cimport Horizon, Node
from tingpai._kernel.moves cimport Move

cdef enum:
    SHARES = 40  # one for each tile code, padded to a multiple of 8 bytes
    SCALE = 65535

ctypedef uint16_t *Shares

# The recurrence at one horizon.
cdef struct Stage:
    double value
    double standing  # under an earlier riichi
    double losses[40]
    double copies[40]

cdef void share_shortest(Horizon *horizon, Node *node, double *values, uint16_t *shares) noexcept nogil
cdef void fold_with_losses(Horizon *horizon, Node *node, double *values, uint16_t *shares) noexcept nogil
cdef void list_thrown_back(Horizon *horizon, Node *node, int level, double *table) noexcept nogil
cdef void charge_loss(Horizon *horizon, Move *move, int need, int tile, double *row) noexcept nogil
