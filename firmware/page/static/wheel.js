// The spinner: a wheel of the edition's own faces. Its hub has the result, to be read from afar.
import { drawing, drawingAt, html, svg } from "./dom.js";
import { known } from "./known.js";

const RADIUS = 98;
const TURNS = 2; // whole ones, before it stops
let spins = 0; // This picks among equal faces, and stays the same while a sheet is open.

/** @param {number} degrees from the top @param {number} radius */
function pointAt(degrees, radius) {
  const angle = (degrees * Math.PI) / 180;
  return `${radius * Math.sin(angle)} ${-radius * Math.cos(angle)}`;
}

function faces() {
  const { faces } = known.pieces;
  const turn = 360 / faces.length;
  const size = Math.min(34, (1.15 * turn * Math.PI * 74) / 180 / 1.6);
  const y = -RADIUS + 5 + 0.62 * size;
  const [from, to] = [-turn / 2, turn / 2].map((edge) => pointAt(edge, RADIUS));
  const d = `M0 0L${from}A${RADIUS} ${RADIUS} 0 0 1 ${to}Z`;
  return faces.map(([face, fill], index) =>
    svg(
      "g",
      { transform: `rotate(${turn * index})` },
      faces.length > 1
        ? svg("path", { d, fill, "stroke-width": Math.min(1.2, turn / 12) })
        : svg("circle", { r: RADIUS, fill }),
      face === "star"
        ? drawingAt("shooting_star", 0, y, 1.1 * size)
        : svg("text", { y, "font-size": size }, String(face)),
    ),
  );
}

/** @param {WheelScene} scene */
export function wheel({ face }) {
  if (!known.screen.is_sheet) spins = known.screen.question;
  const all = known.pieces.faces;
  const places = all.flatMap(([each], index) => (each === face ? [index] : []));
  const stop = (-360 / all.length) * (places[spins % places.length] ?? 0);
  const disc = svg(
    "svg",
    { viewBox: "-100 -100 200 200" },
    ...faces(),
    svg("circle", { class: "rim", r: RADIUS }),
  );
  const result =
    face === null ? drawing("young_gin") : face === "star" ? drawing("shooting_star") : `${face}`;
  return html(
    "div",
    { class: "wheel", "aria-hidden": "true", "data-face": face },
    html(
      "div",
      { class: "disc", "--stop": `${stop}deg`, "--from": `${-360 * (TURNS + 1)}deg` },
      disc,
    ),
    html("div", { class: "hub" }, html("span", { class: "result" }, result)),
    html("div", { class: "pointer" }),
  );
}
