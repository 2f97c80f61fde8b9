"""Flags and output files that several commands share."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import click

from companion.editions import built_in_name, load_edition
from companion.errors import AkakabutoError
from companion.forms.text import encoding_note, is_empty, read_bytes
from companion.rules.cards import BUILT_IN_CARDS
from companion.rules.edition import Edition
from companion.rules.pieces import PLAYERS
from companion.words import SOURCE_LANGUAGE, languages, say

Decorated = TypeVar("Decorated", bound=Callable[..., Any])
FILE = click.Path(dir_okay=False, readable=False, path_type=Path)
# Click must not check the path, since a folder may have a built-in edition's name.
EDITION = click.Path(readable=False, path_type=Path)
PLAYER_COUNT = click.IntRange(PLAYERS[0], PLAYERS[-1])


def option_once(
    *names: str, advice: str, default: str | None = None, **more: Any
) -> Callable[[Decorated], Decorated]:
    """Return an option that is refused if given twice, where click would drop the first."""

    def only_one(_context: click.Context, option: click.Parameter, values: tuple[Any, ...]) -> Any:
        if len(values) > 1:
            raise AkakabutoError(f"{option.opts[0]} is given {len(values)} times: {advice}")
        return values[0] if values else default

    return click.option(*names, multiple=True, callback=only_one, **more)


edition_option = option_once(
    "--edition",
    "edition_file",
    type=EDITION,
    help="A file, or ginga, gajo or ohu.  [default: ginga]",
    advice="name one edition. To play several, simulate has --compare.",
)
set_option = click.option(
    "--set", "house_rules", metavar="KEY=VALUE", multiple=True, help="A house rule, over --edition."
)
seed_option = click.option("--seed", type=int, help="Seeds new games, to make them repeatable.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
record_option = click.option(
    "--record", type=FILE, help="Write the events here as JSON Lines; - for standard output."
)
lang_option = click.option(
    "--lang", type=click.Choice(languages(), case_sensitive=False), help="The language to speak."
)


class Folder(click.Path):
    """A folder, in which the command `uses` the files with certain names."""

    def __init__(self, uses: Callable[[str], object] | None = None) -> None:
        super().__init__(file_okay=False, readable=False, path_type=Path)
        self._uses = uses

    def files_used(self, folder: Path, output: Path) -> list[Path]:
        """Return the files that the command uses in `folder`, as if `output` were there too."""
        names = {Path(os.path.realpath(output)).name, *(file.name for file in folder.glob("*"))}
        return [folder / name for name in names if self._uses and self._uses(name)]


def chosen_edition(file: Path | None, house_rules: tuple[str, ...] = ()) -> Edition:
    """Return what `--edition` and `--set` come to."""
    edition = load_edition(file)
    if file and file.is_file() and (note := encoding_note(read_bytes(file))):
        click.echo(f"{file}: {say(note, SOURCE_LANGUAGE)}", err=True)
    if not house_rules:
        return edition
    from companion.lab.variants import with_house_rules

    changed = with_house_rules(edition, house_rules).edition
    warn_of_new_cards("--set", edition, [changed])
    return changed


def warn_of_new_cards(flag: str, before: Edition, after: Iterable[Edition]) -> None:
    """Warn of each card that a flag adds, since a mistyped key makes a new card."""
    from companion.editions.deck import nearest_card

    new = {key: card for each in after for key, card in each.cards.items()}
    for key in sorted(new.keys() - before.cards.keys() - BUILT_IN_CARDS.keys()):
        what = "a new card" if new[key].effects else "a new card, which does nothing"
        click.echo(f"Warning: {flag}: cards.{key} is {what}.{nearest_card(before, key)}", err=True)


def is_stdout(file: Path | None) -> bool:
    """Return whether an output goes to standard output.

    If so, messages must go to standard error.
    """
    return str(file) in ("-", "/dev/stdout")


def _same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other) and one.is_file()
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def refuse_to_replace(file: Path, flag: str) -> None:
    """Raise an error if the output would replace a save, or another file that the command names."""
    context = click.get_current_context()
    for option in context.command.params:
        name = option.opts[0]
        value = context.params[option.name or ""]
        for path in value if isinstance(value, tuple) else (value,):
            if not isinstance(path, Path) or name in (flag, "--frames") or is_stdout(path):
                continue
            if option.type is EDITION and built_in_name(path):
                continue
            used = option.type.files_used(path, file) if isinstance(option.type, Folder) else [path]
            if any(_same(file, each) for each in used):
                raise AkakabutoError(
                    f"{flag} {file}: {name} uses that file, so choose another name"
                )


def refuse_outputs_onto(file: Path, flag: str) -> None:
    """Raise an error if any output is `file`, an input that is named inside the text of `flag`."""
    for value in click.get_current_context().params.values():
        if isinstance(value, Path) and _same(value, file):
            raise AkakabutoError(f"{value}: {flag} uses that file, so choose another name")


@contextmanager
def writing(file: Path, flag: str) -> Iterator[BinaryIO]:
    """Replace `file` only once all is written, so that a failed run loses nothing."""
    if is_stdout(file):
        flags = click.get_current_context().params.values()
        if sum(1 for value in flags if is_stdout(value)) > 1:
            raise AkakabutoError(f"{flag} {file}: only one output can go to standard output")
        yield sys.stdout.buffer
        return
    refuse_to_replace(file, flag)
    special = os.path.exists(file) and not os.path.isfile(file)  # such as a pipe
    target = file if special else Path(os.path.realpath(file))
    if os.path.islink(target) and not special:
        raise AkakabutoError(f"{flag} {file}: cannot be written: it is a link that leads to itself")
    draft = target if special else target.with_name(f".{target.name[:50]}.{os.getpid()}.part")
    try:
        with draft.open("wb") as stream:
            yield stream
        if not special:
            draft.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise AkakabutoError(f"{flag} {file}: cannot be written: {error.strerror}") from None
    finally:
        if not special and os.path.exists(draft):
            draft.unlink()


def empty_file_warnings(file: Path) -> list[str]:
    """Return a warning for an empty file, which commands read as Ohu but the box refuses."""
    if file.is_file() and is_empty(file):  # A pipe cannot be read a second time.
        return ["the file is empty, so on the boot partition the box will not use it."]
    return []
