# What each way for the round to end is worth to the player, in points. Python's
# _table_model/endings.py fills in the stakes. Inline, so it has no .py file.

from tingpai._kernel.searching.lanes cimport add_one_of_eight
from tingpai._kernel.table_model.expectation cimport DEAL_IN, DEALT, DRAWN, NET, OTHERS, WON, Expectation, nothing

# What is paid apart from hands.
cdef struct Stakes:
    float stick          # for declaring
    float on_table       # the sticks and honba that a win now would collect
    float at_draw[2][4]  # by whether the player is tenpai, and by the others who are


cdef inline Expectation paying(int part, float points) noexcept nogil:
    cdef Expectation ending = nothing()
    ending.lane[part] = ending.lane[NET] = points
    return ending


cdef inline void add_win(Expectation *total, int how, float chance, float points, float sticks) noexcept nogil:
    # `how` is TSUMO or RON. `points` are already weighted by their chance.
    add_one_of_eight(total.lane, how, chance)
    add_one_of_eight(total.lane, WON, points)
    add_one_of_eight(total.lane, NET, points + chance * sticks)


cdef inline Expectation dealing_in(float cost) noexcept nogil:
    cdef Expectation ending = paying(DEALT, -cost)
    ending.lane[DEAL_IN] = 1
    return ending


cdef inline Expectation others_winning(float chance, float loss) noexcept nogil:
    return paying(OTHERS, -chance * loss)


cdef inline Expectation wall_running_out(float payment) noexcept nogil:
    return paying(DRAWN, payment)


cdef inline void lay_stick(Expectation *total, float stick) noexcept nogil:
    add_one_of_eight(total.lane, NET, -stick)
