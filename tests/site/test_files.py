"""Files that go into the site and come out of it: editions, backups and the PDFs."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    PHONE,
    TOUCHES,
    choose,
    more,
    on_screen,
    open_more,
    press,
    ready,
    says,
    screen,
    tap,
)
from tests.support.device import FIXTURES, json_lines
from tests.support.site import SITE, download, games, give_file, restore, shown, visit
from tests.support.site_storage import rows

GOOD = 'base = "ginga"\r\nname: Mökki\r\n'.encode("cp1252")
BACKUP = (FIXTURES / "backup-1.json").read_bytes()


def choose_edition(page, data, name="mine.toml"):
    give_file(page, "choose_edition", name, data)


def read_notices(page):
    said = ""
    while screen(page) == "notice":
        said += shown(page)
        tap(page)
    return said


def faces_in_play(page):
    return json_lines(games(page))[0]["edition"]["spinner"]["faces"]


def test_a_wrong_edition_shows_its_fault_under_its_own_name_and_leaves_the_good_one(phone, host):
    page = visit(phone, host.url)
    choose_edition(page, GOOD)
    assert "It is copied." in read_notices(page)
    expect(page.locator("#heading")).to_have_text("Mökki")
    stored = rows(phone, host.url)
    for name, data, fault in (
        ("typo.toml", b'name = "New"\nriki.dangr = 5', "riki.dangr"),
        ("empty.toml", b"", "it is empty"),
        ("game.pdf", (SITE / "print-and-play.pdf").read_bytes(), "game.pdf"),
        ("akakabuto-games.jsonl", games(page).encode(), "line 1"),
    ):
        choose_edition(page, data, name)
        said = read_notices(page)
        assert [part for part in (name, fault, "Nothing was changed.") if part not in said] == []
        assert rows(phone, host.url) == stored
    page.reload()
    expect(page.locator("#heading")).to_have_text("Mökki")
    open_more(page, "my_game", "remove_edition")
    with page.expect_download() as coming:
        press(page, "[data-option=download]")
    assert "Mökki" in coming.value.path().read_text("utf-8")
    choose(page, "yes")
    says(page, "It is removed.")
    tap(page)
    expect(page.locator("#heading")).to_have_text("Ginga")


def test_it_asks_whether_the_file_or_the_rules_menu_is_meant(phone, host):
    page = visit(phone, host.url)
    more(page, "rules", "faces", "highest", "highest_3", "back")
    for answer, faces in (("rules", [1, 2, 3, "star", "star"]), ("file", [2, 4, "star"])):
        choose_edition(
            page, f'{GOOD.decode("cp1252")}spinner.faces = [2, 4, "star"] # {answer}'.encode()
        )
        if answer == "file":
            choose(page, "yes")
        on_screen(page, "which_rules")
        says(page, "Spinner faces")
        choose(page, answer)
        read_notices(page)
        assert faces_in_play(page) == faces


def test_a_backup_moves_the_games_settings_and_edition_to_another_phone(browser, phone, host):
    page = visit(phone, host.url)
    choose_edition(page, GOOD)
    tap(page)
    tap(page)
    more(page, "new_game", "yes")
    more(page, "settings", "sweep", "back")
    tap(page)
    backup = download(page, "backup")
    assert backup.suggested_filename == "akakabuto-backup.json"

    other_phone = browser.new_context(**PHONE)
    other = visit(other_phone, host.url)
    restore(other, backup.path().read_bytes())
    other.reload()
    ready(other)
    assert shown(other) == shown(page)
    assert rows(other_phone, host.url) == rows(phone, host.url)


def test_a_backup_that_is_wrong_or_declined_changes_nothing(phone, host):
    page = visit(phone, host.url)
    tap(page)
    stored = rows(phone, host.url)
    for data, fault in ((BACKUP[:-99], "damaged"), (GOOD, "not a backup")):
        give_file(page, "restore", "mine.json", data)
        assert fault in read_notices(page)
    give_file(page, "restore", "mine.json", BACKUP)
    says(page, "Its games (1) and settings replace those here (1).")
    choose(page, "no")
    assert rows(phone, host.url) == stored
    restore(page, BACKUP)
    expect(page.locator("#tap")).to_have_text("Pyöräytä")
    assert games(page).count('"spin"') == 3


def test_the_pdfs_download_and_say_when_they_do_not_come(phone, host):
    page = visit(phone, host.url)
    open_more(page, "my_game")
    for option, name in (("print_en", "print-and-play.pdf"), ("print_fi", "tulosta-ja-pelaa.pdf")):
        with page.expect_download() as coming:
            press(page, f"[data-option={option}]")
        assert coming.value.suggested_filename == name
        assert coming.value.path().read_bytes() == (SITE / name).read_bytes()
    for harmed in (host.broken, host.cut_short, host.stalled):
        phone.new_cdp_session(page).send("Network.clearBrowserCache")
        harmed.add("print-and-play.pdf")
        press(page, "[data-option=print_en]")
        expect(page.get_by_text("The PDF did not come.")).to_be_visible()
        harmed.clear()
        with page.expect_download():
            press(page, "#file-news button")
    phone.new_cdp_session(page).send("Network.clearBrowserCache")
    host.changed["print-and-play.pdf"] = lambda data: data[: len(data) // 2]  # and worth caching
    press(page, "[data-option=print_en]")
    expect(page.get_by_text("The PDF did not come.")).to_be_visible()
    host.changed.clear()
    with page.expect_download():
        press(page, "#file-news button")
    assert (len(phone.pages), page.url) == (1, host.url)


def test_an_owner_is_told_that_the_ready_pdfs_are_gingas_and_how_to_print_their_own(phone, host):
    page = visit(phone, host.url)
    open_more(page, "my_game")
    expect(page.locator("[data-option=print_en]")).not_to_contain_text("Ginga")
    choose_edition(page, GOOD)
    open_more(page, "my_game")
    command = "akakabuto print --edition akakabuto-edition.toml --out game.pdf"
    expect(page.locator("[data-option=print_en]")).to_contain_text(command)


# As in WebKit, the share sheet opens only during a touch, and a home-screen app saves no download.
# As in Chromium, it takes only the endings and types on a list, whatever `canShare` has said.
SHARES = """
window.shared = [];
navigator.canShare = ({ files }) => files.length === 1;
navigator.share = async ({ files: [file] }) => {
    const isListed = /\\.(txt|pdf)$/.test(file.name) && /^(text.plain|application.pdf)$/.test(file.type);
    if (!(isListed && window.event?.type === "click" && window.event.isTrusted)) {
        throw new DOMException("", "NotAllowedError");
    }
    shared.push([file.name, await file.text()]);
};"""  # noqa: E501
HOME_SCREEN = "navigator.standalone = true;"
NO_DOWNLOADS = "HTMLAnchorElement.prototype.click = () => {};"


@pytest.mark.parametrize("app", [HOME_SCREEN, ""], ids=["home screen", "another app"])
@pytest.mark.parametrize("can_share", [True, False])
def test_where_downloads_are_refused_a_backup_is_shared_or_it_says_where_to_go(
    phone, host, app, can_share
):
    phone.add_init_script(
        app + NO_DOWNLOADS + (SHARES if can_share else "navigator.canShare = null")
    )
    page = visit(phone, host.url)
    open_more(page, "saves")
    press(page, "[data-option=backup]")
    if not can_share:
        expect(page.locator("#file-news")).to_contain_text("open the page in Safari or Chrome")
        return
    press(page, "#file-news button")
    expect(page.locator("#file-news")).to_have_text("The file has been handed over.")
    ((name, text),) = page.evaluate("shared")
    assert name == "akakabuto-backup.json.txt"
    give_file(page, "restore", name, text.encode())
    on_screen(page, "restore")


def test_a_double_tap_downloads_once(phone, host):
    page = visit(phone, host.url)
    open_more(page, "saves")
    page.evaluate("() => { self.saves = 0; HTMLAnchorElement.prototype.click = () => saves++; }")
    page.evaluate(TOUCHES, ["[data-option=backup]", 300, 5, 2])
    expect(page.locator("#file-news")).to_be_visible()
    choose(page, "back")
    assert page.evaluate("saves") == 1
