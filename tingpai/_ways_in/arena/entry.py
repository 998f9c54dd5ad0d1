"""Check what an arena run is asked to play, before any game."""

from dataclasses import replace

from tingpai._basics.checks import one_of
from tingpai._basics.errors import TingpaiError
from tingpai._basics.messages import say
from tingpai._table_model.reading.profile import profile_for
from tingpai._table_model.weights import net_from
from tingpai._values.presets import read_preset
from tingpai._values.rules import TENHOU
from tingpai._ways_in.arena.match import HOSTS, OWN_TABLE, RIICHIENV, WINDS, Match
from tingpai._ways_in.arena.seats import check_entrant, seat_for
from tingpai._ways_in.players.roster import weights_of


def _has_programs(entrants: tuple[str, ...]) -> bool:
    return any(":" in it and not weights_of(it) for it in entrants)


def match_for(
    entrants: list[str],
    length: str,
    seed: int,
    profile: str | None,
    patience: float,
    preset: str | None,
    on_cluster: bool,
) -> Match:
    if len(entrants) not in (3, 4):
        raise TingpaiError(say("entrant_count", count=len(entrants)))
    chosen = profile_for(profile, len(entrants)) if profile else None
    one_of("length", length, tuple(WINDS))
    host = RIICHIENV if _has_programs(tuple(entrants)) else OWN_TABLE
    spelling = TENHOU.preset if preset is None else read_preset(preset)
    match = Match(tuple(entrants), length, seed, chosen, patience, host, spelling)
    for entrant in dict.fromkeys(entrants):
        if weights := weights_of(entrant):
            net_from(weights)
            continue
        check_entrant(entrant)
        if not (on_cluster and ":" in entrant):  # a program may be installed only on the workers
            seat_for(entrant, 0, match).close()
    return match


def on_host(match: Match, host: str | None) -> Match:
    """Programs play only on riichienv, and it plays only Tenhou's rules."""
    match = replace(match, host=one_of("host", host or match.host, HOSTS))
    if match.host == OWN_TABLE and _has_programs(match.entrants):
        raise TingpaiError(say("programs_need_host"))
    if match.host == RIICHIENV and any(map(weights_of, match.entrants)):
        raise TingpaiError(say("weights_need_table"))
    if match.host == RIICHIENV and match.preset != TENHOU.preset:
        raise TingpaiError(say("host_lacks_preset"))
    return match
