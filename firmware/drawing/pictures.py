"""The scenes that are mostly picture: the title, the spinner, a hand and a round."""

from companion.rules.pieces import STAR, Face
from companion.words import _
from companion.words.names import face_sign, in_a_row
from firmware.drawing import pieces
from firmware.drawing.bear import small_grid
from firmware.drawing.bitmap import OFF, Bitmap, Rect
from firmware.drawing.canvas import CENTRE, LEFT, RIGHT, WIDTH, Canvas
from firmware.drawing.font import BODY, BOLD, SMALL
from firmware.drawing.lists import title_bar
from firmware.drawing.sprites import art
from firmware.screens.scenes import Hand, Round, Spin, Title
from firmware.tunes import REEL, reel_position

_WINDOW = Rect(0, 0, 64, 54)


def draw_title(canvas: Canvas, scene: Title, progress: float) -> None:
    canvas.write("AKAKABUTO", Rect(0, 0, WIDTH, 15), (BOLD,), CENTRE)
    canvas.stamp(art("gin_large"), 2, 17)
    if scene.seat is not None:
        canvas.stamp(pieces.sign(scene.seat), 20, 15, halo=True)
    if not scene.offers_finnish:
        canvas.write(scene.call, Rect(64, 17, 64, 20), across=CENTRE)
        canvas.write(scene.edition, Rect(64, 38, 64, 16), (SMALL,), CENTRE)
        return
    short = canvas.width(scene.call) <= 66
    canvas.write(scene.call, Rect(62, 17, 66, 10 if short else 20), across=CENTRE)
    canvas.write(scene.edition if short else "", Rect(64, 27, 64, 8), (SMALL,), CENTRE)
    canvas.write("Suomeksi: pidä pohjassa", Rect(64, 38, 64, 16), (SMALL,), CENTRE)


def draw_spin(canvas: Canvas, scene: Spin, progress: float) -> None:
    to_go = REEL - reel_position(progress)
    faces = scene.faces
    for ahead in (int(to_go), int(to_go) + 1):
        face = faces[(faces.index(scene.face) - ahead) % len(faces)]
        picture = pieces.huge(face) if isinstance(face, int) else art("shooting_star")
        canvas.centre(picture, _WINDOW._replace(y=round((ahead - to_go) * _WINDOW.height)))
    canvas.pixels.fill(Rect(0, _WINDOW.height, WIDTH, 10), OFF)
    canvas.dotted(Rect(65, 3, 1, 48))
    if progress == 1 and scene.face != STAR:
        canvas.said.append(str(scene.face))
    top = 0
    if scene.seat is not None:
        canvas.stamp(pieces.sign(scene.seat), 68, 0)
        canvas.write(scene.who, Rect(81, 2, 47, 8), (SMALL,))
        top = 12
    bottom = 34 if scene.before or scene.turned else 54
    if progress == 1:
        _what_to_do(canvas, scene, Rect(68, top, 60, bottom - top))
    wide = 40 if scene.turned else 60
    if scene.turned:
        small_grid(canvas, scene.turned, 109, 35)
    if scene.before:
        canvas.write(_("Before"), Rect(68, 36, wide, 8), (SMALL,), CENTRE)
        _earlier_spins(canvas, scene.before, Rect(68, 44, wide, 10))


