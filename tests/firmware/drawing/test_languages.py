"""Every string is translated, has its glyphs, and fits its box."""

import re
from dataclasses import replace
from functools import cache
from itertools import chain
from string import Formatter

import polib
import pytest
from babel.messages.extract import extract_from_dir

from companion import load_edition
from companion.rules.cards import Card
from companion.rules.edition import Territory
from companion.words import LOCALE, languages
from companion.words.cards import card_name, card_sentences
from companion.words.letters import BOX_LETTERS
from firmware.drawing.bitmap import Rect
from firmware.drawing.canvas import Canvas
from firmware.drawing.font import BODY, BOLD, SMALL
from firmware.drawing.frame import Frame, draw
from firmware.drawing.screenfuls import screenfuls
from firmware.loop.device import LOW_POWER, NOT_SAVING, STUCK
from firmware.mock.tour import tour
from firmware.screens.scenes import Notice
from firmware.screens.screen import Screen
from tests.support.device import ROOT
from tests.support.games import OHU

GINGA = load_edition("ginga")
LONG = "Wäinämöisen Mahtawa Wuoristo WWWWWWWWWWWWWWWWWWWWWWWWWWWWWW {x} 甲斐"


def long(square):
    return square if square == "pass" or square in OHU.territories else f"{'w' * 40}_{square}"


WORDY = replace(
    OHU,
    name=LONG * 4,
    faces=(1, 2, 3, 4, 12, 20, "star"),
    hits=3,
    cards={
        "long": Card(name=LONG, text=(("fi", LONG * 4),)),
        "far": Card(name=(("en", LONG),), number=4, go_to=long("a1"), redraw=True, swap=True),
    },
    territories={key: Territory(LONG, LONG, t.powers) for key, t in OHU.territories.items()},
    roads=tuple(tuple(map(long, road)) for road in OHU.roads),
    squares={long(square): mark for square, mark in OHU.squares.items()},
)


def catalogue(language):
    if language == "en":
        return {message: message for message in messages()}
    entries = polib.pofile(str(LOCALE / f"{language}.po")).translated_entries()
    return {entry.msgid: entry.msgstr for entry in entries}


@cache
def messages():
    packages = (ROOT / "companion", ROOT / "firmware")
    return {found[2] for package in packages for found in extract_from_dir(package)}


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.fixture(scope="module")
def screens():
    cards = [
        Screen("card", Notice(card_name(rules, key), card_sentences(rules, key), "comet"))
        for rules in (GINGA, WORDY)
        for key in rules.cards_in_deck
    ]
    long_names = ("W" * 40, "Wäinö-Wilhelmiina Wuorenwaara", "甲斐")
    return [*tour(OHU, ("Gin",))], [*tour(WORDY, long_names), *cards]


def in_parts(frame):
    return [frame._replace(scene=scene) for scene in screenfuls(frame.scene, frame.language)]


@pytest.mark.parametrize("language", languages())
class TestEachLanguage:
    def test_every_string_is_translated_with_the_same_fields(self, language):
        translated = catalogue(language)
        assert translated.keys() == messages()
        assert [m for m, text in translated.items() if fields(text) != fields(m)] == []

    def test_every_letter_has_a_glyph_in_every_font(self, language):
        letters = set("".join(catalogue(language).values()) + "×") - set("→“”")  # only on paper
        assert [c for c in letters for font in (SMALL, BODY, BOLD) if font.glyph(c) is None] == []

    def test_no_text_leaves_its_box(self, language, screens):
        frames = {Frame.of(screen, language) for screen in chain(*screens)}
        frames = {part for frame in frames for part in in_parts(frame)}
        by_hint = {frame.tap: frame for frame in frames}.values()
        warnings = LOW_POWER, NOT_SAVING, STUCK
        frames |= {frame._replace(warning=text) for frame in by_hint for text in warnings}
        assert {text for frame in frames for text in draw(frame).misfits} == set()


def test_those_checks_can_fail():
    canvas = Canvas("en")
    canvas.write(next(iter(tour(OHU))).tap.hint, Rect(0, 0, 9, 8))
    assert canvas.misfits == ["Spin"]
    assert BODY.glyph("甲") is None
    assert not any(canvas.pixels.crop(Rect(9, 0, 119, 64)).columns())


@pytest.mark.parametrize(
    ("start", "end"), [("Power 3,", "was 1"), ("Turn to", "Player 2."), ("Left flank", "needs 2")]
)
def test_a_number_is_not_left_alone_on_the_last_line(start, end):
    word, _number = end.split()
    room = Rect(0, 0, BODY.width(f"{start} {word}"), 40)
    wrapped, wanted = Canvas("en"), Canvas("en")
    wrapped.write(f"{start} {end}", room)
    wanted.write((start, end), room)
    assert wrapped.pixels.rows() == wanted.pixels.rows()


def test_the_tour_behind_the_contact_sheet_finds_every_screen(screens):
    files = [*ROOT.glob("firmware/screens/*.py"), ROOT / "companion/sitting/story.py"]
    source = "".join(file.read_text() for file in files)
    named = set(
        re.findall(
            r'(?:Screen|\bmenu|question|sheet|_list|_question|_player|_notice|_begin)[(,]\s*"(\w+)"',
            source,
        )
    )
    computed = {"hit", "miss", "too_high", "struck", "move", "warp", "swap", "challenge", "leave"}
    computed |= {"send", "card", "give", "hits", "joined", "rally", "fights", "victory", "defeat"}
    computed |= {"turn", "status", "goal", "allies", "history"}
    assert {screen.id for screen in screens[0]} == named | computed


def test_only_victory_lasts_past_two_and_a_half_seconds(screens):
    assert {screen.id for screen in chain(*screens) if screen.entrance.busy > 2.5} == {"victory"}


def test_finnish_uses_the_games_own_terms():
    said = " ".join(catalogue("fi").values())
    terms = ("Osuma", "Huti", "Hyökkäysvoima", "Tähdenlento", "Futago-sola", "Haaroväli")
    terms += ("Voittaa ruudun", "JUMISSA", "Voima ei riitä", "menettää vuoron", "Oletukset")
    terms += ("pidä pohjassa", "Valmis", "Henkikorttien vaihto")
    assert [term for term in terms if term not in said] == []


def test_the_letters_that_edition_check_counts_on_are_those_of_the_fonts():
    letters = list(map(chr, range(0x20, 0x2700)))
    in_all = [each for each in letters if all(font.glyph(each) for font in (SMALL, BODY, BOLD))]
    assert [each for each in letters if BOX_LETTERS.match(each)] == in_all
