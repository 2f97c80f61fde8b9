"""TOML 1.1 as Notepad saves it and as people type it."""

import codecs
import re
import unicodedata
from pathlib import Path
from typing import Any, NamedTuple

import tomli

from companion.errors import Fault, FileError
from companion.forms.slips import mendings, without_comment
from companion.forms.spelling import fault
from companion.words import Text, _

MAX_BYTES = 256 * 1024
MAX_NESTING = 16
MAX_SYNTAX_FAULTS, MAX_SLIPS = 10, 200

_STRING = r'"""(?:[^\\]|\\.)*?"""|\'\'\'.*?\'\'\'|"(?:[^"\\\n]|\\.)*"?|\'[^\'\n]*\'?'
_TOKEN = re.compile(rf"{_STRING}|#[^\n]*|(?P<word>[\w-]+)|(?P<mark>[][{{}}.,=\n\xa0])", re.DOTALL)


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, whichever it is. Raises ValueError if unclear."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        text = data.decode("utf-32")
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16")
    elif 0 in data[:2]:
        text = data.decode("utf-16-be" if data[0] == 0 else "utf-16-le")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            if not data.decode("utf-8", "ignore").isascii():
                raise ValueError(_("it mixes UTF-8 with another encoding")) from None
            text = data.decode("cp1252")
    if "\0" in text:
        raise ValueError(_("it holds binary data"))
    if text.lstrip().startswith("{\\rtf"):
        raise ValueError(_("it is rich text"))
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text.lstrip("\ufeff")))


def read_bytes(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise FileError(file, [fault("", _("cannot be read: {why}", why=error.strerror))]) from None
    if len(data) > MAX_BYTES:
        raise FileError(
            file, [fault("", _("is larger than the limit of {most} KiB", most=MAX_BYTES // 1024))]
        )
    return data


def read_toml(file: Path) -> dict[str, Any]:
    """The file's tables. Raises `FileError` with the line of each syntax fault."""
    data, faults = read_good_lines(file)
    if faults:
        raise FileError(file, faults)
    return data


def read_good_lines(file: Path) -> tuple[dict[str, Any], list[Fault]]:
    """What can be read in spite of syntax faults, and those faults."""
    try:
        text = decode(read_bytes(file))
    except ValueError as error:
        cause = _("it is damaged or not text") if isinstance(error, UnicodeError) else error.args[0]
        raise FileError(
            file, [fault("", _("{cause}; save it as plain text in UTF-8", cause=cause))]
        ) from None
    return _good_lines(text, file)


def read_text(text: str, source: str) -> dict[str, Any]:
    data, faults = _good_lines(text, source)
    if faults:
        raise FileError(source, faults)
    return data


def _good_lines(text: str, file: object) -> tuple[dict[str, Any], list[Fault]]:
    lines: list[str] = text.split("\n")
    faults: list[Fault] = []
    for _slip in range(MAX_SLIPS):
        if not isinstance(stop := _parse(lines, file), _Stop):
            return stop, faults
        index, mended, problem = _mend(lines, stop, file)
        faults += [fault(_("line {number}", number=index + 1), problem)] if problem else []
        if mended is None or len(faults) == MAX_SYNTAX_FAULTS:
            break
        lines[index] = mended
    else:
        faults.append(fault(_("line {number}", number=index + 1), _("put text in quotes")))
    good = _parse(lines[: min(index, _statement(lines, index))], file)
    return ({} if isinstance(good, _Stop) else good), faults


class _Stop(NamedTuple):
    at: int  # the index of the line, or past the last for the end of the file
    twice: bool


def _parse(lines: list[str], file: object) -> dict[str, Any] | _Stop:
    try:
        return tomli.loads(_tidy("\n".join(lines) + "\n", file))
    except tomli.TOMLDecodeError as error:
        return _Stop(error.lineno - 1, bool(re.search("overwrite|twice|Duplicate", error.msg)))


def _statement(lines: list[str], index: int) -> int:
    """The line on which the list or table that is still open at `index` began, or else `index`."""
    start, depth = index, 0
    for at, line in enumerate(lines[:index]):
        start = start if depth else at
        code = re.sub(_STRING, "", without_comment(line))
        depth = max(0, depth + sum(map(code.count, "[{")) - sum(map(code.count, "]}")))
    return start if depth else index


def _mend(lines: list[str], stop: _Stop, file: object) -> tuple[int, str | None, Text | None]:
    """The line to blame, that line mended if it can be, and the fault if its meaning is unsure."""

    def helps(index: int, line: str) -> bool:
        after = _parse([*lines[:index], line, *lines[index + 1 :]], file)
        if not isinstance(after, _Stop):
            return True
        inside = _statement([*lines[:index], line, *lines[index + 1 :]], after.at) <= index
        return after.at > stop.at and not (inside and start == index)

    def typing(cause: Text, line: str) -> Text:
        return _("{cause}; type: {line}", cause=cause, line=_brief(line))

    here, start = stop.at, _statement(lines, stop.at)
    line = lines[here] if here < len(lines) else ""
    if stop.twice:
        twice = _("{key} is given twice; keep one", key=_brief(line.partition("=")[0]))
        return here, "" if "=" in line and helps(here, "") else None, twice
    if start < here:
        last = max(at for at in range(here) if without_comment(lines[at]).strip())
        ending = without_comment(lines[last])
        if line and helps(last, f"{ending},"):
            return last, f"{ending},", typing(_("a comma is missing at the end"), f"{ending},")
        for mark in "]}":
            if not isinstance(_parse([*lines[:last], ending + mark], file), _Stop) and (
                not line
                or (
                    re.match(r"\s*(\[[\w.]+\]\s*(#|$)|[^=,]+=)", line)
                    and (mark == "]" or "=" not in line)
                )
            ):
                cause = _(
                    "the {mark} of line {number} is never closed",
                    mark="[{"[mark == "}"],
                    number=start + 1,
                )
                return last, ending + mark, typing(cause, ending + mark)
    for mended, cause_of_it in mendings(line):
        if mended != line and helps(here, mended):
            return here, mended, cause_of_it and typing(cause_of_it, mended)
    here = min(here, start) if not line else here
    unread = _(
        "cannot be read: {line}; type key = value, with text in quotes, or # before a note",
        line=_brief(lines[here]),
    )
    return here, "" if line and start == here and helps(here, "") else None, unread


def _brief(line: str) -> str:
    line = line.strip()
    return line if len(line) <= 60 else f"{line[:25]}…{line[-34:]}"


def _tidy(text: str, file: object) -> str:
    """Allow True, FALSE and bare keys with ä, and refuse nesting that would swamp the parser."""
    depth = dots = 0

    def refusal(match: re.Match[str], problem: Text) -> FileError:
        line = text.count("\n", 0, match.start()) + 1
        return FileError(file, [fault(_("line {number}", number=line), problem)])

    def token(match: re.Match[str]) -> str:
        nonlocal depth, dots
        word, mark = match["word"], match["mark"]
        if word:
            if len(word) > 200:
                raise refusal(match, _("a key or number is too long"))
            if word.lower() in ("true", "false"):
                return word.lower()
            return word if word.isascii() else f'"{word}"'
        if mark == "\xa0":
            return " "
        if mark:
            depth = max(0, depth + (mark in "[{") - (mark in "]}"))
            dots = dots + 1 if mark == "." else 0
            if max(depth, dots) > MAX_NESTING:
                raise refusal(match, _("nested deeper than the limit of {most}", most=MAX_NESTING))
        return match[0]

    return _TOKEN.sub(token, text)
