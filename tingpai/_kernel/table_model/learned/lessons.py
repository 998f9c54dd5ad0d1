"""Self-play, and what each of its decisions teaches.

A round's result says little of any one discard: close discards differ by tens of points, and
results by thousands. So a lesson *compares*. Several moves of one decision each meet the same
go-around and the same few draws, and the net learns the differences between what they are then
worth. Most of the luck is in all of them, and cancels.

The level comes from the move that was played, by TD(lambda).
"""

from typing import Any

import cython
from cython.cimports.libc.math import logf
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.tingpai._kernel.play.rounds import (
    advance_round,
    deal_round,
    shuffle_wall,
    start_game,
)
from cython.cimports.tingpai._kernel.play.state import (
    ABORT,
    DISCARD,
    MOST_MOVES,
    PASS,
    UNFINISHED,
    WIN,
    Move,
    Moves,
    Seat,
    Table,
    TableState,
    frame_of,
    is_discard,
)
from cython.cimports.tingpai._kernel.play.turns import chooser_at, legal_moves, make_move
from cython.cimports.tingpai._kernel.scoring.rules import RuleSet
from cython.cimports.tingpai._kernel.shapes.shape import Shape, read_shape
from cython.cimports.tingpai._kernel.shapes.shuffling import random_word
from cython.cimports.tingpai._kernel.shapes.tiles import (
    NO_TILE,
    kind_of,
    minus,
    plus,
    same,
)
from cython.cimports.tingpai._kernel.table_model.expectation import (
    Expectation,
    add,
    nothing,
    unless,
)
from cython.cimports.tingpai._kernel.table_model.learned.afterstate import (
    Afterstate,
    make_afterstate,
)
from cython.cimports.tingpai._kernel.table_model.learned.features import list_hand, list_table
from cython.cimports.tingpai._kernel.table_model.learned.forks import (
    chance_from,
    next_draws_at,
    result_for,
    try_option,
)
from cython.cimports.tingpai._kernel.table_model.learned.glance import Glance, Lookout
from cython.cimports.tingpai._kernel.table_model.learned.lessons import (
    COMPARED,
    MOST_MOMENTS,
    Lesson,
    Moment,
)
from cython.cimports.tingpai._kernel.table_model.learned.listing import Listing
from cython.cimports.tingpai._kernel.table_model.learned.net import Net
from cython.cimports.tingpai._kernel.table_model.learned.options import LearnedPlayer, Option

LESSON_BYTES = cython.sizeof(Lesson)
# The lambda of TD(lambda): how much of the next decision's own surprise is handed back.
TRACE = cython.declare(cython.float, 0.7)
# A move is e times less likely to be among those compared for so many points that it is behind,
# over the hand's distance: far hands' moves lie closer together.
COMPARED_SPREAD = cython.declare(cython.float, 400)
# How often the second move of a lesson is played instead of the best, to see where it leads.
EXPLORING = cython.declare(cython.float, 0.03)
# On the next turn, a discard that goes back is weighed only if it is safer by this many points.
WORTH_FOLDING = cython.declare(cython.float, 30)
LOOK_AHEAD = cython.declare(cython.int, 12)  # the moments among which another's move is looked for


def is_same_move(first: Move, second: Move) -> cython.bint:
    return (
        first.type == second.type and first.tile == second.tile and same(first.given, second.given)
    )


def looks_alike(first: Seat, second: Seat) -> cython.bint:
    """To the others, who must be left to answer a riichi or a call for themselves."""
    return first.riichi == second.riichi and same(first.exposed, second.exposed)


