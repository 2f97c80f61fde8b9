"""Reading a record a line at a time, checking it, and telling it."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import TextIO

from companion.editions import built_in
from companion.editions.namesake import edition_name
from companion.editions.schema import check_edition
from companion.errors import AkakabutoError, Fault, FileError
from companion.records.referee import Referee
from companion.records.write import FORMAT
from companion.rules.edition import Edition
from companion.rules.events import KINDS, Drew, Ended, Event, JsonObject, Skipped, Started, Turn
from companion.words import _, say
from companion.words.cards import card_sentences
from companion.words.names import seat_name
from companion.words.narration import words_of

MAX_LINE = 4 * 1024 * 1024


def checked_events(lines: TextIO, file: object) -> Iterator[tuple[Event | None, Edition]]:
    """Yield each event with its game's edition.

    A game whose secrets were left out cannot be checked, and gives only one None.
    Raises `FileError` at the first line that is wrong.
    """
    referee: Referee | None = None
    edition = built_in("ohu")  # Keys that an old record lacks had Ohu's values.
    written = None
    is_passed_over = False
    # A card that a record does not name was not in its deck.
    base = replace(edition, nagareboshi={})
    for number, line in enumerate(iter(lambda: lines.readline(MAX_LINE), ""), 1):
        line = line.removeprefix("\ufeff")
        if not line.strip():
            continue
        try:
            event = _parse(line)
            if event["event"] == "start" and not (referee and referee.due):
                if event["format"] != FORMAT:
                    raise AkakabutoError(f"format {event['format']!r} is not one that this reads")
                if event["edition"] != written or written is None:
                    written = event["edition"]
                    edition = check_edition(written, base, "edition")
                is_passed_over = event.get("secrets") is False
                if is_passed_over:
                    yield None, edition
                else:
                    referee = Referee(event, edition)
            if is_passed_over:
                continue
            if referee is None:
                raise AkakabutoError('a game must begin with a "start" event')
            checked = referee.check(event)
        except AkakabutoError as error:
            problem = str(error).replace("\n", "; ")
        except KeyError as error:
            problem = f"damaged: the field {error} is missing"
        except (TypeError, ValueError, AttributeError):
            problem = "damaged: a field holds the wrong kind of value"
        else:
            yield checked, edition
            continue
        raise FileError(file, [Fault(f"line {number}", problem)])
    if written is None:
        raise FileError(file, [Fault("", "holds no game")])


def _parse(line: str) -> JsonObject:
    try:
        event = json.loads(line)
    except (ValueError, RecursionError):
        raise AkakabutoError("damaged: the line is cut short or is not JSON") from None
    if not isinstance(event, dict):
        raise AkakabutoError("damaged: the line is not a JSON object")
    if "event" in event and event["event"] not in KINDS.values():
        raise AkakabutoError(f"damaged: there is no event called {json.dumps(event['event'])[:40]}")
    return event


def told(events: Iterator[tuple[Event | None, Edition]], language: str) -> Iterator[str]:
    """Yield the games in words, a line for each event."""
    games = 0
    ended = True
    in_play = say(_("This game has no end yet."), language)
    for event, edition in events:
        if event is None:
            unchecked = _("A game that had not ended is without its secrets, and is passed over.")
            yield say(unchecked, language)
            continue
        if isinstance(event, Started):
            if not ended:
                yield in_play
            if games:
                yield ""
            games += 1
            name = say(edition_name(edition), language)
            game = _("Table mode, edition {name}", name=name)
            if event.mode == "full":
                game = _("{players} players, edition {name}", players=event.players, name=name)
            yield say(_("Game {number}: {game}", number=games, game=game), language)
            if event.first is not None:
                yield say(_("{player} starts.", player=seat_name(event.first)), language)
        else:
            sentence = say(words_of(event, edition).brief, language)
            yield sentence if isinstance(event, Turn | Skipped | Ended) else f"  {sentence}"
        if isinstance(event, Drew) and edition.cards_in_deck[event.card].text:
            yield f"    {say(card_sentences(edition, event.card), language)}"
        ended = isinstance(event, Ended)
    if not ended:
        yield in_play
    yield say(_("Games checked: {games}. No rule was broken.", games=games), language)
