"""Figures, tiles and the table in words, shared by the terminal and the pages."""

from collections.abc import Iterable

from tingpai._basics.language import language, later, tr, translated, trn
from tingpai._basics.messages import worded
from tingpai._self_draw.results import Model
from tingpai._self_draw.waits import HandValue
from tingpai._table_model.reading.danger import TableModel
from tingpai._values.hand import Hand, Meld
from tingpai._values.opponent import Opponent
from tingpai._values.position import Position
from tingpai._values.rules import TENHOU
from tingpai._values.tiles import Tile, spell

GOALS = ("tenpai", "win", "score")
_HONOURS = {"ja": "東南西北白發中", "zh": "东南西北白发中"}


def printable(text: object) -> str:
    """A user's text with its control characters spelled out."""
    return "".join(c if c.isprintable() or c == "\u3000" else ascii(c)[1:-1] for c in str(text))


def percent(value: float | None, places: int = 2) -> str:
    """Never rounds a possibility to 0 or a doubt to 100."""
    if value is None:
        return "-"
    step = 10.0**-places
    if 0 < 100 * value < step / 2:
        return f"<{step:.{places}f}%"
    if 1e-10 < 100 - 100 * value < step / 2:
        return f">{100 - step:.{places}f}%"
    return "100%" if abs(value - 1) < 1e-12 else f"{100 * value:.{places}f}%"


def points(value: float | None) -> str:
    return "-" if value is None else f"{value:,.0f}"


def figure(goal: str, value: float | None) -> str:
    return points(value) if goal == "score" else percent(value)


def change(goal: str, value: float | None) -> str:
    if value is None:
        return "-"
    return f"{round(value):+,}" if goal == "score" else f"{round(100 * value, 2) + 0.0:+.2f}%"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def tiles(names: Iterable[str], between: str = " ") -> str:
    """In Japanese and Chinese, honours go by their names."""
    spelled, honours = spell(names, " "), _HONOURS.get(language())
    groups = [
        "".join(honours[int(rank) - 1] for rank in it[:-1]) if honours and it[-1] == "z" else it
        for it in spelled.split()
    ]
    return between.join(groups)


def tile(name: str | None) -> str:
    return tiles([name]) if name else ""


def tile_name(name: str) -> str:
    """As it is read aloud."""
    rank, suit = name[0], name[1]
    if suit == "z":
        dragons = tr("White dragon"), tr("Green dragon"), tr("Red dragon")
        return (*map(wind, "ESWN"), *dragons)[int(rank) - 1]
    suits = {"m": later("{rank} man"), "p": later("{rank} pin"), "s": later("{rank} sou")}
    plain = tr(suits[suit], rank=5 if rank == "0" else rank)
    return tr("red {five}", five=plain) if rank == "0" else plain


def meld(found: Meld) -> str:
    return ("({})" if found.concealed else "[{}]").format(tiles(found.tiles))


def hand(position: Position) -> str:
    return " ".join([tiles(position.hand.tiles), *map(meld, position.melds)])


def river(seat: Opponent) -> str:
    """In the notation's marks, and then its melds and norths."""
    thrown = [
        tile(name)
        + "_" * any(seat.tsumogiri[at : at + 1])
        + "*" * (at == seat.riichi_at)
        + "-" * (at in seat.called)
        for at, name in enumerate(seat.river)
    ]
    return " ".join([*thrown, *map(meld, seat.melds), *[f"[{tile('4z')}]"] * seat.norths])


def place(name: str) -> str:
    return {"left": tr("left"), "across": tr("across"), "right": tr("right")}[name]


def offered(offer: str | None, source: str | None) -> str:
    return tr("{tile} from {place}", tile=tile(offer), place=place(source)) if source else ""


def wind(letter: str) -> str:
    return {"E": tr("East"), "S": tr("South"), "W": tr("West"), "N": tr("North")}[letter]


def round_name(name: str) -> str:
    """Of `S2-1`, for a heading. Names that are typed back stay as they are."""
    number, _, honba = name[1:].partition("-")
    named = tr("{wind} {number}", wind=wind(name[0]), number=number)
    return named if honba == "0" else tr("{round}, {honba} honba", round=named, honba=honba)


def short_name(name: str) -> str:
    """Of `S2-1` or `S2-1:8`, for a list on a page. English players read those as they are."""
    if language() == "en":
        return name
    played, _, turn = name.partition(":")
    short = wind(played[0]) + played[1:]
    return f"{short} {tr('turn {turn}', turn=turn)}" if turn else short


def action_type(kind: str) -> str:
    names = {
        "discard": tr("cut"),
        "riichi": tr("riichi"),
        "pass": tr("pass"),
        "chi": tr("chi"),
        "pon": tr("pon"),
        "kan": tr("kan"),
        "north": tr("north"),
        "abort": tr("nine terminals"),
        "win": tr("win"),
    }
    return names[kind]


def goal_name(goal: str) -> str:
    return {"tenpai": tr("Tenpai"), "win": tr("Win"), "score": tr("Points")}[goal]


def span(low: object, high: object) -> str:
    return tr("{low} to {high}", low=low, high=high)


def listed(parts: Iterable[str]) -> str:
    return tr(", ").join(parts)


