// The board and who stands where. Names are the owner's text, so they only ever go in textContent.
const $ = (id) => document.getElementById(id);
const STEP = 100;
let squares = new Map(), tokens, pawns;

function shape(parent, tag, attributes = {}, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return parent.appendChild(node);
}

function element(parent, tag, className, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

function caption(parent, text, y, size, room, kind = "") {
  const node = shape(parent, "text", { y, "font-size": size, class: kind }, text);
  const width = node.getComputedTextLength();
  if (width > room) node.setAttribute("font-size", (size * room) / width);
}

export function drawBoard(board) {
  const svg = $("board"), [width, height] = board.size.map((side) => side * STEP);
  svg.replaceChildren();
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  shape(svg, "rect", { class: "land", x: 5, y: 5, width: width - 10, height: height - 10, rx: 30 });
  for (const [kind, x, y] of board.scenery) {
    const size = kind === "pine" ? 52 : 125;
    const box = { x: x * STEP - size / 2, y: y * STEP - size / 2, width: size, height: size };
    shape(svg, "image", { class: "scenery", href: `${kind}.svg`, ...box });
  }
  squares = new Map(board.squares.map((s) => [s.id, { ...s, x: s.at[0] * STEP, y: s.at[1] * STEP }]));
  const d = board.roads.map((ends) => ends.map((id, n) => `${"ML"[n]}${squares.get(id).x},${squares.get(id).y}`).join("")).join("");
  shape(svg, "path", { class: "road", d, "stroke-width": Math.min(20, (30 * squares.size) / board.roads.length) });
  for (const square of squares.values()) {
    const kind = square.kind || (square.mark === "star" ? "star" : square.mark ? "number" : "");
    const group = shape(svg, "g", { class: `square ${kind}`, transform: `translate(${square.x} ${square.y})` });
    shape(group, "circle", { r: square.radius * STEP });
    if (square.kind) caption(group, square.name, -2, 30, 145);
    else caption(group, square.name, square.mark ? 22 : 0, square.mark ? 19 : 24, 56);
    if (square.mark) caption(group, square.mark === "star" ? "★" : square.mark, -10, 42, 60, "mark");
    square.group = group;
  }
  tokens = shape(svg, "g");
  pawns = shape(svg, "g");
}

export function drawReach(reach) {
  for (const [id, square] of squares) {
    square.group.classList.toggle("reach", reach.squares.includes(id));
    square.group.classList.toggle("selected", reach.selected === id);
  }
}

function drawTokens(piles) {
  tokens.replaceChildren();
  for (const [id, pile] of piles) {
    const square = squares.get(id), pitch = Math.min(30, 110 / pile.length);
    for (const [index, token] of square ? pile.entries() : []) {
      const x = square.x + pitch * (index - (pile.length - 1) / 2);
      const group = shape(tokens, "g", { class: "token", transform: `translate(${x} ${square.y + 40})` });
      shape(group, "title", {}, token.name);
      shape(group, "circle", { r: 13 });
      shape(group, "text", { "font-size": 18 }, token.power);
    }
  }
}

function drawPawns(players) {
  while (pawns.children.length > players.length) pawns.lastChild.remove();
  for (const [seat, player] of players.entries()) {
    let pawn = pawns.children[seat];
    if (!pawn) {
      pawn = shape(pawns, "g", { class: `pawn seat${seat}` });
      shape(pawn, "circle", { r: 22 });
      shape(pawn, "text", { "font-size": 28 }, seat + 1);
    }
    const square = squares.get(player.square), here = players.filter((other) => other.square === player.square);
    if (!square) continue;
    const x = square.x + 38 * (here.indexOf(player) - (here.length - 1) / 2);
    pawn.style.transform = `translate(${x}px, ${square.y - (square.kind ? 46 : 30)}px)`;
  }
}

export function drawTable({ players = [], tokens: piles = [], riki }) {
  drawTokens(piles);
  drawPawns(players);
  $("table-mode").hidden = Boolean(riki);
  $("riki").hidden = !riki;
  $("players").replaceChildren();
  for (const [seat, player] of players.entries()) {
    const row = element($("players"), "li", `seat${seat}`);
    if (player.toPlay) row.ariaCurrent = "true";
    element(row, "b", "", `${player.name} `);
    element(row, "span", "place", player.place);
    const allies = element(row, "div", "allies");
    for (const ally of player.allies) element(allies, "span", "", `${ally.name} ${ally.power}`);
  }
  if (!riki) return;
  const [name, meter] = $("riki").children;
  name.textContent = riki.label;
  Object.assign(meter, { max: riki.danger, low: riki.danger / 2, high: riki.danger - 0.5, value: riki.level });
}
