"""Match my game, by touch: from an owner's own cards to a box that draws them."""

from playwright.sync_api import expect

from tests.support.browser import choose, on_screen, open_more, press, ready, says
from tests.support.device import (
    SLOW_BUS,
    aim_at,
    cells_with,
    device,
    json_lines,
    play_until,
    record,
)
from tests.support.site import games, visit

CARDS = [
    ["head"],
    ["belly"],
    ["groin"],
    ["left_arm", "left_leg"],
    ["right_arm", "right_leg"],
    ["left_flank", "groin"],
    ["head", "right_flank"],
    ["left_arm", "belly", "right_leg"],
    ["right_arm", "belly", "left_leg"],
]


def mark(page, cell, is_marked=True):
    press(page, f"[data-cell={cell}]")
    expect(page.locator(f"[data-cell={cell}]")).to_have_attribute(
        "aria-pressed", str(is_marked).lower()
    )


def attacks_drawn(rig, count):
    """Drops Gin with too little power, so that he never wins, and yields each card that follows."""
    for _ in range(count):
        rig.hold()
        rig.choose("power_1")
        aim_at(rig, "Head")
        play_until(rig, "verdict")
        points, landed = record(rig)[-1]["points"], record(rig)[-2]["cell"]
        assert cells_with(rig, "claws") - {landed} == set(points) - {landed}
        yield points


def test_nine_attack_cards_are_entered_on_the_page_and_the_box_draws_them(phone, host, tmp_path):
    page = visit(phone, host.url)
    says(page, "stand-ins")
    choose(page, "match", "faces", "highest", "highest_6", "hits", "hits_2", "attacks")
    mark(page, "right_leg")  # It is a mistake, and is taken off again.
    mark(page, "right_leg", False)
    for number, card in enumerate(CARDS, 1):
        says(page, f"Attack card {number}.")
        for cell in card:
            mark(page, cell)
        if number == 5:
            page.reload()
            ready(page)
            open_more(page, "my_game", "match")
            choose(page, "attacks", "add")
        else:
            choose(page, "next")
    page.go_back()
    on_screen(page, "attack_cards")
    choose(page, "back", "use")
    on_screen(page, "matched")
    with page.expect_download() as coming:
        press(page, "[data-option=download]")
    file = tmp_path / coming.value.suggested_filename
    coming.value.save_as(file)
    choose(page, "back")
    expect(page.locator("#heading")).to_have_text("My game")
    played = json_lines(games(page))[0]["edition"]
    assert played["spinner"]["faces"] == [1, 2, 3, 4, 5, 6, "star", "star"]
    assert (played["akakabuto"]["hits"], played["akakabuto"]["attacks"]) == (2, CARDS)

    assert file.name == "akakabuto-edition.toml"
    with device(boot_dir=tmp_path, bus=SLOW_BUS) as rig:
        assert sorted(map(sorted, attacks_drawn(rig, 9))) == sorted(map(sorted, CARDS))
