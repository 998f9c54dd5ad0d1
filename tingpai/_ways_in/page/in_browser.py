"""Answer the page inside the browser, where the site's worker.js stands in for the server."""

import json
import time
from collections.abc import Callable

from tingpai._basics.errors import LimitError, TingpaiError
from tingpai._basics.language import speaking
from tingpai._basics.messages import say
from tingpai._ways_in.page import answers
from tingpai._ways_in.page.failures import Abandoned, failure
from tingpai._ways_in.page.form import Answer, Form
from tingpai._ways_in.page.routes import ON_FORMS, ON_UPLOADS

_TICK = 0.05  # seconds between reports, each of which takes a millisecond or two


def _answer(route: str, body: bytes, choice: Form, report: Callable[..., None]) -> Answer:
    if route in ON_UPLOADS:
        return ON_UPLOADS[route](body, choice, report)
    form = json.loads(body)
    if route == "counts":
        return answers.counts(form)
    if form.get("effort") == "deep":
        raise LimitError(say("too_deep_for_browser", field="effort"))
    return ON_FORMS[route](form, report)


def answer(route: str, body: bytes, query: str, goes_on: Callable[[str], bool]) -> str:
    """As JSON; `null` if it was abandoned. `goes_on` is given the progress as JSON."""
    choice, due = json.loads(query), time.monotonic() + _TICK

    def report(*progress: object) -> None:
        nonlocal due
        if time.monotonic() > due:
            if not goes_on(json.dumps(progress)):
                raise Abandoned
            due = time.monotonic() + _TICK

    with speaking(choice.pop("lang")):
        try:
            return json.dumps(_answer(route, body, choice, report))
        except TingpaiError as error:
            return json.dumps(failure(error))
        except Abandoned:
            return "null"
