"""Every number of the table model that is not a rule, in a profile, or learned.

Unless its comment says otherwise, each was set by hand, so that the claimed chances come true in
self-play. `python -m benchmarks truth` measures that, and tests/test_signature.py notices a change.
Plain assignments are read by the model's Python side.
"""

import cython

# --- Reading an opponent ---

EARLY = cython.declare(cython.int, 6)  # discards; in these a player sheds what is far from any set
# How common each wait is for one choice of copies, against a two-sided one. They only set a scale:
# the fitted weights say how far to trust each kind.
CLOSED_WAIT = cython.declare(cython.double, 0.2)
PAIR_WAIT = cython.declare(cython.double, 0.55)
SINGLE_WAIT = cython.declare(cython.double, 0.4)
ORPHANS_WAIT = cython.declare(cython.double, 0.005)
# Of the wall. By then every seat has discarded, so an empty river is one that was not given.
UNSEEN_FROM = 0.12
# A profile's costs are those with red fives. By players, the share that is left without them: the
# same self-play wins, scored both ways.
WITHOUT_REDS = {4: 0.79, 3: 0.89}
SECOND_HAN = 1.3  # of a double riichi: as those wins gain from one more han

# --- The go-arounds to come ---

DEALER_PREMIUM = 1.5  # a dealer's win, over the same hand's in another seat
TELLING_RIVER, TELLING_MELDS = 6, 2  # a reading of less than this says little of what is to come
# The part of an opponent's difference from the ordinary that outlasts a go-around.
LASTING = cython.declare(cython.float, 0.9)
# The go-arounds that a later riichi has stood, on average, for others to follow it.
SINCE_RIICHI = cython.declare(cython.float, 3)
# A hand that is played on throws worse tiles than the mean discard, which includes folding.
PLAYING_ON = cython.declare(cython.float, 1.2)
# What is left of a riichi's danger by the later discards: the wide waits win first, and so a riichi
# that still stands is narrower than today's reading of it.
STILL_STANDING = cython.declare(cython.float, 0.88)
# Caps that keep an odd profile from making a chance of more than 1.
MOST_RISK = cython.declare(cython.float, 0.35)
MOST_SAFE = cython.declare(cython.float, 0.6)
FEWEST_CLOSED = cython.declare(cython.float, 0.3)

# --- Folding. Danger is in exposures: multiples of an unseen tile's ---

# A folding player is spared a held tile on about half its turns: it draws a safe one, or the
# others' discards make one safe.
SPARED = cython.declare(cython.float, 0.5)
# By the time of a later fold, each turn has put about so many of the held kinds in a river.
MADE_SAFE = cython.declare(cython.float, 0.15)
# A hand that is played on sheds its spare tiles, which are the safe ones. This much of its likeness
# to the starting hand outlasts a turn; the rest is a typical hand, whose safest tile has this share
# of an unseen tile's danger, and each next one so much more.
KEPT = cython.declare(cython.float, 0.75)
TYPICAL_SAFEST = cython.declare(cython.float, 0.35)
TYPICAL_RISE = cython.declare(cython.float, 0.15)
# Once the held tiles are gone, a fold throws the safest of those drawn since.
DRAWN_SINCE = cython.declare(cython.float, 0.5)

# --- Later calls ---

LATE = cython.declare(cython.int, 6)  # draws left, from which tenpai is worth calling for

# --- Joining the search with the learned value ---

# The search's share of a figure. `python -m benchmarks joining` finds about a half, but its
# play-outs are the net's, and so favour the net's moves.
SEARCH_SHARE = 2.0 / 3

# --- Sharing a move's chances out among exact endings, for its places. Pairs are for three players
# and for four. `python -m benchmarks placings` measures how true the places come out ---

# An opponent's chance of winning in a go-around, other than from the player: if it is tenpai now,
# and, as a mean over the rest of the round, if it is not.
TENPAI_HAZARD = cython.declare(cython.float[2], [0.1, 0.085])
NOTEN_HAZARD = cython.declare(cython.float[2], [0.03, 0.021])
OTHERS_TSUMO_SHARE = cython.declare(cython.float[2], [0.67, 0.5])  # of those wins
TENPAI_BY_DRAW = cython.declare(cython.float, 0.4)  # of those that are not yet, given eight draws
# The deviation of a win's han: of an opponent's hand, of an own closed or open one, and what each
# step from tenpai adds.
HIDDEN_SPREAD = cython.declare(cython.float, 1.4)
CLOSED_SPREAD = cython.declare(cython.float, 1.1)
OPEN_SPREAD = cython.declare(cython.float, 0.5)
STEP_SPREAD = cython.declare(cython.float, 0.15)
HIDDEN_YAKUMAN = cython.declare(cython.float, 0.002)  # of an opponent's wins
IPPATSU_SHARE = cython.declare(cython.float, 0.19)  # of a riichi's wins
URA_HAN = cython.declare(cython.float[4], [0.69, 0.22, 0.07, 0.02])  # from one indicator

# --- Naming a stance. These change no figure ---

THREATENING = 0.02  # the danger of a held tile, from which there is something to fold to
NEARLY_SAFEST = 0.015  # more danger than the safest tile's, that still counts as folding
GIVEN_UP = 0.08  # a hand that wins less often than this is folding, if it throws a safe tile
