// Chooses, for each kind of scene, what goes on the stage and what goes under it.
import { bear, ending } from "./bear.js";
import { drawing, html } from "./dom.js";
import { hand } from "./hand.js";
import { known, label } from "./known.js";
import { heading, list, paragraphs, report } from "./lists.js";
import { back, nagareboshiCard, puppy, spiritCard, token, turningOver } from "./pieces.js";
import { answering } from "./touch.js";
import { wheel } from "./wheel.js";

/**
 * @typedef {object} Staging
 * @property {HTMLElement} [picture] what is on the stage, over any board
 * @property {"hidden" | "dimmed" | "clear"} board
 * @property {SceneWords} [caption]
 * @property {Element} [beside] a small picture in the caption
 * @property {boolean} [showsHand] whether the caption shows its player's hand, if that is open
 * @property {HTMLElement} [panel] a sheet, or a list to choose from
 * @property {HTMLElement[]} [buttons] for the dock
 */

/** Returns a picture that takes the screen's tap itself, as a thing on a table would.
 * @param {import("./dom.js").Child[]} children */
function touchable(...children) {
  const picture = html("div", { class: "shown" }, ...children);
  picture.onclick = answering("tap");
  return picture;
}

/** @param {RoundSide} side */
function sideOfARound({ seat, card, won, score }) {
  const points = [1, 2].map((point) => html("i", { class: point <= score ? "scored" : "" }));
  return html(
    "div",
    { class: `side${won ? " won" : ""}` },
    puppy(seat),
    turningOver(back("spirit"), spiritCard(card)),
    html("span", { class: "points", "aria-hidden": "true" }, ...points),
  );
}

/** @param {import("./dom.js").Child} picture @param {SceneWords} caption @returns {Staging} */
const overTheBoard = (picture, caption) => ({
  picture: html("div", { class: "shown" }, picture),
  board: "dimmed",
  caption,
});

/** @param {NoticeScene} scene @returns {Staging} */
function notice(scene) {
  const { card, dog, seat, squares } = scene;
  // The board must stay clear while the story points at a square.
  if (squares.length) {
    const beside = (card && nagareboshiCard(card)) || (dog && token(dog)) || undefined;
    return { board: "clear", caption: scene, beside };
  }
  if (card) return overTheBoard(nagareboshiCard(card), scene);
  if (dog) return overTheBoard(html("div", { class: "joins" }, token(dog)), scene);
  if (!scene.drawing) return { board: "clear", caption: scene, showsHand: true };
  const picture = scene.drawing === "pup" ? puppy(seat ?? 0) : drawing(scene.drawing);
  return overTheBoard(html("div", { class: "note" }, picture), scene);
}

/** @param {ListScene} scene @param {OptionData[]} options @returns {Staging} */
function choice(scene, options) {
  const { card } = scene;
  const name = card && html("p", { class: "drawn-card" }, nagareboshiCard(card), card.name);
  const isOnTheBoard = options.some((option) => option.square);
  return {
    board: "clear",
    caption: isOnTheBoard ? { ...scene, lines: [label("touchSquare")] } : scene,
    showsHand: true,
    panel: isOnTheBoard ? undefined : list(scene, options),
    buttons: name ? [name] : [],
  };
}

/** @param {SceneData} scene @param {OptionData[]} options @returns {Staging} */
function inTheGame(scene, options) {
  switch (scene.kind) {
    case "wheel":
      return { picture: touchable(wheel(scene)), board: "dimmed", caption: scene };
    case "bear": {
      const beside = scene.verdict ? drawing(scene.verdict) : undefined;
      return { picture: bear(scene), board: "hidden", caption: scene, beside };
    }
    case "ending":
      return { picture: ending(scene), board: "hidden", caption: scene };
    case "round": {
      const sides = html("div", { class: "round" }, ...scene.sides.map(sideOfARound));
      return { picture: touchable(sides), board: "dimmed", caption: scene };
    }
    case "hand":
      return { ...hand(scene, options), board: "dimmed", caption: scene };
    case "notice":
      return notice(scene);
    case "list":
      return choice(scene, options);
    case "report":
      return { board: "clear", panel: report(scene) };
  }
}

/** @param {SceneData} scene @param {OptionData[]} options */
function sheet(scene, options) {
  if (scene.kind === "list") return list(scene, options);
  if (scene.kind === "report") return report(scene);
  const attributes = {
    class: "panel sheet",
    tabindex: 0,
    role: "group",
    "aria-label": scene.title,
  };
  const card = scene.kind === "bear" && html("div", { class: "attack-card" }, bear(scene));
  return html("div", attributes, heading(scene), ...paragraphs(scene.lines), card);
}

/** @returns {Staging} */
export function staging() {
  const { scene, is_sheet, behind } = known.screen;
  const options = known.screen.options.filter((option) => option.place === "scene");
  if (!is_sheet) return inTheGame(scene, options);
  const { picture, board } = behind
    ? inTheGame(behind, [])
    : { picture: undefined, board: undefined };
  return { picture, board: board ?? "clear", panel: sheet(scene, options) };
}
