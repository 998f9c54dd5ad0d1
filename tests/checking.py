"""Check every fact that a reason states, from the advice's JSON alone.

Shapes come from xiangting, points from the mahjong package, and the rest from counting tiles.
Nothing here comes from tingpai. A failed check raises AssertionError.
"""

import re
from collections import Counter
from itertools import product

from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules
from mahjong.meld import Meld
from support import NAMES, ORPHANS, changed, counts_of, effective_of, kind_of, names_of, shanten_of

PLACES = {4: ["right", "across", "left"], 3: ["right", "left"]}


class Table:
    """A position's keywords, as plain tiles."""

    def __init__(self, advice, order):
        self.order = order
        self.given = given = advice["position"]
        self.players = advice["model"]["rules"]["players"]
        self.rules, self.dora = advice["model"]["rules"], advice["model"]["dora"]
        self.winds = ["ESWN".index(advice["model"][it]) + 27 for it in ("seat_wind", "round_wind")]
        text = given["hand"] + self.text("melds")
        self.melds = [(mark == "(", names_of(it)) for mark, it in re.findall(r"([\[(])(\w+)", text)]
        self.hand = names_of(re.sub(r"[\[(].*?[\])]", "", text))
        self.norths = given.get("norths", 0)
        self.river = names_of(self.text("river"))
        self.melded = [tile for _, tiles in self.melds for tile in tiles]
        called = re.findall(r"(\d[mpsz])[_*]*-", self.text("river"))
        shown = Counter(map(kind_of, self.hand + self.melded + self.river + ["4z"] * self.norths))
        shown.update(map(kind_of, names_of(self.text("visible") + self.text("dora_indicators"))))
        shown.subtract(map(kind_of, called))
        self.unseen = [0 if self.players == 3 and 0 < k < 8 else 4 - shown[k] for k in range(34)]

    def text(self, name):
        found = self.given.get(name, "")
        return "".join(found) if isinstance(found, list) else found

    def river_of(self, place):
        return [kind_of(it) for it in names_of(re.sub(r"[\[(].*?[\])]", "", self.text(place)))]

    def kept(self, action):
        tiles = list(self.hand)
        tiles.remove(action["discard"])
        return tiles

    def needs(self, counts):
        """Its effective kinds. A kind of which it has all four, melds included, is none."""
        melded = counts_of(self.melded)
        return [k for k in effective_of(counts, self.players) if counts[k] + melded[k] < 4]

    def live(self, counts, unseen=None):
        return sum((unseen or self.unseen)[kind] for kind in self.needs(counts))

    def is_yakuhai(self, tile):
        return kind_of(tile) > 30 or kind_of(tile) in self.winds

    def ron(self, kept, winner, riichi):
        """The points and yaku, or None."""
        used = Counter()

        def ids(tiles):
            found = []
            for tile in tiles:
                kind = kind_of(tile)
                five = kind in (4, 13, 22) and self.rules["red_fives"]
                found.append(4 * kind + (0 if tile[0] == "0" else (used[kind] + five) % 4))
                used[kind] += tile[0] != "0"
            return found

        concealed, melds = ids([*kept, winner]), []
        for closed, tiles in self.melds:
            kind = (
                "kan" if len(tiles) == 4 else "pon" if len({*map(kind_of, tiles)}) == 1 else "chi"
            )
            melds.append(Meld(kind, sorted(ids(tiles)), opened=not closed))
        rules = OptionalRules(
            has_open_tanyao=self.rules["open_tanyao"],
            has_aka_dora=self.rules["red_fives"],
            has_double_yakuman=False,
            is_three_player=self.players == 3,
        )
        config = HandConfig(
            is_riichi=riichi,
            player_wind=self.winds[0],
            round_wind=self.winds[1],
            options=rules,
            num_nuki_dora=self.norths,
        )
        indicators = [4 * kind_of(it) for it in names_of(self.text("dora_indicators"))]
        tiles = concealed + [it for meld in melds for it in meld.tiles]
        won = HandCalculator.estimate_hand_value(tiles, concealed[-1], melds, indicators, config)
        return (won.cost["main"], sorted(map(str, won.yaku))) if won.yaku else None


