"""A player's report in words, shared by the terminal and the pages."""

from pathlib import PurePath

from tingpai._basics.language import tr, trn
from tingpai._study.report.report import Period, Report
from tingpai._ways_out.parts import words
from tingpai._ways_out.review import verdict_words


def games_text(games: int) -> str:
    return trn(
        "{n:,} game; under each figure is its 95% interval.",
        "{n:,} games; under each figure is its 95% interval.",
        games,
    )


def summary_text(report: Report) -> str:
    whole, interval = report.whole, report.rating_interval()
    rating = verdict_words.rating_text(whole.rating)
    if interval:
        rating += f" ({'-'.join(map(verdict_words.rating_text, interval))})"
    lost = sum(whole.lost.values())
    parts = [
        tr("Rating {rating}.", rating=rating),
        verdict_words.loss_text(report.mistakes.total(), report.choices, lost, whole.rounds),
    ]
    for kind in report.kinds()[:1]:
        name, meaning = verdict_words.kind_name(kind), verdict_words.kind_meaning(kind)
        parts.append(tr("The costliest kind is {kind} ({meaning}).", kind=name, meaning=meaning))
    return words.sentences(*parts)


def kind_rows(report: Report) -> list[tuple[str, ...]]:
    """The name, count, points a round, share of all, and meaning of each kind."""
    whole = report.whole
    return [
        (
            verdict_words.kind_name(kind),
            f"{report.mistakes[kind]:,}",
            words.points(whole.lost[kind] / max(whole.rounds, 1)),
            words.percent(whole.lost[kind] / (sum(whole.lost.values()) or 1), 0),
            verdict_words.kind_meaning(kind),
        )
        for kind in report.kinds()
    ]


def habit_name(name: str) -> str:
    names = {
        "pushes_far_at_dealer": tr("pushes far hands against a dealer's riichi"),
        "pushes_far": tr("pushes far hands against a riichi"),
        "pushes_near": tr("pushes near hands that are not worth the risk"),
        "ignores_quiet_hands": tr("overlooks open and quiet hands"),
        "folds_badly": tr("folds, but not with the safest tile"),
        "folds_tenpai": tr("gives up a tenpai that is worth pushing"),
        "folds_early": tr("plays safe with hands that are worth going on with"),
        "stays_dama": tr("stays dama where riichi is better"),
        "declares_rashly": tr("declares where dama is better"),
        "calls_too_much": tr("makes calls that cost the hand more than they bring"),
        "passes_yakuhai": tr("lets a pon of yakuhai go by"),
        "passes_calls": tr("lets useful calls go by"),
        "misjudges_kans": tr("misjudges kans and norths"),
        "goes_back": tr("goes back a step for nothing"),
        "keeps_narrow_shapes": tr("keeps the narrower shape"),
        "throws_value": tr("lets dora and yaku go"),
        "ignores_places": tr("plays for points where the places decide"),
    }
    return words.sentence(names[name])


def habit_headings() -> list[str]:
    return [tr("Habit"), tr("Mistakes"), tr("Games"), tr("A round")]


def habit_rows(report: Report) -> list[tuple[str, ...]]:
    return [
        (
            habit_name(it.name),
            f"{it.mistakes:,}",
            f"{it.games:,}",
            f"{words.points(it.cost)} ({'-'.join(map(words.points, it.interval))})",
        )
        for it in report.habits.named()
    ]


def no_habit_text() -> str:
    return tr("These games show no habit clearly enough to name it.")


def span(period: Period) -> str:
    return str(period.first) if period.first == period.last else f"{period.first}-{period.last}"


def file_name(file: str) -> str:
    return words.printable(PurePath(file).name)


def worst_title(kind: str) -> str:
    return tr("The worst: {kind}", kind=verdict_words.kind_name(kind))
