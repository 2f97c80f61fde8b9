"""Every kind of screen fits the page, at every size."""

from pathlib import Path

import pytest

from tests.samples import in_turn
from tests.support.gallery import SIZES, bare_page, faults_in, first, gallery, show

MISFITS = (Path(__file__).parents[2] / "support/misfits.js").read_text()


LONG_NAMES = (
    "Wäinö-Wilhelmiina Wuorenwaara af Mustila",
    "Maximiliana Wilhelmina Montgomery-Wallop",
    "Lumikkiruusunentuhkimopunahilkkaprinsess",
    "Aleksanteri Yrjö-Koskinen von Hämeenmaa",
)


WINDOWS = [  # Each has a size, a text size, a language, and whether the names are long.
    ((360, 640), 100, "fi", True),
    ((640, 360), 100, "fi", True),
    ((180, 320), 100, "fi", True),
    ((640, 280), 100, "fi", True),
    ((360, 640), 200, "en", False),
    ((360, 640), 200, "fi", True),
    ((195, 422), 100, "en", False),
    ((640, 360), 200, "fi", False),
]


@pytest.mark.parametrize("window", WINDOWS, ids=str)
def test_the_way_on_is_in_sight_nothing_overlaps_and_no_word_is_cut(browser, window):
    size, text_size, language, has_long_names = window
    page = bare_page(browser, size)
    # Only the layout is measured, and a clear page takes no time to paint.
    page.add_style_tag(content=f"html {{ font-size: {text_size}%; opacity: 0 }}")
    screens = gallery(language, names=LONG_NAMES) if has_long_names else gallery(language)
    screens = in_turn(screens, WINDOWS.index(window))
    assert faults_in(page, screens, lambda _news: page.evaluate(MISFITS)) == {}


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("#caption { margin-top: -3rem }", "overlaps"),
        ("#dock #tap span { max-width: 1.5rem }", "is cut"),
        ("#dock { width: 500px }", "sideways"),
        ("#tap { pointer-events: none }", "out of reach"),
        ("#dock { position: static; margin-top: 100vh }", "out of sight"),
        ("#more-below { display: none } #caption { height: 100vh }", "arrow"),
    ],
)
def test_that_check_can_fail(browser, style, fault):
    page = bare_page(browser, SIZES["phone"])
    page.add_style_tag(content=style)
    show(page, first("turn", gallery("en")))
    assert fault in " ".join(page.evaluate(MISFITS))
