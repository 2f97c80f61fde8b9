// Akakabuto's grid, with Gin, the turned cards and the claws.
import { drawing, html, svg } from "./dom.js";
import { label } from "./known.js";
import { back, puppy, turningOver } from "./pieces.js";
import { answering } from "./touch.js";

/** @param {CellData} cell */
function weaknessCard({ is_hit, face }) {
  const pictures = is_hit ? [drawing("star"), drawing("young_gin")] : [drawing("bear")];
  const attributes = { class: `weakness ${is_hit ? "hit" : "miss"}` };
  return html("span", attributes, ...pictures, html("b", {}, face));
}

/** Returns what lies on a cell. An earlier Miss is only a mark, so that he stays a bear.
 * @param {BearScene} scene @param {CellData} cell */
function cardOn({ turning }, cell) {
  if (!cell.face) return undefined;
  if (cell.id === turning) return turningOver(back("weakness"), weaknessCard(cell));
  if (cell.is_hit) return weaknessCard(cell);
  const cross = svg("path", { d: "M3 3l4 4M7 3l-4 4" });
  const disc = svg("circle", { cx: 5, cy: 5, r: 4.6 });
  return svg("svg", { class: `missed ${cell.id}`, viewBox: "0 0 10 10" }, disc, cross);
}

/** @param {BearScene} scene @param {CellData} cell */
function cellOf(scene, cell) {
  const card = cardOn(scene, cell);
  const claw = scene.claws.indexOf(cell.id);
  const contents = [
    card,
    cell.id === scene.aim && !card && html("span", { class: "sight" }),
    claw >= 0 &&
      html("span", { class: "raked", "--order": claw / scene.claws.length }, drawing("claws")),
  ];
  const attributes = {
    class: `cell${cell.is_in_reach ? "" : " too-high"}`,
    "aria-label": cell.label,
    "aria-pressed": scene.is_edited && String(claw >= 0),
  };
  if (!cell.can_be_touched) return html("div", { ...attributes, role: "img" }, ...contents);
  const button = html(
    "button",
    { ...attributes, type: "button", "data-cell": cell.id },
    ...contents,
  );
  button.onclick = answering("choose", cell.id);
  return button;
}

/** Gin leaps to where he was aimed, and on to where he lands. @param {BearScene} scene */
function gin({ cells, gin, aim }) {
  const [landed, aimed] = [gin, aim ?? gin].map((id) => cells.findIndex((cell) => cell.id === id));
  const places = {
    "--x": landed % 3,
    "--y": Math.floor(landed / 3),
    "--aim-x": aimed % 3,
    "--aim-y": Math.floor(aimed / 3),
  };
  const isOnACard = Boolean(cells[landed].face);
  const token = html("span", { class: isOnACard ? "aside" : "" }, drawing("young_gin"));
  return html("div", { class: "gin-token", "aria-hidden": "true", ...places }, token);
}

/** Returns his paw, as it rakes one point in its turn.
 * @param {BearScene} scene @param {string} point @param {number} at */
function paw({ cells, claws }, point, at) {
  const index = cells.findIndex((cell) => cell.id === point);
  const place = { "--x": index % 3, "--y": Math.floor(index / 3) };
  return drawing("bear_paw", {
    ...place,
    "--order": at / claws.length,
    "--share": 1 / claws.length,
  });
}

// These are drawn, since a browser that forces dark colours would darken a background under him.
const BANDS = ["#f6b48c", "#fad5a5", "#fdf0cb"];
/** @param {string} fill @param {number} y */
const band = (fill, y) => svg("rect", { y, width: 3, height: 1, fill });

/** @param {BearScene} scene */
export function bear(scene) {
  const needs = [0, 3, 6].map((first) => html("span", {}, String(scene.cells[first].needs)));
  return html(
    "div",
    { class: `fight ${scene.motion}` },
    !scene.is_edited && html("div", { class: "needs", "aria-hidden": "true" }, ...needs),
    html(
      "div",
      { class: "grid", role: "group", "aria-label": label("grid") },
      svg("svg", { class: "rows-of-power", viewBox: "0 0 3 3" }, ...BANDS.map(band)),
      drawing("bear"),
      ...scene.cells.map((cell) => cellOf(scene, cell)),
      scene.gin && gin(scene),
      ...(scene.verdict ? scene.claws.map((point, at) => paw(scene, point, at)) : []),
    ),
  );
}

/** Returns Gin's leap that brings the bear down, or else the bear over Gin. @param {EndingScene} scene */
export function ending({ seat, is_won }) {
  if (!is_won) return html("div", { class: "ending defeat" }, drawing("bear"), drawing("lost"));
  const stars = Array.from({ length: 12 }, (_, ray) => drawing("star", { "--ray": ray }));
  const fight = [drawing("bear"), drawing("bear_fallen"), drawing("gin")];
  return html("div", { class: "ending victory" }, ...stars, ...fight, seat !== null && puppy(seat));
}
