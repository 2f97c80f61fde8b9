"""What the box shows to someone who cannot read."""

import json
from itertools import combinations, pairwise, product
from pathlib import Path

import pytest
from PIL import ImageChops

from companion import load_edition
from companion.picture import SIGNS, layout
from companion.picture.cards import drawings_of
from companion.rules.cards import EFFECTS, Card
from companion.rules.events import Moved
from companion.rules.pieces import CELLS, Cell
from firmware import tunes
from firmware.drawing import pieces
from firmware.drawing.bear import cell_rect
from firmware.drawing.bitmap import Rect
from firmware.drawing.board import way_to
from firmware.drawing.frame import Frame, draw
from firmware.drawing.screenfuls import screenfuls
from firmware.drawing.sprites import art
from firmware.mock.demo import ENDINGS, as_image, begin
from firmware.screens.scenes import Bear, Ending, Fighter, Spin, Told
from tests.support.device import (
    FIXTURES,
    SLOW_BUS,
    carry_on,
    device,
    finds,
    more,
    play_until,
    record,
)
from tests.support.games import OHU, only

BOTTOM_LINE, MAP, BESIDE = (0, 55, 128, 64), (0, 9, 84, 54), (85, 8, 128, 54)


def ginga(seed=1, bus=SLOW_BUS):
    return device(bus=bus, seed=seed, edition_file=Path("ginga"))


def has(rig, picture, where=(0, 0, 128, 54)):
    return finds(rig.panel.image().crop(where), picture, reverse=False)


def pawn_of(rig, seat, across=range(86)):
    """Returns where a seat's sign is on a map. A road may cross the corners around it."""
    image, sign = rig.panel.image(), as_image(pieces.sign(seat))
    for x, y in product(across, range(-1, 46)):
        there = image.crop((x, y, x + sign.width, y + sign.height))
        if y > 1 - across.start and ImageChops.logical_xor(there, sign).histogram()[-1] < 8:
            return x, y
    return None


def pictured(scene, progress=1):
    return draw(Frame(scene, None, None, "en", progress)).pixels


def lit(picture):
    return picture.bits.bit_count()


def test_any_two_signs_differ_in_a_quarter_of_their_seven_by_seven_pixels():
    signs = [pieces.small_sign(seat) for seat in range(len(SIGNS))]
    assert {(sign.width, sign.height) for sign in signs} == {(7, 7)}
    assert min((one.bits ^ other.bits).bit_count() for one, other in combinations(signs, 2)) > 12


def test_in_a_family_game_every_screen_has_the_sign_of_whoever_presses_next():
    with ginga() as rig:
        more(rig, "full_game", "family", "players_3", "person", "person", "person", "yes")
        while rig.screen.id not in ENDINGS:
            signs = [seat for seat in range(3) if has(rig, pieces.small_sign(seat), BOTTOM_LINE)]
            rig.events.clear()
            carry_on(rig)
            assert len(signs) == 1
            if rig.events:
                assert rig.events[0]["player"] == signs[0]


def test_a_tap_goes_round_the_squares_on_a_map_with_what_waits_on_each():
    with ginga(seed=40) as rig:
        begin(rig, ("person", "greedy"))
        play_until(rig, "move")
        maps = set()
        for _option in rig.screen.options[:-1]:
            square = rig.screen.selected.removeprefix("to_")
            mark = rig.device.box.sitting.setup.edition.squares.get(square)
            waits = {"star": art("star_large"), None: art("brindle")}.get(mark)
            if mark or square == "kai":
                assert has(rig, waits or pieces.numbered(mark), BESIDE)
            assert pawn_of(rig, 0)
            maps.add(rig.panel.image().crop(MAP).tobytes())
            rig.tap()
        assert len(maps) == len(rig.screen.options) - 1 > 2


def test_a_bots_pawn_is_on_the_map_where_the_paper_has_its_square():
    places = {}

    def watch():
        if isinstance(scene := rig.screen.scene, Told) and rig.device.drawn:
            move = scene.passage.facts[scene.shown]
            if isinstance(move, Moved) and move.to not in places:
                places[move.to] = pawn_of(rig, move.player, range(24, 128))

    with ginga() as rig:
        rig.watchers.append(watch)
        begin(rig, ("greedy", "greedy"))
        while len(places) <= 10:
            rig.wait(1) if rig.screen.timer else rig.tap()
    paper = rig.device.box.sitting.setup.edition.positions
    for one, other in combinations(places, 2):
        for axis in (0, 1):
            on_paper = paper[one][axis] - paper[other][axis]
            assert abs(on_paper) < 0.5 or on_paper * (places[one][axis] - places[other][axis]) > 0