def _what_to_do(canvas: Canvas, scene: Spin, rect: Rect) -> None:
    """Draw the spin's call, over a paw to count for each step."""
    if not isinstance(scene.face, int):
        canvas.write(scene.call, rect._replace(height=max(24, rect.height)), across=CENTRE)
        return
    words = 10 if rect.height > 24 else 8
    canvas.write(scene.call, rect._replace(height=words), across=CENTRE)
    room = rect._replace(y=rect.y + words, height=rect.height - words)
    shapes = (("paw_large", 4 if scene.face == 4 else 3), ("paw", 5), ("dot", 5), ("dot", 10))
    for name, per_row in shapes:
        mark, rows = art(name), -(-scene.face // per_row)
        if rows * (mark.height + 1) <= room.height + 1 and (per_row > 4 or rows <= 2):
            break
    step = min(mark.height + 2, (room.height + 1) // rows)
    y = room.y + (room.height + 2 - rows * step) // 2
    for row in range(rows):
        count = min(per_row, scene.face - per_row * row)
        line = pieces.side_by_side([mark] * count, 4 if per_row < 10 else 2)
        canvas.stamp(line, room.x + (room.width - line.width) // 2, y + row * step)


def _earlier_spins(canvas: Canvas, faces: tuple[Face, ...], rect: Rect) -> None:
    """Draw the earlier spins, far enough apart that 1 and 2 are not read as 12."""
    left = rect.x + (rect.width - 20 * len(faces)) // 2
    for place, face in enumerate(faces):
        canvas.centre(
            BODY.render(face_sign(face)), Rect(left + 20 * place, rect.y, 20, rect.height)
        )
    canvas.said.append(in_a_row(faces))


def draw_hand(canvas: Canvas, scene: Hand, progress: float) -> None:
    other = Bitmap(0, 0)
    if scene.other is not None:
        action = art("versus" if scene.is_a_challenge else "swap_small")
        other = pieces.side_by_side([action, pieces.sign(scene.other)], 1)
    title_bar(canvas, scene.title, scene.seat, WIDTH - other.width - bool(other.width))
    canvas.stamp(other, WIDTH - other.width, -1)
    left = (WIDTH - 23 * len(scene.cards) + 3) // 2
    tall = 19 if scene.about else 25
    for index, card in enumerate(scene.cards):
        lit = index in scene.raised
        picture = pieces.framed(BOLD.render(str(card)), 20, tall, is_lit=lit)
        canvas.stamp(picture, left + 23 * index, 13 if lit else 17)
        canvas.note(str(card))
    canvas.write(scene.about, Rect(0, 37, WIDTH, 8), (SMALL,), CENTRE)
    canvas.write(scene.caption, Rect(0, 45 if scene.about else 44, WIDTH, 10), across=CENTRE)


def draw_round(canvas: Canvas, scene: Round, progress: float) -> None:
    bottom = 54 if scene.next_look is None else 45
    for side, seat in enumerate(scene.seats):
        canvas.stamp(pieces.sign(seat), (0, WIDTH - 11)[side], 0)
        canvas.write(scene.names[side], Rect((13, 66)[side], 1, 49, 10), across=(LEFT, RIGHT)[side])
        wide = max(5, round(28 * abs(2 * progress - 1)))
        rect = Rect((28, 100)[side] - wide // 2, 13, wide, bottom - 15)
        is_lit = progress == 1 and scene.won[side]
        picture = art("paw") if progress < 1 else BOLD.render(str(scene.cards[side])).doubled()
        canvas.stamp(pieces.framed(picture, rect.width, rect.height, is_lit=is_lit), *rect[:2])
        canvas.note(str(scene.cards[side]) if progress == 1 else "")
        for point in range(2):
            is_scored = point < scene.score[side] - (scene.won[side] and progress < 1)
            canvas.stamp(
                art("disc") if is_scored else pieces.ring(7), (3, 118)[side], 18 + 11 * point
            )
    if progress < 1:
        return
    sign = {(True, False): ">", (False, True): "<"}.get(scene.won, "=")
    canvas.write(sign, Rect(52, 13, 24, 16), (BOLD,), CENTRE)
    canvas.write("{}-{}".format(*scene.score), Rect(46, 29, 36, 15), (BOLD,), CENTRE)
    if scene.next_look is not None:
        eye = art("look")
        canvas.stamp(eye, 0, 45)
        only = _("Next, for {player} only.", player=scene.names[scene.next_look])
        canvas.write(only, Rect(eye.width + 2, 46, WIDTH - eye.width - 2, 8), (SMALL,))
