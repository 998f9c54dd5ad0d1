"""`tingpai.review`, and its results."""

import warnings
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

from tingpai._basics.errors import ReplayError
from tingpai._basics.messages import say
from tingpai._logs.games import FilePath, Game, games_in, list_files, paths_in
from tingpai._logs.replays import Replay, game_in
from tingpai._study.reasons.reason import Reason
from tingpai._study.review import choosing
from tingpai._study.review.judging import TableReview, review_at_table
from tingpai._study.review.rating import SeatVerdicts
from tingpai._study.review.self_draw_grades import Request, Review
from tingpai._study.review.verdicts import Verdict
from tingpai._table_model.reading.profile import ProfileInput, read_profile
from tingpai._table_model.results import Action
from tingpai._values.payoffs import USUAL, PayoffInput, stated_payoff
from tingpai._values.position import Position
from tingpai._values.presets import PresetInput, stated_preset
from tingpai._values.tiles import Tile
from tingpai._ways_out.review.review_json import choice_record, review_record


@dataclass(frozen=True, repr=False)
class ReviewedChoice:
    """A discard, riichi, call or kan, set against the advice."""

    name: str
    """Like `S2-0:8`."""
    round: int
    position: Position
    offer: Tile | None
    source: str | None
    verdict: str
    """`best`, `fine`, `mistake`, `forced` or `not_evaluated`."""
    kind: str | None
    """Of a mistake."""
    loss: float
    played: Action | None
    best: Action
    actions: tuple[Action, ...]
    _verdict: Verdict = field(compare=False)

    @property
    def reasons(self) -> tuple[Reason, ...]:
        return self._verdict.reasons

    def to_dict(self) -> dict[str, Any]:
        return choice_record(self._verdict)

    def __repr__(self) -> str:
        return f"<ReviewedChoice {self.name} {self.kind or self.verdict} loss={self.loss:.0f}>"


@dataclass(frozen=True, repr=False)
class ReviewedSeat:
    seat: int
    player: str
    rating: float | None
    lost: float
    """The points that its mistakes lost."""
    choices: tuple[ReviewedChoice, ...]

    @property
    def mistakes(self) -> tuple[ReviewedChoice, ...]:
        """The largest first."""
        return tuple(sorted((it for it in self.choices if it.kind), key=lambda it: -it.loss))

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "choices": [it.to_dict() for it in self.choices]}

    def __repr__(self) -> str:
        return f"<ReviewedSeat {self.seat} choices={len(self.choices)} lost={self.lost:.0f}>"


@dataclass(frozen=True, repr=False, eq=False)
class GameReview:
    file: str
    game: str
    """The id of its content."""
    seats: tuple[ReviewedSeat, ...]
    _parts: tuple[Game, Request, TableReview]

    @cached_property
    def _self_draw(self) -> Review:
        return choosing.review(*self._parts[:2])

    def to_dict(self) -> dict[str, Any]:
        """What `review --json` prints. Its self-draw figures take some seconds a seat."""
        return review_record(self._self_draw, self._parts[2])

    def __repr__(self) -> str:
        return f"<GameReview {self.file} seats={[it.seat for it in self.seats]}>"


def _reviewed_choice(it: Verdict) -> ReviewedChoice:
    moment = it.name, it.round, it.position, it.offer, it.source
    return ReviewedChoice(*moment, it.grade, it.kind, it.loss, it.played, it.best, it.actions, it)


def _reviewed_seat(it: SeatVerdicts) -> ReviewedSeat:
    choices = tuple(map(_reviewed_choice, it.verdicts))
    return ReviewedSeat(it.seat, it.player, it.rating, it.lost, choices)


def _only_game(path: FilePath) -> Game:
    game, *others = islice(games_in(list_files(paths_in([path]))), 2)
    if others:
        raise ReplayError(say("several_games", name=str(path)))
    for warning in game.warnings:
        warnings.warn(say("at", where=game.name, cause=warning), stacklevel=3)
    return game


def review(
    log: FilePath | Replay,
    seat: int | str | None = None,
    *,
    effort: str | None = None,
    payoff: PayoffInput = None,
    profile: ProfileInput = None,
    preset: PresetInput = None,
) -> GameReview:
    """Judge every choice of one game by `advise`: of one seat, by its number or name, or of all
    that are visible. For several games, give each of `replay.read_games` in turn."""
    request = Request(
        None if seat is None else str(seat),
        effort=effort,
        at_table=True,
        profile=None if profile is None else read_profile(profile),
        preset=stated_preset(preset),
        payoff=stated_payoff(payoff) or USUAL,
    )
    game = (game_in(log) if isinstance(log, Replay) else _only_game(log)).under(request.preset)
    judged = review_at_table(game, request)
    seats = tuple(map(_reviewed_seat, judged.seats))
    return GameReview(game.name, game.id, seats, (game, request, judged))
