"""Build the page as static files that any host can serve. Run it in an installed checkout.

All but index.html, the manifest and offline.js go in a folder that is named for its contents, so
that no cache can mix two versions.
"""

import argparse
import json
import shutil
import tempfile
from hashlib import sha256
from pathlib import Path

from jinja2 import Template

from building.site.engine import write_engine
from building.site.toolchain import Toolchain
from tingpai._basics.language import LANGUAGES, speaking
from tingpai._ways_out.html.pages import study_page, styles

_WORK = Path("build", "site")
_OWN = Path(__file__).parent
# A later folder's file replaces an earlier one's.
_STATIC = ("tingpai/_ways_out/html/static", "tingpai/_ways_in/page/static", _OWN / "static")
_AT_THE_TOP = ("offline.js", "manifest.json", "icon.svg", "licences.txt")


def _pages() -> dict[str, str]:
    found = {}
    for code in LANGUAGES:
        with speaking(code):
            found[code] = study_page()
    return found


def _assemble(tools: Toolchain, site: Path) -> None:
    files = site / "files"
    for folder in _STATIC:
        shutil.copytree(folder, files, dirs_exist_ok=True)
    (files / "style.css").write_text(styles(), "utf-8")
    write_engine(tools, _WORK, files)
    index = Template((_OWN / "index.html").read_text("utf-8"), autoescape=True)
    pages = _pages()
    contents = [index.render(pages=pages).encode(), *map(Path.read_bytes, sorted(files.iterdir()))]
    version = sha256(b"".join(contents)).hexdigest()[:12]
    (site / "index.html").write_text(index.render(pages=pages, version=version), "utf-8")
    shutil.copy(site / "index.html", files)  # for offline.js, which keeps it with its own version
    for name in _AT_THE_TOP:
        (files / name).rename(site / name)
    kept = [f"{version}/{it.name}" for it in sorted(files.iterdir())]
    listed = (
        f"self.SITE = {json.dumps({'version': version, 'files': [*kept, *_AT_THE_TOP[1:]]})};\n"
    )
    (site / "offline.js").write_text(listed + (site / "offline.js").read_text("utf-8"), "utf-8")
    files.rename(site / version)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m building.site", description=__doc__)
    parser.add_argument("folder", type=Path, help="for the site; nothing in it is deleted")
    target = parser.parse_args().folder
    if not Path("tingpai", "_kernel", "shapes.bin").exists():
        parser.error('run it at the top of the checkout, after: pip install -e ".[site]"')
    if (target / "index.html").exists() and not (target / "offline.js").exists():
        parser.error(f"{target} holds some other site")
    tools = Toolchain(_WORK / "toolchain")
    tools.install()
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        _assemble(tools, site)
        shutil.copytree(site, target, dirs_exist_ok=True)
    print(f"The site is in {target}. To try it: python -m http.server --directory {target}")


if __name__ == "__main__":
    main()
