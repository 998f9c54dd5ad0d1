"""One game of the arena between our own players, on the compiled table."""

from collections import Counter

from tingpai._kernel.play.players import Widest
from tingpai._kernel.play.simulator import Simulator
from tingpai._logs.formats import mjai
from tingpai._logs.writing import Event, LogWriter
from tingpai._play.choice import Choice, Player, choice_at
from tingpai._play.kernel_codes import outcome_from, rule_set
from tingpai._play.legal import move_from
from tingpai._play.state import Table
from tingpai._study.statistics.tally import Conduct, add_places, add_round
from tingpai._table_model.learned import learned_player
from tingpai._ways_in.arena.match import WINDS, Match, Record
from tingpai._ways_in.players.advised import takes_win
from tingpai._ways_in.players.roster import name_of, new_player, options_of, weights_of


def is_compiled(entrant: str) -> bool:
    return name_of(entrant) in ("widest", "learned") and not options_of(entrant)["payoff"]


def _compiled_player(entrant: str, match: Match) -> object:
    if not is_compiled(entrant):
        return None
    if name_of(entrant) == "widest":
        return Widest()
    return learned_player(match.rules, match.profile, weights_of(entrant))


class _Onlooker:
    """Follows the log, to give each of Python's players the position that its seat can see."""

    def __init__(self, writer: LogWriter) -> None:
        self.writer, self.table, self.followed = writer, Table(), 0

    def choice(self, seat: int) -> Choice:
        self.writer.catch_up()
        for event in self.writer.events[self.followed :]:
            for common in mjai.translate(event):
                self.table.apply(common)
        self.followed = len(self.writer.events)
        choice = choice_at(self.table, seat, [])
        hand = choice.position.hand
        return choice._replace(
            moves=[move_from(hand, it) for it in self.writer.table.moves_of(seat)]
        )


def _play_round(table: Simulator, players: dict[int, Player], onlooker: _Onlooker) -> None:
    while (seat := table.play_on()) is not None:
        choice = onlooker.choice(seat)
        wins = takes_win(players[seat], choice)
        table.make(0 if wins else choice.moves.index(players[seat].choose(choice)))


def play_simulated(match: Match, number: int, logged: bool) -> tuple[Record, list[Event]]:
    """The record of a game, and its mjai log if that is wanted."""
    seated, rules, winds = match.seating(number), match.rules, WINDS[match.length]
    compiled = tuple([_compiled_player(name, match) for name in seated])
    players = {
        seat: new_player(name_of(name), match.profile, **options_of(name))
        for seat, name in enumerate(seated)
        if compiled[seat] is None
    }
    table, written = Simulator(rule_set(rules), winds), logged or bool(players)
    table.prepare_game(match.wall_seed(number), compiled, written)
    writer = LogWriter(table, rules, seated, winds)
    onlooker, tallies, going_on = _Onlooker(writer), [Counter[str]() for _ in seated], True
    while going_on:
        table.deal()
        if written:
            writer.deal()
        _play_round(table, players, onlooker)
        if written:
            writer.end_round()
        conducts = [Conduct(*table.conduct(seat)) for seat in range(len(seated))]
        add_round(tallies, conducts, *outcome_from(table.outcome(), len(seated)))
        going_on = table.next_round()
    writer.end_game()
    scores = table.counters()[4]
    add_places(tallies, sorted(range(len(seated)), key=lambda seat: -scores[seat]))
    seats = [{**tally, "missed_wins": 0, "fault": None} for tally in tallies]
    return match.record(number, scores, seats), writer.events if logged else []
