"""Review a game at a real table: every discard, riichi, call and kan, by `advise`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from tingpai._basics.messages import say
from tingpai._logs.decisions import AnyDecision, CallDecision, Decision, walk
from tingpai._logs.games import Game
from tingpai._play.state import Table
from tingpai._study.review.chances import Places, places_through
from tingpai._study.review.choosing import Progress, choose_seats
from tingpai._study.review.luck import Luck, luck_in
from tingpai._study.review.rating import SeatVerdicts
from tingpai._study.review.rounds import Round, rounds_of
from tingpai._study.review.self_draw_grades import Request
from tingpai._study.review.verdicts import Verdict
from tingpai._study.statistics.tally import tally_game
from tingpai._table_model.advise import payoff_for, payoff_in_play, run_advice
from tingpai._table_model.reading.profile import Profile, profile_for
from tingpai._table_model.results import Action
from tingpai._values.json_form import assemble
from tingpai._values.links import command_line
from tingpai._values.payoffs import POINTS, Payoff, payoff_of
from tingpai._values.rounds import WINDS_OF

_SECOND_LOOK = 0.5  # of its margin: a loss this large at `quick` is weighed again at `normal`


def assumptions_under(payoff: Payoff | None) -> list[str]:
    ranking = [say("placings"), say("loss_by_worth")] if payoff else [say("net_points")]
    return [say("review_at_table"), say("profile_estimate"), *ranking]


@dataclass(frozen=True)
class TableReview:
    file: str
    game: str
    """The id of its content."""
    rounds: list[Round]
    seats: list[SeatVerdicts]
    profile: Profile | None = None
    _luck: dict[int, list[Luck | None]] = field(default_factory=dict, compare=False)

    @property
    def payoff(self) -> Payoff | None:
        """None, if it was judged by points; as it is where a log has no scores."""
        return next((it.payoff for seat in self.seats for it in seat.verdicts if it.payoff), None)

    @property
    def players(self) -> int:
        return len(self.rounds[0].start.seats)

    @property
    def date(self) -> str | None:
        return self.rounds[0].start.date

    def shows_others(self, seat: SeatVerdicts) -> bool:
        """Whether the log has any hand but this seat's."""
        dealt = (enumerate(hands) for it in self.rounds for hands in it.hands[:1])
        return any(hand for hands in dealt for at, hand in hands if at != seat.seat)

    def luck(self, seat: SeatVerdicts) -> list[Luck | None]:
        """By round. It is worked out when first asked for, since a report never asks."""
        if seat.seat not in self._luck:
            self._luck[seat.seat] = [
                luck_in(it, seat.seat, seat.in_round(number), self.profile)
                for number, it in enumerate(self.rounds)
            ]
        return self._luck[seat.seat]

    def places(self, seat: SeatVerdicts) -> list[Places | None]:
        """Its chances at the start of each round, and its final place."""
        return places_through(self.rounds, seat.seat, seat.tally.get("place"))

    def fatal_choice(self, seat: SeatVerdicts, number: int) -> Verdict | None:
        """If the seat dealt in that round, the last choice that it had: in riichi, the riichi."""
        outcome = self.rounds[number].end.outcome
        if not outcome or outcome.loser != seat.seat:
            return None
        return next((it for it in reversed(seat.in_round(number)) if it.grade != "forced"), None)

    def deal_in(self, seat: SeatVerdicts, number: int) -> str | None:
        """`mistake`, if a mistake ran the risk; or else `bad_luck`."""
        fatal = self.fatal_choice(seat, number)
        if fatal is None:
            return None
        if not (fatal.kind and fatal.played):
            return "bad_luck"
        frozen = fatal.played.type == "riichi" and fatal.best.type != "riichi"
        return "mistake" if frozen or fatal.played.danger > fatal.best.danger else "bad_luck"


def _was_played(choice: AnyDecision) -> Callable[[Action], bool]:
    if isinstance(choice, Decision):
        played = "riichi" if choice.declares_riichi else "discard", choice.discarded
        return lambda it: (it.type, it.discard) == played
    if isinstance(choice, CallDecision):
        return lambda it: (it.type, it.meld) == (choice.action, choice.meld)
    return lambda it: (
        it.type == choice.action and (not it.meld or it.meld.tiles[0].kind == choice.kind)
    )


