"""A rollout in words, shared by the terminal and the page."""

from tingpai._basics.language import tr
from tingpai._study.rollouts.results import RolledAction, Rollout
from tingpai._values.payoffs import counts_places
from tingpai._ways_out.parts import words
from tingpai._ways_out.table_model.advice_words import action_name


def verdict(found: Rollout) -> str:
    best, name = found.best, words.sentence(action_name(found.best))
    figures = {"trials": found.trials, "best": name}
    if len(found.actions) == 1:
        return tr("{best} nets {net}, in {trials:,} trials.", net=_net(best), **figures)
    close = [it for it in found.actions[1:] if it.gap <= it.margin]
    other = (close or found.actions[1:])[0]
    figures |= {"other": action_name(other), "gap": gap(other)}
    if close:
        return tr(
            "{best} leads {other} by {gap}: too close to call in {trials:,} trials.", **figures
        )
    return tr("{best} beats {other} by {gap}, in {trials:,} trials.", **figures)


def gap(action: RolledAction) -> str:
    return f"{words.points(action.gap)} +/-{words.points(action.margin)}"


def _net(action: RolledAction) -> str:
    return words.change("score", action.net)


def headings() -> list[str]:
    return [tr("Behind by"), tr("Win"), tr("Deal in\nin all"), tr("Net"), tr("Advice's\nnet")]


def cells(found: Rollout, action: RolledAction) -> list[str]:
    chances = (words.percent(it, 1) for it in (action.win, action.deal_in))
    behind = "" if action is found.best else gap(action)
    return [behind, *chances, _net(action), words.change("score", action.advised_net)]


def note(found: Rollout) -> str:
    dropped = [
        tr("{action} was dropped after {trials:,}.", action=action_name(it), trials=it.trials)
        for it in found.actions
        if it.trials < found.trials
    ]
    by_worth = tr("Gaps are in worth, as the points that would bring as much.")
    return words.sentences(
        tr("Margins are 95%. Seed {seed}.", seed=found.seed),
        by_worth * counts_places(found.payoff),
        *map(words.sentence, dropped),
    )
