"""The tools that build the site: Emscripten and Python from conda-forge, and Pyodide from npm.

Pyodide's own build tools fetch their headers from GitHub. These need only the two registries, but
the pairing is unofficial: the headers are conda-forge's for the same Python, with Pyodide's own
settings put in. tests/test_site.py shows that the kernel so built gives the native figures.
"""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

PYTHON, PYODIDE = "3.14", "314.0.8"
_CONDA_PACKAGES = ["emscripten=4.0.9", f"python={PYTHON}", "pip"]
_SETTING = re.compile(r"^(?:#define (\w+).*|/\* #undef (\w+) \*/)$", re.M)
_PRINT_SETTINGS = """
const python = await (await import("pyodide")).loadPyodide();
python.runPython("import json, sysconfig; print(json.dumps(sysconfig.get_config_vars()))");
"""


class Toolchain:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.pyodide = self.folder / "node_modules" / "pyodide"
        self.headers = self.folder / "headers"
        self._programs = self.folder / "conda" / "bin"

    def run(self, program: str, *arguments: str | Path) -> str:
        path = f"{self._programs}{os.pathsep}{os.environ['PATH']}"
        return subprocess.check_output(
            [self._programs / program, *arguments], env=os.environ | {"PATH": path}, text=True
        )

    def install(self) -> None:
        """Once, unless the versions have changed."""
        stamp, wanted = self.folder / "installed.txt", " ".join([*_CONDA_PACKAGES, PYODIDE])
        if stamp.exists() and stamp.read_text("utf-8") == wanted:
            return
        conda = shutil.which("micromamba") or shutil.which("conda")
        if not conda:
            raise SystemExit("The site's toolchain needs micromamba or conda on PATH.")
        channel = ["--override-channels", "--channel", "conda-forge"]
        create = [conda, "create", "--yes", "--quiet", "--prefix", str(self._programs.parent)]
        subprocess.check_call([*create, *channel, *_CONDA_PACKAGES])
        self.run("npm", "install", "--prefix", self.folder, "--no-audit", f"pyodide@{PYODIDE}")
        self._write_headers()
        stamp.write_text(wanted, "utf-8")

    def _write_headers(self) -> None:
        script = self.folder / "settings.mjs"
        script.write_text(_PRINT_SETTINGS, "utf-8")
        settings = json.loads(self.run("node", script))

        def as_in_pyodide(line: re.Match[str]) -> str:
            name = line[1] or line[2]
            if name not in settings:
                return line[0]
            # sysconfig has 0 for what is undefined.
            return f"#define {name} {settings[name]}" if settings[name] else f"/* #undef {name} */"

        native = self._programs.parent / "include" / f"python{PYTHON}"
        shutil.copytree(native, self.headers, dirs_exist_ok=True)
        config = self.headers / "pyconfig.h"
        config.write_text(_SETTING.sub(as_in_pyodide, config.read_text("utf-8")), "utf-8")
