"""The scenes that are mostly picture: the title, the spinner, cards and victory."""

from math import cos, sin, tau

from companion.rules.pieces import STAR, Face
from companion.words import Words, _
from companion.words.names import claim_and_change, face_sign, in_a_row
from firmware.drawing.bear import draw_grid, shake, small_grid, write_beside
from firmware.drawing.bitmap import OFF, ON, Bitmap, Rect
from firmware.drawing.canvas import CENTRE, WIDTH, Canvas
from firmware.drawing.font import BODY, BOLD, SMALL
from firmware.drawing.lists import title_bar
from firmware.drawing.sprites import art
from firmware.screens.scenes import Ending, Hand, Round, Spin, Title
from firmware.tunes import REEL, reel_position

_WINDOW = Rect(0, 0, 64, 54)


def draw_title(canvas: Canvas, scene: Title, progress: float) -> None:
    canvas.write("AKAKABUTO", Rect(0, 0, WIDTH, 15), (BOLD,), CENTRE)
    canvas.stamp(art("gin_large"), 2, 17)
    if not scene.offers_finnish:
        canvas.write(scene.call, Rect(64, 17, 64, 20), across=CENTRE)
        canvas.write(scene.edition, Rect(64, 38, 64, 16), (SMALL,), CENTRE)
        return
    short = canvas.width(scene.call) <= 66
    canvas.write(scene.call, Rect(62, 17, 66, 10 if short else 20), across=CENTRE)
    canvas.write(scene.edition if short else "", Rect(64, 27, 64, 8), (SMALL,), CENTRE)
    canvas.write("Suomeksi: pidä pohjassa", Rect(64, 38, 64, 16), (SMALL,), CENTRE)


def _huge(face: Face) -> Bitmap:
    if face == STAR:
        return art("shooting_star")
    digits = art("digits")
    text = str(face)
    wide = digits.width // 10
    number = Bitmap(len(text) * (wide + 2) - 2, digits.height)
    for place, digit in enumerate(map(int, text)):
        glyph = digits.crop(Rect(digit * wide, 0, wide, digits.height))
        number.stamp(glyph, place * (wide + 2), 0)
    return number


def draw_spin(canvas: Canvas, scene: Spin, progress: float) -> None:
    to_go = REEL - reel_position(progress)
    faces = scene.faces
    for ahead in (int(to_go), int(to_go) + 1):
        face = faces[(faces.index(scene.face) - ahead) % len(faces)]
        canvas.centre(_huge(face), _WINDOW._replace(y=round((ahead - to_go) * _WINDOW.height)))
    canvas.pixels.fill(Rect(0, _WINDOW.height, WIDTH, 10), OFF)
    canvas.dotted(Rect(65, 3, 1, 48))
    if progress == 1 and scene.face != STAR:
        canvas.said.append(str(scene.face))
    top = 8 if scene.who else 0
    canvas.write(scene.who, Rect(68, 0, 60, 8), (SMALL,), CENTRE)
    if progress == 1:
        canvas.write(scene.call, Rect(68, top, 60, 32 - top), (BOLD, BODY, SMALL), CENTRE)
    wide = 40 if scene.turned else 60
    if scene.turned:
        small_grid(canvas, scene.turned, 109, 34)
    if scene.before:
        canvas.write(_("Before"), Rect(68, 34, wide, 8), (SMALL,), CENTRE)
        _earlier_spins(canvas, scene.before, Rect(68, 43, wide, 10))


def _earlier_spins(canvas: Canvas, faces: tuple[Face, ...], rect: Rect) -> None:
    """Draw the earlier spins, far enough apart that 1 and 2 are not read as 12."""
    left = rect.x + (rect.width - 20 * len(faces)) // 2
    for place, face in enumerate(faces):
        canvas.centre(
            BODY.render(face_sign(face)), Rect(left + 20 * place, rect.y, 20, rect.height)
        )
    canvas.said.append(in_a_row(faces))


