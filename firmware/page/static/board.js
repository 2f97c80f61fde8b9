// The board, drawn in real pixels so that no name shrinks. If it must, it grows and is panned.
import { $ } from "./panels.js";

const LEAST_TEXT = 11, LEAST_STEP = 44, MOST_STEP = 150;
const ruler = document.createElement("canvas").getContext("2d");
let squares = new Map(), step, tokens, pawns;

function shape(parent, tag, attributes = {}, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return parent.appendChild(node);
}

function measured(name, size, bold, room) {
  ruler.font = `${bold ? 700 : 400} ${size}px system-ui, sans-serif`;
  const lines = [];
  for (const word of name.match(/\s*[^\s-]{1,24}-?|\s*-/g) ?? []) {
    if (lines.length && ruler.measureText(lines.at(-1) + word).width <= room) lines[lines.length - 1] += word;
    else lines.push(word);
  }
  const width = Math.max(0, ...lines.map((line) => ruler.measureText(line.trim()).width));
  return { lines, size, width, height: lines.length * (size + 1) };
}

const overlap = (a, b) => 2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;

// Each name goes inside its square if it fits, and otherwise on a free side. False if one has none.
function place(board) {
  squares = new Map(board.squares.map((s) => [s.id, { ...s, x: s.at[0] * step, y: s.at[1] * step, r: s.radius * step }]));
  const taken = [...squares.values()].map(({ x, y, r }) => ({ x, y, width: 1.8 * r, height: 1.8 * r }));
  const inside = ({ x, y, width, height }) => [[x, width], [y, height]].every(([at, side], n) => at > side / 2 && at < board.size[n] * step - side / 2);
  let fits = true;
  for (const square of squares.values()) {
    const { x, y, r, kind, mark, name } = square, size = Math.max(LEAST_TEXT, Math.min(16, step * (kind ? 0.24 : 0.18)));
    let label = measured(name, size, kind, 1.6 * r);
    if (label.width <= (mark ? 1.3 : 1.85) * r && label.height <= (mark ? 0.75 : kind ? 0.9 : 1.2) * r) {
      square.label = { ...label, dx: 0, dy: mark ? 0.48 * r : kind ? -0.08 * r : 0 };
      continue;
    }
    label = measured(name, size, kind, 70);
    const across = r + label.width / 2 + 3, down = r + label.height / 2 + 1;
    const sides = [[0, 1], [0, -1], [1, 0], [-1, 0], [0.8, 0.9], [-0.8, 0.9], [0.8, -0.9], [-0.8, -0.9]]
      .map(([a, d]) => ({ ...label, dx: a * across, dy: d * down, x: x + a * across, y: y + d * down, beside: true }));
    const free = sides.find((side) => inside(side) && !taken.some((other) => overlap(side, other)));
    fits &&= Boolean(free);
    taken.push((square.label = free ?? sides[0]));
  }
  return fits;
}

