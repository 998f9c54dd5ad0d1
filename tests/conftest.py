import subprocess
import sys
from contextlib import contextmanager

import pytest


@contextmanager
def serving(**pipes):
    command = [sys.executable, "-m", "tingpai", "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **pipes) as process:
        try:
            yield process, process.stdout.readline().split()[2]
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def server():
    """The address of a real `tingpai serve`."""
    with serving() as (_, address):
        yield address


@pytest.fixture
def own_server():
    """The process and address of a server that a test may fill or stop."""
    with serving(stderr=subprocess.PIPE) as found:
        yield found
