"""What the worker loads: Pyodide, and tingpai with its kernel compiled to WebAssembly."""

import gzip
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

from building import compiling, joining
from building.site import packing, planes
from building.site.toolchain import Toolchain
from tingpai._ways_out.html.pages import compile_templates

_LIBRARIES = ("charset-normalizer", "jinja2", "mahjong", "markupsafe")  # all that the page imports
# The compiled parts of those have twins in Python.
_NOT_NEEDED = shutil.ignore_patterns("__pycache__", "*.so", "*.c", "*.h", "*.pxd", "*.po", "bin")
# lanes.h uses SSE2, which Emscripten maps to WebAssembly's vectors.
_FOR_WASM = ["-fPIC", "-msimd128", "-msse2", "-fvisibility=hidden"]
# Above -O1, the link runs an optimizer that is too old for this compiler's output.
_LINKING = ["-O1", "-sSIDE_MODULE=2", "-sEXPORTED_FUNCTIONS=_PyInit_compiled"]


def _kernel(tools: Toolchain, work: Path) -> Path:
    """Compiled again only if a source has changed."""
    module, compiled = work / "compiled.so", work / "compiled.o"
    recipe = [Path(__file__), Path(compiling.__file__), tools.headers / "pyconfig.h"]
    if not compiling.is_newer(module, [*compiling.kernel_sources(), *recipe]):
        includes = [f"-I{it}" for it in (tools.headers, *compiling.header_folders())]
        source = compiling.write_c(work)
        tools.run("emcc", "-c", source, "-o", compiled, *compiling.FAST, *_FOR_WASM, *includes)
        tools.run("emcc", compiled, "-o", module, *_LINKING)
    return module


def _gather_packages(tools: Toolchain, work: Path, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as installed:
        wanted = [f"{name}=={version(name)}" for name in _LIBRARIES]
        tools.run("python", "-m", "pip", "install", "-q", "--target", installed, *wanted)
        shutil.copytree(installed, folder, ignore=_NOT_NEEDED)
    shutil.copytree("tingpai", folder / "tingpai", ignore=_NOT_NEEDED)
    compile_templates(folder / "templates")
    shutil.copy(planes.__file__, folder)
    kernel = folder / joining.KERNEL
    shutil.copy(_kernel(tools, work), kernel)
    tables = kernel / "shapes.bin"
    tables.write_bytes(planes.in_planes(tables.read_bytes()))


def write_engine(tools: Toolchain, work: Path, target: Path) -> None:
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide-lock.json"):
        shutil.copy(tools.pyodide / name, target)
    # Not every host compresses. One that saw the name `.gz` might unpack it on the way.
    runtime = gzip.compress((tools.pyodide / "pyodide.asm.wasm").read_bytes(), mtime=0)
    (target / "pyodide.asm.wasm.packed").write_bytes(runtime)
    with tempfile.TemporaryDirectory() as scratch:
        standard, packages = Path(scratch, "standard"), Path(scratch, "packages")
        shutil.unpack_archive(tools.pyodide / "python_stdlib.zip", standard)
        _gather_packages(tools, work, packages)
        tools.run("python", packing.__file__, standard, target / "python.zip", "ZIP_DEFLATED")
        tools.run("python", packing.__file__, packages, target / "packages.zip", "ZIP_ZSTANDARD")
