"""A flipped bit, or a zeroed sector, anywhere in a save. FLIPS says how many are tried."""

import os
import random
import shutil
from contextlib import closing
from functools import partial
from itertools import count, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from companion import load_edition
from firmware.box import Box
from firmware.saves.file import NAME
from firmware.saves.salvage import SaveBytes, salvage
from firmware.saves.store import SqliteStore
from firmware.saves.values import encode_value
from firmware.saves.wal import PAGE
from firmware.start.owner_files import built_in_as_own
from tests.samples import samples
from tests.support.device import FIXTURES, SLOW_BUS, device, more, saved_games, shows

FLIPS = int(os.environ.get("FLIPS", samples(250)))
FOUR_GAMES = (FIXTURES / "four-games.sqlite3").read_bytes()


def flipped(data, at, mask):
    return data[:at] + bytes([data[at] ^ mask]) + data[at + 1 :]


def contents(folder, files):
    """What a box finds there, once it has started, and saved, and started again."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for ending, data in files.items():
        (folder / f"{NAME}{ending}").write_bytes(data)
    with closing(SqliteStore(folder)) as store:
        faults = store.take_faults()
        store.keep_all({"config": "written"})
        assert not store.failing
    with closing(SqliteStore(folder)) as store:
        assert store.take_faults() == []
        return faults, {n: store.game(n) for n in store.numbers()}, store.kept


def after_a_pulled_plug(folder):
    """With its last steps still in the log."""
    (folder / NAME).write_bytes(FOUR_GAMES)
    with closing(SqliteStore(folder)) as store:
        box = Box(store, built_in_as_own, count(1))
        box.open()
        box.new_game()
        for _ in range(4):
            box.go_on("spin")
        main, log, _ = SaveBytes.of(folder / NAME)
    return {"": main, "-wal": log}


def in_use(data):
    return [at for at, byte in enumerate(data) if byte]


def structure(data):
    return [page + at for page in range(0, len(data), PAGE) for at in range(16)]


@pytest.fixture
def tmp_path(tmp_path):
    """These tests sync thousands of times, so they use a folder in memory if there is one."""
    with TemporaryDirectory(
        dir="/dev/shm" if os.access("/dev/shm", os.W_OK) else tmp_path
    ) as folder:
        yield Path(folder)


@pytest.mark.parametrize(("ending", "places"), [("", in_use), ("", structure), ("-wal", in_use)])
def test_no_loss_is_silent_and_nine_flips_in_ten_cost_one_game_at_most(ending, places, tmp_path):
    files = after_a_pulled_plug(tmp_path) if ending else {"": FOUR_GAMES}
    _, games, kept = contents(tmp_path / "box", files)
    luck, where, costly, noticed = random.Random(1), places(files[ending]), 0, 0
    for _ in range(FLIPS):
        flip = luck.choice(where), 1 << luck.randrange(8)
        damaged = flipped(files[ending], *flip)
        faults, left, still_kept = contents(tmp_path / "box", files | {ending: damaged})
        if faults:
            assert faults == ["damaged"], flip
            assert (tmp_path / f"box/{NAME}.damaged-1{ending}").read_bytes() == damaged, flip
        else:
            assert left == games, flip
            assert still_kept == kept, flip
        noticed += bool(faults)
        costly += sum(left.get(number) != game for number, game in games.items()) > 1
    print(f"{FLIPS} flips: {noticed} noticed, {costly} cost more than one game")
    assert costly <= FLIPS / 10
    assert noticed > FLIPS / 4


@pytest.mark.parametrize("flip", [(20484, 4), (12292, 1), (63, 2), (18, 128)])
def test_a_flip_that_once_lost_games_now_says_so_keeps_them_and_saves_on(flip, tmp_path):
    (tmp_path / NAME).write_bytes(FOUR_GAMES)
    before = [game.record() for game in saved_games(tmp_path)]
    with device(tmp_path, lang="en") as rig:
        settings = rig.device.box.settings
    (tmp_path / NAME).write_bytes(flipped(FOUR_GAMES, *flip))
    with device(tmp_path, bus=SLOW_BUS, lang="en") as rig:
        assert shows(rig, "Damaged save")
        assert rig.device.box.settings == settings
        rig.tap()
        rig.tap()
        assert rig.device.box.saving
    after = [game.record() for game in saved_games(tmp_path)]
    assert after[:3] == before[:3]
    assert after[3][: len(before[3])] == before[3]


def test_salvage_reads_a_large_whole_file_just_as_sqlite_does(tmp_path):
    with closing(SqliteStore(tmp_path)) as store:
        largest = load_edition(FIXTURES / "slow/one-card-less.toml").to_dict() | {"pad": "x" * 9000}
        store.keep_all({"edition": largest})
        box = Box(store, built_in_as_own, count(1))
        box.open()
        for number in range(140):
            box.new_game()
            for _ in range(150 if number == 7 else 3):
                box.sitting.go_on("spin")
            box.go_on("spin")
            box.undo()
        found = salvage(SaveBytes.of(tmp_path / NAME))
        assert found == (store.kept, {n: store.game(n) for n in store.numbers()}, [])


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """Two games in the main file and the log, with undos, and each state that the last was in."""
    folder, states = tmp_path_factory.mktemp("evening"), []
    for steps in (150, 20):
        with closing(SqliteStore(folder)) as store:
            box = Box(store, built_in_as_own, count(steps))
            box.open()
            box.new_game()
            for number in range(steps):
                box.undo() if number % 7 == 5 else box.go_on("spin")
                states.append(box.sitting.steps[:])
            main, log, _ = SaveBytes.of(folder / NAME)
    return {"": main, "-wal": log}, states


def cell(game, number, step):
    """The bytes of a step's row, as SQLite writes one of under 58 letters."""
    fields = [b"" if n < 2 else n.to_bytes(1 + (n > 127)) for n in (game, number)]
    types = [
        8 + n if n < 2 else len(field) for n, field in zip((game, number), fields, strict=True)
    ]
    value = encode_value(step).encode()
    record = bytes([4, *types, 13 + 2 * len(value)]) + b"".join(fields) + value
    return bytes([len(record)]) + record


