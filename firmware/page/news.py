"""All that a page is told about a screen."""

from firmware.page import labels, pictures
from firmware.page.message import News
from firmware.page.rendering import Renderer
from firmware.page.standing import standing
from firmware.screens.home import Home
from firmware.screens.screen import Screen


def news_of(screen: Screen, question: int, home: Home) -> News:
    """Return all that a page needs in order to draw a screen."""
    setup, language = home.box.sitting.setup, home.box.language
    return News(
        language=language,
        labels=labels.labels(language),
        guide=labels.guide(setup.edition, language),
        pieces=pictures.pieces(setup.edition),
        # Table mode shows no board, and laying one out would slow its start.
        board=pictures.board(setup.edition, language) if setup.seats else None,
        standing=standing(home),
        screen=Renderer(setup.edition, language).screen(screen, question),
    )
