from tingpai._kernel.memo cimport Arena, Memo

cdef class Limited:
    cdef Memo memo
    cdef Arena arena
    cdef readonly long long work
    # The part of `work` that grows with the draws. Limits leave it out, or one more draw could
    # cost a hand a deeper plan, and lower its figures.
    cdef readonly long long horizon_work
    cdef long long work_limit
    cdef long long next_poll
    cdef size_t byte_limit
    cdef bint stopped
    cdef object watcher
    cdef object error

    cdef void halt(self) noexcept nogil
    cdef bint must_stop(self) noexcept nogil
    cdef void poll(self) noexcept
