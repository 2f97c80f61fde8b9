"""A passage of the story in pictures, with its few words beside them.

A passage is never given more screenfuls than its words alone would need, so its pictures are as
large as the room allows, and no larger.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from companion.picture.dogs import look_of
from companion.rules.events import AllyMoved, Challenged, Drew, Moved, Spun, Started
from companion.words import Words, _
from companion.words.facts import Aside, Fact, Remark
from companion.words.names import square_name
from companion.words.passages import card_lines, words_of
from firmware.drawing import pieces
from firmware.drawing.bitmap import Bitmap, Rect
from firmware.drawing.board import way_to, what_waits
from firmware.drawing.canvas import BODY_ROWS, CENTRE, LEFT, WIDTH, Canvas, fits_whole, height_of
from firmware.drawing.facts import Size, nagareboshi_card, picture_of
from firmware.drawing.font import BODY, BOLD, SMALL
from firmware.drawing.moves import BESIDE_THE_MAP, HEADING, MAP, draw_map, draw_what_waits, heading
from firmware.drawing.sprites import art
from firmware.drawing.story_words import as_notice
from firmware.screens.scenes import Told

_ROOM = Rect(0, HEADING, WIDTH, BODY_ROWS + 1 - HEADING)
_UNDER_THE_PICTURES = Rect(0, pieces.ROW + 1, WIDTH, 40)


class _Strip(NamedTuple):
    """Facts that share a picture, and their words."""

    facts: tuple[Fact, ...]
    words: tuple[Words, ...]
    size: Size = "small"
    height: int = 0
    is_stacked: bool = False  # Its words are under its picture, and not beside it.


class _Layout(NamedTuple):
    hero: Bitmap | None  # a card or a dog, which has the left side to itself
    strips: list[_Strip]


def _picture(strip: _Strip, told: Told, progress: float = 1) -> Bitmap:
    pictures = [picture_of(fact, told.passage, strip.size, progress) for fact in strip.facts]
    # Allies who are lost together need only one sad face.
    dogs = [it.crop(Rect(0, 0, it.height, it.height)) for it in pictures[:-1]]
    return pieces.side_by_side([*dogs, *pictures[-1:]])


def _hero(told: Told) -> Bitmap | None:
    edition = told.passage.moment.view.edition
    for fact in told.passage.facts:
        match fact:
            case Drew(card=key):
                return nagareboshi_card(edition, key, large=True)
            case AllyMoved(change="won" | "taken"):
                return art(look_of(edition, fact.ally).drawing).crop(Rect(3, 0, 32, 38))
    return None


def _strips(told: Told, *, has_hero: bool, recites: bool) -> Iterator[_Strip]:
    """Yield the strips. Only if it `recites` do they say a card's effects and a won challenge."""
    facts, edition = told.passage.facts, told.passage.moment.view.edition

    def kind(fact: Fact) -> object:
        return "lost" if isinstance(fact, AllyMoved) and fact.change == "removed" else id(fact)

    for _kind, group in groupby(facts, kind):
        together = tuple(group)
        words: tuple[Words, ...] = tuple(words_of(each, edition, told.names) for each in together)
        match together[0]:
            case Drew() as drew:
                must_be_read = recites or edition.cards_in_deck[drew.card].text or not facts[1:]
                words = card_lines(drew, facts, edition) if must_be_read else ()
                together = () if has_hero else together
            case AllyMoved(change="removed") if together[2:]:
                words = (_("Allies lost"),)
            case Challenged(result="won") if has_hero and not recites:
                continue
            case AllyMoved(change="won" | "taken"):
                words = ()  # They are the title.
            case Aside(Remark.DANGER_COSTS) if together[0] is not facts[-1]:
                together = ()
            case Started():
                words = as_notice(told).lines
        if together or words:
            yield _Strip(together, words)


def _measured(strip: _Strip, told: Told, language: str, width: int, *, is_alone: bool) -> _Strip:
    picture = _picture(strip, told)
    stacked = picture.height + 1 + height_of(strip.words, language, width)
    beside = max(picture.height + 1, height_of(strip.words, language, width - picture.width - 3))
    is_stacked = stacked < beside or (is_alone and stacked <= _ROOM.height - 4)
    height = stacked if is_stacked else beside
    return strip._replace(height=height if picture.width <= width else 999, is_stacked=is_stacked)


@lru_cache(maxsize=8)
def _layout(told: Told, language: str) -> _Layout | None:
    """Return the layout with the largest pictures that fits, if any does."""
    hero = _hero(told)
    for its_hero, recites in ((hero, True), (hero, False), (None, False)):
        width = WIDTH - (its_hero.width + 3 if its_hero else 0)
        strips = list(_strips(told, has_hero=bool(its_hero), recites=recites))
        for large in range(len(strips) if len(strips) < 3 else 0, -1, -1):
            sized = [it._replace(size="large") if n < large else it for n, it in enumerate(strips)]
            sized = [_measured(it, told, language, width, is_alone=len(sized) == 1) for it in sized]
            if sum(strip.height for strip in sized) <= _ROOM.height:
                return _Layout(its_hero, sized)
    return None


def _beside_the_map(told: Told) -> list[Fact] | None:
    """Return the facts to draw beside a map, or None if the passage is not shown on one."""
    facts, view = told.passage.facts, told.passage.moment.view
    has_text = any(
        isinstance(it, Drew) and view.edition.cards_in_deck[it.card].text for it in facts
    )
    is_settled = any(isinstance(fact, Challenged) for fact in facts)

    def needs_a_picture(fact: Fact) -> bool:
        if isinstance(fact, Aside):
            is_implied = is_settled and fact.remark is Remark.CHALLENGES
            return not is_implied and fact.remark is not Remark.DANGER_COSTS
        return not isinstance(fact, Spun | Moved | Drew)

    others = list(filter(needs_a_picture, facts))
    has_moved = any(isinstance(fact, Moved) for fact in facts)
    fits = len(others) <= 3 and not has_text and not any(map(_joins, others))
    return others if has_moved and fits else None