def is_complete(counts):
    return min(counts) >= 0 and shanten_of(counts) == -1


def shapes_of_wait(counts, waits):
    """Every name that a wait could bear."""

    def rests_on(*kinds):
        rest = list(counts)
        for kind in kinds:
            rest[kind] -= 1
        return is_complete(rest)

    first, rank = waits[0], waits[0] % 9 + 1 if waits[0] < 27 else 0
    if len(waits) == 1:
        closed = 1 < rank < 9 and rests_on(first - 1, first + 1)
        low = first - 2 if rank == 3 else first + 1
        edge = rank in (3, 7) and rests_on(low, low + 1)
        return {"closed"} if closed and not edge else {"edge"} if edge else {"single"}
    if (
        len(waits) == 2
        and 0 < rank < 7
        and waits[1] == first + 3
        and rests_on(first + 1, first + 2)
    ):
        return {"two_sided"}
    pairs = len(waits) == 2 and all(rests_on(it, it) for it in waits)
    return {"pairs"} if pairs else {"compound"}


def check_wait(table, action, waits, shape=None, live=None):
    counts = counts_of(table.kept(action))
    assert shanten_of(counts, table.players) == 0
    kinds = [kind_of(it) for it in waits]
    assert set(table.needs(counts)) <= set(kinds) <= set(effective_of(counts, table.players))
    assert live in (None, table.live(counts))
    assert shape is None or shape in shapes_of_wait(counts, kinds)


def is_furiten(table, action):
    waits = effective_of(counts_of(table.kept(action)), table.players)
    return any(kind_of(it) in waits for it in [*table.river, action["discard"]])


