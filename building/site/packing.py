"""Zip a folder with its Python compiled, which spares the browser seconds at every start.

The toolchain's Python runs this, since bytecode belongs to one version:
packing.py FOLDER ZIP METHOD
"""

import py_compile
import sys
import zipfile
from pathlib import Path


def _compiled(source: Path, name: str) -> Path:
    target, mode = source.with_suffix(".pyc"), py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(source), str(target), name, True, optimize=2, invalidation_mode=mode)
    return target


def pack(folder: Path, target: Path, method: str) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for path in sorted(it for it in folder.rglob("*") if it.is_file()):
            if path.suffix == ".py":
                path = _compiled(path, path.relative_to(folder).as_posix())
            # With no date, the same sources give the same version of the site.
            entry = zipfile.ZipInfo(path.relative_to(folder).as_posix())
            archive.writestr(entry, path.read_bytes(), getattr(zipfile, method), compresslevel=9)


if __name__ == "__main__":
    pack(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
