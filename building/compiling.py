"""From the kernel's Python to C, and the flags that C is compiled with."""

from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension

from building import joining

# None of these changes a result. Without fused multiply-add, results and work counts agree across
# processors.
FAST = ["-O3", "-g0", "-fno-wrapv", "-fno-trapping-math", "-ffp-contract=off"]
FAST += ["-Wno-unused-function"]


def is_newer(target: Path, sources: list[Path]) -> bool:
    return target.exists() and all(target.stat().st_mtime >= it.stat().st_mtime for it in sources)


def kernel_sources() -> list[Path]:
    return [it for kind in ("py", "pxd", "h") for it in joining.KERNEL.rglob(f"*.{kind}")]


def header_folders() -> list[str]:
    return sorted({str(it.parent) for it in joining.KERNEL.rglob("*.h")})


def write_c(folder: Path, checked: bool = False) -> str:
    """Write the whole kernel as one C file under `folder`, and return its path."""
    directives = {
        "language_level": 3,
        "boundscheck": checked,
        "initializedcheck": checked,
        "wraparound": False,
        "cdivision": True,
        "auto_pickle": False,
        "binding": False,
    }
    joined = Extension(joining.JOINED, [str(joining.write_joined(folder))])
    (translated,) = cythonize(  # type: ignore[no-untyped-call]
        joined, include_path=[str(folder)], compiler_directives=directives, force=True
    )
    return str(translated.sources[0])
