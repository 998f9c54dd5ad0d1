from tingpai._kernel.play.state cimport Ending, Table, TableState
from tingpai._kernel.table_model.placings.places cimport PlaceNet

cdef enum:  # the lanes of a Finish. The first four are the chances of each place
    CHANGE = 4  # of the player's score, by the end of this round
    LATER = 5   # and from then on
    ENDS = 6    # the chance that this round is the last

cdef enum:
    KEPT_WINS = 24  # sizes, for each winner and loser

# How the game ends up for the player.
cdef struct Finish:
    float lane[8]

cdef struct KeptWins:
    int count
    int basics[KEPT_WINS]
    Finish finishes[KEPT_WINS]

cdef class Scoreboard:
    cdef PlaceNet net
    cdef TableState start    # only its rules, counters and scores are used
    cdef TableState scratch
    cdef float scale
    cdef bint ties_split
    cdef KeptWins kept[4 * 4]  # by winner and loser; a self-draw has the winner for both

    cdef Table afresh(self) noexcept nogil
    cdef Table settle_hand(self, int winner, int loser, int basic) noexcept nogil
    cdef Table settle_draw(self, int tenpai) noexcept nogil
    cdef Finish finish_of(self, Table ended) noexcept nogil
    cdef Finish after_win(self, int winner, int loser, int basic) noexcept nogil
    cdef Finish after_abort(self) noexcept nogil
    cdef Finish per_point(self) noexcept nogil

cdef Finish no_finish() noexcept nogil
cdef void add_finish(Finish *total, float chance, Finish finish) noexcept nogil
cdef void collect_table(Table table, int winner, int loser) noexcept nogil
