"""The game's pieces, from which the scenes are put together.

Do not draw on a result, which may be shared.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import hypot

from companion.picture import SIGNS
from firmware.drawing.bitmap import OFF, Bitmap, Rect
from firmware.drawing.font import BODY, BOLD, SMALL
from firmware.drawing.sprites import art


def sign(seat: int, large: bool = False) -> Bitmap:
    return art(SIGNS[seat] + "_large" * large)


def small_sign(seat: int) -> Bitmap:
    return art(f"{SIGNS[seat]}_small")


def face(*, is_good: bool, large: bool = False) -> Bitmap:
    return art(("glad" if is_good else "sad") + "_large" * large)


def side_by_side(pictures: Iterable[Bitmap], gap: int = 2) -> Bitmap:
    all_of_them = list(pictures)
    width = sum(picture.width + gap for picture in all_of_them) - gap
    row = Bitmap(max(0, width), max((picture.height for picture in all_of_them), default=0))
    x = 0
    for picture in all_of_them:
        row.stamp(picture, x, (row.height - picture.height) // 2)
        x += picture.width + gap
    return row


def stacked(pictures: Iterable[Bitmap], gap: int = 2) -> Bitmap:
    rows = [picture for picture in pictures if picture.width]
    pile = Bitmap(max(row.width for row in rows), sum(row.height + gap for row in rows) - gap)
    y = 0
    for row in rows:
        pile.stamp(row, (pile.width - row.width) // 2, y)
        y += row.height + gap
    return pile


def _in_the_middle(frame: Bitmap, picture: Bitmap, ink: bool = True) -> Bitmap:
    x, y = (frame.width - picture.width) // 2, (frame.height - picture.height + 1) // 2
    frame.stamp(picture, x, y, ink)
    return frame


def framed(picture: Bitmap, width: int, height: int, *, is_lit: bool = False) -> Bitmap:
    """Return a picture on a card."""
    frame = Bitmap(width, height)
    frame.rounded_box(Rect(0, 0, width, height), inside=is_lit)
    return _in_the_middle(frame, picture, not is_lit)


@lru_cache(maxsize=16)
def card(number: int | None, *, is_lit: bool = False) -> Bitmap:
    """Return a spirit card, or with no number its back."""
    return framed(BOLD.render(str(number)) if number else art("paw"), 18, 27, is_lit=is_lit)


def hand(cards: Iterable[int | None], *, is_lit: bool = True) -> Bitmap:
    """Return cards that are only as high as a line of words. None is one that is face down."""
    faces = (BODY.render(str(number)) if number else art("dot") for number in cards)
    return side_by_side((framed(each, 9, 13, is_lit=is_lit) for each in faces), 1)


@lru_cache(maxsize=32)
def huge(number: int) -> Bitmap:
    digits = art("digits")
    wide = digits.width // 10
    return side_by_side(
        digits.crop(Rect(int(digit) * wide, 0, wide, digits.height)) for digit in str(number)
    )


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
def numbered(number: int) -> Bitmap:
    """Return a numbered square."""
    return _in_the_middle(ring(33, 2).copy(), BOLD.render(str(number)).doubled())


def crossed_out(picture: Bitmap) -> Bitmap:
    crossed, stroke = picture.copy(), Bitmap(picture.width, picture.height)
    for thick in range(1 + picture.width // 16):
        stroke.line(thick, picture.height - 1, picture.width - 1, thick)
    crossed.stamp_with_halo(stroke, 0, 0)
    return crossed


@lru_cache(maxsize=16)
def places(filled: int, needed: int, rows: int = 1) -> Bitmap:
    """Return a dog for each ally that a player has, and a place for each that they lack."""
    marks = [art("dog" if n < filled else "place") for n in range(needed)]
    per_row = -(-needed // rows)
    return stacked(side_by_side(marks[at : at + per_row], 1) for at in range(0, needed, per_row))


@lru_cache(maxsize=16)
def paws(power: int, needs: int = 0) -> Bitmap:
    """Return a paw for each point of power, and an empty place for each that it `needs` more."""
    return side_by_side([art("paw")] * power + [art("no_paw")] * (needs - power), 1)


@lru_cache(maxsize=32)
def meter(level: int, danger: int, width: int) -> Bitmap:
    """Return Riki's meter. The sign at its end lights up at Danger."""
    sign_of_danger = art("danger" if level == danger else "no_danger")
    bar = Bitmap(width - sign_of_danger.width - 1, 11)
    bar.outline(Rect(0, 0, bar.width, bar.height))
    bar.fill(Rect(2, 2, max(bool(level), (bar.width - 4) * level // danger), bar.height - 4))
    return side_by_side([bar, sign_of_danger], 1)
