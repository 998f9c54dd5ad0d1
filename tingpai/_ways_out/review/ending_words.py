"""How a round ended, in words."""

from tingpai._basics.language import tr
from tingpai._play.views import TableView
from tingpai._study.review.endings import ShownWin
from tingpai._study.review.rounds import Round
from tingpai._ways_out.parts import words


def seat_name(view: TableView, seat: int) -> str:
    return words.printable(view.seats[seat].name) or tr("seat {seat}", seat=seat)


def _abort_name(abort: str) -> str:
    names = {
        "nine_terminals": tr("Aborted: nine terminals"),
        "four_winds": tr("Aborted: four winds"),
        "four_riichi": tr("Aborted: four riichi"),
        "four_kans": tr("Aborted: four kans"),
        "triple_ron": tr("Aborted: triple ron"),
    }
    return names.get(abort) or tr("Drawn")


def round_result(it: Round) -> str:
    outcome = it.end.outcome
    if outcome is None:
        return tr("The log stops")
    if it.nagashi:
        return tr(
            "{winner} nagashi mangan",
            winner=words.listed(seat_name(it.end, seat) for seat in it.nagashi),
        )
    if not outcome.winners:
        if outcome.tenpai is None:
            return _abort_name(it.abort or "")
        return tr("Drawn, {count} tenpai", count=sum(outcome.tenpai))
    winner = words.listed(seat_name(it.end, seat) for seat in outcome.winners)
    known = filter(None, (it.points_of(seat) for seat in outcome.winners))
    points = words.listed(map(words.points, known))
    if outcome.loser is None:
        return tr("{winner} tsumo {points}", winner=winner, points=points).strip()
    said = tr(
        "{winner} ron {points} from {loser}",
        winner=winner,
        points=points,
        loser=seat_name(it.end, outcome.loser),
    )
    return said if points else said.replace("  ", " ")


def win_details(win: ShownWin) -> str:
    """Its size, yaku and ura indicators, as far as they are known."""
    size = ""
    if win.han and win.han >= 13:
        size = tr("yakuman")
    elif win.han:
        size = (
            tr("{han} han {fu} fu", han=win.han, fu=win.fu)
            if win.fu
            else tr("{han} han", han=win.han)
        )
    ura = tr("ura indicators {tiles}", tiles=" ".join(map(words.tile, win.ura))) if win.ura else ""
    return words.listed(filter(None, (size, *map(words.yaku_name, win.yaku), ura)))


def winning_hand(it: Round, win: ShownWin) -> str:
    seat, held = it.end.seats[win.seat], it.held_by(win.seat)
    if held is None:
        return ""
    won_on = f"+{words.tile(it.winning_tile)}" if it.winning_tile else ""
    return " ".join([words.tiles(held), *map(words.meld, seat.melds), won_on]).strip()
