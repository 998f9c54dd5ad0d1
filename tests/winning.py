"""Seeded winning hands, drawn so that every yaku and yakuman occurs."""

from dataclasses import astuple

from plain import mahjong_points, mahjong_win
from support import NAMES, ORPHANS, counts_of, kind_of, names_of

import tingpai
from tingpai._self_draw.search.engine import make_scorer
from tingpai._self_draw.waits import value_of_win
from tingpai._values.tiles import CODE_OF

GREENS = [19, 20, 21, 23, 25, 32]
THEMES = [
    *[list(range(34))] * 3,
    ORPHANS,
    ORPHANS[:6],
    list(range(27, 34)),
    [*range(27, 31), 9, 10, 11],
    [31, 32, 33, *range(9, 14)],
    GREENS,
    list(range(9, 18)),
    [*range(18, 34)],
    [9, 10, 11, 12, 20, 21, 22],
    [kind for kind in range(27) if kind % 9 < 3],
    [kind for kind in range(34) if kind % 9 not in (3, 4, 5) or kind > 26],
    [kind for kind in range(27) if 0 < kind % 9 < 8],
]


def _groups(rng, kinds, players):
    """The concealed kinds, and each meld's kinds with whether it is concealed."""
    form = rng.random()
    if form < 0.01:
        return [*ORPHANS, rng.choice(ORPHANS)], []
    if form < 0.02:
        return [9 + rank for rank in (0, 0, 8, 8, *range(9), rng.randrange(9))], []
    if form < 0.1 and len(kinds) >= 7:
        return rng.sample(kinds, 7) * 2, []
    runs = [k for k in kinds if k < 27 and k % 9 < 7 and k + 1 in kinds and k + 2 in kinds]
    concealed, melds = [rng.choice(kinds)] * 2, []
    run_share, meld_share, kan_share = (rng.choice((0, 0.3, 0.9)) for _ in range(3))
    for _ in range(4):
        if runs and rng.random() < run_share + 0.1:
            low = rng.choice(runs)
            group, exposed = [low, low + 1, low + 2], players == 4 and rng.random() < meld_share
        else:
            group = [rng.choice(kinds)] * (4 if rng.random() < kan_share else 3)
            exposed = rng.random() < meld_share
        if exposed or len(group) == 4:
            melds.append((group, not exposed))
        else:
            concealed += group
    return concealed, melds


def winning_hand(rng):
    """Concealed tile names, the winning one, and the table's keywords."""
    players = rng.choice((4, 4, 3))
    exists = [kind for kind in range(34) if players == 4 or not 0 < kind < 8]
    while True:
        kinds = [kind for kind in rng.choice(THEMES) if kind in exists]
        concealed, melds = _groups(rng, kinds, players)
        used = concealed + [kind for group, _ in melds for kind in group]
        if max(map(used.count, used)) <= 4:
            break
    red_fives = rng.random() < 0.7
    reds = {k for k in (4, 13, 22) if red_fives and (used.count(k) == 4 or rng.random() < 0.4)}

    def name(kind):
        red = kind in reds
        reds.discard(kind)
        return "0" + NAMES[kind][1] if red else NAMES[kind]

    texts = [("({})" if hidden else "[{}]").format("".join(map(name, g))) for g, hidden in melds]
    hand = [name(kind) for kind in concealed]
    norths = rng.randint(0, 4 - used.count(30)) if players == 3 else 0
    free = [k for k in exists for _ in range(4 - used.count(k) - norths * (k == 30))]
    table = {
        "melds": texts,
        "players": players,
        "norths": norths,
        "red_fives": red_fives,
        "open_tanyao": rng.random() < 0.7,
        "seat_wind": rng.choice("ESWN"[:players]),
        "round_wind": rng.choice("ESWN"),
        "dora_indicators": [NAMES[k] for k in rng.sample(free, rng.choice((0, 0, 1, 1, 2, 5)))],
    }
    return hand, rng.choice(hand), table


def both_values(hand, winner, table, ron, riichi):
    """The yaku, han, fu and points of a win: ours, and mahjong's."""
    closed = all("(" in meld for meld in table["melds"])
    position = tingpai.Position(hand, riichi=riichi and closed, **table)
    kept = [CODE_OF[name] for name in hand]
    kept.remove(CODE_OF[winner])
    ours = value_of_win(position, kept, CODE_OF[winner], not ron)
    indicators = table["dora_indicators"]
    won = mahjong_win(hand, winner, indicators=indicators, riichi=position.riichi, ron=ron, **table)
    theirs = None if won.error else (tuple(map(str, won.yaku)), won.han, won.fu, won.cost["total"])
    return ours and astuple(ours), theirs


def both_scores(hand, winner, table, ron=False):
    """The kernel's points and mahjong's, without riichi and (with no ura) with it; and the yaku."""
    position = tingpai.Position(hand, **table)
    counts = bytes(counts_of(hand))
    reds = sum(1 << "mps".index(name[1]) for name in hand if name[0] == "0")
    ours = make_scorer(position, points=True).points(counts, reds, kind_of(winner), counts, ron)
    indicators = table["dora_indicators"]
    closed = all("(" in meld for meld in table["melds"] if names_of(meld))
    theirs = [
        mahjong_points(hand, winner, indicators=indicators, riichi=riichi, ron=ron, **table)
        for riichi in range(3 if closed and not indicators else 1)
    ]
    return list(ours[: len(theirs)]), [points for points, _ in theirs], theirs[-1][1]
