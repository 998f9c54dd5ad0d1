"""The page's questions by name, whether a server answers them or the browser itself."""

from collections.abc import Callable

from tingpai._ways_in.page import answers, problems, uploads
from tingpai._ways_in.page.form import Answer
from tingpai._ways_in.page.practice import practice

# Each is given a form, and a function to report progress to.
ON_FORMS: dict[str, Callable[..., Answer]] = {
    "advice": answers.advice,
    "odds": answers.odds,
    "rollout": answers.rollout,
    "routes": answers.routes,
    "compare": answers.compare,
    "practice": practice,
    "push-or-fold": problems.push_or_fold,
}
# Each is given the files' bytes before those two.
ON_UPLOADS: dict[str, Callable[..., Answer]] = {
    "contents": uploads.contents,
    "game": uploads.one_game,
    "report": uploads.report,
    "mistake": problems.own_mistake,
    "review": uploads.self_draw_review,
}
