"""The `edition` commands, and `print`."""

import json
import sys
from collections.abc import Iterable, Iterator
from math import floor
from pathlib import Path

import click

from companion.cli.options import (
    EDITION,
    FILE,
    chosen_edition,
    edition_option,
    empty_file_warnings,
    is_stdout,
    json_option,
    lang_option,
    set_option,
    warn_of_new_cards,
    writing,
)
from companion.editions import (
    BUILT_IN,
    DEFAULT,
    built_in,
    built_in_name,
    load_edition,
    read_edition,
)
from companion.editions.deck import Origins, inherited_faults
from companion.editions.hazards import hazards
from companion.editions.namesake import edition_name
from companion.errors import AkakabutoError
from companion.forms.text import decode
from companion.picture.layout import known_places, lay_out
from companion.rules.edition import Edition
from companion.words import SOURCE_LANGUAGE, Words, say
from companion.words.cards import card_name, card_sentences, effect_sentences
from companion.words.letters import missing_on_the_box, owners_words
from companion.words.names import in_a_row


@click.group()
def edition() -> None:
    """Describe your own box."""


@edition.command()
@click.argument("file", type=FILE)
@click.option(
    "--base",
    type=click.Choice(list(BUILT_IN), case_sensitive=False),
    default=DEFAULT,
    show_default=True,
    help="The built-in edition to start from.",
)
@click.option(
    "--set", "house_rules", metavar="KEY=VALUE", multiple=True, help="A key to change in it."
)
def new(file: Path, base: str, house_rules: tuple[str, ...]) -> None:
    """Write a commented edition, to edit or to put on the box."""
    from companion.editions.writing import with_keys
    from companion.lab.variants import with_house_rules

    variant = with_house_rules(built_in(base), house_rules)
    warn_of_new_cards("--set", built_in(base), [variant.edition])
    text = with_keys(BUILT_IN[base].read_text("utf-8"), variant.changes, file)
    if is_stdout(file):
        sys.stdout.buffer.write(text.encode())
        return
    try:
        with file.open("xb") as stream:
            stream.write(text.encode())
    except FileExistsError:
        raise AkakabutoError(f"{file}: already exists, and was left as it is") from None
    except OSError as error:
        raise AkakabutoError(f"{file}: cannot be written: {error.strerror}") from None
    click.echo(f"Wrote {file}. Edit it, and then run: akakabuto edition check {file}")


@edition.command()
@click.argument("file", type=EDITION)
@json_option
def check(file: Path, as_json: bool) -> None:
    """Report every fault in an edition, or sum it up."""
    from companion.lab.trials import endless_game

    def tell(slip: str) -> None:
        click.echo(f"Taken: {slip}", err=as_json)

    told: list[Origins] = []
    if built_in_name(file):
        good, origins = load_edition(file), None
    else:
        good, origins = read_edition(file, on_slip=tell, on_origins=told.append), told[0]
    warnings = [
        *empty_file_warnings(file),
        *hazards(good),
        *filter(None, [endless_game(good)]),
        *(inherited_faults(good, origins) if origins else ()),
        *_picture_faults(good),
        *_letter_faults(good),
    ]
    verdict = "can be played, but see the warning" if warnings else "ready to play"
    summary = "\n".join((_summary(good, verdict), *_deck(good, origins)))
    click.echo(json.dumps(good.to_dict(), indent=2) if as_json else summary)
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=as_json)
    if not known_places(good):
        command = "akakabuto edition layout " + (f'"{file}"' if " " in str(file) else str(file))
        click.echo(f"To see this board's map on the box, run: {command}", err=as_json)


@edition.command()
@click.argument("file", type=FILE)
def layout(file: Path) -> None:
    """Write the printed board's layout into an edition, so that the box has its map."""
    from companion.editions.writing import with_keys

    good = read_edition(file)
    if known_places(good):
        click.echo(f"{file}: its squares have their places already, and it was left as it is.")
        return
    centres = lay_out(good).centres
    positions = {square: [round(at.real, 2), round(at.imag, 2)] for square, at in centres.items()}
    text = with_keys(decode(file.read_bytes()), [(("board", "positions"), positions)], file)
    with writing(file, "file") as stream:
        stream.write(text.encode())
    click.echo(f"Wrote the places of {len(positions)} squares into {file}.")


