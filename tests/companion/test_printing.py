import io
import re
from collections import Counter
from itertools import combinations

import pytest
from pypdf import PdfReader
from reportlab.lib.units import mm

from companion import load_edition
from companion.picture.layout import lay_out
from companion.printing.allies import looks
from companion.printing.board import board_pages
from companion.printing.book import print_and_play
from companion.printing.drawings import drawing, read_drawing
from companion.printing.examples import ROUNDS
from companion.printing.sheet import Sheet
from companion.rules.edition import Territory
from companion.rules.steps import Nagareboshi
from companion.words import _, say
from companion.words.names import card_words, square_name
from tests.support.device import FIXTURES, akakabuto
from tests.support.games import OHU, edition

GAJO = load_edition("gajo")
OWNERS = load_edition(FIXTURES / "edition-1.toml")
SPURS = tuple(("pass", key) for key in OHU.territories)
RING = edition(roads=(("pass", *(f"s{n}" for n in range(80)), "pass"), *SPURS), squares={})
MANY = edition(territories={f"t{n}": Territory("A", "Moss", (1,)) for n in range(64)})
DENSE = edition(roads=(*combinations(["pass", *"abcdefghijklmnop"], 2), *SPURS), squares={})


def printed(rules, language="en", paper="a4", **more):
    stream = io.BytesIO()
    print_and_play(rules, language, paper, stream, **more)
    return PdfReader(stream).pages


def words(page):
    runs = []
    page.extract_text(visitor_text=lambda run, *_where: runs.append(run))
    return " ".join(" ".join(runs).split())


def titled(pages, title):
    return [page for page in pages if title in words(page)]


@pytest.mark.parametrize(
    ("rules", "language", "paper"),
    [(GAJO, "en", "a4"), (OWNERS, "fi", "letter"), (RING, "en", "a4")],
)
def test_the_components_are_those_of_the_edition(rules, language, paper):
    pages = printed(rules, language, paper)
    text = " ".join(map(words, pages[3:]))

    def count(message):
        return len(re.findall(rf"(?<!\w){re.escape(say(message, language))}(?!\w)", text))

    decks = {
        ("Spirit card", "SPIRIT"): len(rules.spirit_cards),
        ("Nagareboshi card", "NAGAREBOSHI"): len(rules.nagareboshi_deck),
        ("Attack card", "ATTACK"): len(rules.attacks),
        ("Weakness card", "WEAKNESS"): 9,
    }
    for (face, back), cards in decks.items():
        assert (count(_(face)), count(_(back))) == (cards, cards)
    printed_cards = Counter({card: count(card_words(card).name) for card in Nagareboshi})
    assert printed_cards == Counter(rules.nagareboshi_deck)
    assert (count(_("Hit")), count(_("Miss"))) == (rules.hits, 9 - rules.hits)

    tokens = words(titled(pages[3:], say(_("Player {number}", number=4), language))[0])
    for territory in rules.territories.values():
        powers = re.findall(rf"{territory.ally} (\d) {territory.name}", tokens)
        assert powers == [str(power) for power in territory.powers]
    assert ("Gin" in tokens, "Riki" in tokens) == (True, True)
    for square in rules.board.neighbours:
        assert count(square_name(rules, square)) >= 1
    meter = " ".join(map(str, range(rules.danger)))
    assert f"{meter} {say(_('DANGER'), language)}" in text
    assert " ".join(str(face) for face in rules.faces if face != "star") in text

    width = {"a4": 595, "letter": 612}[paper]
    assert {round(page.mediabox.width) for page in pages} == {width}
    assert len(titled(pages, {"en": "unofficial", "fi": "epävirallinen"}[language])) == len(pages)
    backs = titled(pages, say(_("Backs: print behind the page before"), language))
    assert {page.page_number % 2 for page in backs} == {1}
    cover, first = words(pages[0]), backs[0].page_number
    assert re.findall(r"(\d+)-(\d+) (?:one|yksi|two|kaksi)", cover) == [
        ("1", f"{first - 1}"),
        (f"{first}", f"{len(pages)}"),
    ]
    tokens = sum(len(territory.powers) for territory in rules.territories.values())
    assert [*map(int, re.findall(r": (\d+)", cover))] == [tokens, *decks.values()]


def streams(page):
    """The page's own, and those of the pictures on it."""
    forms = page["/Resources"].get("/XObject", {}).values()
    return [page.get_contents().get_data(), *(form.get_object().get_data() for form in forms)]


