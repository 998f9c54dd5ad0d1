"""Reasons as sentences."""

from collections.abc import Callable
from typing import Any

from tingpai._basics.language import later, tr, translated
from tingpai._study.reasons.reason import Reason
from tingpai._ways_out.parts import words

_NEARLY_SAFE, NOT_SAFE = 0.02, 0.04  # dangers
_SENTENCES = {
    # Shape
    "lone_tile": later(
        "{tile} is a lone tile. Without it the hand is {shanten}, with {live} effective tiles."
    ),
    "effective_tiles": later("Without {tile} the hand is {shanten}, with {live} effective tiles."),
    "nearer": later("{action} leaves the hand {shanten}, and {against} leaves it {other_shanten}."),
    "wider": later("{action} keeps {live} effective tiles, and {against} only {other_live}."),
    "good_waits": later(
        "{action} reaches tenpai on a good wait {share} of the time, and {against} {other_share}."
    ),
    "keeps_group": later("{against} breaks up {group} ({shape})."),
    "keeps_better_tile": later(
        "Of two lone tiles, {tile} joins up with {live} live tiles, and {other_tile} with only "
        "{other_live}."
    ),
    "better_wait": later(
        "{action} waits on {waits} ({shape}, {live} live), and {against} on {other_waits} "
        "({other_shape}, {other_live} live)."
    ),
    "avoids_furiten": later("{against} would be furiten on {other_waits}."),
    "easier_ron": later(
        "A ron on {waits} comes {ron} of the time, and on {other_waits} only {other_ron}."
    ),
    "dama_is_quiet": later("Nobody folds to dama: it wins by ron {ron}, and riichi {other_ron}."),
    "wins_more_often": later("{action} wins {win} of the time, and {against} {other_win}."),
    "tenpai_payment": later("{action} does {gain} points better on the tenpai payment."),
    # Value
    "keeps_dora": later("{action} keeps {dora} dora, and {against} {other_dora}."),
    "keeps_yakuhai": later("{action} keeps {group}, for a yakuhai."),
    "yaku_in_reach": later(
        "{action} keeps {yaku} in reach: {lacking} to go, and {other_lacking} after {against}."
    ),
    "pon_for_yaku": later("{group} is a yakuhai, so the open hand has its yaku."),
    "stays_closed": later(
        "Passing keeps the hand closed, for riichi: a win is worth about {value}, and after the "
        "call {other_value}."
    ),
    "north_is_dora": later("An extracted north is a dora, and brings another draw."),
    "riichi_for_yaku": later("Dama has no yaku, and cannot ron. With riichi a ron pays {riichi}."),
    "riichi_pays_more": later(
        "Riichi lifts a ron from {dama} ({yaku}) to {riichi}, before ura dora and ippatsu."
    ),
    "riichi_adds_little": later(
        "By dama it already pays {dama} ({yaku}), so riichi adds little: {riichi}."
    ),
    "keeps_stick": later(
        "Riichi wins only {other_win} of the time, and loses its stick otherwise."
    ),
    "wins_bigger": later("{action} wins about {value} points, and {against} {other_value}."),
    # Safety
    "safer": later(
        "Against {seat}, {tile} is {safety} and {other_tile} is {other_safety}: they deal in "
        "{danger} and {other_danger}."
    ),
    "tile_safety": later("Against {seat}, {tile} is {safety}."),
    "less_danger": later("{tile} deals in {danger}, and {other_tile} {other_danger}."),
    "no_risk_now": later("{against} has to throw {other_tile}, which deals in {other_danger}."),
    "keeps_safe_tile": later("{tile} is safe against {seat}, and is kept for later."),
    "keeps_safe_honour": later(
        "{tile} is an honour with only {live} unseen, and is kept as a safe tile for later."
    ),
    "can_still_fold": later(
        "Dama can still fold: it deals in {deal_in} in all, and riichi {other_deal_in}."
    ),
    "deals_in_less": later(
        "Over the round, {action} deals in {deal_in} of the time, and {against} {other_deal_in}."
    ),
    "cheaper_deal_ins": later(
        "{action} expects to lose {cost} points by dealing in, and {against} {other_cost}."
    ),
    # Place
    "first_more_often": later("{action} finishes first {chance}, and {against} {other_chance}."),
    "top_two_more_often": later(
        "{action} finishes in the top two {chance}, and {against} {other_chance}."
    ),
    "last_less_often": later("{action} finishes last {chance}, and {against} {other_chance}."),
    "keeps_the_deal": later("{action} keeps the deal where it is worth more."),
}
_SEATS = {
    "left": later("the left player"),
    "across": later("the player across"),
    "right": later("the right player"),
}
_SAFETIES = {  # the rest read well by their names
    "passed": later("a tile that has passed"),
    "no wait": later("a tile that no wait can need"),
    "early outside": later("outside an early discard"),
    "fourth honour": later("an honour with no copy unseen"),
    "third honour": later("an honour with one copy unseen"),
    "second honour": later("an honour with two copies unseen"),
    "live honour": later("a live honour"),
}
_SHAPES = {
    "two_sided": later("two-sided"),
    "closed": later("closed shape"),
    "edge": later("edge shape"),
    "single": later("single wait"),
    "pairs": later("two pairs"),
    "compound": later("many-sided"),
    "pair": later("a pair"),
    "triplet": later("a triplet"),
    "run": later("a run"),
}