export function drawBoard(board) {
  const room = [$("pan").offsetWidth - 2, innerHeight - 150];
  step = Math.max(LEAST_STEP, Math.min(...room.map((side, n) => side / board.size[n])));
  while (!place(board) && step < MOST_STEP) step *= 1.1;
  const svg = $("board"), [width, height] = board.size.map((side) => side * step);
  svg.replaceChildren();
  svg.setAttribute("width", width);
  svg.setAttribute("height", height);
  shape(svg, "rect", { class: "land", x: 3, y: 3, width: width - 6, height: height - 6, rx: 16 });
  for (const [kind, x, y] of board.scenery) {
    const size = step * (kind === "pine" ? 0.52 : 1.25);
    shape(svg, "image", { class: "scenery", href: `${kind}.svg`, x: x * step - size / 2, y: y * step - size / 2, width: size, height: size });
  }
  const d = board.roads.map((ends) => ends.map((id, n) => `${"ML"[n]}${squares.get(id).x},${squares.get(id).y}`).join("")).join("");
  shape(svg, "path", { class: "road", d, "stroke-width": step * Math.min(0.18, (0.3 * squares.size) / board.roads.length) });
  for (const square of squares.values()) {
    const { mark, label, r } = square, kind = square.kind || (mark === "star" ? "star" : mark ? "number" : "");
    const group = shape(svg, "g", { class: `square ${kind}`, transform: `translate(${square.x} ${square.y})` });
    shape(group, "circle", { r });
    shape(group, "ellipse", { class: "touch", rx: Math.max(r, LEAST_STEP / 2), ry: Math.max(r, LEAST_STEP / 2) });
    const name = shape(group, "text", { "font-size": label.size, class: label.beside ? "beside" : "" });
    for (const [row, line] of label.lines.entries()) {
      shape(name, "tspan", { x: label.dx, y: label.dy + (row - (label.lines.length - 1) / 2) * (label.size + 1) }, line);
    }
    if (mark) shape(group, "text", { y: label.beside ? 0 : -0.3 * r, "font-size": r, class: "mark" }, mark === "star" ? "★" : mark);
    square.group = group;
  }
  tokens = shape(svg, "g");
  pawns = shape(svg, "g");
}

function bringIntoView({ x, y }) {
  const pan = $("pan"), near = (at, from, side) => at > from + step && at < from + side - step;
  if (near(x, pan.scrollLeft, pan.clientWidth) && near(y, pan.scrollTop, pan.clientHeight)) return;
  pan.scrollTo({ left: x - pan.clientWidth / 2, top: y - pan.clientHeight / 2, behavior: "smooth" });
}

export function drawReach(choices, click) {
  for (const [id, square] of squares) {
    const index = choices.findIndex((choice) => choice.square === id);
    square.group.classList.toggle("reach", index >= 0);
    square.group.classList.toggle("selected", Boolean(choices[index]?.selected));
    square.group.onclick = index < 0 ? null : (event) => click(event, `choose ${index}`);
    if (choices[index]?.selected) bringIntoView(square);
  }
}

function drawTokens(piles) {
  tokens.replaceChildren();
  for (const [id, pile] of piles) {
    const square = squares.get(id), r = Math.max(7, 0.13 * step), pitch = Math.min(2.1 * r, (1.2 * square.r) / pile.length);
    for (const [index, token] of pile.entries()) {
      const x = square.x + pitch * (index - (pile.length - 1) / 2);
      const group = shape(tokens, "g", { class: "token", transform: `translate(${x} ${square.y + 0.56 * square.r})` });
      group.onclick = (event) => square.group.onclick?.(event);
      shape(group, "title", {}, token.name);
      shape(group, "circle", { r });
      shape(group, "text", { "font-size": Math.max(LEAST_TEXT, 1.4 * r) }, token.power);
    }
  }
}

// Pawns stand on the rim, each seat in its own place, so that they hide no number.
function drawPawns(players) {
  while (pawns.children.length > players.length) pawns.lastChild.remove();
  const r = Math.max(9, 0.18 * step);
  for (const [seat, player] of players.entries()) {
    let pawn = pawns.children[seat];
    if (!pawn) {
      pawn = shape(pawns, "g", { class: `pawn seat${seat}` });
      shape(pawn, "circle", { r });
      shape(pawn, "text", { "font-size": 1.3 * r }, seat + 1);
    }
    const square = squares.get(player.square), far = square.r + (square.kind ? 0 : 0.45 * r);
    const turn = ((square.kind ? [235, 260, 285, 310] : [205, 335, 160, 20])[seat] * Math.PI) / 180;
    pawn.style.transform = `translate(${square.x + far * Math.cos(turn)}px, ${square.y + far * Math.sin(turn)}px)`;
    pawn.classList.toggle("won", player.won);
    if (player.toPlay) bringIntoView(square);
  }
}

export function drawPieces({ players = [], tokens: piles = [] }) {
  drawTokens(piles);
  drawPawns(players);
}
