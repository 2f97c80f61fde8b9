"""Turns the screen's PCF fonts into JSON, which loads much faster. `make fonts` runs this."""

import json

from pcffont import PcfFont

from firmware.drawing.font import BODY, BOLD, FONTS, SMALL

# The small font's own full stop is a plus sign.
_STOPS = {".": [64], ":": [72]}


def as_json(name: str) -> str:
    """Return a font as JSON. Each letter is a number for each column, with the top pixel lowest."""
    font = PcfFont.load(FONTS / f"{name}.pcf")
    assert font.bdf_encodings
    assert font.bitmaps
    lines = []
    for code, index in sorted(font.bdf_encodings.items()):
        columns = [
            sum(dot << y for y, dot in enumerate(column))
            for column in zip(*font.bitmaps[index], strict=True)
        ]
        inked = [x for x, column in enumerate(columns) if column]
        trimmed = columns[inked[0] : inked[-1] + 1] if inked else []
        if name == SMALL.name:
            trimmed = _STOPS.get(chr(code), trimmed)
        if code != font.bdf_encodings.default_char:
            lines.append(json.dumps([chr(code), trimmed], separators=(",", ":")))
    return "[\n" + ",\n".join(lines) + "\n]\n"


if __name__ == "__main__":
    for each in (SMALL, BODY, BOLD):
        (FONTS / f"{each.name}.json").write_text(as_json(each.name), newline="\n")
