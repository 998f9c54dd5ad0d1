"""Whole pages that need nothing else, and cells for notebooks."""

from functools import cache
from html import escape
from importlib.resources import files
from pathlib import PurePath
from typing import Any

from tingpai._analysis.explain import Explanation
from tingpai._analysis.results import Analysis
from tingpai._render import fragments, report, words
from tingpai._render.faces import face_styles
from tingpai._review.game import Review

_PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>{title}</title><style>{styles}</style></head>
<body class="tingpai"><main><h1>{title}</h1>{body}</main></body></html>
"""


@cache
def styles() -> str:
    return files("tingpai._render").joinpath("style.css").read_text("utf-8") + face_styles()


def _page(title: str, body: str) -> str:
    return _PAGE.format(title=escape(words.printable(title)), styles=styles(), body=body)


def analysis_page(analysis: Analysis, best: Explanation | None) -> str:
    ranked = fragments.hand(analysis.position) + fragments.analysis(analysis)
    cards = [ranked + fragments.assumptions(analysis.model), best and fragments.explanation(best)]
    body = "".join(f'<section class="card">{card}</section>' for card in cards if card)
    return _page(str(analysis.position.hand), body)


def review_page(review: Review) -> str:
    return _page(f"Review of {PurePath(review.file).name[:60]}", report.report(review))


def notebook_cell(result: Any) -> str:
    return f'<style>{styles()}</style><div class="tingpai cell">{fragments.result(result)}</div>'
