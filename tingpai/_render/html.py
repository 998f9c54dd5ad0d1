"""Results as HTML, from the templates beside this file. They escape all text."""

from functools import cache
from importlib.resources import files
from pathlib import PurePath
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from tingpai._analysis.explain import Explanation
from tingpai._analysis.results import Analysis
from tingpai._fields import FIELDS
from tingpai._render import advice_words, charts, review_words, words
from tingpai._render.faces import face_styles
from tingpai._review.grades import Review


@cache
def styles() -> str:
    return files("tingpai._render").joinpath("style.css").read_text("utf-8") + face_styles()


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("tingpai._render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(
        words=words, advice_words=advice_words, reviews=review_words, charts=charts, styles=styles
    )
    return templates


def render(macro: str, *arguments: Any, **keywords: Any) -> str:
    """`macro` is named with its template, like `results.analysis`."""
    template, name = macro.split(".")
    module = _templates().get_template(f"{template}.html").module
    return str(getattr(module, name)(*arguments, **keywords))


def study_page() -> str:
    return _templates().get_template("index.html").render(fields=FIELDS)


def analysis_page(analysis: Analysis, best: Explanation | None) -> str:
    return render("pages.analysis", analysis, best)


def review_page(review: Review) -> str:
    return render("pages.review", review, PurePath(review.file).name[:60])
