import os
import shutil

import pytest

from tests.e2e.rig import X11, Sway


def require(programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {', '.join(missing)}")


def booted(kind):
    require(kind.programs)
    with kind() as desktop:
        yield desktop.boot()


@pytest.fixture(scope="module")
def x11():
    yield from booted(X11)


@pytest.fixture
def sway():
    """One for each test, or the app of a test that has failed would answer the next."""
    yield from booted(Sway)
