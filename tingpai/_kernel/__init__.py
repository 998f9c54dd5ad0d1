"""The compiled kernel: shapes, scoring, searches and play-outs.

A tile is a code: 0-33 are the kinds 1m-9m, 1p-9p, 1s-9s, 1z-7z, and 34-36 the red fives.
Python hands tiles over as 34 counts (reds included) and a 3-bit set of red fives.
"""

from importlib.machinery import EXTENSION_SUFFIXES
from os.path import dirname, exists, join

_HERE = dirname(__file__)
TABLES = join(_HERE, "shapes.bin")

if not (exists(TABLES) and any(exists(join(_HERE, "shape" + end)) for end in EXTENSION_SUFFIXES)):
    raise ImportError(
        f"tingpai's kernel is not built in {_HERE}. In a source checkout, run `pip install -e .`; "
        "to use an installed copy instead, start Python outside the checkout."
    )