@pytest.mark.parametrize("size", [512, 4096])
@pytest.mark.parametrize("ending", ["", "-wal"])
def test_a_zeroed_sector_or_block_is_never_silent_and_costs_no_step_that_is_whole_anywhere(
    evening, ending, size, tmp_path
):
    files, states = evening
    _, games, kept = contents(tmp_path / "box", files)
    places = range(0, len(files[ending]), size)
    if len(places) > FLIPS // 4:  # The end is where the newest steps are.
        places = [0, *places[-24:], *random.Random(1).sample(places, FLIPS // 8)]
    for at in places:
        data = files[ending]
        damaged = files | {ending: data[:at] + bytes(len(data[at : at + size])) + data[at + size :]}
        faults, left, still_kept = contents(tmp_path / "box", damaged)
        if not faults:
            assert left == games, at
            assert still_kept == kept, at
            continue
        assert (tmp_path / f"box/{NAME}.damaged-1{ending}").read_bytes() == damaged[ending], at
        everything = b"".join(damaged.values())
        for number, game in games.items():
            cells = (cell(number, *each) for each in enumerate(game.steps) if each[0])
            whole = 1 + len([*takewhile(everything.__contains__, cells)])
            has_start = all(
                encode_value(v).encode() in everything for v in (game.setup, game.steps[0])
            )
            if has_start and number not in left:  # Only if its number went with the sector.
                assert size == 512, at
            elif has_start:
                steps = left[number].steps
                assert steps[:whole] == game.steps[:whole], at
                assert steps == game.steps[: len(steps)] or steps in states, at


def test_a_log_with_no_main_file_gives_what_it_holds_and_is_kept(evening, tmp_path):
    files, _ = evening
    _, games, _ = contents(tmp_path / "box", files)
    faults, left, _ = contents(tmp_path / "box", {"-wal": files["-wal"]})
    assert faults == ["damaged"]
    assert left[2] == games[2]
    assert (tmp_path / f"box/{NAME}.damaged-1-wal").read_bytes() == files["-wal"]


@pytest.mark.parametrize("since", [["spin"] * 2, ["new", "spin"], ["new", "spin"] * 5], ids=len)
def test_an_older_log_beside_a_newer_file_is_noticed_and_the_file_wins(since, tmp_path):
    with closing(SqliteStore(tmp_path)) as store:
        box = Box(store, built_in_as_own, count(1))
        box.open()
        box.go_on("spin")
        old_log = SaveBytes.of(tmp_path / NAME).log
        for each in since:
            box.new_game() if each == "new" else box.go_on(each)
    newer = {"": (tmp_path / NAME).read_bytes()}
    _, games, _ = contents(tmp_path / "box", newer)
    assert contents(tmp_path / "box", newer | {"-wal": old_log})[:2] == (["damaged"], games)
    assert (tmp_path / f"box/{NAME}.damaged-1-wal").read_bytes() == old_log


def test_a_pulled_plug_after_any_play_or_undo_is_no_damage(tmp_path):
    luck, files = random.Random(1), {}
    for _ in range(40):
        assert contents(tmp_path / "check", files)[0] == []
        folder = tmp_path / str(luck.random())
        folder.mkdir()
        for ending, data in files.items():
            (folder / f"{NAME}{ending}").write_bytes(data)
        with closing(SqliteStore(folder)) as store:
            box = Box(store, built_in_as_own, count(luck.randrange(99)))
            box.open()
            moves = [box.new_game, box.undo, box.undo, *[partial(box.go_on, "spin")] * 3]
            for move in luck.choices(moves, k=luck.randrange(12)):
                move()
            files = dict(zip(("", "-wal"), SaveBytes.of(folder / NAME), strict=False))
        if luck.random() < 0.5:  # Closing has copied the log into the file, but the log is left.
            files[""] = (folder / NAME).read_bytes()
            files["-wal"] *= luck.randrange(2)


def test_every_name_that_the_box_keeps_is_checked(tmp_path):
    (tmp_path / "akakabuto-config.toml").write_text("pins.button = 5")
    (tmp_path / "akakabuto-edition.toml").write_text('name = "Ours"')
    with device(tmp_path, boot_dir=tmp_path) as rig:
        more(rig, "rules", "edition")
    whole = (tmp_path / NAME).read_bytes()
    _, _, kept = contents(tmp_path / "box", {"": whole})
    assert "chosen over" in kept
    for name in kept:
        damaged = flipped(whole, whole.index(name.encode()) + len(name) - 1, 1)
        assert contents(tmp_path / "box", {"": damaged})[::2] == (["damaged"], kept)
