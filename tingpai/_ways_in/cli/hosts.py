"""The commands that stay running: `bot` and `serve`."""

import sys
from typing import Annotated

import typer

from tingpai._basics.errors import TingpaiError
from tingpai._basics.messages import say
from tingpai._basics.text import COMMENT, read_lines
from tingpai._ways_in.cli.options import LogPreset, PayoffName, ProfileFile, needs_extra
from tingpai._ways_in.cli.output import complain, print_json

_LONGEST_LINE = 1 << 20


def bot(
    host_seat: Annotated[
        int | None,
        typer.Argument(metavar="[SEAT]", help="As Akagi gives it: play one game, and exit."),
    ] = None,
    seat: Annotated[
        int | None, typer.Option(metavar="N", help="0-3, if the host sends no id.")
    ] = None,
    effort: Annotated[str, typer.Option(metavar="NAME", help="quick, normal or deep.")] = "quick",
    player: Annotated[
        str,
        typer.Option(metavar="NAME", help="advise, learned, self-draw, simple, widest or random."),
    ] = "advise",
    payoff: PayoffName = None,
    length: Annotated[
        str | None, typer.Option(metavar="NAME", help="east or south, if the host does not say.")
    ] = None,
    profile: ProfileFile = None,
    room: Annotated[
        str | None, typer.Option(metavar="NAME", help="The room to join, if the host asks.")
    ] = None,
    meta: Annotated[
        bool, typer.Option("--meta", help="Add the values behind each move to its answer.")
    ] = False,
    preset: LogPreset = None,
    red_fives: Annotated[bool, typer.Option(help="One red five in each suit.")] = True,
    open_tanyao: Annotated[bool, typer.Option(help="An open hand may have tanyao.")] = True,
    tsumo_loss: Annotated[
        bool, typer.Option(help="Three players: the empty seat pays nothing.")
    ] = True,
) -> None:
    """Play mjai on standard input and output, doing as `advise` says.

    Each line, one event or an array of them, gets one line in reply.

    \b
    Example:
      tingpai bot --seat 0
    """
    from tingpai._logs.tracker import assume_seat, events_in
    from tingpai._ways_in.bot.bot import Bot
    from tingpai._ways_in.bot.offers import answer_unread

    seated = Bot(
        seat,
        effort=effort,
        player=player,
        payoff=payoff,
        length=length,
        profile=profile,
        room=room,
        meta=meta,
        preset=preset,
        red_fives=red_fives,
        open_tanyao=open_tanyao,
        tsumo_loss=tsumo_loss,
    )
    if host_seat is not None:
        assume_seat(seated.tracker, host_seat)
    failed = False
    for number, line in read_lines(sys.stdin.buffer, _LONGEST_LINE):
        events = []
        try:
            if isinstance(line, TingpaiError):
                raise line
            if line != COMMENT:
                events = events_in(line)
            action = seated.react(events)
        except TingpaiError as error:
            # The host is still waiting for its line.
            action, failed = answer_unread(events, seated.tracker.seat), True
            complain(say("at_line", number=number, cause=error))
        print_json(action)
        over = any(isinstance(it, dict) and it.get("type") == "end_game" for it in events)
        if over and host_seat is not None:
            break
    raise typer.Exit(1 if failed else 0)


def serve(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="[default: 8734, or a free one]"),
    ] = None,
    open_page: Annotated[bool, typer.Option("--open/--no-open", help="Open a browser.")] = True,
) -> None:
    """Study hands and replays on a local page.

    \b
    Example:
      tingpai serve --port 8000 --no-open
    """
    with needs_extra("web"):
        from tingpai._ways_in.page.server import run
    run(port, open_page)
