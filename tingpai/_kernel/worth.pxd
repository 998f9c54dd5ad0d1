# What the rest of a round is worth to the player, and the ways that outcomes add to it.
# Inline, so it has no .py file.

cdef enum:  # the lanes of a Worth. Play is chosen by NET, and the others describe that play.
    NET       # points; what the four parts below leave of it is sticks and honba
    TSUMO     # chances
    RON
    DEAL_IN
    WON       # points: from wins,
    DEALT     # from dealing in,
    OTHERS    # from others' self-draws,
    DRAWN     # and from the payments at a draw
    LANES

# Single precision: a whole Worth is then two vector registers, and still good to a hundredth of a point.
cdef struct Worth:
    float lane[8]


cdef inline Worth nothing() noexcept nogil:
    cdef Worth worth
    cdef int lane
    for lane in range(LANES):
        worth.lane[lane] = 0
    return worth


cdef inline void add(Worth *total, float chance, Worth *worth) noexcept nogil:
    cdef Worth part = worth[0]
    cdef int lane
    for lane in range(LANES):
        total.lane[lane] += chance * part.lane[lane]


cdef inline Worth scaled(float chance, Worth *worth) noexcept nogil:
    cdef Worth total
    cdef int lane
    for lane in range(LANES):
        total.lane[lane] = chance * worth.lane[lane]
    return total


cdef inline void add_points(Worth *total, int part, float points) noexcept nogil:
    total.lane[part] += points
    total.lane[NET] += points


cdef inline void add_win(Worth *total, int how, float chance, float points, float sticks) noexcept nogil:
    # `points` are already weighted by their chance.
    total.lane[how] += chance
    total.lane[NET] += chance * sticks
    add_points(total, WON, points)


cdef inline Worth past_discard(Worth *after, float chance, float risk, float cost) noexcept nogil:
    # The worth before a discard that may deal in. `after` is already weighted by `chance`.
    cdef Worth total = scaled(1 - risk, after)
    total.lane[DEAL_IN] += chance * risk
    add_points(&total, DEALT, -chance * risk * cost)
    return total


cdef inline Worth *better(Worth *first, Worth *second) noexcept nogil:
    # The first, on a tie.
    return second if second.lane[NET] > first.lane[NET] else first