def near(kind):
    return [it for it in range(kind - 2, kind + 3) if it == kind or 0 <= it // 9 == kind // 9 < 3]


def is_lone(table, tile):
    return sum(kind_of(it) in near(kind_of(tile)) for it in table.hand) == 1


def good_share(table, action):
    counts, good = counts_of(table.kept(action)), 0
    for kind in table.needs(counts):
        drawn, unseen = changed(counts, kind, 1), changed(table.unseen, kind, -1)
        hands = [changed(drawn, cut, -1) for cut in range(34) if drawn[cut]]
        waits = [table.live(it, unseen) for it in hands if shanten_of(it, table.players) == 0]
        good += table.unseen[kind] * (max(waits) > 4)
    return good / table.live(counts)


def check_pays(table, action, figures):
    kept = table.kept(action)
    assert not is_furiten(table, action)
    seen = " ".join([*table.hand, *table.melded, *names_of(str(table.given))])
    winners = []
    for kind in table.needs(counts_of(kept)):
        red = "0" + NAMES[kind][1]
        has_red = kind in (4, 13, 22) and table.rules["red_fives"] and red not in seen
        winners += [red] * (has_red and table.unseen[kind] > 0)
        winners += [NAMES[kind]] * (table.unseen[kind] > has_red)
    for name in ("dama", "riichi"):
        wins = (
            [table.ron(kept, it, name == "riichi") for it in winners]
            if figures[name] or name == "dama"
            else []
        )
        points = [it[0] for it in wins if it]
        assert figures[name] == ([min(points), max(points)] if points else None)
        if name == "dama":
            assert figures["every_wait"] == all(wins)
            assert not points or (max(points), sorted(figures["yaku"])) in wins


def lacking(table, action, yaku):
    kinds = [kind_of(it) for it in table.kept(action)]
    melded = [kind_of(it) for it in table.melded]
    if yaku in ("Honitsu", "Tanyao"):
        suits = [{*range(it, it + 9), *range(27, 34)} for it in (0, 9, 18)]
        sets = suits if yaku == "Honitsu" else [set(range(34)) - set(ORPHANS)]
        return min(sum(it not in fit for it in kinds) for fit in sets if fit >= set(melded))
    if yaku in ("Chiitoitsu", "Kokushi Musou"):
        assert not melded
        pairs = len({it for it in kinds if kinds.count(it) > 1})
        return 7 - pairs if yaku == "Chiitoitsu" else len(set(ORPHANS) - set(kinds))
    step, firsts = (3, (0, 9, 18)) if yaku == "Ittsu" else (9, range(7))
    melds, found = [sorted(map(kind_of, tiles)) for _, tiles in table.melds], []
    for first in firsts:
        runs = [[first + step * run + at for at in range(3)] for run in range(3)]
        if len(melds) - sum(run in melds for run in runs) <= 1:
            found.append(sum(it not in kinds for run in runs if run not in melds for it in run))
    return min(found)


def check_group(table, group, shape):
    kinds = [kind_of(it) for it in group]
    gap, ranks = kinds[-1] - kinds[0], {it % 9 + 1 for it in kinds}
    assert gap == 0 or kinds[0] // 9 == kinds[-1] // 9 < 3
    names = {
        (2, 0): "pair",
        (3, 0): "triplet",
        (3, 2): "run",
        (2, 2): "closed",
        (2, 1): "edge" if ranks & {1, 9} else "two_sided",
    }
    assert shape == names[len(kinds), gap]


def safe_kinds(table, place):
    """Its river; and what has gone by since its last discard, or since its riichi."""
    letters = dict(
        zip("mral" if table.players == 4 else "mrl", ["river", *PLACES[table.players]], strict=True)
    )
    rivers = {letter: iter(table.river_of(name)) for letter, name in letters.items()}
    played = [(letters[it], next(rivers[it])) for it in table.order]
    own = [at for at, (who, _) in enumerate(played) if who == place]
    declared = len(names_of(table.text(place).partition("*")[0])) if "*" in table.text(place) else 0
    since = own[declared - 1] if own else -1
    return {*table.river_of(place), *(kind for _, kind in played[since + 1 :])}


def check_safety(table, place, tile, said):
    kind, safe, unseen = kind_of(tile), safe_kinds(table, place), table.unseen
    assert (said == "genbutsu") == (kind in table.river_of(place))
    assert (said in ("genbutsu", "passed")) == (kind in safe)
    if kind in safe:
        return
    if kind >= 27:
        assert said == ["fourth", "third", "second", "live"][unseen[kind]] + " honour"
        return
    sides = [step for step in (-1, 1) if 0 <= kind % 9 + 3 * step <= 8]
    no_suji = [step for step in sides if kind + 3 * step not in safe]
    fewest = [min(unseen[kind + step], unseen[kind + 2 * step]) for step in no_suji]
    holds = {
        "no wait": not any(fewest) and not unseen[kind],
        "suji": not no_suji,
        "no-chance": no_suji and not any(fewest),
        "one-chance": max(fewest, default=0) == 1,
        "half suji": len(no_suji) == 1 < len(sides),
        "early outside": len(no_suji) == len(sides)
        and kind % 9 not in (3, 4, 5)
        and any(it in table.river_of(place)[:6] for it in near(kind)),
        "non-suji": len(no_suji) == len(sides),
    }
    assert holds[said]


def dora_kept(table, action):
    tiles = table.kept(action) + table.melded + ["4z"] * table.norths
    dora = [kind_of(it) for it in table.dora]
    return table.norths + sum((it[0] == "0") + dora.count(kind_of(it)) for it in tiles)


def mean_win(action):
    return action["parts"]["wins"] / action["win"] if action["win"] else 0


# A figure that is one of an action's own, and whether more of it is better.
FIGURES = {
    "win": (lambda it: it["win"], True),
    "ron": (lambda it: it["ron"], True),
    "value": (mean_win, True),
    "shanten": (lambda it: it["shanten"], False),
    "danger": (lambda it: it["danger"], False),
    "deal_in": (lambda it: it["deal_in"], False),
    "cost": (lambda it: -it["parts"]["deal_ins"], False),
}


def check_figures(reason, best, other):
    """Each is the action's own; and where two are set side by side, the best has the better."""
    figures = reason["figures"]
    for (name, (read, more)), (side, action) in product(
        FIGURES.items(), (("", best), ("other_", other))
    ):
        if side + name in figures:
            assert abs(figures[side + name] - read(action)) < 1e-6
        if name in figures and f"other_{name}" in figures and reason["topic"] != "stance":
            assert (read(best) > read(other)) if more else (read(best) < read(other))


def check_topic(reason, best, other):
    """What it speaks of must be something in which the best action gains."""
    gained = {name: best["parts"][name] - other["parts"][name] for name in best["parts"]}
    if reason["topic"] == "safety":
        assert gained["deal_ins"] > 0
    elif reason["topic"] == "shape":
        assert best["win"] > other["win"] or best["ron"] > other["ron"] or gained["draw"] > 0
    elif reason["topic"] == "value" and {best["type"], other["type"]} != {"discard", "riichi"}:
        assert gained["wins"] > 0 or reason["code"] == "keeps_stick"


def check_shape(table, code, f, best, other):
    def counts(action):
        return counts_of(table.kept(action))

    if code == "wait":
        check_wait(table, best, f["waits"], f["shape"], f["live"])
        assert f["furiten"] == is_furiten(table, best)
    elif code in ("lone_tile", "effective_tiles"):
        assert (f["tile"], is_lone(table, f["tile"])) == (best["discard"], code == "lone_tile")
        assert f["shanten"] == shanten_of(counts(best), table.players)
        assert f["live"] == table.live(counts(best))
    elif code in ("better_wait", "avoids_furiten", "easier_ron"):
        check_wait(table, best, f["waits"], f.get("shape"), f.get("live"))
        check_wait(table, other, f["other_waits"], f.get("other_shape"), f.get("other_live"))
        assert code != "better_wait" or f["live"] > f["other_live"]
        assert code != "avoids_furiten" or is_furiten(table, other) > is_furiten(table, best)
    elif code == "nearer":
        for action in (it for it in (best, other) if it["type"] in ("discard", "riichi")):
            assert action["shanten"] == shanten_of(counts(action), table.players)
    elif code == "wider":
        assert table.live(counts(best)) == f["live"] > f["other_live"] == table.live(counts(other))
    elif code == "good_waits":
        assert good_share(table, best) == f["share"] > f["other_share"] == good_share(table, other)
    elif code == "keeps_group":
        check_group(table, f["group"], f["shape"])
        group = Counter(map(kind_of, f["group"]))
        assert group <= Counter(map(kind_of, table.kept(best)))
        assert not group <= Counter(map(kind_of, table.kept(other)))
    elif code == "keeps_better_tile":
        assert (f["tile"], f["other_tile"]) == (other["discard"], best["discard"])
        for side in ("", "other_"):
            assert is_lone(table, f[side + "tile"])
            assert f[side + "live"] == sum(
                table.unseen[it] for it in near(kind_of(f[side + "tile"]))
            )
        assert f["live"] > f["other_live"]
    elif code == "tenpai_payment":
        assert 0 < f["gain"] == best["parts"]["draw"] - other["parts"]["draw"]
    elif code == "dama_is_quiet":
        assert (best["type"], other["type"]) == ("discard", "riichi")
    else:
        assert code == "wins_more_often"


def check_value(table, code, f, best, other):
    if "dama" in f:
        check_pays(table, best, f)
        wanted = {"pays": best["type"], "riichi_adds_little": "discard"}.get(code, "riichi")
        assert best["type"] == wanted
        assert code != "riichi_for_yaku" or f["dama"] is None
        assert code != "riichi_pays_more" or f["riichi"][0] > f["dama"][0]
        assert code != "riichi_adds_little" or f["dama"][0] >= 5200
    elif code == "keeps_dora":
        assert dora_kept(table, best) == f["dora"] > f["other_dora"] == dora_kept(table, other)
    elif code == "keeps_yakuhai":
        tile = other["discard"]
        assert table.is_yakuhai(tile)
        assert f["group"] == [it for it in table.kept(best) if it == tile]
        assert len(f["group"]) + table.unseen[kind_of(tile)] >= 3
    elif code == "yaku_in_reach":
        ours, theirs = (lacking(table, it, f["yaku"][0]) for it in (best, other))
        assert ours == f["lacking"] < f["other_lacking"] == theirs
    elif code == "pon_for_yaku":
        assert (best["type"], table.is_yakuhai(f["group"][0])) == ("pon", True)
    elif code == "stays_closed":
        assert best["type"] == "pass"
        assert all(closed for closed, _ in table.melds)
    else:
        wanted = {
            "north_is_dora": best["type"] == "north",
            "keeps_stick": other["type"] == "riichi",
        }
        assert (wanted | {"wins_bigger": True})[code]


def check_defence(table, code, f, best, other):
    if code in ("safer", "tile_safety"):
        assert f["tile"] == best["discard"]
        check_safety(table, f["seat"], f["tile"], f["safety"])
    if code == "less_danger":
        assert f["tile"] == best["discard"]
    if code in ("safer", "less_danger", "no_risk_now"):
        assert f["other_tile"] == other["discard"]
        assert other["danger"] > best["danger"]
    if code == "safer":
        check_safety(table, f["seat"], f["other_tile"], f["other_safety"])
    if code.startswith("keeps_safe"):
        assert f["tile"] == other["discard"] in table.kept(best)
    if code == "keeps_safe_tile":
        kind = kind_of(f["tile"])
        assert kind in safe_kinds(table, f["seat"]) or not table.unseen[kind]
    if code == "keeps_safe_honour":
        assert (f["tile"][1], f["live"]) == ("z", table.unseen[kind_of(f["tile"])])
    if code == "can_still_fold":
        assert (best["type"], other["type"]) == ("discard", "riichi")
    if code == "cheaper_deal_ins":
        assert best["danger"] <= other["danger"]


def check_place(table, code, f, best, other):
    part = {"first_more_often": slice(1), "top_two_more_often": slice(2)}.get(code, slice(-1, None))
    assert best["worth"] > other["worth"]
    if code != "keeps_the_deal":
        assert (f["chance"], f["other_chance"]) == (
            sum(best["places"][part]),
            sum(other["places"][part]),
        )
        assert (f["chance"] > f["other_chance"]) == (code != "last_less_often")


def check_stance(table, code, f, best, other):
    assert code == best["stance"]
    declared = [it for it in PLACES[table.players] if "*" in table.text(it)]
    assert not declared or f["seat"] in declared
    assert other is None or other["danger"] > best["danger"]


CHECKS = {
    "stance": check_stance,
    "shape": check_shape,
    "value": check_value,
    "safety": check_defence,
    "place": check_place,
}


def named(actions, name):
    def name_of(it):
        tiles = names_of(it["meld"]) if it["meld"] else names_of(it["discard"] or "")
        return it["type"], tiles

    kind = name.split()[0] if name[0].isalpha() else "discard"
    return next(it for it in actions if name_of(it) == (kind, names_of(name)))


def check_advice(advice, order):
    """`order` has the seat of each discard. Returns the codes that it has checked."""
    table, best, reasons = Table(advice, order), advice["actions"][0], advice["reasons"]
    assert [it["topic"] for it in reasons].count("stance") == 1
    for reason in reasons:
        other = named(advice["actions"], reason["against"]) if reason["against"] else None
        assert named(advice["actions"], reason["action"]) is best
        check_figures(reason, best, other)
        if other:
            check_topic(reason, best, other)
        CHECKS[reason["topic"]](table, reason["code"], reason["figures"], best, other)
    return [it["code"] for it in reasons]
