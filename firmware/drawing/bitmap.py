"""A picture of 1-bit pixels, and the few things that a frame needs to draw on one."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

ON, OFF = True, False
_COLUMN = 64  # bits for each column, and so the greatest height
_COLUMN_BYTES = _COLUMN // 8


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def corners(self) -> tuple[int, int, int, int]:
        return self.x, self.y, self.x + self.width - 1, self.y + self.height - 1

    def inset(self, by: int) -> "Rect":
        return Rect(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)


@lru_cache(maxsize=256)
def _block(width: int, height: int) -> int:
    """Return the bits of a lit rectangle at the top left."""
    column = (1 << max(height, 0)) - 1
    return int.from_bytes(column.to_bytes(_COLUMN_BYTES, "little") * width, "little")


class Bitmap:
    """All its pixels are one number, column after column, so that a stamp is a shift and an or.

    Whatever is drawn outside it is left out, and costs nothing however far away it is.
    """

    __slots__ = ("bits", "height", "width")

    def __init__(self, width: int, height: int, bits: int = 0) -> None:
        if height > _COLUMN:
            raise ValueError(f"a picture may be {_COLUMN} pixels high, not {height}")
        self.width = width
        self.height = height
        self.bits = bits

    @classmethod
    def of_columns(cls, columns: Iterable[int], height: int) -> "Bitmap":
        """The lowest bit of a column is its top pixel."""
        data = b"".join(column.to_bytes(_COLUMN_BYTES, "little") for column in columns)
        return cls(len(data) // _COLUMN_BYTES, height, int.from_bytes(data, "little"))

    def columns(self) -> bytes:
        """Return eight bytes for each column, from the top, which is how an OLED holds them."""
        return self.bits.to_bytes(_COLUMN_BYTES * self.width, "little")

    def rows(self) -> bytes:
        """Return the pixels as an image file has them. Each row is filled up to a whole byte."""
        size = (self.width + 7) // 8
        dots = f"{self.bits:0{8 * size * _COLUMN}b}"[::-1]
        return b"".join(int(dots[y::_COLUMN], 2).to_bytes(size) for y in range(self.height))

    def copy(self) -> "Bitmap":
        return Bitmap(self.width, self.height, self.bits)

    def crop(self, rect: Rect) -> "Bitmap":
        part = Bitmap(rect.width, rect.height)
        part.stamp(self, -rect.x, -rect.y)
        return part

    def mirrored(self) -> "Bitmap":
        return self._of_own_columns(reversed(range(self.width)))

    def squeezed(self, width: int) -> "Bitmap":
        """Return it at another width, by picking the nearest columns."""
        return self._of_own_columns((2 * x + 1) * self.width // (2 * width) for x in range(width))

    def doubled(self) -> "Bitmap":
        columns = ((self.bits >> x * _COLUMN) & _block(1, self.height) for x in range(self.width))
        taller = (3 * int(f"{column:b}", 4) for column in columns)  # Each bit becomes two.
        return Bitmap.of_columns(taller, 2 * self.height).squeezed(2 * self.width)

    def _of_own_columns(self, picks: Iterable[int]) -> "Bitmap":
        columns = ((self.bits >> x * _COLUMN) & _block(1, self.height) for x in picks)
        return Bitmap.of_columns(columns, self.height)

    def stamp(self, picture: "Bitmap", x: int, y: int, ink: bool = ON) -> None:
        """Draw a picture's lit pixels."""
        if not (-picture.width < x < self.width and -picture.height < y < self.height):
            return
        # Rows that would fall outside are cut off first, or they would run into the next column.
        bits = picture.bits & _block(picture.width, min(self.height - y, picture.height))
        if y < 0:
            bits &= ~_block(picture.width, -y)
        shift = x * _COLUMN + y
        bits = bits << shift if shift >= 0 else bits >> -shift
        self._draw(bits & _block(self.width, self.height), ink)

    def stamp_with_halo(self, picture: "Bitmap", x: int, y: int, ink: bool = ON) -> None:
        """Draw a picture with a rim of the other ink, so that it shows on anything."""
        for across, down in ((a, d) for a in (-1, 0, 1) for d in (-1, 0, 1)):
            self.stamp(picture, x + across, y + down, not ink)
        self.stamp(picture, x, y, ink)

    def fill(self, rect: Rect, ink: bool = ON) -> None:
        self._draw(self._area(rect), ink)

    def invert(self, rect: Rect) -> None:
        self.bits ^= self._area(rect)

    def outline(self, rect: Rect, ink: bool = ON, width: int = 1) -> None:
        self._draw(self._area(rect) & ~self._area(rect.inset(width)), ink)

    def rounded_box(self, rect: Rect, *, inside: bool) -> None:
        """Draw a lit outline that lacks its four corner pixels, and fill it."""
        self.fill(rect._replace(x=rect.x + 1, width=rect.width - 2))
        self.fill(rect._replace(y=rect.y + 1, height=rect.height - 2))
        self.fill(rect.inset(1), inside)

    def point(self, x: int, y: int, ink: bool = ON) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            self._draw(1 << x * _COLUMN + y, ink)

    def line(self, x: int, y: int, to_x: int, to_y: int, ink: bool = ON) -> None:
        steps = max(abs(to_x - x), abs(to_y - y), 1)

        def along(way: int, step: int) -> int:
            nearest = (2 * abs(way) * step + steps) // (2 * steps)
            return nearest if way > 0 else -nearest

        start, way, room = (x, to_x - x, self.width)
        if abs(to_y - y) > abs(way):
            start, way, room = (y, to_y - y, self.height)
        first = -start if way >= 0 else start + 1 - room  # the step at which it comes into sight
        for step in range(max(0, first), min(steps + 1, first + room)):
            self.point(x + along(to_x - x, step), y + along(to_y - y, step), ink)

    def _area(self, rect: Rect) -> int:
        left, top = max(rect.x, 0), max(rect.y, 0)
        width = min(rect.x + rect.width, self.width) - left
        height = min(rect.y + rect.height, self.height) - top
        return _block(width, height) << left * _COLUMN + top if min(width, height) > 0 else 0

    def _draw(self, bits: int, ink: bool) -> None:
        self.bits = self.bits | bits if ink else self.bits & ~bits
