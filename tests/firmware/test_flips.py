"""One flipped bit anywhere in a save. FLIPS says how many are tried."""

import os
import random
import shutil
from contextlib import closing
from itertools import count

import pytest

from companion import load_edition
from firmware.box import Box
from firmware.saves.file import NAME
from firmware.saves.salvage import PAGE, Bytes, salvage
from firmware.saves.store import Store
from tests.support.device import FIXTURES, SLOW_BUS, device, saved_games, shows

FLIPS = int(os.environ.get("FLIPS", 250))
FOUR_GAMES = (FIXTURES / "four-games.sqlite3").read_bytes()


def flipped(data, at, mask):
    return data[:at] + bytes([data[at] ^ mask]) + data[at + 1 :]


def contents(folder, files):
    """What a box finds there, once it has started, and saved, and started again."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for ending, data in files.items():
        (folder / f"{NAME}{ending}").write_bytes(data)
    with closing(Store(folder)) as store:
        mishaps = store.take_mishaps()
        store.keep("config", "written")
        assert not store.failing
    with closing(Store(folder)) as store:
        assert store.take_mishaps() == []
        return mishaps, {n: store.game(n) for n in store.numbers()}, store.kept


def after_a_pulled_plug(folder):
    """With its last steps still in the log."""
    (folder / NAME).write_bytes(FOUR_GAMES)
    with closing(Store(folder)) as store:
        box = Box(store, load_edition, count(1))
        box.open()
        box.new_game()
        for _ in range(4):
            box.go_on("spin")
        main, log, _ = Bytes.of(folder / NAME)
    return {"": main, "-wal": log}


def in_use(data):
    return [at for at, byte in enumerate(data) if byte]


def structure(data):
    return [page + at for page in range(0, len(data), PAGE) for at in range(16)]


@pytest.mark.parametrize(("ending", "places"), [("", in_use), ("", structure), ("-wal", in_use)])
def test_no_loss_is_silent_and_nine_flips_in_ten_cost_one_game_at_most(ending, places, tmp_path):
    files = after_a_pulled_plug(tmp_path) if ending else {"": FOUR_GAMES}
    _, games, kept = contents(tmp_path / "box", files)
    luck, where, costly, noticed = random.Random(1), places(files[ending]), 0, 0
    for _ in range(FLIPS):
        flip = luck.choice(where), 1 << luck.randrange(8)
        damaged = flipped(files[ending], *flip)
        mishaps, left, still_kept = contents(tmp_path / "box", files | {ending: damaged})
        if mishaps:
            assert mishaps == ["damaged"], flip
            assert (tmp_path / f"box/{NAME}.damaged-1{ending}").read_bytes() == damaged, flip
        else:
            assert (left, still_kept) == (games, kept), flip
        noticed += bool(mishaps)
        costly += sum(left.get(number) != game for number, game in games.items()) > 1
    print(f"{FLIPS} flips: {noticed} noticed, {costly} cost more than one game")
    assert (costly <= FLIPS / 10, noticed > FLIPS / 4) == (True, True)


@pytest.mark.parametrize("flip", [(20484, 4), (12292, 1), (63, 2), (18, 128)])
def test_a_flip_that_once_lost_games_now_says_so_keeps_them_and_saves_on(flip, tmp_path):
    (tmp_path / NAME).write_bytes(FOUR_GAMES)
    before = [game.record() for game in saved_games(tmp_path)]
    with device(tmp_path, lang="en") as rig:
        settings = rig.device.box.settings
    (tmp_path / NAME).write_bytes(flipped(FOUR_GAMES, *flip))
    with device(tmp_path, bus=SLOW_BUS, lang="en") as rig:
        assert (shows(rig, "Damaged save"), rig.device.box.settings) == (True, settings)
        rig.tap()
        rig.tap()
        assert rig.device.box.saving
    after = [game.record() for game in saved_games(tmp_path)]
    assert (after[:3], after[3][: len(before[3])]) == (before[:3], before[3])


def test_salvage_reads_a_large_whole_file_just_as_sqlite_does(tmp_path):
    with closing(Store(tmp_path)) as store:
        largest = load_edition(FIXTURES / "slow/one-card-less.toml").to_dict() | {"pad": "x" * 9000}
        store.keep("edition", largest)
        box = Box(store, load_edition, count(1))
        box.open()
        for number in range(140):
            box.new_game()
            for _ in range(150 if number == 7 else 3):
                box.sitting.go_on("spin")
            box.go_on("spin")
            box.undo()
        found = salvage(Bytes.of(tmp_path / NAME))
        assert found == (store.kept, {n: store.game(n) for n in store.numbers()}, [])