@cython.final
@cython.cclass
class Teacher(LearnedPlayer):
    def __init__(self, net: Net, lookout: Lookout, haste: float, daring: float) -> None:
        super().__init__(net, lookout)
        self.haste, self.daring = haste, daring
        self.moments: Any = cython.cast(
            cython.pointer[Moment], malloc(MOST_MOMENTS * cython.sizeof(Moment))
        )
        if not self.moments:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self.moments)

    def teach(self, rule_set: RuleSet, seed: uint64_t, room: cython.uchar[::1]) -> int:
        """Play with the net in every seat until `room` is full of lessons. Returns the rounds."""
        state = cython.declare(TableState)
        table: Table = cython.address(state)
        lesson: cython.pointer[Lesson] = cython.cast(
            cython.pointer[Lesson], cython.address(room[0])
        )
        end: cython.pointer[Lesson] = lesson + room.shape[0] // cython.sizeof(Lesson)
        at: cython.int
        rounds: cython.int = 0
        going_on: cython.bint = False
        self.random = seed
        with cython.nogil:
            while lesson < end:
                if not going_on:
                    start_game(table, cython.address(rule_set.rules), 2)
                    table.seed = random_word(cython.address(self.random))
                self.play_round(table)
                for at in range(self.moment_count):
                    lesson += lesson < end and self.write_lesson(at, lesson)
                going_on = advance_round(table)
                rounds += 1
        return rounds  # type: ignore[no-any-return]

    def play_round(self, table: Table) -> cython.void:
        moves = cython.declare(Move[MOST_MOVES])
        index: cython.int
        self.moment_count = 0
        shuffle_wall(table)
        deal_round(table)
        while table.outcome.ending == UNFINISHED:
            count: cython.int = legal_moves(table, moves)
            make_move(table, moves[0] if moves[0].type == WIN else self.decide(table, moves, count))
        for index in range(table.rules.players):
            self.trace_sequels(table, index)

    def decide(self, table: Table, moves: Moves, count: cython.int) -> Move:
        moment: cython.pointer[Moment] = self.moments + self.moment_count
        self.moment_count += 1
        moment.table, moment.index = table[0], chooser_at(table)
        self.look(table, moment.index)
        count = self.keep_dama(moves, count)
        self.pick_compared(moment, count, self.weigh_moves(moves, count))
        moment.explored = moment.count > 1 and chance_from(cython.address(self.random)) < EXPLORING
        if moment.explored:
            best: cython.pointer[Option] = moment.compared
            moment.explored = self.merit(best) - self.merit(best + 1) < self.daring
        moment.played = moment.compared[moment.explored].move
        return moment.played

    def pick_compared(
        self, moment: cython.pointer[Moment], count: cython.int, best: cython.int
    ) -> cython.void:
        """The best move, and others at random, with the better ones more likely."""
        ranks = cython.declare(cython.float[MOST_MOVES])
        place: cython.int
        spread: cython.float = COMPARED_SPREAD / min(self.options[best].distance, 4)
        for place in range(count):
            noise: cython.float = -logf(-logf(chance_from(cython.address(self.random))))
            ranks[place] = self.merit(self.options + place) + spread * noise
        moment.count = 0
        while moment.count < min(count, COMPARED):
            moment.compared[moment.count] = self.options[best]
            moment.count += 1
            ranks[best] = -1e30
            for place in range(count):
                best = place if ranks[place] > ranks[best] else best

    def trace_sequels(self, ended: Table, index: cython.int) -> cython.void:
        """Go back through a seat's decisions. Each learns from the next one's best value, and from
        a part of the amount by which that in turn was wrong."""
        at: cython.int
        sequel: Expectation = result_for(ended, index)
        passed: cython.bint = ended.outcome.loser != index  # or else its last tile has no sequel
        for at in range(self.moment_count - 1, -1, -1):
            moment: cython.pointer[Moment] = self.moments + at
            best: cython.pointer[Option] = moment.compared
            if moment.index != index:
                continue
            calls: cython.bint = best.discard != NO_TILE
            moment.has_sequel = passed and not (moment.explored or calls or best.move.type == ABORT)
            moment.sequel = sequel
            if calls and not moment.explored:
                continue  # its discard has a moment of its own, unless another seat took the tile
            surprise: Expectation = nothing()
            if moment.has_sequel:
                add(cython.address(surprise), TRACE, cython.address(sequel))
                add(cython.address(surprise), -TRACE, cython.address(best.kept))
            sequel, passed = best.value, True
            add(cython.address(sequel), 1, cython.address(surprise))

    def write_lesson(self, at: cython.int, lesson: cython.pointer[Lesson]) -> cython.bint:
        """False, if the moment teaches nothing."""
        forks = cython.declare(TableState[COMPARED])
        befores = cython.declare(cython.int[COMPARED])
        place: cython.int
        moment: cython.pointer[Moment] = self.moments + at
        table: Table = cython.address(moment.table)
        self.lookout.look(table, moment.index, cython.address(self.glance))
        lesson.count, lesson.has_sequel, lesson.sequel = 0, moment.has_sequel, moment.sequel
        lesson.distance = moment.compared[0].distance
        helps: uint64_t = 0
        longest: cython.int = 0
        for place in range(moment.count):
            option: cython.pointer[Option] = moment.compared + place
            fork: Table = forks + lesson.count
            fork[0] = moment.table
            if option.move.type != ABORT and try_option(fork, moment.index, option):
                befores[lesson.count], longest = option.before, max(longest, option.before)
                helps |= self.add_hand(option, lesson)
            elif not place:
                lesson.has_sequel = False
        self.draws = next_draws_at(table, helps, cython.address(self.random))
        for place in range(lesson.count):
            sooner: cython.bint = befores[place] < longest - 1
            lesson.next_turn[place] = self.play_to_next_turn(forks + place, at, sooner)
        return lesson.count > 1 or lesson.has_sequel

    def add_hand(self, option: cython.pointer[Option], lesson: cython.pointer[Lesson]) -> uint64_t:
        """Add the features of the hand that a move leaves, and return its effective kinds."""
        after = cython.declare(Afterstate)
        glance: cython.pointer[Glance] = cython.address(self.glance)
        listing: Listing = cython.address(self.listing)
        make_afterstate(glance, option.move, option.discard, cython.address(after))
        list_table(listing, glance)
        list_hand(listing, glance, cython.address(after), self.memo)
        lesson.features[lesson.count] = listing.inputs
        lesson.on_table[lesson.count] = after.on_table
        lesson.count += 1
        return after.shape.helps

    def play_to_next_turn(self, table: Table, at: cython.int, sooner: cython.bint) -> Expectation:
        """What a seat's hand is worth at its next draw or call, or at the round's end.

        After a pass or a kan, that may come `sooner` than after the other moves. Then it plays one
        more turn. If not, the net's least error about the passing of time would count for calling.
        """
        moves = cython.declare(Move[MOST_MOVES])
        index: cython.int = self.moments[at].index
        while table.outcome.ending == UNFINISHED:
            count: cython.int = legal_moves(table, moves)
            move: Move = moves[0]
            may_redraw: cython.bint = self.draws.count and table.wall_drawn <= self.draws.first
            if chooser_at(table) != index:
                move = self.move_of_other(table, at, moves, count)
            elif may_redraw and not (table.asked or sooner):
                return self.mean_over_draws(table, index)
            elif move.type != WIN:
                best: Option = self.best_option(table, index, moves, count)[0]
                if sooner and is_discard(best.move):
                    return self.play_another_turn(table, at, cython.address(best))
                if best.move.type != PASS:
                    return best.value
                move = best.move
            make_move(table, move)
        return result_for(table, index)

    def play_another_turn(
        self, table: Table, at: cython.int, option: cython.pointer[Option]
    ) -> Expectation:
        """A discard's value, with what its hand then comes to in place of the net's guess."""
        value: Expectation = option.value
        if try_option(table, self.moments[at].index, option):
            later: Expectation = self.play_to_next_turn(table, at, False)
            add(cython.address(value), unless(option.danger), cython.address(later))
            add(cython.address(value), -unless(option.danger), cython.address(option.kept))
        return value

    def mean_over_draws(self, drawn: Table, index: cython.int) -> Expectation:
        """What a seat that has just drawn would be worth, had it drawn each of `draws` instead."""
        moves = cython.declare(Move[MOST_MOVES])
        state = cython.declare(TableState)
        place: cython.int
        value: Expectation
        table: Table = cython.address(state)
        mean: Expectation = nothing()
        for place in range(self.draws.count):
            state = drawn[0]
            table.drawn = self.draws.tiles[place]
            table.seats[index].hand = plus(minus(table.seats[index].hand, drawn.drawn), table.drawn)
            count: cython.int = legal_moves(table, moves)
            if moves[0].type == WIN:
                make_move(table, moves[0])
                value = result_for(table, index)
            else:
                value = self.best_option(table, index, moves, count).value
            add(cython.address(mean), self.draws.shares[place], cython.address(value))
        return mean

    def best_option(
        self, table: Table, index: cython.int, moves: Moves, count: cython.int
    ) -> cython.pointer[Option]:
        self.look(table, index)
        count = self.keep_likely(moves, self.keep_dama(moves, count))
        return self.options + self.weigh_moves(moves, count)

    def move_of_other(self, table: Table, at: cython.int, moves: Moves, count: cython.int) -> Move:
        """The move that it really made, if it faced the same; or else its choice."""
        later: cython.int
        place: cython.int
        index: cython.int = chooser_at(table)
        studied: cython.int = self.moments[at].index
        if count == 1 or moves[0].type == WIN:
            return moves[0]
        for later in range(at + 1, min(at + LOOK_AHEAD, self.moment_count)):
            moment: cython.pointer[Moment] = self.moments + later
            if moment.index != index or not same(
                moment.table.seats[index].hand, table.seats[index].hand
            ):
                continue
            if not looks_alike(moment.table.seats + studied, table.seats + studied):
                break
            same_offer: cython.bint = not table.asked or moment.table.offer.tile == table.offer.tile
            for place in range(count if same_offer else 0):
                if is_same_move(moves[place], moment.played):
                    return moves[place]
        return moves[self.choose(table, index, moves, count)]

    def keep_likely(self, moves: Moves, count: cython.int) -> cython.int:
        """Drop the discards that go back a step and are no safer for it. They are most of the work,
        and seldom the best. Returns how many moves are left."""
        shape = cython.declare(Shape)
        place: cython.int
        seat: Seat = self.glance.table.seats + self.glance.index
        read_shape(frame_of(self.glance.table, seat.hand), seat.hand, cython.address(shape))
        least: cython.float = 1e30
        for place in range(count):
            if moves[place].type == DISCARD and shape.spare >> kind_of(moves[place].tile) & 1:
                least = min(least, self.glance.loss[kind_of(moves[place].tile)])
        kept: cython.int = 0
        for place in range(count):
            moves[kept] = moves[place]
            discards: cython.bint = moves[place].type == DISCARD
            kind: cython.int = kind_of(moves[place].tile) if discards else 0
            goes_back: cython.bint = discards and not shape.spare >> kind & 1
            kept += not goes_back or self.glance.loss[kind] < least - WORTH_FOLDING
        return kept
