"""The commands on a hand at a real table."""

from typing import Annotated, Any

import typer

from tingpai._basics.language import tr
from tingpai._basics.messages import say
from tingpai._study.rollouts import rolling
from tingpai._study.rollouts.results import Rollout
from tingpai._values.keywords import GAME_KEYWORDS, POSITION_FIELDS
from tingpai._values.position import Position
from tingpai._ways_in.cli.options import (
    Cores,
    Details,
    Json,
    PayoffName,
    ProfileFile,
    given,
    with_flags,
)
from tingpai._ways_in.cli.output import complain, print_blocks, print_json, progress_bar
from tingpai._ways_in.cli.self_draw import HandText, Source

_AT_A_TABLE = [name for name in POSITION_FIELDS if name != "wall"]
Offer = Annotated[
    str | None, typer.Option(metavar="TILE", help="A discard just made: pass, call or win?")
]


@with_flags(*_AT_A_TABLE)
def danger(
    hand: HandText,
    profile: ProfileFile = None,
    as_json: Json = False,
    details: Details = False,
    **keywords: Any,
) -> None:
    """Show each opponent's chance of tenpai, and each tile's of dealing in.

    In a river, _ follows a tile thrown as drawn, * the riichi tile, and - a called one.

    \b
    Example:
      tingpai danger 222567m34p33667s1z --left "1z9m2p_5s*7z_" --across "9p1s [777z]"
    """
    from tingpai._table_model.reading import danger as reading

    found = reading.danger(hand, profile=profile, **given(keywords))
    if as_json:
        print_json(found.to_dict())
    else:
        from tingpai._ways_out.table_model.danger import show_danger

        print_blocks(show_danger(found, details))


@with_flags(*_AT_A_TABLE, "effort")
def advise(
    hand: HandText,
    offer: Offer = None,
    source: Source = "left",
    payoff: PayoffName = None,
    profile: ProfileFile = None,
    as_json: Json = False,
    details: Details = False,
    **keywords: Any,
) -> None:
    """Rank every legal action at a real table, where others call, ron, fold and win first.

    Given --round and --scores, it ranks them by the final places.

    \b
    Examples:
      tingpai advise 123m789p13s55567s1z --turn 12 --dora 5s
      tingpai advise 2478m1357p2458s44z --turn 8 --left "1z9m2p9s4s6z7m*"
      tingpai advise 4578m2245p789s77z --offer 7z --from across
      tingpai advise 23456m234p56799s4z --round S4 --scores 35000,34500,20000,10500
    """
    from tingpai._table_model import advise as advising

    position = Position(hand, **given(keywords | {"effort": None}))
    ranking = {"payoff": advising.payoff_for(position, payoff), "effort": keywords["effort"]}
    found = advising.advise(position, offer, source, profile=profile, **given(ranking))
    if as_json:
        print_json(found.to_dict())
    else:
        from tingpai._ways_out.table_model.advice import show_advice

        print_blocks(show_advice(found, details))


@with_flags(*_AT_A_TABLE)
def rollout(
    hand: HandText,
    offer: Offer = None,
    source: Source = "left",
    actions: Annotated[
        list[str] | None,
        typer.Option(metavar="NAMES", help='Like "9m,riichi 4z".  [default: the three that lead]'),
    ] = None,
    trials: Annotated[int, typer.Option(metavar="N", help="For each action.")] = rolling.TRIALS,
    seed: Annotated[int, typer.Option(metavar="N", help="Chooses the hands and walls.")] = 0,
    jobs: Cores = None,
    payoff: PayoffName = None,
    profile: ProfileFile = None,
    as_json: Json = False,
    details: Details = False,
    **keywords: Any,
) -> None:
    """Play the leading actions out to the end of the round, many times, to check the advice.

    Ctrl-C stops it, and prints what it has found so far.

    \b
    Examples:
      tingpai rollout 222567m34p33667s1z --left "1z9m2p9s4s6z1p9p8m2z7m*"
      tingpai rollout 123m13p234789s99m4z --turn 7 --actions "4z,riichi 4z" --trials 10000
    """
    from tingpai._table_model.advise import payoff_for
    from tingpai._ways_out.table_model.rollout import show_rollout

    position, latest = Position(hand, **given(keywords)), list[Rollout]()
    settings: Any = {"actions": actions or None, "trials": trials, "seed": seed, "jobs": jobs}
    settings |= {"payoff": payoff_for(position, payoff), "profile": profile}
    with progress_bar(tr("Trials"), trials) as show:

        def progress(found: Rollout) -> None:
            latest[:] = [found]
            show(found.trials)

        try:
            rolling.rollout(position, offer, source, progress=progress, **settings)
        except KeyboardInterrupt:
            if not latest:
                raise
            complain(say("rollout_stopped", done=latest[0].trials, trials=trials))
    print_json(latest[0].to_dict()) if as_json else print_blocks(show_rollout(latest[0], details))
    raise typer.Exit(130 if latest[0].trials < trials else 0)


@with_flags(*GAME_KEYWORDS)
def standings(as_json: Json = False, **keywords: Any) -> None:
    """Show each seat's chance of each final place, and what it needs in the last round.

    \b
    Example:
      tingpai standings --round S4 --seat-wind N --scores 27800,28100,30700,13400
    """
    from tingpai._table_model.placings import standings as placings

    found = placings.standings(**given(keywords))
    if as_json:
        print_json(found.to_dict())
    else:
        from tingpai._ways_out.table_model.standings import show_standings

        print_blocks(show_standings(found))
