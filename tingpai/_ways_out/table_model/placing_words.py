"""Final places in words: where they overrule points, and what the last round asks of a seat."""

from collections.abc import Sequence
from itertools import combinations, product

from tingpai._basics.language import language, tr
from tingpai._table_model.placings.needs import Need, Win
from tingpai._table_model.placings.standings import Standings
from tingpai._values.opponent import PLACES
from tingpai._values.payoffs import UMA, Payoff
from tingpai._ways_out.parts import words


def place_names(players: int) -> list[str]:
    return [tr("1st"), tr("2nd"), tr("3rd"), tr("4th")][:players]


def worth(value: float | None) -> str:
    return "-" if value is None else f"{round(value, 1) + 0.0:+.1f}"


def payoff_title(name: str) -> str:
    """English has the name as it is typed."""
    if name == UMA or language() == "en":
        return tr("uma") if name == UMA else name
    site, room, rank = name.split("-")
    names = {
        "tenhou": tr("Tenhou"),
        "ippan": tr("Ippan room"),
        "joukyuu": tr("Joukyuu room"),
        "tokujou": tr("Tokujou room"),
        "houou": tr("Houou room"),
        "majsoul": tr("Mahjong Soul"),
        "bronze": tr("Bronze room"),
        "silver": tr("Silver room"),
        "gold": tr("Gold room"),
        "jade": tr("Jade room"),
        "throne": tr("Throne room"),
        "adept": tr("Adept"),
        "expert": tr("Expert"),
        "master": tr("Master"),
        "saint": tr("Saint"),
    }
    title = tr("{dan} dan", dan=rank) if rank.isdecimal() else names[rank[:-1]] + rank[-1]
    return f"{names[site]} {names[room]} {title}"


def payoff_line(payoff: Payoff) -> str:
    figures = "/".join(f"{it:+g}" if it else "0" for it in payoff.by_place)
    if payoff.per_point:
        figures = tr("{figures}, and 1 for each 1,000 points", figures=figures)
    if payoff.name[0].isalpha():
        figures = f"{payoff_title(payoff.name)} ({figures})"
    return tr("Ranked by worth, with the payoff {payoff}.", payoff=figures)


def seat_names(players: int) -> list[str]:
    return [tr("you"), *map(words.place, PLACES[players])]


def standings_title(found: Standings) -> str:
    game = tr("East game") if found.length == "east" else tr("South game")
    sticks = tr("sticks: {count}", count=found.sticks) if found.sticks else ""
    named = words.round_name(f"{found.round}-{found.honba}")
    return words.sentence(words.listed(filter(None, (named, game, sticks))))


def seat_rows(found: Standings) -> list[list[str]]:
    """Each seat's name, wind, score and chances."""
    players = found.rules.players
    return [
        [
            name,
            words.wind("ESWN"[(seat - found.dealer) % players]),
            words.points(found.scores[seat]),
            *(words.percent(it, 1) for it in found.places[seat]),
        ]
        for seat, name in enumerate(seat_names(players))
    ]


def _win_text(win: Win | None) -> str:
    """A star marks one after which the game goes on."""
    if win is None:
        return "-"
    least = (win.han, win.fu) == (1, 30)
    return (tr("any") if least else words.points(win.points)) + "*" * (not win.ends_game)


def _draw_text(draws: Sequence[tuple[int, ...]], seat: int, players: int) -> str:
    """The fewest facts that make a draw enough. One's own tenpai is tried first."""
    names, seats = seat_names(players), [(seat + step) % players for step in range(players)]
    for count in range(players + 1):
        for named in combinations(seats, count):
            for tenpai in product((True, False), repeat=count):
                facts = dict(zip(named, tenpai, strict=True))
                fitting = [it for it in draws if all((at in it) == facts[at] for at in named)]
                if len(fitting) == 1 << players - count:
                    said = [_fact("" if at == seat else names[at], facts[at]) for at in named]
                    return words.listed(said) or tr("any")
    return "-"


def _fact(name: str, tenpai: bool) -> str:
    return f"{name} {tr('tenpai') if tenpai else tr('noten')}".strip()


def _asks_nothing(need: Need, players: int) -> bool:
    wins = [*filter(None, need.ron), need.tsumo]
    least = all(it and (it.han, it.fu) == (1, 30) for it in wins)
    return least and len(wins) == players and len(need.draws) == 1 << players


def need_headings(players: int) -> list[str]:
    rons = [tr("Ron from\n{seat}", seat=name) for name in seat_names(players)]
    return [tr("Seat"), tr("For"), *rons, tr("Tsumo"), tr("At a draw")]


def need_rows(found: Standings) -> list[list[str]]:
    """From first place down, as far as the first that any win and any draw will keep."""
    players, rows = found.rules.players, []
    for seat, needs in enumerate(found.needs):
        for need in needs:
            wins = ["" if at == seat else _win_text(it) for at, it in enumerate(need.ron)]
            name = seat_names(players)[seat] * (need.place == 1)
            draw = _draw_text(need.draws, seat, players)
            rows.append(
                [name, place_names(players)[need.place - 1], *wins, _win_text(need.tsumo), draw]
            )
            if _asks_nothing(need, players):
                break
    return rows


def needs_note() -> str:
    return tr(
        "The least hand for that place or a better one, and a draw that is enough. Honba and "
        "sticks are counted, but not shown. After a win with a * the game goes on."
    )