def _picture_faults(good: Edition) -> Iterator[str]:
    """Yield a warning for each card's picture that `print` could not use."""
    for key in (key for key, card in good.cards_in_deck.items() if card.picture):
        from companion.printing.card_pictures import pictures_of

        try:
            pictures_of(good, key)
        except AkakabutoError as error:
            yield say(str(error), SOURCE_LANGUAGE)


def _letter_faults(good: Edition) -> Iterator[str]:
    for key, typed in dict.fromkeys(owners_words(good)):
        text = say(typed, SOURCE_LANGUAGE)
        if text.isascii():
            continue
        from companion.printing.lettering import missing_in_the_pdf

        missing = {"the box": missing_on_the_box(text), "the PDF": missing_in_the_pdf(text)}
        lacks = [f"{where} cannot show {each[:12]}" for where, each in missing.items() if each]
        if lacks:
            yield f"{key}: {', and '.join(lacks)}"


def _summary(good: Edition, verdict: str) -> str:
    counts = [len(tokens) for tokens in good.tokens.values()]
    rules = [
        rule if value is True else f"{rule} = {value}"
        for rule, value in good.to_dict()["rules"].items()
        if value
    ]
    lines = [
        f"{say(edition_name(good), SOURCE_LANGUAGE)}: {verdict}",
        f"  spinner    {in_a_row(good.faces)}",
        f"  board      {len(good.board.neighbours)} squares: {len(counts)} territories, "
        f"{len(good.stars)} stars, {len(good.squares) - len(good.stars)} numbered",
        f"  allies     {sum(counts)} tokens",
        f"  cards      {len(good.spirit_cards)} spirit, {len(good.nagareboshi_deck)} Nagareboshi, "
        f"{len(good.attacks)} attack",
        f"  Akakabuto  {good.hits} of 9 cards a Hit, accuracy {good.accuracy:g}, "
        f"scatter {good.scatter}",
        f"  Riki       {good.danger} steps to Danger",
        f"  rules on   {', '.join(rules) or 'none'}",
    ]
    return "\n".join(lines)


def _deck(good: Edition, origins: Origins | None) -> Iterator[str]:
    def said(sentences: Iterable[Words]) -> str:
        return " ".join(say(each, SOURCE_LANGUAGE) for each in sentences)

    for key, card in good.cards_in_deck.items():
        notes = [origins.of(key)] if origins else []
        if card.text:
            effects = said(effect_sentences(good, key))
            notes.insert(0, f"does: {effects}" if effects else "only read out")
        words = said(card_sentences(good, key)) + "".join(f" [{note}]" for note in notes if note)
        yield f"  card       {card.copies} × {said([card_name(good, key)])}: {words}"


@click.command("print")
@click.option("--out", type=FILE, required=True, help="The PDF to write.")
@click.option("--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4")
@click.option("--ink-saver", is_flag=True, help="Black and white, with little filled in.")
@edition_option
@set_option
@lang_option
def print_game(
    out: Path,
    paper: str,
    ink_saver: bool,
    edition_file: Path | None,
    house_rules: tuple[str, ...],
    lang: str | None,
) -> None:
    """Make the print-and-play PDF of an edition."""
    from companion.forms.form import shown
    from companion.printing.book import print_and_play

    chosen = chosen_edition(edition_file, house_rules)
    with writing(out, "--out") as stream:
        book = print_and_play(chosen, lang or SOURCE_LANGUAGE, paper, stream, colour=not ink_saver)
    click.echo(f"Wrote {out}: {book.pages} pages. Print at actual size.", err=is_stdout(out))
    too_small = (
        f"{shown(text)} is printed at {floor(10 * points) / 10} pt, and may be too small to read."
        for text, points in book.too_small.items()
    )
    for warning in (*_letter_faults(chosen), *too_small):
        click.echo(f"Warning: {warning}", err=True)
