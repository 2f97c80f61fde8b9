"""What earlier versions stored in the middle of a challenge or the story goes on from there."""

import json
import shutil
from pathlib import Path

import pytest

from companion.words import say
from firmware.mock.demo import ENDINGS
from tests.support.device import FIXTURES, SLOW_BUS, device, play_until, record
from tests.support.site_screens import SiteWithoutABrowser

FOLDER = FIXTURES / "mid-game"
LEFT_AT = {
    "challenge": ("pass_the_box", "For Isä only.", "Only Isä may look next."),
    "story": ("joined", "Akatora (2) joins.", "Äiti beats Isä. Äiti gains an ally: Akatora"),
    "early-answer": ("pass_the_box", "For Player 1 only.", "Only Player 1 may look next."),
    "unasked-card": ("round", "1-2", "Bot 3 shows a 2, and Player 1 shows a 3."),
    "before-a-tip": ("joined", "Akatora (2) joins.", "Bot 1 gains an ally: Akatora"),
}


@pytest.mark.parametrize("name", LEFT_AT)
def test_a_boxs_save(tmp_path, name):
    screen, on_the_box, _on_a_page = LEFT_AT[name]
    shutil.copy(FOLDER / f"{name}.sqlite3", tmp_path / "akakabuto.sqlite3")
    with device(tmp_path, bus=SLOW_BUS, edition_file=Path("ginga")) as rig:
        while name == "before-a-tip" and rig.screen.id == "tip":  # It was due, and is unread.
            rig.tap()
        assert (rig.screen.id, on_the_box in rig.text) == (screen, True)
        before = record(rig)
        play_until(rig, *ENDINGS)
        assert record(rig)[: len(before)] == before


@pytest.mark.parametrize("is_a_backup", [False, True])
@pytest.mark.parametrize("name", LEFT_AT)
def test_the_sites_storage_and_its_backup(name, is_a_backup):
    screen, _on_the_box, on_a_page = LEFT_AT[name]
    site = SiteWithoutABrowser(rows=json.loads((FOLDER / f"{name}-site.json").read_text()))
    if is_a_backup:
        site = SiteWithoutABrowser()
        site.more("saves")
        site.give("restore", (FOLDER / f"{name}-backup.json").read_bytes())
        site.choose("yes", "tap")
    while name == "before-a-tip" and site.screen.id == "tip":
        site.choose("tap")
    assert (site.screen.id, on_a_page in site.said) == (screen, True)
    if name in ("challenge", "story"):
        assert [say(each, "en") for each in site.box.seated_names] == ["Isä", "Bot 2", "Äiti"]


def test_a_card_that_was_picked_early_is_the_one_that_is_shown(tmp_path):
    shutil.copy(FOLDER / "early-answer.sqlite3", tmp_path / "akakabuto.sqlite3")
    with device(tmp_path, bus=SLOW_BUS, edition_file=Path("ginga")) as rig:
        play_until(rig, "round")
        assert rig.screen.scene.cards[1] == 5