def sentences(*parts: str) -> str:
    """Japanese and Chinese have no space after a full stop."""
    return (" " if language() == "en" else "").join(filter(None, parts))


def notes(messages: Iterable[str]) -> str:
    return sentences(*map(worded, messages))


def shanten_name(shanten: int) -> str:
    if shanten < 0:
        return tr("complete")
    return tr("{shanten}-shanten", shanten=shanten) if shanten else tr("tenpai")


def choice_name(value: object) -> str:
    """A choice of a keyword, as the page lists it."""
    if isinstance(value, bool):
        return tr("Yes") if value else tr("No")
    names = {
        "auto": tr("auto"),
        "direct": tr("direct"),
        "detour": tr("detour"),
        "optimal": tr("optimal"),
        "quick": tr("quick"),
        "normal": tr("normal"),
        "deep": tr("deep"),
        "tenhou": tr("Tenhou, ranked"),
        "majsoul": tr("Mahjong Soul, ranked"),
        "mleague": tr("M-League"),
        "wrc": "WRC",
        "east": tr("East game"),
        "south": tr("South game"),
        "ema": "EMA",
        **{letter: wind(letter) for letter in "ESWN"},
        **{goal: goal_name(goal) for goal in GOALS},
    }
    return sentence(names.get(str(value), str(value)))


def headings(goals: Iterable[str]) -> list[str]:
    return list(map(goal_name, goals))


def held_apart_from_draw(hand: Hand) -> list[str]:
    held: list[str] = list(hand.tiles)
    if hand.drawn:
        held.remove(hand.drawn)
    return held


def strategy(model: Model) -> str:
    if model.strategy == "counts":
        return tr("counts only")
    if model.exact:
        return tr("{strategy} (exact)", strategy=choice_name(model.strategy).lower())
    reach = [trn("{n} detour", "{n} detours", model.detours or 0)]
    reach += [trn("{n} upgrade", "{n} upgrades", model.upgrades)] if model.upgrades else []
    return f"{listed(reach)} ({tr('played out') if model.trials else tr('estimate')})"


def draws(count: int) -> str:
    return trn("{n} draw", "{n} draws", count)


def model_line(model: Model) -> str:
    return tr(
        "Own draws: N = {size} {pool}, {draws}; {strategy}.",
        pool=tr("in the stated wall") if model.pool == "wall" else tr("unseen tiles"),
        size=model.N,
        draws=draws(model.draws),
        strategy=strategy(model),
    )


def ranked_by(model: Model) -> str:
    return tr("Ranked by {goal}.", goal=goal_name(model.objective).lower())


def risk(chance: float) -> str:
    """A tile that cannot deal in reads 0, and no other does."""
    return percent(chance, 1) if chance else "0"


def short_risk(chance: float) -> str:
    """In percent, to fit under a tile."""
    if 0 < chance < 0.0005:
        return "<.1"
    return f"{100 * chance:.{0 < chance < 0.0995:d}f}"


def risk_level(chance: float) -> int:
    """From 0, for a tile that cannot deal in, to 3, like a live middle tile into a riichi."""
    return (chance > 0) + (chance >= 0.02) + (chance >= 0.06)


def table_model_line(model: TableModel) -> str:
    name = tr("self-play") if model.profile == "self-play" else printable(model.profile)
    return tr(
        "Table model (estimate; profile {profile}): N = {size}, {left} tiles left, {draws}.",
        profile=name,
        size=model.N,
        left=model.tiles_left,
        draws=draws(model.draws),
    )


def dora_text(dora: tuple[Tile, ...]) -> str:
    return tr("dora {tiles}", tiles=" ".join(map(tile, dora))) if dora else tr("no dora")


def winds(at: Position | Model | TableModel) -> str:
    return listed(
        [tr("{wind} round", wind=wind(at.round_wind)), tr("{wind} seat", wind=wind(at.seat_wind))]
    )


def rules_line(model: Model | TableModel) -> str:
    rules = model.rules
    parts = [
        winds(model),
        dora_text(model.dora),
        tr("{players} players", players=rules.players),
        tr("red fives") if rules.red_fives else tr("no red fives"),
        tr("open tanyao") if rules.open_tanyao else tr("no open tanyao"),
    ]
    if rules.preset != TENHOU.preset:
        parts.append(tr("{preset} rules", preset=rules.preset))
    if rules.players == 3:
        parts.append(tr("tsumo loss") if rules.tsumo_loss else tr("no tsumo loss"))
    return full_stop(listed(parts))


def full_stop(text: str) -> str:
    return sentence(text) + ("." if language() == "en" else "。")


def yaku_name(name: str) -> str:
    """Dora come with their number."""
    bare = name.rstrip(" 0123456789")
    return translated(bare) + name[len(bare) :]


def hand_value(value: HandValue | None, how: str) -> str:
    if value is None:
        return tr("no yaku on tsumo") if how == "tsumo" else tr("no yaku on ron")
    size = tr("yakuman") if value.han >= 13 else tr("{han} han {fu} fu", han=value.han, fu=value.fu)
    return f"{value.points:,}: {size} ({listed(map(yaku_name, value.yaku))})"
