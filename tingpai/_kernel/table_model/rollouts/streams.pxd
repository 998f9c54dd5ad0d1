from tingpai._kernel.play.state cimport Table

cdef struct Streams:
    int size          # of the live wall, as the trial began
    int drawn         # from it, by all
    int taken[4]      # by seat
    bint gone[136]    # by place in the wall

cdef void begin_streams(Streams *streams, Table table) noexcept nogil
cdef bint redraw_from_stream(Streams *streams, Table table) noexcept nogil
