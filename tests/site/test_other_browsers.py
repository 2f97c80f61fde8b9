"""A game in WebKit and in Firefox. `make test-browsers` runs these."""

import sysconfig
import time

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait

from firmware.screens.screen import DOUBLE_TAP
from tests.support.browser import TAKES_A_TOUCH, WATCH_FOR_A_SCREEN
from tests.support.site import before_the_worker
from tests.support.tools import tool

pytestmark = pytest.mark.thorough
# This reads only the document, since Firefox keeps a driver's script from the page's modules.
FIRST_OFFER = """() => [
    "[data-screen=give] #dock-buttons .main", "#stage [data-option]", "#panel [data-option]",
    "[data-cell]", "#tap", "#dock-buttons [data-option]",
].map((it) => `${it}:enabled:not([hidden])`).find((it) => document.querySelector(it))"""
# A game's seed is six random bytes. These deal a Family game that begins with a swap.
SEEDS = "let next = 4; crypto.getRandomValues = (it) => it.fill(it.length === 6 ? next++ : 1);"


def webkit():
    options = webdriver.WebKitGTKOptions()
    libraries = f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}"
    options.binary_location = tool(*(f"{libraries}/webkit2gtk-4.{n}/MiniBrowser" for n in (0, 1)))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(tool("WebKitWebDriver")))


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = tool("firefox-esr", "firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(tool("geckodriver")))


class Player:
    def __init__(self, browser):
        self.browser = browser

    def until(self, script):
        wait = WebDriverWait(self.browser, 120, 0.05)
        return wait.until(lambda _: self.browser.execute_script(f"return ({script})()"))

    def said(self):
        self.until(TAKES_A_TOUCH)
        return self.until("() => document.getElementById('said').textContent")

    def screen(self):
        self.until(TAKES_A_TOUCH)
        return self.until("() => document.body.dataset.screen")

    def click(self, *selectors):
        for selector in selectors:
            self.until(TAKES_A_TOUCH)
            time.sleep(DOUBLE_TAP)
            self.browser.execute_script(f"({WATCH_FOR_A_SCREEN})()")
            self.browser.find_element(By.CSS_SELECTOR, selector).click()
            self.until("() => window.hasMovedOn")
        assert not self.browser.find_element(By.ID, "warning").text

    def choose(self, *options):
        self.click(*(f"[data-option={option}]" for option in options))

    def carry_on(self):
        self.until(TAKES_A_TOUCH)
        self.click(self.until(FIRST_OFFER))


@pytest.mark.parametrize("start", [webkit, firefox])
def test_table_mode_is_played_to_victory_and_carried_between_two_tabs(start, host):
    # No tab hears of another, so only its own write can tell it that it is behind.
    before_the_worker(host, "BroadcastChannel.prototype.postMessage = () => {};")
    with start() as browser:
        player = Player(browser)
        browser.get(host.url)
        player.click("#tap")
        spun, first = player.said(), browser.current_window_handle
        browser.switch_to.new_window("tab")
        browser.get(host.url)
        assert player.said() == spun
        player.click("#tap")
        spun = player.said()
        browser.switch_to.window(first)
        go_on = browser.find_element(By.ID, "go-on")
        browser.execute_script("document.getElementById('tap').click()")
        WebDriverWait(browser, 60).until(lambda _: go_on.is_displayed())
        go_on.click()
        WebDriverWait(browser, 60).until(staleness_of(go_on))
        assert player.said() == spun
        while player.screen() != "victory":
            if player.screen() in ("spinner", "verdict"):
                player.choose("fight")
            player.carry_on()
        assert "Akakabuto is beaten!" in player.said()


@pytest.mark.parametrize("start", [webkit, firefox])
def test_a_family_game_is_played_through_a_swap_until_a_dog_joins(start, host, tmp_path):
    before_the_worker(host, SEEDS)
    with start() as browser:
        player = Player(browser)
        browser.get(host.url)
        player.choose("full_game", "family", "players_2", "person", "person", "yes")
        while (screen := player.screen()) != "joined":
            browser.save_screenshot(tmp_path / f"{screen}.png")  # for a person to look at
            player.carry_on()
        assert (tmp_path / "give.png").exists()
        assert "gains an ally" in player.said()
        assert browser.find_element(By.CSS_SELECTOR, ".joins .token").size["width"] > 100
