// The printed game's pieces: puppies, dogs and cards.
import { drawing, drawingAt, html, svg } from "./dom.js";
import { known } from "./known.js";

/** Returns a player's pawn, with its sign on its chest. @param {number} seat */
export function puppy(seat) {
  const { seat_inks, seat_signs } = known.pieces;
  return svg(
    "svg",
    { class: "drawing pup", viewBox: "0 0 100 130", "aria-hidden": "true", "data-seat": seat },
    svg("use", { href: "#art-pup", x: 8, width: 84, height: 109, "--coat": seat_inks[seat] }),
    svg("circle", { class: "chest", cx: 50, cy: 99, r: 30 }),
    drawingAt(seat_signs[seat], 50, 99, 43, { class: "sign" }),
  );
}

/** Returns an ally's token. @param {DogData} dog */
export function token(dog, { hasPower = true } = {}) {
  return svg(
    "svg",
    { class: "token", viewBox: "0 0 100 100", "aria-hidden": "true" },
    svg("circle", { cx: 50, cy: 50, r: 47, fill: dog.ground, stroke: dog.ink, "stroke-width": 5 }),
    drawingAt(dog.drawing, 50, 50, 76, { "--coat": dog.coat }),
    hasPower && svg("circle", { class: "badge", cx: 79, cy: 79, r: 20 }),
    hasPower && svg("text", { x: 79, y: 80, "font-size": 32 }, String(dog.power)),
  );
}

/** Returns a spirit card, with a paw for each point.
 * It is no SVG, since a browser that forces dark colours pales a small one's ink under its text.
 * @param {number} number */
export function spiritCard(number) {
  const ink = known.pieces.spirit_inks[number - 1];
  const paws = Array.from({ length: number }, () => drawing("paw"));
  const attributes = { class: "spirit", role: "img", "aria-label": number, "--ink": ink };
  return html("span", attributes, html("b", {}, String(number)), html("span", {}, ...paws));
}

/** Returns a card that is face down. @param {"spirit" | "weakness"} deck */
export function back(deck) {
  return html("span", { class: `back of-${deck}` }, drawing(deck === "spirit" ? "gin" : "paw"));
}

/** Returns a card that turns over as its scene's motion ends.
 * @param {Element} faceDown @param {Element} faceUp */
export const turningOver = (faceDown, faceUp) =>
  html("span", { class: "turning" }, faceDown, faceUp);

/** @param {number[]} cards @param {string} name */
export const smallHand = (cards, name) =>
  html(
    "span",
    { class: "small-hand", role: "group", "aria-label": name },
    ...cards.map(spiritCard),
  );

/** Returns a card's picture and name. Its words are in the caption, where they can be any size.
 * @param {CardData} card */
export function nagareboshiCard({ name, drawings }) {
  const letters = Math.max(name.length / 3, ...name.split(" ").map((word) => word.length));
  return html(
    "div",
    { class: "nagareboshi", "aria-hidden": "true", "--letters": letters },
    html("div", { class: "drawings" }, ...drawings.map((each) => drawing(each))),
    html("b", {}, name),
  );
}
