"""`screens`: a contact sheet of every screen, in every language."""

from math import ceil

from PIL import Image, ImageDraw

from companion.rules.edition import Edition
from companion.words import languages
from firmware.drawing.canvas import HEIGHT, WIDTH
from firmware.drawing.font import BOLD
from firmware.drawing.frame import Frame, draw
from firmware.drawing.screenfuls import screenfuls
from firmware.loop.device import NOT_SAVING, STUCK
from firmware.mock.demo import as_image, glowing
from firmware.mock.tour import tour
from firmware.screens.screen import Screen

_COLUMNS = 3  # Each has one frame in every language, side by side.
_SCALE = 2
_GAP = 12  # pixels between two columns, or two rows
_SEAM = 4  # pixels between two languages


def contact_sheet(edition: Edition) -> Image.Image:
    """Draw one of each screen, and of each variant that looks or sounds different."""
    frames = _named_frames(edition)
    blank = glowing(Image.new("1", (WIDTH, HEIGHT)), _SCALE)
    tile_width = blank.width + _SEAM
    column_width = len(languages()) * tile_width + _GAP
    row_height = blank.height + BOLD.height + _GAP
    rows = ceil(len(frames) / _COLUMNS)
    sheet = Image.new("RGB", (_COLUMNS * column_width + _GAP, rows * row_height + _GAP), "white")
    for index, (name, frame) in enumerate(frames):
        row, column = divmod(index, _COLUMNS)
        x = _GAP + column * column_width
        y = _GAP // 2 + row * row_height
        ImageDraw.Draw(sheet).bitmap((x, y), as_image(BOLD.render(name)), "#333")
        for place, language in enumerate(languages()):
            shown = frame._replace(language=language, scene=screenfuls(frame.scene, language)[0])
            tile = glowing(as_image(draw(shown).pixels), _SCALE)
            sheet.paste(tile, (x + place * tile_width, y + BOLD.height))
    return sheet.quantize(4)


def _named_frames(edition: Edition) -> list[tuple[str, Frame]]:
    samples: dict[object, Screen] = {}
    for screen in tour(edition):
        samples.setdefault((screen.id, type(screen.scene), _variant(screen)), screen)
    frames = [(screen.id, Frame.of(screen, language="")) for screen in samples.values()]
    _name, first_spin = frames[1]
    frames += [("warning", first_spin._replace(warning=text)) for text in (NOT_SAVING, STUCK)]
    frames.append(("holding", first_spin._replace(held=0.6)))
    return frames


def _variant(screen: Screen) -> object:
    """Return what makes two screens with one id worth showing both."""
    motion, _busy, tune, *_rest = screen.entrance
    last_note = tune[-1].hertz if motion and tune else None
    parts_shown = tuple(map(bool, screen.scene))
    offers_drop = screen.options[:1] == ("drop",)
    match screen.id:
        case "notice" | "tip" | "goodbye":
            return screen.scene
        case "spinner":
            return last_note, parts_shown
        case "verdict":
            return last_note
        case "menu" | "aim" | "move":
            return offers_drop, parts_shown
    return offers_drop
