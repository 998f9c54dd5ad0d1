"""A table, and a review's steps, as data for the page's scripts to draw, with all its words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from tingpai._basics.language import tr
from tingpai._play.views import SeatView
from tingpai._study.review.judging import TableReview, payoff_option
from tingpai._study.review.rating import SeatVerdicts
from tingpai._study.review.rounds import Round
from tingpai._study.review.verdicts import Verdict
from tingpai._table_model.results import Action, name_of
from tingpai._values.hand import Meld
from tingpai._values.links import address
from tingpai._values.opponent import PLACES, Opponent
from tingpai._values.payoffs import counts_places
from tingpai._values.position import Position
from tingpai._values.position_facts import called_places, tiles_left_of
from tingpai._values.tiles import NORTH, TILES
from tingpai._ways_out.parts import words
from tingpai._ways_out.review import ending_words, verdict_words
from tingpai._ways_out.table_model import placing_words

Data = dict[str, Any]
# Which side of the board each seat has, in turn order from the player's own.
_SIDES = {players: ("own", *places) for players, places in PLACES.items()}


def meld_data(meld: Meld) -> Data:
    return {"tiles": list(meld.tiles), "concealed": meld.concealed}


def river_data(seat: Opponent | SeatView) -> list[str]:
    """Each tile with its marks, as the notation has them."""
    return [
        tile
        + "_" * any(seat.tsumogiri[at : at + 1])
        + "*" * (at == seat.riichi_at)
        + "-" * (at in seat.called)
        for at, tile in enumerate(seat.river)
    ]


def _seat(seat: Opponent | SeatView, side: str, wind: str, score: int | None) -> Data:
    norths = [{"tiles": [TILES[NORTH]] * seat.norths, "concealed": False}] * bool(seat.norths)
    return {
        "side": side,
        "wind": words.wind(wind),
        "dealer": wind == "E",
        "score": "" if score is None else words.points(score),
        "riichi": seat.riichi_at is not None,
        "river": river_data(seat),
        "melds": [*map(meld_data, seat.melds), *norths],
        "held": 13 - 3 * len(seat.melds),
    }


def _board(seats: list[Data], title: str, left: int, sticks: int, shown: Sequence[str]) -> Data:
    wall = tr("{count} left", count=left)
    return {"seats": seats, "title": title, "wall": wall, "sticks": sticks, "indicators": shown}


def position_scene(position: Position, title: str = "") -> Data:
    """What the player can see."""
    players, first = position.rules.players, "ESWN".index(position.seat_wind)
    own = Opponent(
        "", position.river, (), None, position.melds, position.norths, called_places(position)
    )
    scores = position.scores or [None] * players
    seats = [
        _seat(it, _SIDES[players][step], "ESWN"[(first + step) % players], scores[step])
        for step, it in enumerate((own, *position.opponents))
    ]
    seats[0] |= {"hand": words.held_apart_from_draw(position.hand), "drawn": position.hand.drawn}
    title = title or tr("{wind} round", wind=words.wind(position.round_wind))
    return _board(
        seats,
        words.sentence(title),
        tiles_left_of(position),
        position.sticks,
        position.dora_indicators,
    )


def verdict_scene(verdict: Verdict) -> Data:
    title = verdict.name and words.round_name(verdict.name.partition(":")[0])
    scene = position_scene(verdict.position, title)
    for seat in scene["seats"]:
        seat["offers"] = seat["side"] == verdict.source
    return scene


def _mark_calls(scene: Data, it: Round, viewer: int) -> None:
    """Turn each called tile sideways, on the side that it came from."""
    players = len(scene["seats"])
    for step, seat in enumerate(scene["seats"]):
        calls = [call for call in it.calls if call.seat == (viewer + step) % players]
        for meld in seat["melds"]:
            tiles = meld["tiles"]
            call = next((x for x in calls if Counter(x.meld.tiles) <= Counter(tiles)), None)
            if call and not meld["concealed"]:
                calls.remove(call)
                tiles.remove(call.tile)
                side = _SIDES[players][(call.source - call.seat) % players]
                tiles.insert({"left": 0, "across": 1, "right": len(tiles)}[side], call.tile + "*")


def _ending_scene(it: Round, viewer: int) -> Data:
    view, seats = it.end, []
    players, outcome = len(view.seats), view.outcome
    for step, side in enumerate(_SIDES[players]):
        number = (viewer + step) % players
        seat, won = view.seats[number], bool(outcome and number in outcome.winners)
        drawn, hand = it.winning_tile if won else None, it.held_by(number)
        dealt_in = bool(outcome and outcome.loser == number)
        shown = won or bool(outcome and outcome.tenpai and outcome.tenpai[number])
        seats.append(
            _seat(seat, side, "ESWN"[(number - view.dealer) % players], seat.score)
            | {"hand": hand, "drawn": drawn, "shown": shown}
            | {"offers": dealt_in and it.won_on == "discard"}
            | {"robbed": it.winning_tile if dealt_in and it.won_on != "discard" else None}
        )
    return _board(
        seats, words.round_name(it.name), view.tiles_left, view.sticks, view.dora_indicators
    )


def action_data(action: Action) -> Data:
    return {
        "type": "" if action.type == "discard" else words.action_type(action.type),
        "meld": list(action.meld.tiles) if action.meld else [],
        "discard": action.discard,
    }


def _row(action: Action, verdict: Verdict) -> Data:
    chances = words.percent(action.win, 1), words.risk(action.danger)
    cells = [action.shanten, action.K, *chances, words.change("score", action.net)]
    cells += [placing_words.worth(action.worth)] * counts_places(verdict.payoff)
    return action_data(action) | {"cells": cells, "played": action is verdict.played}


def verdict_address(verdict: Verdict) -> str:
    offered = {"offer": verdict.offer, "source": verdict.source} if verdict.offer else {}
    effort = {} if verdict.effort == "normal" else {"effort": verdict.effort}
    return address(verdict.position, offered | payoff_option(verdict) | effort)


def rollout_address(verdict: Verdict) -> str:
    """For the two leading actions, and the one that was played. Empty, if there was no choice."""
    contested = [it for at, it in enumerate(verdict.actions) if at < 2 or it is verdict.played]
    names = urlencode({"actions": ",".join(map(name_of, contested))})
    return f"{verdict_address(verdict)}&{names}" if len(contested) > 1 else ""


def verdict_data(verdict: Verdict) -> Data:
    label = verdict_words.grade_name(verdict.grade)
    if verdict.kind:
        label = tr(
            "mistake: {kind}, loses {points}",
            kind=verdict_words.kind_name(verdict.kind),
            points=words.points(verdict.loss),
        )
    return {
        "grade": verdict.grade,
        "label": words.sentence(label),
        "text": verdict_words.lead(verdict),
        "reasons": verdict_words.reasons(verdict),
        "loss": round(verdict.loss),
        "rollout": rollout_address(verdict),
        "rows": [_row(it, verdict) for it in verdict.actions],
        "address": verdict_address(verdict),
    }


def _ending_data(review: TableReview, seat: SeatVerdicts, number: int) -> Data:
    it = review.rounds[number]
    return {
        "grade": "ending",
        "label": ending_words.round_result(it),
        "text": verdict_words.deal_in_text(review, seat, number),
        "reasons": list(filter(None, map(ending_words.win_details, it.wins))),
        "rows": [],
    }


def _own_river(at_end: SeatView, position: Position) -> list[str]:
    """A position does not say which of its own discards were thrown as drawn; the round does."""
    return river_data(replace(at_end, river=position.river, called=called_places(position)))


def _round_steps(review: TableReview, seat: SeatVerdicts, number: int) -> Iterator[Data]:
    it, players = review.rounds[number], review.players
    for verdict in seat.in_round(number):
        scene = verdict_scene(verdict)
        _mark_calls(scene, it, seat.seat)
        scene["seats"][0]["river"] = _own_river(it.end.seats[seat.seat], verdict.position)
        hands = it.hands[min(len(verdict.position.order), len(it.hands) - 1)]
        for step, other in enumerate(scene["seats"][1:], 1):
            other["hand"] = hands[(seat.seat + step) % players]
        where = [tr("turn {turn}", turn=verdict.turn), words.offered(verdict.offer, verdict.source)]
        heading = words.listed([scene["title"], *filter(None, where)])
        yield {"heading": heading, "scene": scene, **verdict_data(verdict)}
    scene = _ending_scene(it, seat.seat)
    _mark_calls(scene, it, seat.seat)
    yield {"heading": scene["title"], "scene": scene, **_ending_data(review, seat, number)}


def seat_steps(review: TableReview, seat: SeatVerdicts) -> Data:
    """Each choice, and each round's end."""
    view, players = review.rounds[0].start, review.players
    return {
        "seat": seat.seat,
        "names": [
            ending_words.seat_name(view, (seat.seat + it) % players) for it in range(players)
        ],
        "steps": [
            step | {"round": number}
            for number in range(len(review.rounds))
            for step in _round_steps(review, seat, number)
        ],
    }


def step_of(seat: SeatVerdicts, verdict: Verdict) -> int:
    """Its place among `seat_steps`: each earlier round has one more, for its end."""
    return next(at for at, it in enumerate(seat.verdicts) if it is verdict) + verdict.round


def ending_step(seat: SeatVerdicts, number: int) -> int:
    return sum(it.round <= number for it in seat.verdicts) + number
