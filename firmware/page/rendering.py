"""Turns a screen into the data that the page draws, with its words translated."""

from collections.abc import Iterable
from typing import assert_never

from companion.rules.edition import Edition
from companion.rules.pieces import CELLS, NEEDS, STAR, Cell, Outcome
from companion.words import Words, _, in_turn, lines_of, say
from companion.words.cards import card_sentences
from companion.words.names import CELL_NAMES, OUTCOME_NAMES, in_a_row
from firmware.names import LONGEST_NAME
from firmware.page import message, pictures
from firmware.page.message import OptionData, ReportPart, RowData, SceneData, SceneWords
from firmware.screens import scenes
from firmware.screens.scenes import Row, Scene
from firmware.screens.screen import MENU, Gesture, Screen

_ALWAYS_ON_THE_TABLE = (scenes.Title, scenes.Spin, scenes.Bear, scenes.Round, scenes.Victory)


def page_tap(screen: Screen) -> Gesture | None:
    """Return what the page's main button does. A list and the bear are touched directly."""
    if screen.choose or screen.all_pages:
        return None
    if not screen.tap and screen.timer and screen.timer.purpose == "reading":
        return Gesture(_("Go on"), screen.timer.next_screen)
    return screen.tap


def page_hold(screen: Screen) -> Gesture | None:
    return None if screen.options or _is_edited(screen.scene) else screen.hold


def _is_edited(scene: Scene) -> bool:
    return isinstance(scene, scenes.Bear) and scene.is_edited


def _in_sentences(parts: Iterable[str]) -> str:
    return " ".join(part if part[-1] in ".!?…:" else f"{part}." for part in parts if part)


