"""The game's pieces as small pictures, from which the scenes are put together.

Whatever is `large` is about twice as high. Do not draw on a result, which may be shared.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import hypot

from companion.picture import SIGNS
from firmware.drawing.bitmap import OFF, Bitmap, Rect
from firmware.drawing.font import BODY, BOLD, SMALL
from firmware.drawing.sprites import art

ROW = 13  # the height of a picture that stands in a line of words


def icon(name: str, large: bool = False) -> Bitmap:
    return art(f"{name}_large" if large else name)


def sign(seat: int, large: bool = False) -> Bitmap:
    return icon(SIGNS[seat], large)


def small_sign(seat: int) -> Bitmap:
    return art(f"{SIGNS[seat]}_small")


def face(*, is_good: bool, large: bool = False) -> Bitmap:
    return icon("glad" if is_good else "sad", large)


def side_by_side(pictures: Iterable[Bitmap], gap: int = 2) -> Bitmap:
    all_of_them = list(pictures)
    width = sum(picture.width + gap for picture in all_of_them) - gap
    row = Bitmap(max(0, width), max((picture.height for picture in all_of_them), default=0))
    x = 0
    for picture in all_of_them:
        row.stamp(picture, x, (row.height - picture.height) // 2)
        x += picture.width + gap
    return row


def _in_the_middle(frame: Bitmap, picture: Bitmap, ink: bool = True) -> Bitmap:
    x, y = (frame.width - picture.width) // 2, (frame.height - picture.height + 1) // 2
    frame.stamp(picture, x, y, ink)
    return frame


def framed(picture: Bitmap, width: int, height: int, *, is_lit: bool = False) -> Bitmap:
    """Return a picture on a card."""
    frame = Bitmap(width, height)
    frame.rounded_box(Rect(0, 0, width, height), inside=is_lit)
    return _in_the_middle(frame, picture, not is_lit)


@lru_cache(maxsize=32)
def card(number: int | None, large: bool = False, *, is_lit: bool = False) -> Bitmap:
    """Return a spirit card, or with no number its back."""
    if number is None:
        return framed(art("paw") if large else art("dot"), *((17, 25) if large else (9, ROW)))
    digit = (BOLD if large else BODY).render(str(number))
    return framed(digit, *((17, 25) if large else (9, ROW)), is_lit=is_lit)


@lru_cache(maxsize=16)
def small_hand(cards: tuple[int, ...]) -> Bitmap:
    hand = Bitmap(max(0, 7 * len(cards) - 1), 8)
    for place, number in enumerate(cards):
        hand.fill(Rect(7 * place, 0, 6, 8))
        digit = SMALL.render(str(number))
        hand.stamp(digit, 7 * place + (6 - digit.width) // 2, 0, OFF)
    return hand


@lru_cache(maxsize=8)
def ring(size: int, thickness: float = 1) -> Bitmap:
    middle = (size - 1) / 2

    def column(x: int) -> int:
        inwards = (size / 2 - hypot(x - middle, y - middle) for y in range(size))
        return sum(1 << y for y, depth in enumerate(inwards) if 0 <= depth < thickness + 0.1)

    return Bitmap.of_columns(map(column, range(size)), size)


@lru_cache(maxsize=16)
def numbered(number: int, size: int = ROW) -> Bitmap:
    """Return a numbered square."""
    digit = (BODY if size == ROW else BOLD).render(str(number))
    frame = ring(size, 1 if size == ROW else 2).copy()
    return _in_the_middle(frame, digit.doubled() if size > 30 else digit)


def crossed_out(picture: Bitmap) -> Bitmap:
    crossed, stroke = picture.copy(), Bitmap(picture.width, picture.height)
    for thick in range(1 + picture.width // 16):
        stroke.line(thick, picture.height - 1, picture.width - 1, thick)
    crossed.stamp_with_halo(stroke, 0, 0)
    return crossed


@lru_cache(maxsize=16)
def places(filled: int, needed: int) -> Bitmap:
    """Return the places for a player's allies."""
    return side_by_side((art("place_filled" if n < filled else "place") for n in range(needed)), 1)


@lru_cache(maxsize=16)
def paws(power: int, needs: int = 0) -> Bitmap:
    """Return a paw for each point of power, and an empty place for each that it `needs` more."""
    return side_by_side([art("paw")] * power + [art("no_paw")] * (needs - power), 1)


@lru_cache(maxsize=32)
def meter(level: float, before: int, danger: int, width: int, height: int) -> Bitmap:
    """Return Riki and his meter, which climbs to Danger. What he has just lost is striped."""
    head = icon("wound", large=height > ROW) if level > before else art("riki")
    if height > ROW and level <= before:
        head = head.doubled()
    is_in_danger = level == danger
    ends_in_a_sign = width >= 56 or is_in_danger
    picture, left = Bitmap(width, height), head.width + 1
    length = width - left - (ROW if ends_in_a_sign else 0)
    picture.stamp(head, 0, (height - head.height) // 2)
    now, then = (max(bool(it), round(length * it / danger)) for it in (level, before))
    for x in range(length):
        top = round((height - 4) * (1 - x / length))
        picture.point(left + x, height - 1)
        if x < min(now, then) or (x < now and (now - x) % 2):
            picture.fill(Rect(left + x, top, 1, height - top))
        elif x < then and x % 2:
            for y in range(height - 1, top, -2):
                picture.point(left + x, y)
        elif x % 2:
            picture.point(left + x, top)
    if level != before:
        picture.stamp_with_halo(art("up" if level > before else "down"), left + 1, 0)
    if ends_in_a_sign:
        picture.stamp(art("danger" if is_in_danger else "no_danger"), width - ROW, 0)
    return picture
