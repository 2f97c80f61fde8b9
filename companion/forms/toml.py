"""TOML 1.1 as people type it."""

import re
from bisect import bisect_left
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import tomli

from companion.errors import Fault
from companion.forms.slips import Scanner, Slip, SyntaxFaultError, with_slips_replaced
from companion.forms.spelling import fault
from companion.forms.text import encoding_note, read_bytes, text_of
from companion.words import SOURCE_LANGUAGE, _, say

OnSlip = Callable[[str], object] | None  # is told of each slip that is taken, and how it is read


def read_toml(
    file: Path, schema: Mapping[str, Any], on_slip: OnSlip = None
) -> tuple[dict[str, Any], list[Fault]]:
    """Return what can be read in spite of syntax faults, and those faults.

    Raises `FileError` only if the file cannot be read as text at all.
    """
    data = read_bytes(file)
    text = text_of(file, data)
    if on_slip and (note := encoding_note(data)):
        on_slip(say(note, SOURCE_LANGUAGE))
    return read_text(text, schema, on_slip)


def read_text(
    text: str, schema: Mapping[str, Any], on_slip: OnSlip = None
) -> tuple[dict[str, Any], list[Fault]]:
    text += "\n"
    lines = _Lines(text)
    scanned = Scanner(text, schema)
    faults = [lines.fault(each) for each in scanned.faults]
    if on_slip:
        for slip in scanned.slips:
            on_slip(lines.describe(slip))
    # Text that could not be read becomes blank lines, so that later lines keep their numbers.
    skipped = (each.skipped for each in scanned.faults)
    blanks = [Slip(start, end, "\n" * text.count("\n", start, end)) for start, end in skipped]
    try:
        return tomli.loads(with_slips_replaced(text, sorted(scanned.slips + blanks))), faults
    except tomli.TOMLDecodeError as error:
        return {}, [*faults, lines.fault_of_parser(error)]


def without_slips(text: str, schema: Mapping[str, Any]) -> str:
    """Return a text that has no faults as strict TOML, with its comments and its order kept."""
    text = text.removesuffix("\n") + "\n"
    return with_slips_replaced(text, Scanner(text, schema).slips)


class _Lines:
    """Describes places in a text by their line and column."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._starts = [0, *(found.end() for found in re.finditer("\n", text))]

    def _number(self, at: int) -> int:
        return bisect_left(self._starts, at + 1)

    def fault(self, found: SyntaxFaultError) -> Fault:
        number = self._number(found.at)
        start = self._starts[number - 1]
        end = self._starts[number] - 1
        slips = [found.likely] if found.likely else []
        line = _brief(with_slips_replaced(self._text, slips, start, end), found.at - start)
        if found.likely:
            problem = _("{cause}; type: {line}", cause=found.problem, line=line)
        elif found.problem:
            problem = _("{where}: {problem}", where=found.problem, problem=line)
        else:
            problem = _(
                "cannot be read: {line}; type key = value, with text in quotes, or # before a note",
                line=line,
            )
        return fault(_("line {number}", number=number), problem)

    def fault_of_parser(self, error: tomli.TOMLDecodeError) -> Fault:
        """Describe a fault that only the parser finds, such as a key twice in an inline table."""
        start = self._starts[min(error.lineno, len(self._starts) - 1) - 1]
        twice = re.search("overwrite|twice|Duplicate", error.msg)
        return self.fault(SyntaxFaultError(start, twice and _("this is given twice; keep one")))

    def describe(self, slip: Slip) -> str:
        typed = _brief(self._text[slip.start : slip.end])
        how = f"{typed} is read as {_brief(slip.meant)}" if slip.meant else f"{typed} is left out"
        if typed == _brief(slip.meant):
            how = "a no-break space is read as a space"
        return f"line {self._number(slip.start)}: {how}"


def _brief(line: str, column: int = 0) -> str:
    """Return a line, cut down to the part around `column` if it is long."""
    start = max(0, min(column - 35, len(line) - 70))
    before = "…" if start else ""
    after = "…" if start + 70 < len(line) else ""
    shown = "".join(each if each.isprintable() else " " for each in line[start : start + 70])
    return f"{before}{shown.strip()}{after}"