def doing(name: str) -> str:
    """An action as `rollout` names it, to be the subject of a sentence."""
    kind, _, spelled = (
        name.rpartition(" ") if name[-1] in "mpsz" and name != "pass" else (name, "", "")
    )
    tiles = words.tiles(rank + spelled[-1] for rank in spelled[:-1])
    if kind in ("", "riichi"):
        return tr("riichi on {tile}", tile=tiles) if kind else tr("cutting {tile}", tile=tiles)
    return tr("passing") if kind == "pass" else f"{words.action_type(kind)} {tiles}".strip()


def _points_span(span: list[int]) -> str:
    low, high = map(words.points, span)
    return low if low == high else f"{low}-{high}"


def _rounded(points: float) -> str:
    return words.points(round(points, -2))


# How each figure is written, by its name without `other_`. The rest are plain counts.
_WRITERS: dict[str, Callable[[Any], str]] = {
    **dict.fromkeys(["win", "ron", "chance", "deal_in"], lambda it: words.percent(it, 1)),
    **dict.fromkeys(["waits", "group"], words.tiles),
    **dict.fromkeys(["dama", "riichi"], _points_span),
    **dict.fromkeys(["cost", "gain"], words.points),
    "value": _rounded,
    "share": lambda it: words.percent(it, 0),
    "danger": words.risk,
    "tile": words.tile,
    "seat": lambda it: translated(_SEATS[it]),
    "shanten": words.shanten_name,
    "shape": lambda it: translated(_SHAPES[it]),
    "safety": lambda it: translated(_SAFETIES.get(it, it)),
    "yaku": lambda it: words.listed(map(words.yaku_name, it)),
}


def _wait(figures: dict[str, Any]) -> str:
    if figures["furiten"]:
        return later("It waits on {waits} ({shape}, {live} live), in furiten.")
    return later("It waits on {waits} ({shape}, {live} live).")


def _pays(figures: dict[str, Any]) -> str:
    if not figures["dama"]:
        by_riichi = later("Dama has no yaku, and cannot ron. With riichi a ron pays {riichi}.")
        return by_riichi if figures["riichi"] else later("It has no yaku, and cannot ron.")
    if figures["riichi"]:
        return later("A ron pays {dama} by dama ({yaku}), and {riichi} with riichi.")
    return later("A ron pays {dama} ({yaku}).")


def _push(figures: dict[str, Any]) -> str:
    if figures["win"] == 1:
        return later("Take the win: there is nothing to risk.")
    if figures["danger"] >= _NEARLY_SAFE:
        return later(
            "Push: it risks {danger} now and {deal_in} in all, to win {win} for about {value}."
        )
    if not figures["seat"]:
        return later("Push: nobody threatens yet, and the hand wins {win} for about {value}.")
    return later(
        "Play on, with little risk for now ({danger}): the hand wins {win} for about {value}, and "
        "deals in {deal_in} in all."
    )


def _fold(figures: dict[str, Any]) -> str:
    if figures["danger"] >= NOT_SAFE:
        return later(
            "Fold as best you can: nothing is safe, and {tile} is among the least dangerous "
            "({danger}). The hand wins {win}."
        )
    if "other_win" not in figures:
        return later("Fold: the hand wins only {win}, and this risks {danger}.")
    return later(
        "Fold: {against} would risk {other_danger}, to win only {other_win} for about "
        "{other_value}."
    )


_BY_FIGURES = {"wait": _wait, "pays": _pays, "push": _push, "fold": _fold}


def reason_text(reason: Reason) -> str:
    code, figures = reason.code, reason.figures
    sentence = _BY_FIGURES[code](figures) if code in _BY_FIGURES else _SENTENCES[code]
    written = {
        name: _WRITERS.get(name.removeprefix("other_"), str)(it)
        for name, it in figures.items()
        if it is not None
    }
    against = reason.against and doing(reason.against)
    return words.sentence(tr(sentence, action=doing(reason.action), against=against, **written))
