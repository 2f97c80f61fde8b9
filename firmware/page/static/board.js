// The board, its pawns, and the squares that can be touched.
import { $, drawingAt, fill, html, prefersStillness, svg } from "./dom.js";
import { fit } from "./fit.js";
import { known } from "./known.js";
import { puppy } from "./pieces.js";
import { answer, counts, optionButton } from "./touch.js";

const STEP = 140; // milliseconds from one square to the next
const FARTHEST_TOUCH = 80; // pixels from a square, beyond which a touch was meant for none
const NAMED_RADIUS = 19; // pixels, from which a small square has room for its name
const PLACES = 12; // around a square, at which a pawn may stand

/** @typedef {import("./fit.js").Placed} Placed */
/** @typedef {import("./fit.js").Fit} Fit */

/** @type {Fit | undefined} */
let laid;
/** The square that each pawn was last drawn on. @type {string[]} */
let pawnSquares = [];

/** Returns a name, squeezed and cut to a width.
 * @param {string} name @param {number} y @param {number} size @param {number} width @param {string} kind */
function nameAt(name, y, size, width, kind) {
  const most = Math.floor(width / (0.45 * size));
  const shown = name.length > most ? `${name.slice(0, most - 1)}…` : name;
  const isTight = shown.length * 0.6 * size > width;
  const squeeze = isTight ? { textLength: width, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg("text", { class: kind, y, "font-size": size, ...squeeze }, shown);
}

/** @param {Placed} square */
function largeSquare({ id, name, r, dog }) {
  const left = known.standing.tokens[id] ?? [];
  const shown = left[0] ?? dog;
  const pips = left.slice(0, 8).map((each, index, all) => {
    const angle = -Math.PI / 2 + (index - (all.length - 1) / 2) * 0.36;
    const [cx, cy] = [r * Math.cos(angle), r * Math.sin(angle)];
    return svg("circle", { class: "pip", cx, cy, r: 0.13 * r, fill: each.ink });
  });
  return [
    svg("circle", { r, fill: dog?.ground, stroke: dog?.ink }),
    shown
      ? drawingAt(shown.drawing, 0, -0.12 * r, 1.35 * r, {
          "--coat": shown.coat,
          opacity: left.length ? 1 : 0.25,
        })
      : drawingAt("mountain", 0, -0.2 * r, 1.25 * r),
    ...pips,
    nameAt(name, 0.76 * r, Math.max(11, 0.36 * r), 3.1 * r, "name"),
  ];
}

/** @param {Placed} square */
function smallSquare({ kind, name, number, r }) {
  const isNamed = r >= NAMED_RADIUS;
  const y = isNamed && kind !== "plain" ? -0.24 * r : 0;
  const size = isNamed ? 1.1 * r : 1.45 * r;
  return [
    svg("circle", { r }),
    kind === "star" && drawingAt("star", 0, y, size),
    kind === "number" &&
      svg("text", { class: "mark", y: y + 0.04 * r, "font-size": size }, `${number}`),
    isNamed && nameAt(name, y ? 0.52 * r : 0, 0.42 * r, 1.5 * r, "small"),
  ];
}

/** Draws the roads and the squares, but no pawns. @param {BoardData} board @param {Fit} laid */
function drawLand(board, { width, height, radius, squares, place }) {
  const all = [...squares.values()];
  const scenery = board.scenery.flatMap(([kind, ...at]) => {
    const { x, y } = place(...at);
    const size = radius * (kind === "pine" ? 1.3 : 2.9);
    const isInside = Math.min(x, y, width - x, height - y) > size / 2 + 3;
    const isFree = all.every((it) => Math.hypot(it.x - x, it.y - y) > it.r + size / 2);
    return isInside && isFree ? [drawingAt(kind, x, y, size, { class: kind })] : [];
  });
  const d = board.roads
    .map((ends) => ends.map((id) => `${squares.get(id)?.x} ${squares.get(id)?.y}`).join("L"))
    .map((road) => `M${road}`)
    .join("");
  const road = radius * Math.min(0.6, squares.size / board.roads.length);
  const drawn = all
    .sort((one, other) => one.r - other.r)
    .map((square) =>
      svg(
        "g",
        { class: `square ${square.kind}`, transform: `translate(${square.x} ${square.y})` },
        ...(square.r > radius ? largeSquare(square) : smallSquare(square)),
      ),
    );
  $("board").setAttribute("viewBox", `0 0 ${width} ${height}`);
  fill(
    $("board"),
    ...scenery,
    svg("path", { class: "verge", d, "stroke-width": road + 2 }),
    svg("path", { class: "road", d, "stroke-width": road }),
    ...drawn,
  );
}

/** @typedef {{x: number, y: number}} Point */

/**
 * Returns the place beside a square that hides least of the other squares and pawns.
 * @param {Fit} laid @param {string} id @param {Point[]} pawns those that have a place already
 */
function placeBeside({ squares, radius, width, height }, id, pawns) {
  const square = /** @type {Placed} */ (squares.get(id));
  const others = [...squares.values()].filter((other) => other !== square);
  const inTheWay = [...others, ...pawns.map((pawn) => ({ ...pawn, r: 1.4 * radius }))];
  const places = Array.from({ length: PLACES }, (_, place) => {
    const angle = (2 * Math.PI * place) / PLACES;
    const far = square.r + (square.r > radius ? 0.2 : 0.7) * radius;
    const [x, y] = [square.x + far * Math.sin(angle), square.y - far * Math.cos(angle)];
    const gaps = inTheWay.map((it) => Math.hypot(it.x - x, it.y - y) - it.r);
    const room = Math.min(1.3 * radius, x, y - 4, width - x, height - y - 4, ...gaps);
    // A pawn that is about as near to another square leaves it unclear where it stands.
    const clearance = Math.min(2 * radius, ...gaps) / 2;
    const hidesTheName = square.r > radius && Math.cos(angle) < -0.1;
    return { x, y, score: room + clearance + Math.cos(angle) - (hidesTheName ? radius : 0) };
  });
  return places.reduce((best, place) => (place.score > best.score ? place : best));
}

/** @param {Point} point */
const standingAt = ({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` });

/** Puts each pawn on its square, and returns for how many milliseconds any of them walks.
 * @param {Fit} laid */
function movePawns(laid) {
  const { players, seat: toPlay } = known.standing;
  if ($("pawns").children.length !== players.length) {
    fill(
      $("pawns"),
      ...players.map((_player, seat) => html("div", { class: "pawn" }, puppy(seat))),
    );
    pawnSquares = [];
  }
  /** @type {Point[]} */
  const places = [];
  let longest = 0;
  for (const [seat, { road, is_out }] of players.entries()) {
    const pawn = /** @type {HTMLElement} */ ($("pawns").children[seat]);
    const [from, to] = [pawnSquares[seat], road[road.length - 1]];
    const { transform } = pawn.style;
    places.push(placeBeside(laid, to, places));
    Object.assign(pawn.style, standingAt(places[seat]));
    pawn.classList.toggle("to-play", seat === toPlay);
    pawn.classList.toggle("out", is_out);
    pawn.dataset.square = pawnSquares[seat] = to;
    if (!from || from === to || prefersStillness()) continue;
    const way = road.includes(from) ? road.slice(road.lastIndexOf(from)) : [from, to];
    const duration = Math.min(900, STEP * Math.max(3, way.length - 1));
    const between = way.slice(1, -1).map((id) => /** @type {Placed} */ (laid.squares.get(id)));
    pawn.animate([{ transform }, ...[...between, places[seat]].map(standingAt)], { duration });
    longest = Math.max(longest, duration);
  }
  return longest;
}

/** Returns the offered squares, each with its option. */
function offered() {
  return known.screen.options.flatMap((option) => {
    const square = laid?.squares.get(option.square);
    return square ? [{ option, square }] : [];
  });
}

/** On a board that pans, brings into view the squares that are offered, or else the pawn in play. */
function panToThePlay() {
  const here = laid?.squares.get(pawnSquares[known.standing.seat ?? 0]);
  const squares = offered().map(({ square }) => square);
  if (!here) return;
  const { clientWidth, clientHeight } = $("pan");
  /** @param {"x" | "y"} axis @param {number} room */
  const start = (axis, room) => {
    const along = (squares.length ? squares : [here]).map((square) => square[axis]);
    const middle = (Math.min(...along) + Math.max(...along)) / 2;
    // If they cannot all be seen at once, the first of them is.
    const reach = room / 2 - 30;
    return Math.max(along[0] - reach, Math.min(along[0] + reach, middle)) - room / 2;
  };
  $("pan").scrollTo(start("x", clientWidth), start("y", clientHeight));
}

/** @param {Placed} square */
const ringAround = ({ x, y, r }) => ({
  "--x": `${x}px`,
  "--y": `${y}px`,
  "--r": `${Math.max(12, r + 1)}px`,
});

/** Lays the board out anew, for a new board or a new size. */
export function layOut() {
  laid = undefined;
  pawnSquares = [];
}

/** Draws the board as it stands, and returns for how many milliseconds a pawn walks.
 * @param {BoardData} board @param {boolean} hasChanged whether anything on it may have */
export function drawBoard(board, hasChanged) {
  if (!laid || hasChanged) {
    laid ??= fit(board, $("pan").offsetWidth, $("pan").offsetHeight);
    const { width, height, radius } = laid;
    Object.assign($("land").style, { width: `${width}px`, height: `${height}px` });
    $("land").style.setProperty("--radius", `${radius}px`);
    const pans = width > $("pan").offsetWidth;
    $("pan").classList.toggle("pans", pans);
    if (pans) $("pan").tabIndex = 0;
    else $("pan").removeAttribute("tabindex");
    drawLand(board, laid);
  }
  const rings = offered().map(({ option, square }) =>
    optionButton(option, {
      "aria-label": `${option.label}, ${option.detail || option.value}`,
      class: option.detail && "in-vain",
      ...ringAround(square),
    }),
  );
  const pointers = known.screen.scene.squares.flatMap((id) => {
    const square = laid?.squares.get(id);
    return square ? [html("i", { "data-pointed": id, ...ringAround(square) })] : [];
  });
  fill($("reach"), ...rings, ...pointers);
  const walk = movePawns(laid);
  panToThePlay();
  return walk;
}

// A finger is wider than a square, so a touch beside the rings picks the nearest.
$("land").onclick = (click) => {
  const { left, top } = $("land").getBoundingClientRect();
  const [nearest] = offered()
    .map(({ option, square: { x, y, r } }) => {
      return { option, far: Math.hypot(click.clientX - left - x, click.clientY - top - y) - r };
    })
    .sort((one, other) => one.far - other.far);
  if (nearest?.far < FARTHEST_TOUCH && counts(click)) answer("choose", nearest.option.id);
};
