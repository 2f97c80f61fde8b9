"""Chromium, and a visit to `emulate` as a real process."""

from contextlib import contextmanager

import pytest

from tests.support.browser import (
    PHONE,
    launched,
    ready,
)
from tests.support.emulator import emulator


@pytest.fixture(scope="module")
def browser():
    with launched() as browser:
        yield browser


@pytest.fixture
def visit(browser, tmp_path):
    @contextmanager
    def visiting(*flags, kind=PHONE, script="", moves=False):
        """Unless the page `moves`, it is spared its animations, which take most of its time."""
        errors = []
        kind = kind | {"reduced_motion": "no-preference" if moves else "reduce"}
        with emulator(tmp_path, *flags) as url, browser.new_context(**kind) as context:
            page = context.new_page()
            page.on("pageerror", lambda error: errors.append(error))
            page.add_init_script(script)
            page.goto(url)
            ready(page)
            yield page
        assert errors == []

    return visiting
