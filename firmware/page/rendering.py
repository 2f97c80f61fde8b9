"""Turns a screen into the data that the page draws, with its words translated."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from companion.rules.events import NOBODY, AllyMoved, Drew, Moved
from companion.rules.pieces import CELLS, NEEDS, Cell, Outcome
from companion.words import Words, _, lines_of, say
from companion.words.names import CELL_NAMES, OUTCOME_NAMES, face_sign, in_a_row
from firmware.names import LONGEST_NAME
from firmware.page import message, pictures, sentences, voice
from firmware.page.message import OptionData, ReportSection, RowData, SceneData, SceneWords
from firmware.screens import scenes
from firmware.screens.home import Home
from firmware.screens.scenes import About, Row, Scene
from firmware.screens.screen import Errand, Gesture, Option, Screen

_PICTURES = scenes.Title | scenes.Spin | scenes.Bear | scenes.Ending  # that stay beside a sheet
_MOTIONS = {"enters": "roar", "aim": "roar", "stands": "roar", "landed": "leap", "attack": "rake"}


def page_tap(screen: Screen) -> Gesture | None:
    """Return the screen's tap. On a page, what passes by itself can also be hurried."""
    if not screen.tap and screen.timer and screen.timer.purpose in ("moving", "reading"):
        return Gesture(_("Go on"), screen.timer.next_screen)
    return screen.tap