@pytest.mark.parametrize("flags", [[], ["--ink-saver"]])
def test_every_page_is_in_colour_or_else_none_is(flags, tmp_path):
    assert akakabuto("print", "--edition", "gajo", "--out", tmp_path / "p", *flags).returncode == 0
    pages = PdfReader(tmp_path / "p").pages
    coloured = {bool(re.search(rb"\d (rg|RG)\b", b" ".join(streams(page)))) for page in pages}
    assert coloured == {not flags}


@pytest.mark.parametrize("rules", [OHU, GAJO, MANY])
def test_each_ally_is_a_different_dog(rules):
    assert len({(look.dog, look.coat) for look in looks(rules).values()}) == len(rules.territories)


def test_each_nagareboshi_card_has_its_own_picture():
    assert len({repr(drawing(card)) for card in Nagareboshi}) == len(Nagareboshi)


def test_art_is_the_same_however_an_editor_writes_it(tmp_path):
    def read(body, head='viewBox="0 0 10 10"'):
        (tmp_path / "a.svg").write_text(
            f'<svg xmlns="http://www.w3.org/2000/svg" {head}>{body}</svg>'
        )
        return read_drawing(tmp_path / "a.svg")

    plain = read('<path fill="#000" d="M1,1 L5,1 L5,5 Z"/>')
    assert [(shape.fill.colour, len(shape.outline)) for shape in plain.shapes] == [(0, 4)]
    assert plain == read('<path d="m 1 1 h 4 v 4 z" id="a" fill="#000000"/>')
    assert plain == read(
        '<g transform="translate(1 1)" style="fill:black"><polygon points="0,0 4,0 4,4"/></g>'
    )


@pytest.mark.parametrize("rules", [OHU, GAJO, OWNERS, RING])
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_no_seam_cuts_a_square_or_a_name(rules, paper, monkeypatch):
    drawn, tiles = [], []
    monkeypatch.setattr(Sheet, "trim_marks", lambda _, tile: tiles.append(tile))
    disc = Sheet.disc

    def noting(sheet, centre, radius, *inks):
        x, y = (n / mm for n in sheet.pdf.absolutePosition(centre.real, centre.imag))
        drawn.append((tiles[-1], complex(x, sheet.pdf._pagesize[1] / mm - y), radius))
        disc(sheet, centre, radius, *inks)

    monkeypatch.setattr(Sheet, "disc", noting)
    sheet = Sheet(io.BytesIO(), paper, "en", "", colour=True)
    for page in board_pages(sheet, rules, lay_out(rules)):
        sheet.add(page)
    assert (len(tiles) > 1, len(drawn)) == (
        True,
        len(rules.board.neighbours) + 1,
    )  # the Pass has two
    for tile, centre, radius in drawn:
        apart = centre - tile.centre
        assert abs(apart.real) + radius < tile.width / 2 <= sheet.area.width / 2 + 1e-6
        assert abs(apart.imag) + radius < tile.height / 2 <= sheet.area.height / 2 + 1e-6
        assert radius > 7.5  # a pawn's half width is 8


def test_the_worked_challenge_ends_as_the_rules_end_it():
    won = [mine > theirs for mine, theirs in ROUNDS if mine != theirs]
    assert (won.count(True), won.count(False), won[-1]) == (2, 1, True)
    assert "1-0" in words(printed(GAJO)[2]).partition("takes Chutora")[0]


@pytest.mark.parametrize("name", ["<b>&amp;", "(a\\b)){x}%s", "Медведь", "甲斐"])
def test_an_owners_name_stays_text(name):
    territories = {**OHU.territories, "kai": Territory(name, name, (1, 1))}
    pages = printed(edition(name=name, territories=territories))
    assert titled(pages, "Pawns and tokens")[0].extract_text().count(name) == 5


@pytest.mark.parametrize("rules", [OHU, OWNERS, RING, DENSE])
def test_no_two_squares_overlap_and_all_are_on_the_board(rules):
    size, at, radii, _roads, _scenery = lay_out(rules)
    assert at.keys() == rules.board.neighbours.keys()
    assert all(abs(at[a] - at[b]) > radii[a] + radii[b] for a, b in combinations(at, 2))
    assert all(0 < spot.real < size.real and 0 < spot.imag < size.imag for spot in at.values())


def test_an_owners_coordinates_are_kept_in_any_unit():
    positions = {
        key: (100.0 * n, 300.0 * (n % 2)) for n, key in enumerate(("pass", *OHU.territories))
    }
    at = lay_out(edition(roads=SPURS, squares={}, positions=positions)).centres
    assert (at["kai"] - at["pass"]) / (at["iga"] - at["pass"]) == pytest.approx((100 + 300j) / 200)
