// Akakabuto's grid, with Gin, the turned cards and the claws.
import { drawing, html } from "./dom.js";
import { label } from "./known.js";
import { back, puppy, turningOver } from "./pieces.js";
import { answering } from "./touch.js";

/** @param {CellData} cell */
function weaknessCard({ is_hit, face }) {
  const pictures = is_hit ? [drawing("star"), drawing("young_gin")] : [drawing("bear")];
  return html(
    "span",
    { class: `weakness ${is_hit ? "hit" : "miss"}` },
    ...pictures,
    html("b", {}, face),
  );
}

/** @param {BearScene} scene @param {CellData} cell */
function cellOf(scene, cell) {
  const card = cell.face && weaknessCard(cell);
  const claw = scene.claws.indexOf(cell.id);
  const contents = [
    cell.id === scene.turning && card ? turningOver(back("weakness"), card) : card,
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
      drawing("bear"),
      ...scene.cells.map((cell) => cellOf(scene, cell)),
      scene.gin && gin(scene),
    ),
  );
}

/** @param {EndingScene} scene */
export function ending({ seat, is_won }) {
  if (!is_won) return html("div", { class: "ending defeat" }, drawing("bear"));
  const stars = Array.from({ length: 12 }, (_, ray) => drawing("star", { "--ray": ray }));
  const hero = html("span", { class: "hero" }, drawing("young_gin"));
  const winner = seat !== null && puppy(seat);
  return html("div", { class: "ending victory" }, ...stars, drawing("bear"), hero, winner);
}