class Renderer:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._edition = home.box.sitting.setup.edition
        self._language = home.box.language

    def _say(self, words: Words) -> str:
        return "\n".join(lines_of(words, self._language))

    def _all(self, lines: Iterable[Words]) -> list[str]:
        return [said for said in map(self._say, lines) if said]

    def _words(
        self,
        title: Words,
        lines: Iterable[Words],
        seat: int | None = None,
        squares: Iterable[str] = (),
    ) -> SceneWords:
        heading = say(title, self._language)
        return SceneWords(title=heading, lines=self._all(lines), seat=seat, squares=list(squares))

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
            drawing=about.drawing,
            grid=[cell in about.points for cell in CELLS] if about.points else [],
        )

    def _option(self, option: Option | Errand) -> OptionData:
        errand = option if isinstance(option, Errand) else None
        return OptionData(
            id=option.id,
            place=option.place,
            errand=errand and errand.kind,
            file=errand.file if errand else "",
            most_bytes=errand.most_bytes if errand else 0,
            **self._row(option.row),
        )

    def _gesture(self, gesture: Gesture | None) -> message.GestureData | None:
        if not gesture or gesture.place == "nowhere":
            return None
        label = self._say(gesture.hint)
        return message.GestureData(label=label, place=gesture.place, seat=gesture.seat)

    def screen(self, screen: Screen, question: int) -> message.ScreenData:
        scene, field = self._scene(screen.scene, screen), screen.field
        words = voice.in_sentences((scene["title"], *scene["lines"]))
        seconds = voice.seconds_to_read(screen, words)
        hand = scene["cards"] if scene["kind"] == "hand" else []
        cards = hand and self._say(_("Hand {cards}", cards=in_a_row(hand)))
        has_its_own_bear = isinstance(screen.scene, scenes.AttackCard)
        behind = self._home.current().scene if screen.back and not has_its_own_bear else None
        return message.ScreenData(
            id=screen.id,
            question=question,
            scene=scene,
            is_sheet=bool(screen.back),
            can_close=bool(screen.way_back),
            behind=self._scene(behind, screen) if isinstance(behind, _PICTURES) else None,
            tap=None if seconds == 0 else self._gesture(page_tap(screen)),
            hold=self._gesture(screen.hold),
            options=[self._option(each) for each in screen.choices if each.id not in CELLS],
            field=field
            and message.FieldData(
                label=self._say(field.label), text=field.read(), longest=LONGEST_NAME
            ),
            motion=screen.entrance.motion,
            seconds_to_read=seconds,
            said=voice.in_sentences((words, cards or "")),
            aloud=voice.aloud(screen, scene, self._home.box),
        )

    def _scene(self, scene: Scene, screen: Screen) -> SceneData:
        match scene:
            case scenes.Title():
                about = _(
                    "This is the spinner and the bear for the Ginga Nagareboshi Gin board game."
                )
                stand_ins = self._home.box.stand_ins(self._edition).note
                words = self._words(scene.call, (about, stand_ins), scene.seat)
                return message.WheelScene(kind="wheel", face=None, **words)
            case scenes.Spin():
                words = self._words(*sentences.of_a_spin(scene), scene.seat)
                return message.WheelScene(kind="wheel", face=scene.face, **words)
            case scenes.Menu():
                words = self._words(scene.title, scene.notes, scene.seat)
                return message.ListScene(kind="list", is_question=False, card=None, **words)
            case scenes.Choice():
                words = self._words(scene.title, (), scene.moment.seat)
                card = self._card(scene.card)
                return message.ListScene(kind="list", is_question=False, card=card, **words)
            case scenes.Question():
                words = self._words(scene.title, scene.lines, scene.seat)
                return message.ListScene(kind="list", is_question=True, card=None, **words)
            case scenes.Told():
                return self._told(scene)
            case scenes.Notice():
                return self._notice(self._words(*scene[:2], scene.seat), scene.drawing)
            case scenes.Faults():
                return self._notice(self._words(scene.title, (scene.file, *scene.faults)))
            case scenes.Pattern():
                return self._notice(self._words(_("Selftest"), scene.lines))
            case scenes.Bear():
                return self._bear(scene, screen)
            case scenes.AttackCard():
                return self._attack_card(scene, screen)
            case scenes.Hand():
                return message.HandScene(
                    kind="hand",
                    cards=list(scene.cards),
                    raised=list(scene.raised),
                    picks_several=screen.option("place_1") is not None,
                    **self._words(scene.title, (scene.about,), scene.seat),
                )
            case scenes.Round():
                return self._round(scene)
            case scenes.Ending():
                seat = scene.winner and scene.winner.seat
                words = self._words(*sentences.of_the_ending(scene), seat)
                return message.EndingScene(kind="ending", is_won=bool(scene.winner), **words)
            case scenes.Report(sections):
                return self._report(sections)
            case scenes.Status() | scenes.Roster() | scenes.History() | scenes.Printout():
                return self._report((scene,))
        assert_never(scene)

    def _notice(self, words: SceneWords, drawing: str = "") -> message.NoticeScene:
        return message.NoticeScene(kind="notice", drawing=drawing, card=None, dog=None, **words)

    def _told(self, scene: scenes.Told) -> message.NoticeScene:
        facts, edition = scene.passage.facts, self._edition
        squares = [fact.to for fact in facts if isinstance(fact, Moved)]
        lines = [line for fact in facts for line in scene.words_of(fact)]
        data = self._notice(self._words("", lines, scene.passage.moment.seat, squares))
        for fact in facts:
            if isinstance(fact, Drew):
                data["card"] = self._card(fact.card)
            elif isinstance(fact, AllyMoved) and fact.change in ("won", "taken"):
                data["dog"] = pictures.dog(edition, fact.ally, self._language)
        if scene.passage.kind in ("rally", "fights"):
            data["drawing"] = "bear"
        return data

    def _cell(self, cell: Cell, label: Words, screen: Screen) -> message.CellData:
        return message.CellData(
            id=cell,
            label=self._say(label),
            needs=NEEDS[cell],
            is_in_reach=True,
            is_hit=False,
            face="",
            can_be_touched=screen.option(cell) is not None,
        )

    def _cells(self, scene: scenes.Bear, screen: Screen) -> Iterator[message.CellData]:
        for cell in CELLS:
            is_hit = cell in scene.hits
            face = OUTCOME_NAMES[Outcome.HIT if is_hit else Outcome.MISS]
            fact = face if cell in scene.turned else _("Needs {power}", power=NEEDS[cell])
            data = self._cell(cell, say((CELL_NAMES[cell], fact), self._language), screen)
            data["is_hit"] = is_hit
            data["face"] = self._say(face) if cell in scene.turned else ""
            data["is_in_reach"] = not scene.cursor or NEEDS[cell] <= scene.fighter.power
            yield data

    def _bear(self, scene: scenes.Bear, screen: Screen) -> message.BearScene:
        shakes = scene.stage == "outcome" and not scene.turning
        return message.BearScene(
            kind="bear",
            cells=list(self._cells(scene, screen)),
            motion="shake" if shakes else _MOTIONS.get(scene.stage, ""),
            aim=scene.aim,
            gin=None if scene.turning else scene.gin,
            turning=scene.turning,
            claws=list(scene.claws),
            verdict=None if not scene.claws else "lost" if scene.gin in scene.claws else "safe",
            is_edited=False,
            **self._words(*sentences.of_the_fight(scene), scene.fighter.seat),
        )

    def _attack_card(self, scene: scenes.AttackCard, screen: Screen) -> message.BearScene:
        advice = _("Touch each point that it marks. Touch one again to take it off.")
        return message.BearScene(
            kind="bear",
            cells=[self._cell(cell, CELL_NAMES[cell], screen) for cell in CELLS],
            motion="",
            aim=None,
            gin=None,
            turning=None,
            claws=list(scene.points),
            verdict=None,
            is_edited=True,
            **self._words(scene.title, (advice,)),
        )

    def _round(self, scene: scenes.Round) -> message.RoundScene:
        facts = zip(scene.seats, scene.cards, scene.won, scene.score, strict=True)
        sides = [
            message.RoundSide(seat=seat, card=card, won=won, score=score)
            for seat, card, won, score in facts
        ]
        words = self._words(*sentences.of_a_round(scene, self._edition))
        return message.RoundScene(kind="round", sides=sides, **words)

    def _report(self, scenes_in_it: Iterable[Scene]) -> message.ReportScene:
        sections = [section for scene in scenes_in_it for section in self._report_sections(scene)]
        squares = (
            row["square"] for section in sections for row in section["rows"] if row["square"]
        )
        title = _("Help") if sections[0]["is_folded"] else sections[0]["title"]
        return message.ReportScene(
            kind="report", sections=sections, **self._words(title, (), None, squares)
        )

    def _section(
        self,
        title: Words,
        lines: Iterable[Words] = (),
        rows: Iterable[Row] = (),
        seat: int | None = None,
    ) -> ReportSection:
        return ReportSection(
            title=self._say(title),
            lines=self._all(lines),
            rows=[*map(self._row, rows)],
            seat=seat,
            is_folded=False,
        )

    def _report_sections(self, scene: Scene) -> Iterator[ReportSection]:
        match scene:
            case scenes.Status(moment, names):
                rows = [
                    Row(
                        sentences.standing_of(player, names[seat], self._edition),
                        about=About(square=player.square, seat=seat),
                    )
                    for seat, player in enumerate(moment.view.players)
                ]
                yield self._section(_("Status"), sentences.of_the_status(scene), rows)
            case scenes.History(entries, spins):
                seats = [getattr(entry, "player", NOBODY) for entry in entries]
                rows = [
                    Row(
                        sentences.of_an_entry(entry, scene),
                        about=About(seat=None if seat == NOBODY else seat),
                    )
                    for entry, seat in zip(entries, seats, strict=True)
                ]
                nothing = () if rows else (_("Nothing has been played yet."),)
                yield self._section(_("History: newest first"), nothing, rows)
                counts = (Row(face_sign(face), f"×{count}") for face, count in spins)
                yield self._section(_("Faces spun"), (), counts)
            case scenes.Roster(title, rows_of_dogs, seat):
                yield self._section(title, scene.lines, rows_of_dogs, seat)
            case scenes.Notice(title, lines):
                yield self._section(title, lines) | {"is_folded": scene.is_folded}
            case _:
                raise TypeError(f"{type(scene).__name__} is no section of a report")
