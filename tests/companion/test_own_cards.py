"""An owner gets the cards that they meant, or is told why not."""

import json

import pytest

from companion import FileError, load_edition, play
from tests.support.device import ROOT, akakabuto

GINGA = load_edition("ginga")


@pytest.fixture
def file(tmp_path):
    def file(text, base="ginga"):
        (tmp_path / "e.toml").write_text(f'base = "{base}"\n{text}', encoding="utf-8")
        return tmp_path / "e.toml"

    return file


def checked(file):
    return akakabuto("edition", "check", file).stdout


@pytest.mark.parametrize("key", ["spin-again", '"Spin Again"', "spin again", "SPIN_AGAIN"])
def test_a_known_cards_key_takes_a_space_a_hyphen_or_capitals(file, key):
    rules = load_edition(file(f"[cards.{key}]\ncopies = 3"))
    assert rules.nagareboshi_deck.count("spin_again") == 3
    assert len(rules.nagareboshi_deck) == 29


def test_a_new_card_keeps_its_key_and_a_known_one_is_not_given_twice(file):
    assert "u-turn" in load_edition(file("cards.U-turn.move = 1")).cards
    with pytest.raises(FileError, match="given twice, also as 'lose-turn'"):
        load_edition(file("cards.lose-turn.riki = 1\ncards.lose_turn.move = 1"))


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("cards.avalance.copies = 5", "no effect and no text. Did you mean 'avalanche'?"),
        ('cards.zzz.name = "Z"', "cards.zzz does nothing"),
        ("cards.avalanche = { riki = 2, lose_turn = true }", "also has move = 1, from Ginga"),
        ("cards.swap.riki = 1", "also has swap = true, from the built-in card"),
        ('cards.wound.name = "Ouch"', "cards.wound is not in the deck"),
    ],
)
def test_a_card_that_may_not_be_what_was_meant_is_warned_of(file, text, warning):
    said = checked(file(text))
    assert warning in said
    assert "ready to play" not in said


def test_the_whole_deck_is_listed_with_what_came_from_the_base(file):
    said = checked(
        file(
            'cards.traitor = { text = "Steal.", copies = 5 }\n'
            "cards.avalanche = { riki = 2, move = 0 }\ncards.raid.copies = 1"
        )
    )
    cards = [line.removeprefix("  card       ") for line in said.splitlines() if " × " in line]
    assert "Ginga, changed: ready to play" in said
    assert sum(int(card.split()[0]) for card in cards) == 29
    assert "5 × Traitor: Steal. [only read out]" in cards
    assert "2 × Avalanche: Riki goes up 2 steps. [partly from Ginga]" in cards
    assert next(card for card in cards if "Swap cards" in card).endswith("[from Ginga]")


@pytest.mark.parametrize("base", ["ohu", "ginga"])
def test_one_line_leaves_the_bases_cards_out(file, base):
    cards = 'cards.avalanche = { riki = 2, copies = 3 }\ncards.swap.name = "Trade"'
    rules = load_edition(file(f"base_cards = false\n{cards}", base))
    assert rules.nagareboshi_deck == ("avalanche",) * 3 + ("swap",)
    assert rules.card_effects["avalanche"] == (("riki", 2),)


@pytest.mark.parametrize("base", ["ohu", "gajo", "ginga"])
def test_a_new_edition_has_that_line_to_uncomment(tmp_path, base):
    new = tmp_path / "new.toml"
    akakabuto("edition", "new", new, "--base", base)
    text = new.read_text(encoding="utf-8")
    new.write_text(text.replace("# base_cards = false", "base_cards = false"), encoding="utf-8")
    assert "# base_cards = false" in text
    assert load_edition(new) == load_edition(base)


def test_the_manuals_own_card_is_ready_to_play_on_ginga(file):
    manual = (ROOT / "docs/formats.md").read_text(encoding="utf-8")
    example = manual.split("### Cards")[1].split("```")[1].removeprefix("toml")
    assert "ready to play" in checked(file(example))


@pytest.mark.parametrize(
    ("typed", "slip", "effect"),
    [
        ("redraw = 1", "1 is read as true", ("redraw", True)),
        ("riki = –2", "–2 is read as -2", ("riki", -2)),
        ('riki = "\u22122"', "ready to play", ("riki", -2)),
    ],
)
def test_a_count_for_a_flag_and_a_dash_for_a_minus_are_slips(file, typed, slip, effect):
    assert slip in checked(it := file(f"[cards.a]\n{typed}"))
    assert load_edition(it).card_effects["a"] == (effect,)


def simulated(*flags):
    return akakabuto("simulate", "--games", 1, "--bots", "greedy", "--json", *flags)


def test_set_and_vary_reach_a_built_in_cards_copies_and_keep_quoted_commas(file):
    flags = "--set", "cards.swap.copies=2", "--vary", "cards.Spin-Again.copies=0,4"
    result = json.loads(simulated(*flags).stdout)
    assert result["vary"] == {"key": "nagareboshi.spin_again", "values": [0, 4]}
    flags = "--edition", file('cards."big snow".riki = 1')
    result = json.loads(
        simulated(*flags, "--vary", "cards.big-snow.name=\"A, b\",Gin's,Ben's").stdout
    )
    assert result["vary"] == {"key": "cards.big snow.name", "values": ["A, b", "Gin's", "Ben's"]}


@pytest.mark.parametrize(
    "flags", [("--set", "cards.avalance.riki=3"), ("--vary", "cards.avalance.copies=1,5")]
)
def test_set_and_vary_warn_of_a_mistyped_card(flags):
    assert "Did you mean 'avalanche'?" in simulated("--edition", "ginga", *flags).stderr


def test_simulate_says_which_cards_are_only_text(file):
    said = simulated("--edition", file('cards.traitor.text = "Steal."')).stderr
    assert "only text, and do nothing in these games: traitor" in said


def test_a_dict_is_read_as_a_file_with_its_keys_is(file):
    keys = {"base": "ginga", "spinner": {"faces": (1, 2, "star")}, "rules": {"rally": True}}
    from_a_file = load_edition(file('spinner.faces = [1, 2, "star"]\nrules.rally = true'))
    assert load_edition(keys) == from_a_file
    assert play(keys, ["greedy"] * 2, 1) == play(from_a_file, ["greedy"] * 2, 1)
    assert load_edition(GINGA.to_dict()) == GINGA
    with pytest.raises(FileError, match="did you mean 'danger'"):
        load_edition({"riki": {"dangr": 5}})
