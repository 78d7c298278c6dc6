import os

import pytest

from tests.browser.lab import find_chromium, open_browser, open_lab


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("the browser tests need chromium on PATH")
    with open_browser() as browser:
        yield browser


@pytest.fixture(scope="session")
def running_lab(browser):
    with open_lab("gdlib", browser) as lab:
        yield lab


@pytest.fixture
def lab(running_lab):
    """The shared `gdlib lab`. The tabs and kernels that a test opens end with the test."""
    yield running_lab
    running_lab.close_notebooks()