def _card(canvas: Canvas, card: int | None, rect: Rect, *, lit: bool) -> None:
    canvas.pixels.rounded_box(rect, inside=lit)
    if card is None:
        canvas.centre(art("paw"), rect)
    else:
        canvas.write(str(card), rect.inset(1), (BOLD,), CENTRE, ink=OFF if lit else ON)


def draw_hand(canvas: Canvas, scene: Hand, progress: float) -> None:
    title_bar(canvas, scene.title)
    raised = list(scene.raised)
    left = (WIDTH - 23 * len(scene.cards) + 3) // 2
    tall = 19 if scene.about else 25
    for index, card in enumerate(scene.cards):
        if lit := card in raised:
            raised.remove(card)
        rect = Rect(left + 23 * index, 13 if lit else 17, 20, tall)
        _card(canvas, card, rect, lit=lit)
    canvas.write(scene.about, Rect(0, 37, WIDTH, 8), (SMALL,), CENTRE)
    canvas.write(scene.caption, Rect(0, 45 if scene.about else 44, WIDTH, 10), across=CENTRE)


def draw_round(canvas: Canvas, scene: Round, progress: float) -> None:
    for side, x in enumerate((0, 68)):
        canvas.write(scene.names[side], Rect(x, 1, 60, 10), across=CENTRE)
        wide = max(5, round(28 * abs(2 * progress - 1)))
        rect = Rect(x + 30 - wide // 2, 14, wide, 29 if scene.next_look else 37)
        if progress == 1:
            _card(canvas, scene.cards[side], rect, lit=scene.won[side])
        else:
            _card(canvas, None, rect, lit=False)
    if progress == 1:
        sign = {(True, False): ">", (False, True): "<"}.get(scene.won, "=")
        canvas.write(sign, Rect(52, 16, 24, 16), (BOLD,), CENTRE)
        canvas.write("{}-{}".format(*scene.score), Rect(46, 30, 36, 15), (BOLD,), CENTRE)
        if scene.next_look:
            only = _("Next, for {player} only.", player=scene.next_look)
            canvas.write(only, Rect(0, 46, WIDTH, 8), (SMALL,), CENTRE)


def draw_ending(canvas: Canvas, scene: Ending, progress: float) -> None:
    if not scene.winner:
        draw_grid(canvas, (), ())
        write_beside(canvas, _("Defeat"), (_("Akakabuto wins."),))
        return
    name, claim, first_claim = scene.winner[1:]
    cheer = _("{player} wins!", player=name) if name else _("Akakabuto is beaten!")
    if scene.is_cheered:
        note = claim_and_change(claim, first_claim) if claim != first_claim else ""
        _victory(canvas, (cheer, note), progress)
    else:
        draw_grid(canvas, scene.hits, scene.hits)
        write_beside(canvas, cheer, (_("It beat Akakabuto first."),))


def _victory(canvas: Canvas, lines: tuple[Words, ...], progress: float) -> None:
    """The bear shudders and sinks as Gin leaps in, and stars burst."""
    sinking = min(1.0, progress / 0.4)
    leap = min(1.0, max(0.0, progress - 0.15) / 0.35)
    shudder = 2 * shake(progress, 60)
    canvas.stamp(art("bear"), 7 + shudder, round(56 * sinking**2))
    x, y = 128 - 126 * leap, 17 - 60 * leap * (1 - leap)
    gin = art("gin_large").mirrored()
    canvas.stamp(gin, round(x), round(y), halo=True)
    if 0.5 < progress < 1:
        for ray in range(12):
            far = (progress - 0.5) * (200 + 90 * (ray % 3))
            angle = tau * ray / 12
            canvas.stamp(art("star"), round(28 + far * cos(angle)), round(28 + far * sin(angle)))
    canvas.pixels.fill(Rect(0, 54, WIDTH, 10), OFF)
    if progress > 0.5:
        canvas.write(_("Victory!"), Rect(12, 0, 104, 15), (BOLD,), CENTRE)
        for x in (2, 119):
            canvas.stamp(art("star"), x, 4)
        canvas.write(lines, Rect(64, 17, 64, 36), across=CENTRE)