def _withholds_riichi(best: Action, played: Action | None) -> bool:
    return best.type == "riichi" and bool(
        played and (played.type, played.shanten) == ("discard", 0)
    )


def judge(
    choice: AnyDecision, request: Request, last_round: bool = False, charged: bool = False
) -> Verdict:
    """`charged` says that the seat has already lost points for its dama in this round."""
    position = choice.position
    profile = profile_for(request.profile, position.rules.players)
    offer, source = (
        (choice.offer, choice.source) if isinstance(choice, CallDecision) else (None, None)
    )

    payoff = payoff_in_play(position, request.payoff)

    def at_effort(effort: str) -> Verdict:
        advice = run_advice(position, profile, effort, offer, source or "left", payoff=payoff)
        actions = advice.actions
        played = next(filter(_was_played(choice), actions), None)
        if played and played.meld and played.discard:
            # The discard after a call is a choice of its own, and the advice's may not be it.
            call = assemble(Action, vars(played) | {"discard": None})
            actions, played = tuple([call if it is played else it for it in actions]), call
        moment = choice.name, choice.round, choice.seat, position, offer, source
        still_dama = charged and _withholds_riichi(actions[0], played)
        return Verdict(
            *moment, actions, played, last_round, effort, still_dama, advice.payoff, advice.stakes
        )

    first = at_effort(request.effort or "quick")
    doubtful = not request.effort and first.loss > _SECOND_LOOK * first.margin
    return at_effort("normal") if doubtful else first


def _choices_in(game: Game, rounds: list[Round]) -> Iterator[AnyDecision]:
    table = Table()
    table.told_winds = WINDS_OF[rounds[0].length] if rounds else None
    return walk(game.events, with_calls=True, table=table)


def _judge_all(
    choices: Iterable[AnyDecision], request: Request, rounds: list[Round]
) -> Iterator[Verdict]:
    charged = set[tuple[int, int]]()
    for choice in choices:
        turn = choice.round, choice.seat
        verdict = judge(choice, request, rounds[choice.round].is_last, turn in charged)
        if verdict.kind and _withholds_riichi(verdict.best, verdict.played):
            charged.add(turn)
        yield verdict


def review_at_table(
    game: Game,
    request: Request,
    progress: Progress | None = None,
    seats: Iterable[int] | None = None,
) -> TableReview:
    """`seats`, if given, stands for the request's."""
    request.check()
    rounds = rounds_of(game.whole())
    choices = list(_choices_in(game, rounds))
    discards = [it for it in choices if isinstance(it, Decision)]
    names = choose_seats(discards, request.seat if seats is None else None)
    verdicts: dict[int, list[Verdict]] = {it: [] for it in names if seats is None or it in seats}
    choices = [it for it in choices if it.seat in verdicts]
    for done, verdict in enumerate(_judge_all(choices, request, rounds), 1):
        verdicts[verdict.seat].append(verdict)
        if progress:
            progress(done, len(choices))
    tallies = tally_game(game.events)
    summed = [
        SeatVerdicts(
            seat,
            names[seat],
            len({it.round for it in own}),
            sum(it.grade in ("best", "fine", "mistake") for it in own),
            own,
            tallies[seat],
        )
        for seat, own in verdicts.items()
    ]
    return TableReview(game.name, game.id, rounds, summed, request.profile)


def judge_at(game: Game, decision: AnyDecision, request: Request) -> list[Verdict]:
    """The verdicts on a discard, and on the calls and kans that bear its name."""
    turn, rounds = (decision.round, decision.seat), rounds_of(game.events)
    choices = (it for it in _choices_in(game, rounds) if (it.round, it.seat) == turn)
    closely = replace(request, effort=request.effort or "normal")
    judged = _judge_all(choices, closely, rounds)
    return [it for it in judged if it.name == decision.name]


def payoff_option(verdict: Verdict) -> dict[str, str]:
    """What a command or an address must say, to rank as the verdict did."""
    position, name = verdict.position, verdict.payoff.name if verdict.payoff else POINTS
    usual = payoff_of(payoff_for(position, None) or POINTS, position.rules, position.length)
    return {} if name == usual.name else {"payoff": name}


def command_for(verdict: Verdict) -> str:
    """The command that gives the advice behind a verdict."""
    offered = {"offer": verdict.offer, "from": verdict.source} if verdict.offer else {}
    return command_line(
        verdict.position, "advise", **offered, **payoff_option(verdict), effort=verdict.effort
    )
