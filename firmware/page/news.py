"""All that a page is told about a screen."""

from firmware.page import labels, pictures
from firmware.page.message import News
from firmware.page.rendering import Renderer
from firmware.page.standing import standing
from firmware.screens.help import with_guide
from firmware.screens.home import Home
from firmware.screens.screen import Screen


def offered(screen: Screen, home: Home) -> Screen:
    """Return a screen as a page offers it."""
    if screen.id in ("menu", "more"):
        screen = screen.offering(*home.new_version())
    return with_guide(screen, home.box.sitting.setup.edition, home.current)


def news_of(screen: Screen, home: Home, question: int = 0) -> News:
    """Return all that a page needs in order to draw a screen."""
    setup, language = home.box.sitting.setup, home.box.language
    data = Renderer(home).screen(screen, question)
    return News(
        language=language,
        labels=labels.labels(language),
        pieces=pictures.pieces(setup.edition),
        # Table mode shows no board, and laying one out would slow its start.
        board=pictures.board(setup.edition, language) if setup.seats else None,
        standing=standing(home, data["scene"]["seat"], screen.scene),
        screen=data,
    )
