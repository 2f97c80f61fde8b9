"""Whole games on the site, in Chromium as a touch phone."""

from playwright.sync_api import expect

from firmware.mock.demo import begin
from tests.support.browser import (
    PHONE,
    choose,
    first_way,
    says,
    screen,
    tap,
    touch,
)
from tests.support.device import SLOW_BUS, akakabuto, device, json_lines, play_until
from tests.support.site import (
    download,
    games,
    go_on_from_there,
    has_fault,
    later_version,
    look_again,
    restore,
    says_of_offline,
    set_frozen,
    version_of,
    visit,
)
from tests.support.site_storage import SAVE, put_old_files

SHORT_GAME = 'base = "ginga"\nakakabuto.hits = 9\nrules.allies_needed = 1'
SEED = 18  # Its game is short, and has a challenge.


def events_of_drive(script, seed, folder):
    flags = "--edition", "ginga", "--seed", seed, "--state-dir", folder
    driven = akakabuto("drive", *flags, stdin="\n".join(script))
    assert json_lines(driven.stdout)[-1]["screen"] == "victory"
    return akakabuto("export", "--state-dir", folder).stdout


def play_to_victory(page):
    """Takes what is offered first, and returns the same gestures for `drive`."""
    script = []
    while screen(page) != "victory":
        if screen(page) in ("spinner", "verdict") and page.locator("[data-option=fight]").count():
            choose(page, "fight", "power_3")
            script += ["hold", "choose power_3"]
        expect(page.locator("body")).not_to_have_attribute("data-screen", "packet")
        line, control = first_way(page)
        touch(page, control)
        script.append(line)
    return script


def test_table_mode_is_won_by_touch_with_the_events_of_drive(phone, host, tmp_path):
    page = visit(phone, host.url)
    touch(page, ".wheel")
    tap(page)
    script = ["tap", "tap", *play_to_victory(page)]
    says(page, "Victory! Akakabuto is beaten!")
    record = games(page)
    assert record.count('"spin"') == 2
    assert events_of_drive(script, json_lines(record)[0]["seed"], tmp_path) == record
    assert [path for path in host.asked if path.endswith(".pdf")] == []


def test_a_full_game_is_won_by_touch_with_the_events_of_drive(phone, host, tmp_path):
    # The game is dealt on a box, so that its seed, and so its length, is known.
    (tmp_path / "short.toml").write_text(SHORT_GAME)
    with device(tmp_path, bus=SLOW_BUS, seed=SEED, edition_file=tmp_path / "short.toml") as rig:
        begin(rig, ("person", "person"))
        play_until(rig, "move")  # An unplayed game would take the site's own edition.
    put_old_files(phone, host, {SAVE: (tmp_path / SAVE).read_bytes()})
    page = visit(phone, host.url)
    seen = set()
    while screen(page) != "victory":
        seen.add(screen(page))
        # At this fighter's power, the box's cursor starts on the belly.
        touch(page, "[data-cell=belly]" if screen(page) == "aim" else first_way(page)[1])
    says(page, "beats Akakabuto!")
    assert seen >= {"move", "pass_the_box", "card", "round", "joined", "fights", "aim"}
    with device(tmp_path, bus=SLOW_BUS) as rig:
        play_until(rig, "victory")
    assert games(page) == akakabuto("export", "--state-dir", tmp_path).stdout


def test_one_game_is_carried_through_three_tabs_an_update_and_a_restore_to_victory(
    browser, phone, host, tmp_path
):
    tabs = []
    for _ in range(3):
        tabs.append(visit(phone, host.url))
        tap(tabs[-1])
    says_of_offline(tabs[2], "Ready")
    set_frozen(tabs[1], True)
    new, host.folder = later_version(tmp_path), tmp_path
    look_again(tabs[2])
    says_of_offline(tabs[2], "A new version is waiting")
    go_on_from_there(tabs[0])
    assert version_of(tabs[0]) == new
    has_fault(tabs[2], "elsewhere")
    tap(tabs[0])
    so_far = games(tabs[0])

    page = visit(browser.new_context(**PHONE), host.url)
    restore(page, download(tabs[0], "backup").path().read_bytes())
    play_to_victory(page)
    record = games(page)
    assert '"hits": [' not in so_far
    assert json_lines(record)[1:5] == json_lines(so_far)[1:]
    assert record.count('"spin"') == 4
    assert "No rule was broken." in akakabuto("replay", "-", stdin=record).stdout
