"""Reading aloud, with a stand-in voice that takes its time."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    open_more,
    press,
    says,
    screen,
    tap,
    to_the_game,
    touch,
)
from tests.support.emulator import dealt
from tests.support.gallery import SIZES, bare_page, first, gallery, show

# As on an iPhone, speech is dropped until some has been asked for during a touch.
HEARS_SPEECH = """
window.spoken = [];
let isAllowed = false, stop = () => {};
const FAULTS = { "Not installed": "language-unavailable", Broken: "synthesis-failed" };
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.assign(speechSynthesis, { getVoices: () => VOICES, cancel: () => stop(), speak(it) {
    isAllowed ||= window.event?.type === "click" && window.event.isTrusted;
    if (FAULTS[it.voice?.name]) return it.onerror({ error: FAULTS[it.voice.name] });
    if (!isAllowed || !it.text) return;
    const entry = { text: it.text, voice: it.voice.name, end: "" };
    spoken.push(entry);
    const finish = (end, handle) => {
        clearTimeout(timer);
        stop = () => {};
        entry.end = end;
        handle?.({ error: "interrupted" });
    };
    const timer = setTimeout(finish, (1000 * it.text.length) / 15, "whole", it.onend);
    stop = () => finish("cut", it.onerror);
} });
"""


def with_voices(*voices):
    fields = ("name", "lang", "default")
    listed = [
        dict(zip(fields, it, strict=True), localService=True, voiceURI=it[0]) for it in voices
    ]
    return HEARS_SPEECH.replace("VOICES", json.dumps(listed))


def switch_reading_on(page):
    open_more(page)
    press(page, "[role=switch][data-option=read_aloud]")
    to_the_game(page)


def test_the_story_is_read_aloud_once_asked_and_never_a_secret(visit, tmp_path):
    dealt(tmp_path, ("person", "person"), "pass_the_box")
    with visit(script=with_voices(("Daniel", "en-GB", True))) as page:
        assert page.evaluate("spoken") == []
        switch_reading_on(page)
        while screen(page) != "round":
            touch(page, ".hand button" if screen(page) in ("card", "give") else "#tap")
        says(page, "shows a")
        *before, last = (each["text"] for each in page.evaluate("spoken"))
    assert sum(it.endswith("pick a card.") for it in before) == 2
    assert not re.search(r"\d", re.sub(r"Player \d", "", " ".join(before)))
    assert "shows a" in last


def test_it_reads_on_after_a_reload(visit):
    with visit(script=with_voices(("Daniel", "en-GB", True))) as page:
        switch_reading_on(page)
        for _visit in range(2):
            tap(page)
            page.wait_for_function("() => spoken.some((it) => /Move|Draw/.test(it.text))")
            page.reload()


@pytest.mark.parametrize(
    "voices",
    [
        [("Someone", "en-US", False), ("Right", "en-AU", True)],
        [("Bubbles", "en-US", True), ("Zarvox", "en-US", True), ("Right", "en-US", True)],
        [("Satu", "fi-FI", True), ("Right", "en_US", False)],
        [("Not installed", "en-GB", True), ("Right", "en-US", False)],
        [("Broken", "eng-GB-f000", True), ("Right", "eng-US-f000", False)],
    ],
    ids=["the default", "Safari's jokes", "another language", "Android", "Firefox on Android"],
)
def test_it_reads_in_a_real_voice_of_the_games_language(browser, voices):
    page = bare_page(browser, SIZES["phone"], locale="en-GB")
    page.evaluate(f"() => {{ {with_voices(*voices)} }}")
    show(page, first("more", gallery("en")))
    page.click("[role=switch][data-option=read_aloud]")
    show(page, first("spin", gallery("en")))
    page.wait_for_function("() => spoken.some((it) => /Move|Draw/.test(it.text))")
    assert {each["voice"] for each in page.evaluate("spoken")} == {"Right"}
    page.close()


def test_it_says_when_there_is_no_voice_for_the_games_language(visit):
    with visit("--lang", "fi", script=with_voices(("Filipino", "fil-PH", True))) as page:
        expect(page.locator("#no-voice")).to_be_hidden()
        switch_reading_on(page)
        expect(page.locator("#no-voice")).to_be_visible()


def test_untouched_a_slow_voice_finishes_each_sentence_of_a_bots_turn(visit, tmp_path):
    dealt(tmp_path, ("greedy", "greedy"), "told")
    with visit(script=with_voices(("Daniel", "en-GB", True))) as page:
        switch_reading_on(page)
        page.wait_for_function("() => spoken.length > 3", timeout=90_000)
        assert [it["end"] for it in page.evaluate("spoken")[1:3]] == ["whole"] * 2
