"""The site's rows, its backup, and what it takes in from its format 1."""

import json

import pytest

from companion.words import say
from firmware.box import as_record
from firmware.saves import backup, copy
from firmware.saves.browser import EDITION_FILE, BrowserStore
from firmware.saves.file import NAME, DamagedSaveError
from firmware.saves.site_format_1 import take_in
from tests.support.device import FIXTURES
from tests.support.site_screens import SiteWithoutABrowser

BACKUP = (FIXTURES / "backup-1.json").read_bytes()
ROWS = json.loads((FIXTURES / "site-2.json").read_text())
FOUR_GAMES = (FIXTURES / "four-games.sqlite3").read_bytes()


def records(store):
    return [as_record(store.game(number)) for number in store.numbers()]


def refusal(data):
    with pytest.raises(ValueError) as raised:  # noqa: PT011
        backup.read_backup(data)
    return say(raised.value.args[0], "en")


def test_a_step_changes_one_row_however_many_games_there_are():
    game = BrowserStore(ROWS).game(1)
    store = BrowserStore({f"game {number}": ROWS["game 1"] for number in range(1, 1001)})
    store.save(game._replace(number=1000, steps=game.steps[:-1]))
    assert [key for key, _text in store.changes()] == ["game 1000"]


def test_a_row_that_changes_while_it_is_being_stored_is_stored_again():
    store = BrowserStore({})
    store.keep_all({"settings": 1, "other": 1})
    on_their_way = store.changes()
    store.keep_all({"settings": 2})
    store.mark_stored(on_their_way)
    assert [key for key, _text in store.changes()] == ["kept settings"]


def test_a_damaged_row_harms_only_itself_and_is_kept():
    spoiled = ROWS["kept settings"].replace("fi", "fj")
    store = BrowserStore(ROWS | {"kept settings": spoiled, "game 2": ROWS["game 1"][:-1]})
    assert store.take_faults() == ["damaged"]
    assert dict(store.changes()) == {"kept settings": None, "damaged settings": spoiled}
    with pytest.raises(DamagedSaveError):
        store.game(2)
    assert [game.number for game in backup.whole_games(store)] == [1]


def test_every_game_of_format_1_is_taken_in_whole(tmp_path):
    (tmp_path / NAME).write_bytes(FOUR_GAMES)
    store = BrowserStore({})
    take_in(store, {NAME: FOUR_GAMES})
    assert records(store) == list(map(as_record, copy.saved_games(tmp_path)))
    assert len(store.numbers()) == 4


@pytest.mark.parametrize(
    "data",
    [
        BACKUP,
        b"\xef\xbb\xbf" + BACKUP + b"\r\n",
        BACKUP.decode().encode("utf-16"),
        json.dumps(json.loads(BACKUP), indent=2, ensure_ascii=False).encode(),
    ],
    ids=["as it is", "Notepad", "UTF-16", "indented"],
)
def test_a_backup_of_format_1_opens_whole_however_it_was_saved(data):
    backup.restore(store := BrowserStore({}), backup.read_backup(data))
    assert records(store)[0].count('"spin"') == 3
    assert store.kept["settings"]["language"] == "fi"
    assert store.kept[EDITION_FILE] == "YmFzZSA9ICJnaW5nYSIKbmFtZSA9ICJNw7Zra2kiCg=="


def test_no_changed_byte_of_a_backup_goes_unnoticed():
    for at in range(0, len(BACKUP), 37):
        assert refusal(BACKUP[:at] + bytes([BACKUP[at] ^ 4]) + BACKUP[at + 1 :])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a backup"),
        (b"[1]", "not a backup"),
        (b"[" * 100_000, "not a backup"),
        (FOUR_GAMES, "not a backup"),
        (BACKUP[:-1], "cut short"),
        (BACKUP.replace(b'backup":1', b'backup":2'), "newer version"),
        (bytes(backup.MOST_BYTES + 1), "limit of 64 MiB"),
    ],
    ids=range(7),
)
def test_a_wrong_backup_is_refused_with_its_cause(data, cause):
    assert cause in refusal(data)


def test_a_backup_that_lacks_a_stored_game_says_so_in_its_name_and_when_it_is_restored():
    whole, harmed = (SiteWithoutABrowser(rows=ROWS | more) for more in ({}, {"game 0": "damaged"}))
    for site, is_whole in ((whole, True), (harmed, False)):
        site.more("saves", "backup")
        ((name, text),) = site.downloads.items()
        assert name == f"akakabuto-{'' if is_whole else 'incomplete-'}backup.json"
        other = SiteWithoutABrowser()
        other.more("saves")
        other.give("restore", text.encode())
        assert other.said.count("This backup lacks stored games") == (not is_whole)
