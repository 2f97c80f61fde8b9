"""The newest tab plays the stored game, and no older one can write over it."""

import random

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    more,
    open_more,
    says,
    tap,
)
from tests.support.device import SLOW_BUS, device
from tests.support.site import (
    before_the_worker,
    go_on_from_there,
    has_fault,
    look_again,
    set_frozen,
    shown,
    visit,
)
from tests.support.site_storage import SAVE, old_tab, old_tab_keeps, rows, spins

# A frozen tab may miss the word from the others, and must then find out by itself.
DEAF = "BroadcastChannel.prototype.postMessage = () => {};"


@pytest.mark.parametrize("address", ["url", "plain_url"])
def test_each_new_tab_has_the_game_and_an_older_one_goes_on_from_there(phone, host, address):
    url = getattr(host, address)
    tabs = [visit(phone, url)]
    for _ in range(2):
        tap(tabs[-1])
        spun = shown(tabs[-1])
        tabs.append(visit(phone, url))
        assert shown(tabs[-1]) == spun
        has_fault(tabs[-2], "elsewhere")
    tap(tabs[2])
    spun = shown(tabs[2])
    go_on_from_there(tabs[0])
    assert shown(tabs[0]) == spun
    has_fault(tabs[2], "elsewhere")
    tap(tabs[0])
    assert len(spins(phone, url)) == 4


@pytest.mark.parametrize("finds_out", [look_again, lambda page: page.tap("#tap")])
def test_a_frozen_tab_holds_nobody_up_and_writes_nothing_when_it_wakes(phone, host, finds_out):
    before_the_worker(host, DEAF)
    first = visit(phone, host.plain_url)
    tap(first)
    spun = shown(first)
    set_frozen(first, True)
    second = visit(phone, host.plain_url)
    assert shown(second) == spun
    tap(second)
    tap(second)
    stored = rows(phone, host.plain_url)
    set_frozen(first, False)
    finds_out(first)
    has_fault(first, "elsewhere")
    assert rows(phone, host.plain_url) == stored


def test_format_1_is_taken_in_once_and_an_old_tab_changes_nothing_after_that(phone, host, tmp_path):
    def old_save_after_a_spin():
        with device(tmp_path, bus=SLOW_BUS) as rig:
            rig.tap()
        return {SAVE: (tmp_path / SAVE).read_bytes()}

    old = old_tab(phone, host, host.plain_url)
    old_tab_keeps(old, old_save_after_a_spin())
    page = visit(phone, host.plain_url)
    assert len(spins(phone, host.plain_url)) == 1
    open_more(page, "my_game", "match", "hits", "hits_3", "use", "yes")
    stored = rows(phone, host.plain_url)
    old_tab_keeps(old, old_save_after_a_spin())
    page.reload()
    expect(page.locator("#heading")).to_have_text("My game")
    assert rows(phone, host.plain_url) == stored


def test_a_random_run_of_three_tabs_loses_no_spin_that_was_shown(phone, host):
    luck, url = random.Random(3), host.plain_url
    tabs, frozen, newest, spun, done = [], set(), None, 0, set()
    while len(done) < 6 or spun < 10:
        tab = luck.choice(tabs) if tabs else None
        act = luck.choice(["open", "freeze", "close", "spin", "spin", "spin"]) if tab else "open"
        before = spins(phone, url) if done else []
        if act == "open" and len(tabs) < 3:
            tabs.append(newest := visit(phone, url))
        elif act == "freeze":
            set_frozen(tab, True)
            frozen.add(tab)
        elif act == "close":
            tab.close()
            tabs.remove(tab)
        elif act == "spin":
            if tab in frozen:
                set_frozen(tab, False)
                frozen.remove(tab)
                look_again(tab)
                done.add("thaw")
            if tab is not newest:
                has_fault(tab, "elsewhere")
                go_on_from_there(newest := tab)
                done.add("go on")
            tap(tab)
            spun += 1
            face = spins(phone, url)[-1]
            says(tab, "Nagareboshi" if face == "star" else f"Move {face}".replace("1", "one"))
        done.add(act)
        after = spins(phone, url)
        assert (after[: len(before)], len(after)) == (before, spun)


def test_back_leaves_a_tab_that_was_taken_over_with_a_menu_open(phone, host):
    first = visit(phone, host.plain_url)
    more(first)
    first.wait_for_function("() => history.state")
    visit(phone, host.plain_url)
    has_fault(first, "elsewhere")
    first.evaluate("history.back()")
    first.wait_for_url("about:blank")
