"""Every text that people are shown. Run this file to bring the catalogues up to date."""

import ast

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po
from support import ROOT
from typer.main import get_command

from tingpai._basics.messages import ENGLISH
from tingpai._kernel.scoring.yaku_list import YAKU_NAMES
from tingpai._kernel.table_model.reading import REASONS
from tingpai._values.keywords import FIELDS
from tingpai._ways_in.cli import COMMANDS, build
from tingpai._ways_in.cli.translation import reworded

PATHS = {
    code: ROOT / f"tingpai/_basics/locale/{code}/LC_MESSAGES/tingpai.po" for code in ("ja", "zh")
}
_MARKERS = {"tr": None, "later": None, "trn": (1, 2)}
_SYSTEM_ERRORS = (
    *("No such file or directory", "Permission denied", "Is a directory", "Not a directory"),
    *("No space left on device", "Address already in use"),
)


def _python(file, markers, comment_tags, options):
    """Babel's own extractor does not look inside f-strings before Python 3.12."""
    for node in ast.walk(ast.parse(file.read())):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in markers:
            texts = [it.value if isinstance(it, ast.Constant) else None for it in node.args]
            yield node.lineno, node.func.id, tuple(texts), []


def texts():
    """As a template for the catalogues."""
    sources = [("**.py", _python), ("**/templates/*.html", "jinja2")]
    strict = {"**/templates/*.html": {"silent": "false"}}
    found = extract_from_dir(
        ROOT / "tingpai", sources, strict, _MARKERS, directory_filter=lambda _: True
    )
    marked = [text for _, _, text, *_ in found]
    yaku = [*YAKU_NAMES, "Dora", "Aka Dora", "Ura Dora"]
    in_help = []
    parser = get_command(build(COMMANDS))
    for command in (parser, *parser.commands.values()):
        for described in (command, *command.params):
            reworded(getattr(described, "help", "") or "", lambda it: in_help.append(it) or it)
    labels = [text for it in FIELDS.values() for text in (it.label, it.help)]
    template = Catalog()
    for text in (
        *marked,
        *REASONS,
        *yaku,
        *labels,
        *in_help,
        *ENGLISH.values(),
        *_SYSTEM_ERRORS,
    ):
        template.add(text)
    return template


def read(code):
    with PATHS[code].open("rb") as file:
        return read_po(file)


if __name__ == "__main__":
    for code, path in PATHS.items():
        catalogue = read(code)
        catalogue.update(texts(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=100, ignore_obsolete=True)