class Renderer:
    def __init__(self, edition: Edition, language: str) -> None:
        self._edition = edition
        self._language = language

    def _say(self, words: Words) -> str:
        return "\n".join(lines_of(words, self._language))

    def _all(self, lines: Iterable[Words]) -> list[str]:
        return [self._say(line) for line in lines if line]

    def _words(self, title: Words, lines: Iterable[Words], seat: int | None = None) -> SceneWords:
        return SceneWords(title=say(title, self._language), lines=self._all(lines), seat=seat)

    def _card(self, key: str) -> message.CardData | None:
        return pictures.card(self._edition, key, self._language) if key else None

    def _row(self, row: Row) -> RowData:
        about = row.about
        return RowData(
            label=self._say(row.label),
            value=self._say(row.value),
            detail=self._say(about.detail),
            square=about.square,
            seat=about.seat,
            cards=list(about.cards),
            dogs=[pictures.dog(self._edition, ally, self._language) for ally in about.allies],
            power=about.power,
            grid=[cell in about.points for cell in CELLS] if about.points else [],
        )

    def _label(self, gesture: Gesture | None) -> str:
        return self._say(gesture.label or gesture.hint) if gesture else ""

    def screen(self, screen: Screen, question: int) -> message.ScreenData:
        scene = self._scene(screen)
        said = _in_sentences(self._spoken(screen.scene, scene))
        is_sheet = not screen.plays and not isinstance(screen.scene, _ALWAYS_ON_THE_TABLE)
        is_sheet = is_sheet and scene["kind"] != "hand" and screen.tap is not None
        is_sheet = is_sheet or _is_edited(screen.scene)
        aloud = said
        if screen.is_secret or is_sheet:
            aloud = ""
        elif scene["kind"] == "hand":
            aloud = _in_sentences((scene["title"], *scene["lines"]))
        hold, field = page_hold(screen), screen.field
        return message.ScreenData(
            id=screen.id,
            question=question,
            scene=scene,
            is_sheet=is_sheet,
            tap=self._label(page_tap(screen)),
            hold=self._label(hold),
            hold_is_menu=bool(hold and hold.hint == MENU),
            options=[
                OptionData(id=id, **self._row(row))
                for id, row in zip(screen.options, screen.rows, strict=True)
            ],
            shortcuts=[OptionData(id=each.id, **self._row(each.row)) for each in screen.shortcuts],
            field=field
            and message.FieldData(
                label=self._say(field.label), text=field.text, longest=LONGEST_NAME
            ),
            motion=screen.motion,
            said=said,
            aloud=aloud,
        )

    def _spoken(self, scene: Scene, data: SceneData) -> list[str]:
        """Return the scene's words, and what only its pictures show."""
        words = [data["title"], *data["lines"]]
        if data["kind"] in ("list", "notice") and (card := data["card"]):
            return [card["name"], card["text"], *words[data["kind"] == "notice" :]]
        if isinstance(scene, scenes.Hand) and scene.cards:
            return [*words, self._say(_("Hand {cards}", cards=in_a_row(scene.cards)))]
        if isinstance(scene, scenes.Bear) and scene.claws and not scene.is_edited:
            cells = tuple(CELL_NAMES[cell] for cell in scene.claws)
            return [self._say(_("Akakabuto attacks: {cells}", cells=cells)), *words]
        if isinstance(scene, scenes.Spin):
            return [self._say(scene.who), data["title"]]
        return words

    def _scene(self, screen: Screen) -> SceneData:
        scene = screen.scene
        match scene:
            case scenes.Title():
                words = self._words(
                    scene.call, [scene.about, scenes.STAND_INS if scene.has_stand_ins else ""]
                )
                return message.WheelScene(kind="wheel", face=None, **words)
            case scenes.Spin():
                return self._spin(scene)
            case scenes.Menu():
                words = self._words(scene.title, scene.notes, scene.seat)
                card = self._card(scene.card)
                return message.ListScene(kind="list", is_question=False, card=card, **words)
            case scenes.Question():
                words = self._words(scene.title, scene.lines)
                return message.ListScene(kind="list", is_question=True, card=None, **words)
            case scenes.Status() | scenes.Roster() | scenes.Printout():
                parts = [self._report_part(each) for each in screen.all_pages or (scene,)]
                words = self._words(parts[0]["title"], ())
                return message.ReportScene(kind="report", parts=parts, **words)
            case scenes.Notice():
                return self._notice(scene)
            case scenes.Faults():
                return self._notice(scenes.Notice(scene.title, (scene.file, *scene.faults)))
            case scenes.Pattern():
                return self._notice(scenes.Notice(_("Selftest"), scene.lines))
            case scenes.Bear():
                return self._bear(scene, screen.aims)
            case scenes.Hand():
                lines = (scene.about,) if scene.picks else (scene.about, scene.caption)
                return message.HandScene(
                    kind="hand",
                    cards=list(scene.cards),
                    raised=list(scene.raised),
                    picks_several=screen.id == "give",
                    **self._words(scene.title, lines, scene.seat),
                )
            case scenes.Round():
                return self._round(scene)
            case scenes.Victory():
                words = self._words(scene.title, (scene.winner, scene.note), scene.seat)
                return message.VictoryScene(kind="victory", **words)
        assert_never(scene)

    def _spin(self, scene: scenes.Spin) -> message.WheelScene:
        title = scene.call if scene.face == STAR else in_turn(scene.call, str(scene.face))
        before = scene.before and _("Before: {faces}", faces=in_a_row(scene.before))
        words = self._words(title, (scene.who, before or ""), scene.seat)
        return message.WheelScene(kind="wheel", face=scene.face, **words)

    def _notice(self, page: scenes.Notice) -> message.NoticeScene:
        lines: Iterable[Words] = page.lines
        if page.card:  # The card itself shows its own words.
            lines = page.lines[len(card_sentences(self._edition, page.card)) :]
        return message.NoticeScene(
            kind="notice",
            drawing=page.drawing,
            card=self._card(page.card),
            dog=page.dog and pictures.dog(self._edition, page.dog, self._language),
            **self._words(page.title, lines, page.seat),
        )

    def _cell(self, scene: scenes.Bear, cell: Cell, aims: tuple[Cell, ...]) -> message.CellData:
        face: Words = ""
        if cell in scene.turned:
            face = OUTCOME_NAMES[Outcome.HIT if cell in scene.hits else Outcome.MISS]
        needs = _("Needs {power}", power=NEEDS[cell])
        label = CELL_NAMES[cell] if scene.is_edited else (CELL_NAMES[cell], face or needs)
        return message.CellData(
            id=cell,
            label=say(label, self._language),
            needs=NEEDS[cell],
            is_in_reach=NEEDS[cell] <= scene.power,
            is_hit=cell in scene.hits,
            face=self._say(face),
            can_be_touched=cell in aims,
        )

    def _bear(self, scene: scenes.Bear, aims: tuple[Cell, ...]) -> message.BearScene:
        touch = _("Touch a part of the bear.") if aims and not scene.is_edited else ""
        return message.BearScene(
            kind="bear",
            cells=[self._cell(scene, cell, aims) for cell in CELLS],
            motion=scene.motion,
            aim=scene.aim,
            gin=scene.gin,
            turning=scene.cursor if scene.motion == "turn" else None,
            claws=list(scene.claws),
            is_edited=scene.is_edited,
            **self._words(scene.headline, (*scene.lines, touch)),
        )

    def _round(self, scene: scenes.Round) -> message.RoundScene:
        facts = zip(scene.seats, scene.names, scene.cards, scene.won, scene.score, strict=True)
        sides = [
            message.RoundSide(seat=seat, name=self._say(name), card=card, won=won, score=score)
            for seat, name, card, won, score in facts
        ]
        shows = _("Shows {card} against {answer}.", card=scene.cards[0], answer=scene.cards[1])
        words = self._words(scene.names[0], (shows, scene.standing), scene.seats[0])
        return message.RoundScene(kind="round", sides=sides, **words)

    def _report_part(self, scene: Scene) -> ReportPart:
        title: Words
        rows: Iterable[Row]
        match scene:
            case scenes.Status():
                title = _("Status")
                rows = (
                    Row(each.name, each.place, scenes.About(seat=seat))
                    for seat, each in enumerate(scene.standings)
                )
            case scenes.Roster():
                title, rows = scene.title, scene.allies
            case scenes.Notice() | scenes.Printout():
                title, rows = scene.title, ()
            case _:
                raise TypeError(f"{type(scene).__name__} cannot be browsed")
        return ReportPart(
            title=self._say(title), lines=self._all(scene.lines), rows=[*map(self._row, rows)]
        )
