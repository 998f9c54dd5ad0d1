import subprocess
import sys

import pytest


@pytest.fixture(scope="session")
def server():
    """The address of a real `tingpai serve`."""
    command = [sys.executable, "-m", "tingpai", "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[2]
        finally:
            process.terminate()