def _joins(fact: Fact) -> bool:
    return isinstance(fact, AllyMoved) and fact.change in ("won", "taken")


def has_room(told: Told, language: str) -> bool:
    """Return whether a passage's pictures and words fit on one screen."""
    if _is_a_turns_start(told) or _beside_the_map(told) is not None or _layout(told, language):
        return True
    return fits_whole(as_notice(told).lines, language, _UNDER_THE_PICTURES)


def _is_a_turns_start(told: Told) -> bool:
    first = told.passage.facts[0]
    return isinstance(first, Aside) and first.remark in (Remark.SPINS_NEXT, Remark.PLAYS_NEXT)


def draw_told(canvas: Canvas, told: Told, progress: float) -> None:
    notice, seat = as_notice(told), told.passage.moment.seat
    canvas.tell(notice.title, *notice.lines)
    named = _("{player}: {what}", player=told.names[seat], what=notice.title)
    titles = (named, notice.title) if _hero(told) else (notice.title,)
    if _is_a_turns_start(told):
        _draw_a_turns_start(canvas, told)
    elif (others := _beside_the_map(told)) is not None:
        _draw_on_the_map(canvas, told, titles, others, progress)
    elif layout := _layout(told, canvas.language):
        heading(canvas, seat, titles)
        _draw_strips(canvas, told, layout, progress)
    else:
        pictures = [pieces.sign(seat)]
        for fact in told.passage.facts:
            picture = picture_of(fact, told.passage, "narrow", progress)
            is_implied = isinstance(fact, Aside) and fact.remark is Remark.DANGER_COSTS
            if not is_implied and sum(it.width + 3 for it in pictures) + picture.width <= WIDTH:
                pictures.append(picture)
        canvas.stamp(pieces.side_by_side(pictures, 3), 0, 0)
        canvas.label(notice.lines, _UNDER_THE_PICTURES, (SMALL,))


def _draw_a_turns_start(canvas: Canvas, told: Told) -> None:
    seat, view, hands, _moves = told.passage.moment
    canvas.stamp(pieces.sign(seat, large=True), 2, 1)
    canvas.label(told.names[seat], Rect(30, 0, 98, 25), (BOLD, BODY, SMALL))
    allies = len(view.players[seat].allies)
    canvas.stamp(pieces.places(allies, view.edition.allies_needed), 0, 27)
    canvas.stamp(pieces.side_by_side(map(pieces.card, hands[seat]), 1), WIDTH - 49, 26)
    canvas.stamp(pieces.meter(view.riki, view.riki, view.edition.danger, 70, pieces.ROW), 0, 40)
    canvas.label(
        square_name(view.edition, view.players[seat].square), Rect(73, 43, 55, 8), (SMALL,), CENTRE
    )


def _draw_on_the_map(
    canvas: Canvas, told: Told, titles: tuple[Words, ...], others: list[Fact], progress: float
) -> None:
    seat, view, _hands, moves = told.passage.moment
    edition, facts = view.edition, told.passage.facts
    _seat, start, end, distance = moves[-1]
    drawn = next((fact.card for fact in facts if isinstance(fact, Drew)), "")
    if not drawn:
        moved = words_of(Moved(seat, end), edition, told.names)
        titles = (_("{player}: {what}", player=told.names[seat], what=moved), *titles)
    heading(canvas, seat, titles)
    way = way_to(edition, start, end, distance)
    draw_map(canvas, edition, drawn, seat, way)
    if not others:
        draw_what_waits(canvas, what_waits(view, end), square_name(edition, end))
        return
    words = [words_of(fact, edition, told.names) for fact in others]
    rest = BESIDE_THE_MAP._replace(y=MAP.y + 15 * len(others), height=MAP.height - 15 * len(others))
    has_words = fits_whole(words, canvas.language, rest)
    if has_words:
        canvas.label(words, rest, (SMALL,), CENTRE)
    step = 15 if has_words else MAP.height // len(others)
    for n, fact in enumerate(others):
        place = BESIDE_THE_MAP._replace(y=MAP.y + n * step, height=step)
        canvas.centre(picture_of(fact, told.passage, "narrow", progress), place)


def _draw_strips(canvas: Canvas, told: Told, layout: _Layout, progress: float) -> None:
    room = _ROOM
    if hero := layout.hero:
        canvas.centre(hero, room._replace(width=hero.width))
        room = room._replace(x=hero.width + 3, width=WIDTH - hero.width - 3)
    spare = room.height - sum(strip.height for strip in layout.strips)
    y = room.y
    for strip in layout.strips:
        picture, height = (
            _picture(strip, told, progress),
            strip.height + spare // len(layout.strips),
        )
        if strip.is_stacked or not strip.words:
            above = picture.height + (height - strip.height) // 2 if strip.words else height
            canvas.centre(picture, Rect(room.x, y, room.width, above))
            words = Rect(room.x, y + above, room.width, height - above)
        else:
            canvas.centre(picture, Rect(room.x, y, picture.width, height))
            left = room.x + (picture.width + 3 if picture.width else 0)
            words = Rect(left, y, WIDTH - left, height)
        fonts = (BODY, SMALL) if len(layout.strips) == 1 else (SMALL,)
        canvas.label(strip.words, words, fonts, CENTRE if strip.is_stacked else LEFT)
        y += height
