import io
import re
from itertools import combinations

import pytest
from pypdf import PdfReader

from companion import load_edition
from companion.picture.layout import lay_out
from companion.printing.book import print_and_play
from companion.rules.edition import Territory
from companion.rules.steps import Nagareboshi
from companion.words import _, say
from companion.words.names import card_words, square_name
from tests.support.device import FIXTURES
from tests.support.games import OHU, edition

OWNERS = load_edition(FIXTURES / "edition-1.toml")
SPURS = tuple(("pass", key) for key in OHU.territories)
RING = edition(roads=(("pass", *(f"s{n}" for n in range(80)), "pass"), *SPURS), squares={})
DENSE = edition(roads=(*combinations(["pass", *"abcdefghijklmnop"], 2), *SPURS), squares={})


def printed(rules, language="en", paper="a4"):
    stream = io.BytesIO()
    print_and_play(rules, language, paper, stream)
    return PdfReader(stream).pages


def words(page):
    runs = []
    page.extract_text(visitor_text=lambda run, *_where: runs.append(run))
    return " ".join(" ".join(runs).split())


def titled(pages, title):
    return [page for page in pages if title in words(page)]


@pytest.mark.parametrize(
    ("rules", "language", "paper"),
    [(OHU, "en", "a4"), (OWNERS, "fi", "letter"), (RING, "en", "a4")],
)
def test_the_components_are_those_of_the_edition(rules, language, paper):
    pages = printed(rules, language, paper)
    text = " ".join(map(words, pages[1:]))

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
    assert {card: count(card_words(card).name) for card in Nagareboshi} == rules.nagareboshi
    assert (count(_("Hit")), count(_("Miss"))) == (rules.hits, 9 - rules.hits)

    tokens = words(titled(pages, say(_("Player {number}", number=4), language))[0])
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


def test_it_is_all_in_greys():
    operators = {op for page in printed(OHU) for _args, op in page.get_contents().operations}
    assert not operators & {b"rg", b"RG", b"k", b"K"}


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
