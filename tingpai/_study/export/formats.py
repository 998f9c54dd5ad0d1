"""A game's arrays as the bytes of a file."""

import io
import json
from collections.abc import Callable
from typing import Any

import numpy as np

from tingpai._study.export.encoding import VERSION, Arrays


def _npz(arrays: Arrays, game: str) -> bytes:
    named: Any = {"version": np.array(VERSION), "game": np.array(game), **arrays}
    np.savez_compressed(file := io.BytesIO(), **named)
    return file.getvalue()


def _parquet(arrays: Arrays, game: str) -> bytes:
    """Each row's array is flattened into one list, and the file's metadata has the shapes."""
    import pyarrow
    import pyarrow.parquet

    columns: dict[str, Any] = {"game": [game] * len(arrays["move"])}
    for name, array in arrays.items():
        listed = pyarrow.FixedSizeListArray.from_arrays
        columns[name] = array if array.ndim == 1 else listed(array.ravel(), array[0].size)
    shapes = {name: array.shape[1:] for name, array in arrays.items() if array.ndim > 1}
    metadata = {"tingpai": json.dumps({"version": VERSION, "shapes": shapes})}
    table = pyarrow.table(columns, metadata=metadata)
    pyarrow.parquet.write_table(table, file := io.BytesIO(), compression="zstd")
    return file.getvalue()


WRITERS: dict[str, Callable[[Arrays, str], bytes]] = {"npz": _npz, "parquet": _parquet}
