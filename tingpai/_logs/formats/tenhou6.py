"""The JSON of tenhou.net/6. It stores each seat's takes and discards, but not their order."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import zip_longest
from typing import Any, NamedTuple

from tingpai._basics.checks import quote
from tingpai._basics.errors import ReplayError
from tingpai._basics.messages import say
from tingpai._logs.formats.fields import (
    count_of,
    date_in_id,
    integer,
    names_of,
    points_of,
    preset_in,
    reading,
    setting_of,
    stated_win,
    text_of,
    winds_in,
)
from tingpai._play.events import Act, Deal, Event, NoWinner, Points, Scores, Start, Stated, Win

_CODES = {
    **{10 * (kind // 9 + 1) + kind % 9 + 1: kind for kind in range(34)},
    **{51 + suit: 34 + suit for suit in range(3)},
}
_JUST_DRAWN = 60
_RED_FIVES = ("aka", "aka51", "aka52", "aka53")
_UNFINISHED = "不明"
_MARKED = re.compile(r"((?:\d\d){0,3})([a-z])((?:\d\d){1,4})")
_HAN = re.compile(r"\((\d+飜|役満)\)")
_LONGEST_LIST, _MOST_STEPS = 80, 20_000


def _code(number: object) -> int:
    if not isinstance(number, int | float) or number not in _CODES:
        raise ReplayError(say("log_tile", name=quote(number)))
    return _CODES[int(number)]


def _split(text: str) -> tuple[str, list[int], int]:
    """A marked entry's letter, its numbers, and the place of the one after the letter."""
    found = _MARKED.fullmatch(text)
    if not found:
        raise ReplayError(say("log_call", text=quote(text)))
    return (
        found[2],
        [int(pair) for pair in re.findall("..", found[1] + found[3])],
        len(found[1]) // 2,
    )


class _Take(NamedTuple):
    act: Act
    source: int | None = None


def _take(seat: int, entry: Any) -> _Take:
    if not isinstance(entry, str):
        return _Take(Act("draw", seat, _code(entry)))
    _, numbers, place = _split(entry)
    called = _code(numbers.pop(place))
    source = (seat + 3 - min(place, 2)) % 4  # of four seats, even with three players
    return _Take(Act("call", seat, called, tuple(map(_code, numbers))), source)


def _give(take: Act, entry: Any) -> list[Act]:
    """What a seat does after a take. Only a discard ends its turn."""
    letter, numbers, place = _split(entry) if isinstance(entry, str) else ("", [entry], 0)
    if take.type == "call" and len(take.consumed) == 3:
        return []  # the entry is a placeholder
    tile = take.tile if numbers[place] == _JUST_DRAWN else _code(numbers[place])
    if letter in ("", "r"):
        discard = Act("discard", take.seat, tile, (), numbers[place] == _JUST_DRAWN)
        return [Act("declare", take.seat)] * (letter == "r") + [discard]
    return [Act({"a": "conceal_kan", "k": "add_kan", "f": "north"}[letter], take.seat, tile)]


def _turns(seat: int, takes: list[Any], gives: list[Any]) -> list[tuple[_Take, list[Act]]]:
    if not len(gives) <= len(takes) <= min(len(gives) + 1, _LONGEST_LIST):
        raise ReplayError(say("take_count", seat=seat, count=len(takes), count2=len(gives)))
    read = [_take(seat, entry) for entry in takes]
    return [
        (take, _give(take.act, gives[n]) if n < len(gives) else []) for n, take in enumerate(read)
    ]


def _in_order(turns: list[list[tuple[_Take, list[Act]]]], dealer: int) -> list[Act]:
    """Interleave the seats' turns. A call that matches a discard may belong to a later, identical
    one, so both are tried, until an order uses every turn."""
    players, ends = len(turns), tuple(map(len, turns))
    paths: list[tuple[tuple[int, ...], int, Act | None, list[Act]]] = [
        ((0,) * players, dealer, None, [])
    ]
    for _ in range(_MOST_STEPS):
        if not paths:
            break
        played, seat, offer, acts = paths.pop()
        if played == ends:
            return acts
        if played[seat] == ends[seat]:
            continue
        take, given = turns[seat][played[seat]]
        if (take.source, take.act.tile) != (
            (offer.seat, offer.tile) if offer else (None, take.act.tile)
        ):
            continue
        played = (*played[:seat], played[seat] + 1, *played[seat + 1 :])
        acts = [*acts, take.act, *given]
        if given and given[-1].type == "discard":
            paths.append((played, (seat + 1) % players, None, acts))
            # Tried last to first: a pon or kan comes before the next seat's chi.
            paths += [
                (played, (seat + step) % players, given[-1], acts) for step in range(1, players)
            ]
        else:
            paths.append((played, seat, None, acts))
    raise ReplayError(say("no_order_of_play"))


