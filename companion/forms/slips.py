"""The slips that people make in TOML, and how each is mended. The parser judges every mending."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from companion.words import Text, _

_QUOTED = r""""(?:[^"\\]|\\.)*"|'[^']*'"""
_BARE = r"""[^][{},="'#\s][^][{},="#]*?"""
_PLAIN = r"[-+]?(0|[1-9]\d*)(\.\d+)?|0x[0-9a-fA-F]+|true|false"


class Mending(NamedTuple):
    line: str
    cause: Text | None = None  # None where the slip has only one meaning


def without_comment(line: str) -> str:
    match = re.match(rf"(?:{_QUOTED}|[^#])*", line)
    return match[0].rstrip() if match else line


def _outside_quotes(pattern: str, mend: Callable[[re.Match[str]], str], line: str) -> str:
    def each(match: re.Match[str]) -> str:
        return match[0] if match["slip"] is None else mend(match)

    return re.sub(rf"{_QUOTED}|(?P<slip>{pattern})", each, line)


def _entry(match: re.Match[str]) -> str:
    word = match[0].strip()
    if (run := re.fullmatch(r"(\d\d?) *(?:-|–|\.\.) *(\d\d?)", word)) and int(run[1]) < int(run[2]):
        return ", ".join(map(str, range(int(run[1]), int(run[2]) + 1)))
    return match[0] if re.fullmatch(_PLAIN, word) else f'"{word}"'


def mendings(line: str) -> Iterator[Mending]:
    """The likeliest first."""
    line = without_comment(line)
    if line.lstrip().startswith("```"):
        yield Mending("")
    line = re.sub(r"[‘’](.*?)[‘’]", r"'\1'", re.sub(r"[“”„]", '"', line))
    line = re.sub(r"^(\s*[\w-]+)\s*:\s*(?=\S)", r"\1 = ", line)
    line = re.sub(r"^(\s*)([\w-]+(?: +[\w-]+)+)(?=\s*=)", r'\1"\2"', line)
    yield Mending(line)
    yield Mending(line.rstrip(",;"))
    yield Mending(line.replace("\\", "\\\\"))
    key, equals, value = (part.strip() for part in line.rstrip(",;").partition("="))
    if equals and not value:
        yield Mending(f'{key} = "…"', _("the value is missing"))
    if line.count('"') % 2:
        mended = (
            f'{key} = "{value}' if value.endswith('"') and value.count('"') == 1 else f'{line}"'
        )
        yield Mending(mended, _("a quote is missing"))
        yield Mending(
            re.sub(r'("[^",\]}]+)([,\]}][^"]*)$', r'\1"\2', line), _("a quote is missing")
        )
    if re.fullmatch(r'[^][{}="]+', value) and (
        value.count(",") < 2 or re.search(r"[^\W\d] ", value)
    ):
        yield Mending(f'{key} = "{value}"')
    listed = f"{key} = [{value}]" if "," in value and not value.startswith(("[", "{")) else line
    spaced = re.sub(r'(?<=[\d"\]]) +(?=[\d"\[])', ", ", listed) if "[" in listed else listed
    if spaced != listed:
        yield Mending(spaced, _("a comma is missing"))
    yield Mending(_outside_quotes(rf"(?:^|(?<=[\[,=]))\s*{_BARE}\s*(?=[\],}}]|$)", _entry, listed))
    if line.count("[") > line.count("]"):
        yield Mending(f"{line}]", _("a ] is missing"))
    if line.count("{") > line.count("}"):
        yield Mending(f"{line} }}", _("a }} is missing"))
    if not equals and (pair := re.fullmatch(r"\s*([\w.-]+)\s+([\d\"\[].*|\S+)", line)):
        yield Mending(f"{pair[1]} = {pair[2]}", _("an = is missing"))
