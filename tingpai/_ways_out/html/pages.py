"""Results as HTML, from the templates beside this file. They escape all text."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path, PurePath
from typing import Any

from jinja2 import Environment, ModuleLoader, PackageLoader, StrictUndefined
from markupsafe import Markup

from tingpai._basics.language import language, translated
from tingpai._self_draw.explain import Explanation
from tingpai._self_draw.results import Analysis
from tingpai._study.report.report import Report
from tingpai._study.review.judging import TableReview
from tingpai._study.review.self_draw_grades import Review
from tingpai._study.review.verdicts import Verdict
from tingpai._values.keywords import FIELDS
from tingpai._values.payoffs import PAYOFF_HELP, SOME_PAYOFFS, counts_places
from tingpai._values.rules import SWITCHES
from tingpai._ways_out.html.faces import face_styles
from tingpai._ways_out.html.script_words import script_words, tile_names
from tingpai._ways_out.parts import charts, words
from tingpai._ways_out.report import report_charts, report_words, statistics
from tingpai._ways_out.review import ending_words, grade_words, luck_words, scenes, verdict_words
from tingpai._ways_out.self_draw import analysis_words
from tingpai._ways_out.table_model import advice_words, placing_words, rollout_words

_SPELLED_TILES = re.compile(r"\[?\b(\d+)([mpsz])\b\]?", re.ASCII)  # as in dom.js
_STYLES = ("results.css", "board.css", "review.css")
_SAVED_MODULES = ("dom.js", "board.js", "viewer.js", "saved.js")  # each after those that it imports


def static_text(name: str) -> str:
    return files("tingpai._ways_out.html").joinpath("static", name).read_text("utf-8")


@cache
def styles() -> str:
    return "".join(map(static_text, _STYLES)) + face_styles()


@cache
def _viewer_script() -> tuple[str, str]:
    """The viewer's modules as one, for a page that stands alone; and the hash that lets it run."""
    script = re.sub(r"(?m)^import .*\n", "", "".join(map(static_text, _SAVED_MODULES)))
    return script, b64encode(sha256(script.encode()).digest()).decode()


def _translated_markup(text: str, /, **values: Any) -> Markup:
    """Unlike text, a value may be a tile's markup."""
    return Markup.escape(translated(text)).format(**values)


def _pictured(text: str) -> Markup:
    """One of our own sentences, with pictures for the tiles that it spells."""

    def pictures(found: re.Match[str]) -> str:
        return render("tiles.tiles", [rank + found[2] for rank in found[1]], "worded")

    return Markup(_SPELLED_TILES.sub(pictures, str(Markup.escape(text))))


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("tingpai._ways_out.html"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(
        words=words,
        analysis_words=analysis_words,
        advice_words=advice_words,
        rollouts=rollout_words,
        luck=luck_words,
        endings=ending_words,
        tile_names=tile_names,
        placings=placing_words,
        counts_places=counts_places,
        reviews=grade_words,
        verdicts=verdict_words,
        reports=report_words,
        statistics=statistics,
        scenes=scenes,
        charts=charts,
        report_charts=report_charts,
        styles=styles,
        language=language,
        translated=translated,
        tr=_translated_markup,
        pictured=_pictured,
    )
    return templates


def compile_templates(folder: Path) -> None:
    """For `use_compiled_templates`. In a browser, compiling them takes a second at every start."""
    _templates().compile_templates(folder, zip=None, ignore_errors=False)


def use_compiled_templates(folder: Path) -> None:
    _templates().loader = ModuleLoader(folder)


def render(macro: str, *arguments: Any, **keywords: Any) -> str:
    """`macro` is named with its template, like `results.analysis`."""
    template, name = macro.split(".")
    module = _templates().get_template(f"{template}.html").module
    return str(getattr(module, name)(*arguments, **keywords))


def study_page() -> str:
    page = _templates().get_template("index.html")
    return page.render(
        fields=FIELDS,
        switches=SWITCHES,
        payoffs=SOME_PAYOFFS,
        payoff_help=PAYOFF_HELP,
        script_words=script_words(),
    )


def analysis_page(
    analysis: Analysis, best: Explanation | None, verdict: Verdict | None = None
) -> str:
    return render("pages.analysis", analysis, best, verdict)


def review_page(review: Review) -> str:
    return render("pages.review", review, PurePath(review.file).name[:60])


def table_review_page(review: TableReview) -> str:
    steps = [scenes.seat_steps(review, seat) for seat in review.seats]
    name = PurePath(review.file).name[:60]
    return render("pages.table_review", review, name, steps, *_viewer_script())


def report_page(report: Report) -> str:
    return render("pages.report", report)
