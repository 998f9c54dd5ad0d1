"""Compile the kernel, its shape tables and the catalogues. Everything else is in pyproject.toml."""

import os
import runpy
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

KERNEL = Path("tingpai", "_kernel")
NOT_COMPILED = {"__init__", "make_tables"}
CHECKED = os.environ.get("TINGPAI_CHECKED") == "1"
FAST = ["-O3", "-g0", "-fno-wrapv", "-fno-trapping-math"]  # none of these changes a result
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def compile_catalogues(root: Path) -> None:
    for source in Path("tingpai", "_locale").rglob("*.po"):
        target = root / source.with_suffix(".mo")
        target.parent.mkdir(parents=True, exist_ok=True)
        with source.open("rb") as read, target.open("wb") as written:
            write_mo(written, read_po(read))


class BuildKernel(build_ext):
    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def build_extension(self, ext: Extension) -> None:
        if CHECKED:
            ext.extra_compile_args += ["-O1", "-fno-wrapv", "-DTINGPAI_PORTABLE", *SANITIZERS]
            ext.extra_link_args += SANITIZERS
        elif self.compiler.compiler_type != "msvc":
            # No fused multiply-add: results and work counts then agree across processors.
            ext.extra_compile_args += ["-ffp-contract=off", "-Wno-unused-function", *FAST]
        super().build_extension(ext)

    def run(self) -> None:
        super().run()
        generator = KERNEL / "make_tables.py"
        target = Path(self.get_ext_fullpath("tingpai._kernel.shape")).with_name("shapes.bin")
        if not target.exists() or target.stat().st_mtime < generator.stat().st_mtime:
            runpy.run_path(str(generator))["write_tables"](target)
        compile_catalogues(target.parents[2])


setup(
    cmdclass={"build_ext": BuildKernel},
    ext_modules=cythonize(
        [
            Extension(f"tingpai._kernel.{path.stem}", [path.as_posix()], include_dirs=[str(KERNEL)])
            for path in sorted(KERNEL.glob("*.py"))
            if path.stem not in NOT_COMPILED
        ],
        build_dir="build/checked" if CHECKED else "build/cython",
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    ),
)