@pytest.mark.parametrize("has_positions", [False, True])
def test_a_board_of_500_squares_shows_the_way_and_is_never_laid_out(
    tmp_path, monkeypatch, has_positions
):
    ring = ["pass", *(f"s{n}" for n in range(493))]
    spurs = [[ring[3 * n + 2], key] for n, key in enumerate(OHU.territories)]
    text = f"[board]\nroads = {json.dumps([[*ring, 'pass'], *spurs])}\n"
    if has_positions:
        places = {square: [n % 40, 2 * (n // 40)] for n, square in enumerate(ring)}
        places |= {key: [places[square][0], -1] for square, key in spurs}
        text += "[board.positions]\n" + "".join(f"{key} = {at}\n" for key, at in places.items())
    (tmp_path / "e.toml").write_text(text)
    monkeypatch.delattr(layout, "_by_stress")
    with device(bus=SLOW_BUS, edition_file=tmp_path / "e.toml") as rig:
        begin(rig, ("person", "greedy"))
        for _move in range(3):
            play_until(rig, "move")
            assert pawn_of(rig, 0)
            assert rig.device.canvas.misfits == []
            carry_on(rig)


def with_only_the_card(tmp_path, keys, more_keys=""):
    file = tmp_path / "e.toml"
    faces = [1, *["star"] * 19]
    file.write_text(f"base_cards = false\nspinner.faces = {faces}\n{more_keys}\n[cards.it]\n{keys}")
    return device(edition_file=file)


@pytest.mark.parametrize("effect", [*EFFECTS])
def test_an_owners_card_has_its_effects_picture_as_on_paper(tmp_path, effect):
    value = {"riki": -1, "number": 2, "go_to": "pass", "move": 1}.get(effect, True)
    with with_only_the_card(tmp_path, f'{effect} = {json.dumps(value)}\ntext = "Hm."') as rig:
        more(rig, "full_game", "players_2", "person", "person", "yes")
        play_until(rig, "nagareboshi")
        (on_paper,) = drawings_of(Card(**{effect: value}))
        first, *_others = screenfuls(rig.device.whole_screen.scene, "en")
        assert finds(as_image(pictured(first)), art(on_paper))


@pytest.mark.parametrize("face", range(1, 21))
def test_a_spin_has_a_mark_to_count_for_each_step(face):
    image = as_image(pictured(Spin((face,), face, who="Aino", seat=0))).crop((67, 22, 128, 54))
    marks = (lit(art(name)) for name in ("paw_large", "paw", "dot"))
    assert image.histogram()[-1] in [face * each for each in marks]


def test_with_eight_misses_he_is_still_most_of_a_bear_and_each_mark_is_seen():
    fresh, marked = (pictured(Bear("reminder", CELLS[:n])).crop(Rect(7, 0, 57, 54)) for n in (0, 8))
    assert (fresh.bits & marked.bits).bit_count() > 0.7 * lit(fresh)
    image = as_image(pictured(Bear("reminder", CELLS[:8])))
    for cell in CELLS:
        x, y, right, bottom = cell_rect(cell).corners
        near = image.crop((x, y, right + 4, bottom + 1))
        assert finds(near, art("miss"), reverse=False) == (cell in CELLS[:8])


def test_his_paw_rakes_each_point_of_the_card_in_turn():
    scene = Bear("attack", (), gin=Cell.HEAD, claws=(Cell.LEFT_LEG, Cell.RIGHT_FLANK))
    for progress, cell in ((0.25, Cell.LEFT_LEG), (0.75, Cell.RIGHT_FLANK)):
        x, y, right, bottom = cell_rect(cell).inset(-3).corners
        near = as_image(pictured(scene, progress)).crop((x, y, right, bottom))
        assert finds(near, art("bear_paw").crop(Rect(4, 9, 11, 6)), reverse=False)


def test_gin_lands_on_him_and_he_falls_and_his_own_win_has_an_ending():
    won, lost = Ending(Fighter(0, "Aino"), (), True), Ending(None, ())
    his_legs, fallen_face = (
        art("bear").crop(Rect(0, 40, 57, 14)),
        art("bear_fallen").crop(Rect(0, 0, 24, 29)),
    )
    before, after, defeat = (as_image(pictured(*it)) for it in ((won, 0.1), (won, 1), (lost, 1)))
    assert [finds(it, his_legs) for it in (before, after, defeat)] == [True, False, True]
    assert [finds(it, fallen_face) for it in (before, after, defeat)] == [False, True, False]
    assert finds(defeat, art("lost"))


def test_no_note_is_lower_than_a_small_piezo_can_sound():
    all_tunes = [
        it for it in (*vars(tunes).values(), *tunes.OUTCOMES.values()) if isinstance(it, tuple)
    ]
    assert min(note.hertz for tune in all_tunes for note in tune if hasattr(note, "hertz")) > 1000
    assert min(note.hertz for note in (*tunes.ROAR, *tunes.HEARTBEAT)) > 1300


@pytest.mark.parametrize("near", ["0.00", "1e-30"])
def test_a_board_with_one_far_square_is_played(tmp_path, near):
    text = (FIXTURES / "far-square.toml").read_text()
    (tmp_path / "far.toml").write_text(text.replace("0.00", near))
    with device(bus=SLOW_BUS, edition_file=tmp_path / "far.toml") as rig:
        begin(rig, ("person", "greedy"))
        for _ in range(40):
            carry_on(rig)
        assert len(only(record(rig), "move")) > 8


def test_a_move_of_twelve_on_a_grid_follows_twelve_roads():
    grid = load_edition(FIXTURES / "grid.toml")
    ends = grid.board["pass"][12]
    assert len(ends) > 5
    for end in ends:
        way = way_to(grid, "pass", end, 12)
        assert all(other in grid.board.neighbours[one] for one, other in pairwise(way))
        assert way[-1] == end
        assert len(set(way)) == 13 or end in grid.territories


def test_riki_is_seen_to_go_up_and_then_down(tmp_path):
    arrows = []

    def watch():
        for arrow in ("up", "down") if rig.screen.id == "nagareboshi" else ():
            if has(rig, art(arrow)) and arrows[-1:] != [arrow]:
                arrows.append(arrow)

    (file := tmp_path / "e.toml").write_text(
        'base_cards = false\nspinner.faces = [1, "star"]\ncards.it = {riki = 3, go_to = "pass"}'
    )
    with device(edition_file=file) as rig:
        more(rig, "full_game", "players_2", "person", "person", "yes")
        while rig.text[1:4:2] != ["Riki is up to 3/10.", "Riki recovers."]:
            arrows.clear()
            rig.watchers = [watch]
            carry_on(rig)
    assert arrows[-2:] == ["up", "down"]
