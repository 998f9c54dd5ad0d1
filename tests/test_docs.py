"""The examples in the README and the docs, run as written."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import FIXTURES, ROOT, run

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def commands_in(page):
    lines = "".join(re.findall(r"```sh\n(.*?)```", text_of(page), re.S)).splitlines()
    usable = [line for line in lines if re.match(r"(tingpai (?!serve)|printf|echo|mkdir)", line)]
    return "\n".join(usable)


@pytest.mark.parametrize("page", [p for p in PAGES if ">>>" in text_of(p)], ids=lambda p: p.name)
def test_python_examples(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("page", list(filter(commands_in, PAGES)), ids=lambda page: page.name)
def test_commands(page, tmp_path):
    shutil.copytree(FIXTURES, tmp_path / "fixtures")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["sh", "-ec", commands_in(page)],
        cwd=tmp_path,
        env={**os.environ, "PATH": path},
        capture_output=True,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(("name", "code"), [("", "en"), (".ja", "ja"), (".zh", "zh")])
def test_the_readme_shows_real_output(name, code):
    (shown,) = re.findall(r"```text\n(.*?)\n\.\.\.\n```", text_of(ROOT / f"README{name}.md"), re.S)
    assert run("222567m34p33667s1z", "--lang", code)[1].startswith(shown)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"```.*?```", "", text_of(page), flags=re.S)
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.M)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
