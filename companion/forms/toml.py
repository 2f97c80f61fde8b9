"""TOML as Notepad saves it and as people type it."""

import codecs
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from companion.errors import Fault, FileError

MAX_BYTES = 256 * 1024
MAX_NESTING = 16
MAX_SYNTAX_FAULTS = 10

_STRING = r'"""(?:[^\\]|\\.)*?"""|\'\'\'.*?\'\'\'|"(?:[^"\\\n]|\\.)*"?|\'[^\'\n]*\'?'
_TOKEN = re.compile(rf"{_STRING}|#[^\n]*|(?P<word>[\w-]+)|(?P<mark>[][{{}}.,=\n\xa0])", re.DOTALL)
_HINTS = (
    (r"^\s*```", "delete the lines of ``` that came with the copy"),
    (r"[“”‘’]", 'use straight quotes ("), not curly ones'),
    (r"=\s*\d+,\d", "write a decimal point, not a comma"),
    (r"=\s*(#.*)?$", "the value is missing"),
    (r"(=|[\[,])\s*0\d", "a number cannot start with 0"),
    (r"=\s*(?!true|false)[^\W\d]|=\s*\[[^\"']*[^\W\d]", "put text in quotes"),
    (r"^\s*[\w-]+\s*:", "write = between a key and its value"),
)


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
                raise ValueError("it mixes UTF-8 with another encoding") from None
            text = data.decode("cp1252")
    if "\0" in text:
        raise ValueError("it holds binary data")
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text.lstrip("\ufeff")))


def read_bytes(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise FileError(file, [Fault("", f"cannot be read: {error.strerror}")]) from None
    if len(data) > MAX_BYTES:
        raise FileError(file, [Fault("", f"is larger than the limit of {MAX_BYTES // 1024} KiB")])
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
        cause = "it is damaged or not text" if isinstance(error, UnicodeError) else error
        raise FileError(file, [Fault("", f"{cause}; save it as plain text in UTF-8")]) from None
    lines = _tidy(text, file).split("\n")
    faults: list[Fault] = []
    while True:
        try:
            return tomllib.loads("\n".join(lines)), faults
        except ValueError as error:
            index, fault = _syntax_fault(str(error), lines)
            faults.append(fault)
        # A bad line is set aside, to find the next one in the same run.
        alone = re.fullmatch(r"[^][]*=([^][]*|[^][]*\[[^][]*\][^][]*)", lines[index])
        if not alone or "unclosed" in fault.problem or len(faults) == MAX_SYNTAX_FAULTS:
            return _before(lines, index), faults
        lines[index] = ""


def _before(lines: list[str], index: int) -> dict[str, Any]:
    try:
        return tomllib.loads("\n".join(lines[:index]))
    except ValueError:
        return {}


def _syntax_fault(message: str, lines: list[str]) -> tuple[int, Fault]:
    at = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)", message)
    last = max((index for index, line in enumerate(lines) if line.strip()), default=0)
    index = int(at[1]) - 1 if at and at[1] else last
    problem = message[: at.start()] if at else message
    line = lines[index][:200]
    if "overwrite" in problem or "twice" in problem:
        problem = f"{line.partition('=')[0].strip()} is given twice; keep one"
    else:
        hint = next((f"; {hint}" for sign, hint in _HINTS if re.search(sign, line)), "")
        problem = f"{problem[0].lower()}{problem[1:]}{hint}"
    return index, Fault(f"line {index + 1}", problem)


def _tidy(text: str, file: Path) -> str:
    """Allow True, FALSE and bare keys with ä, and refuse nesting that would swamp the parser."""
    depth = dots = 0

    def refusal(match: re.Match[str], problem: str) -> FileError:
        line = text.count("\n", 0, match.start()) + 1
        return FileError(file, [Fault(f"line {line}", problem)])

    def token(match: re.Match[str]) -> str:
        nonlocal depth, dots
        word, mark = match["word"], match["mark"]
        if word:
            if len(word) > 200:
                raise refusal(match, "a key or number is too long")
            if word.lower() in ("true", "false"):
                return word.lower()
            return word if word.isascii() else f'"{word}"'
        if mark == "\xa0":
            return " "
        if mark:
            depth = max(0, depth + (mark in "[{") - (mark in "]}"))
            dots = dots + 1 if mark == "." else 0
            if max(depth, dots) > MAX_NESTING:
                raise refusal(match, f"nested deeper than the limit of {MAX_NESTING}")
        return match[0]

    return _TOKEN.sub(token, text)