def _payments(values: Any) -> Points | None:
    """In a game with chips, each seat's chips follow the points."""
    return points_of(values and values[:4], "deltas")


def _stated(details: list[Any], ura: list[Any]) -> Stated:
    """After three seats come the size, like 30符2飜2000点, and each yaku, like 立直(1飜)."""
    size, *yaku = (str(it)[:100] for it in details[3:_LONGEST_LIST])
    han = sum(13 if it == "役満" else int(it[:-1]) for it in _HAN.findall(" ".join(yaku)))
    fu = re.match(r"\d+(?=符)", size)
    return Stated(han or None, fu and int(fu[0]), tuple(map(_code, ura)))


def _ending(result: list[Any], ura: list[Any]) -> Iterator[Event]:
    """A name, then the payments; for wins, payments and details in pairs."""
    name, *parts = result or [_UNFINISHED]
    if name == "和了":
        for payments, details in zip_longest(parts[::2] or [None], parts[1::2]):
            winner = details[0] if isinstance(details, list) and details else None
            stated = stated_win(partial(_stated, details, ura))
            yield Win(count_of(winner, "who"), _payments(payments), stated)
    elif name != _UNFINISHED:
        unpaid = None if name in ("流局", "流し満貫") else (0, 0, 0, 0)
        yield NoWinner(_payments(parts[0]) if parts else unpaid, None, name == "三家和了")


def _start(game: dict[str, Any]) -> Start:
    rule = game.get("rule") or {}
    reds = [setting_of(rule[key], key) for key in _RED_FIVES if rule.get(key) is not None]
    if any(count == 2 for count in reds):
        raise ReplayError(say("rule_lacking", rule=say("four_reds")))
    room, date = text_of(rule.get("disp")), date_in_id(game.get("ref"))
    names, red_fives = names_of(game.get("name")), any(reds) if reds else None
    return Start(
        names, red_fives, date=date, room=room, winds=winds_in(room), preset=preset_in(room)
    )


def _round(entries: list[Any]) -> Iterator[Event]:
    number, honba = integer(entries[0][0], "kyoku"), integer(entries[0][1], "honba")
    sticks = count_of(entries[0][2], "sticks") if entries[0][2:] else None
    first, *later = map(_code, entries[2])
    seats = [seat for seat in range(4) if seat < 3 or entries[13]]
    hands: list[list[int] | None] = [list(map(_code, entries[4 + 3 * seat])) for seat in seats]
    scores = points_of(entries[1], "scores")
    yield Deal(hands, number % 4, first, number // 4, honba, scores, sticks)
    for act in _in_order(
        [_turns(s, entries[5 + 3 * s], entries[6 + 3 * s]) for s in seats], number % 4
    ):
        yield act
        # Indicators have no timing here; the table knows when each kan turns its own.
        if later and (act.type.endswith("kan") or len(act.consumed) == 3):
            yield Act("reveal", 0, later.pop(0))
    if entries[16:]:
        yield from _ending(entries[16], entries[3])


def events(games: list[Any]) -> Iterator[Event]:
    count, last = 0, None  # the players, round and honba that the object before ended with
    for game in games:
        with reading(say("the_game")):
            start, rounds = _start(game), list(game["log"])
            # Each seat's score and its result in turn; then, in a game with chips, the chips.
            final = points_of((game.get("sc") or [])[:8:2], "sc")
        for place, entries in enumerate(rounds):
            count += 1
            with reading(say("the_round", count=count)):
                found = list(_round(entries))
            # Many tools save a game as one object for each round.
            now = (
                start.names,
                (integer(entries[0][0], "kyoku"), integer(entries[0][1], "honba")),
            )
            if place == 0 and not (last and last[0] == now[0] and last[1] < now[1]):
                yield start
            last = now
            yield from found
        if final:
            yield Scores(final, final=True)
