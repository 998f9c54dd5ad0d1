"""Problems with one move to make: push or fold from our self-play, and a player's own mistakes."""

import json
from dataclasses import replace
from functools import cache
from importlib.resources import files

from tingpai._basics.checks import quote
from tingpai._basics.errors import TingpaiError
from tingpai._basics.language import tr
from tingpai._basics.messages import say
from tingpai._basics.text import decode
from tingpai._study.report.problems import read_problems
from tingpai._study.review.verdicts import Verdict
from tingpai._table_model.advise import run_advice
from tingpai._table_model.reading.profile import profile_for
from tingpai._table_model.results import Action
from tingpai._table_model.searching import Watcher
from tingpai._values.position import Position
from tingpai._ways_in.page.form import Answer, Form, number_in
from tingpai._ways_in.page.uploads import files_in
from tingpai._ways_out.parts import words
from tingpai._ways_out.review import scenes
from tingpai._ways_out.table_model.advice_words import action_name


@cache
def _shipped() -> list[str]:
    """Positions under a riichi, from `python -m benchmarks problems`."""
    return (
        files("tingpai._ways_in.page")
        .joinpath("push-or-fold.jsonl")
        .read_text("utf-8")
        .splitlines()
    )


def _key(action: Action) -> str:
    """As the address names a move. A call's discard is not part of the question."""
    return f"{action.type} {action.meld or action.discard or ''}".strip()


def _posed(problem: Verdict, asked: Form, watcher: Watcher) -> Answer:
    """The table and its moves; and once one is given, the verdict on it."""
    position, source = problem.position, problem.source or "left"
    profile = profile_for(None, position.rules.players)
    payoff = problem.payoff.name if problem.payoff else None
    advice = run_advice(position, profile, "normal", problem.offer, source, watcher, payoff)
    actions = advice.actions
    moves = {_key(it): it for it in sorted(actions, key=_key)}
    answer: Answer = {
        "scene": scenes.verdict_scene(problem),
        "moves": [{"key": key, **scenes.action_data(it)} for key, it in moves.items()],
    }
    if given := asked.get("answer"):
        if given not in moves:
            raise TingpaiError(say("no_such_answer", answer=quote(given)))
        judged = replace(problem, actions=actions, played=moves[given], stakes=advice.stakes)
        answer["verdict"] = scenes.verdict_data(judged)
        if problem.played:
            before = tr("In the game: {action}.", action=action_name(problem.played))
            answer["verdict"]["text"] = words.sentences(answer["verdict"]["text"], before)
    return answer


def push_or_fold(form: Form, watcher: Watcher) -> Answer:
    stored = json.loads(_shipped()[number_in(form, "problem") % len(_shipped())])
    problem = Verdict(stored.pop("name"), 0, 0, Position(**stored), None, None, (), None)
    return _posed(problem, form, watcher) | {"question": tr("Push or fold? Choose a discard.")}


def own_mistake(body: bytes, choice: Form, watcher: Watcher) -> Answer:
    problems = [it for file in files_in(body) for it in read_problems(decode(file.data))]
    number = number_in(choice, "problem")
    if number >= len(problems):
        raise TingpaiError(say("no_such_problem", number=number + 1))
    problem = problems[number].verdict
    count = tr("Problem {number} of {count}.", number=number + 1, count=len(problems))
    offered = words.offered(problem.offer, problem.source)
    question = tr("{offer}: call or pass?", offer=offered) if offered else tr("Choose a move.")
    last = number + 1 == len(problems)
    return _posed(problem, choice, watcher) | {
        "question": words.sentences(count, question),
        "last": last,
    }
