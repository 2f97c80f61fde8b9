"""A file's bytes, and the text that they hold, however an editor has saved it."""

import io
import re
import unicodedata
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from companion.errors import FileError
from companion.words import Text, _

if TYPE_CHECKING:
    from bs4 import UnicodeDammit

MAX_BYTES = 256 * 1024
_MARKS = b"\xef\xbb\xbf\xff\xfe"  # the bytes of UTF-8's and UTF-16's byte order marks


def _reading(data: bytes) -> "UnicodeDammit":
    """Read bytes by their byte order mark, or else as UTF-8, or else as Windows-1252.

    Latin-1 takes any bytes, so that no detector that only some computers have is ever asked.
    """
    from bs4 import UnicodeDammit  # A Pi Zero takes over a second to import it.

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"])


def file_error(file: Path, problem: Text) -> FileError:
    """Return the error of a file that is wrong as a whole."""
    from companion.forms.spelling import fault

    return FileError(file, [fault("", problem)])


def decode(data: bytes) -> str:
    """Return a file's text, or raise `ValueError` with the reason why it is none."""
    if not data.strip(_MARKS):  # Notepad saves an empty file as a byte order mark alone.
        return ""
    text = _reading(data).unicode_markup or ""
    if "\0" in text:
        raise ValueError(_("it holds binary data"))
    if text.lstrip().startswith("{\\rtf"):
        raise ValueError(_("it is rich text"))
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text.lstrip("\ufeff")))


def encoding_note(data: bytes) -> Text | None:
    """Return how a file that is not Unicode is read, since another reading may be the meant one."""
    encoding = _reading(data).original_encoding
    if not encoding or encoding.startswith("utf") or not data.strip(_MARKS):
        return None
    return _(
        "The file was read as {encoding}. If its letters look wrong, save it as UTF-8.",
        encoding=encoding.title(),
    )


def as_text(stream: io.BufferedReader) -> TextIO:
    """Open a stream that is too long to read whole. Its text may begin with a byte order mark."""
    encoding = _reading(stream.peek(4)[:4]).original_encoding
    return io.TextIOWrapper(stream, encoding, errors="replace")


def read_bytes(file: Path) -> bytes:
    """Return a file's bytes, or raise `FileError` if it is too large or cannot be read."""
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise file_error(file, _("cannot be read: {why}", why=error.strerror)) from None
    if len(data) > MAX_BYTES:
        raise file_error(file, _("is larger than the limit of {most} KiB", most=MAX_BYTES // 1024))
    return data


def text_of(file: Path, data: bytes) -> str:
    """Return the text in a file's bytes, or raise `FileError`."""
    try:
        return decode(data)
    except ValueError as error:
        problem = _("{cause}; save it as plain text in UTF-8", cause=error.args[0])
        raise file_error(file, problem) from None


def is_empty(file: Path) -> bool:
    """Return whether a file has no more than a failed copy or save leaves.

    That is spaces, zeros or a byte order mark, and as TOML it would mean every default.
    """
    return not read_bytes(file).strip(b" \t\r\n\0" + _MARKS)
