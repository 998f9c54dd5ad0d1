"""The measurements behind docs/benchmarks.md. They share the tests' generators and referee."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
