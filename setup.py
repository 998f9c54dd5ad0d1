"""Compile the kernel, its shape tables and the catalogues. Everything else is in pyproject.toml."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))  # build front ends leave it out
from building import compiling, joining, shape_tables

CHECKED = os.environ.get("TINGPAI_CHECKED") == "1"
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def compile_catalogues(root: Path) -> None:
    for source in Path("tingpai").rglob("*.po"):
        target = root / source.with_suffix(".mo")
        target.parent.mkdir(parents=True, exist_ok=True)
        with source.open("rb") as read, target.open("wb") as written:
            write_mo(written, read_po(read))


class BuildKernel(build_ext):
    def run(self) -> None:
        module = Path(self.get_ext_fullpath(joining.JOINED))
        module.parent.mkdir(parents=True, exist_ok=True)
        tables = module.with_name("shapes.bin")
        with ThreadPoolExecutor() as beside:
            jobs = [beside.submit(compile_catalogues, module.parents[2])]
            if not compiling.is_newer(tables, [Path(shape_tables.__file__)]):
                jobs.append(beside.submit(shape_tables.write_tables, tables))
            if self.force or not compiling.is_newer(
                module, [*compiling.kernel_sources(), Path(__file__), Path(compiling.__file__)]
            ):
                super().run()
            for job in jobs:
                job.result()

    def build_extension(self, ext: Extension) -> None:
        ext.sources = [compiling.write_c(Path(self.build_temp), CHECKED)]
        ext.include_dirs = compiling.header_folders()
        if CHECKED:
            ext.extra_compile_args = ["-O1", "-fno-wrapv", "-DTINGPAI_PORTABLE", *SANITIZERS]
            ext.extra_link_args = SANITIZERS
        elif self.compiler.compiler_type != "msvc":
            ext.extra_compile_args = compiling.FAST
        super().build_extension(ext)


setup(cmdclass={"build_ext": BuildKernel}, ext_modules=[Extension(joining.JOINED, [])])
