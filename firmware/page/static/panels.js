// What stands beside the box and the board. Names are the owner's text, so they only ever go in textContent.
export const $ = (id) => document.getElementById(id);

function element(parent, tag, className, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

export function drawGuide(guide) {
  $("rules").replaceChildren();
  for (const [heading, ...paragraphs] of guide) {
    const section = element($("rules"), "section", "");
    element(section, "h3", "", heading);
    for (const paragraph of paragraphs) element(section, "p", "", paragraph);
  }
}

export function drawChoices(choices, click) {
  document.body.classList.toggle("choosing", choices.length > 0);
  const hadFocus = $("choices").contains(document.activeElement);
  $("choices").replaceChildren();
  for (const [index, { label, selected }] of choices.entries()) {
    element($("choices"), "button", selected ? "selected" : "", label).onclick = (event) => click(event, `choose ${index}`);
  }
  const selected = $("choices").querySelector(".selected");
  if (selected) $("choices").scrollTo(selected.offsetLeft - 60, selected.offsetTop - 50);
  if (hadFocus) (selected ?? $("button")).focus();
}

// The cells are made once, or the moving cursor would take one away in the middle of a click.
function drawGrid(grid, click) {
  for (const [index, cell] of grid.entries()) {
    const item = $("grid").children[index] ?? element($("grid"), "li", "");
    if (!item.firstChild) {
      const button = element(item, "button", "");
      for (const tag of ["span", "b", "i"]) element(button, tag, "");
      for (const part of ["name", "needs"]) element(button.firstChild, "small", part);
    }
    const button = item.firstChild, [name, said, gin] = button.children;
    item.className = [cell.face, ...["gin", "cursor", "claws"].filter((mark) => cell[mark])].join(" ");
    name.firstChild.textContent = `${cell.name} · `;
    name.lastChild.textContent = cell.needs;
    said.textContent = cell.said;
    gin.textContent = cell.gin ? "Gin" : "";
    if (!cell.click && button === document.activeElement) $("button").focus();
    button.disabled = !cell.click;
    button.onclick = (event) => click(event, cell.click);
  }
}

export function drawStanding({ table: { players = [], grid = [], riki, hand = [], goal, rally = "" }, labels, choices }, click) {
  document.body.dataset.mode = riki ? "full" : "table";
  $("goal").textContent = goal;
  if ($("rally").textContent !== rally) $("rally").textContent = rally;
  $("hand").replaceChildren();
  for (const card of hand) element($("hand"), "li", "", card);
  $("table-mode").hidden = Boolean(riki);
  $("riki").hidden = !riki;
  $("grid").hidden = !grid.length;
  for (const id of ["pan", "legend"]) $(id).hidden = grid.length > 0;
  drawGrid(grid, click);
  $("players").replaceChildren();
  for (const [seat, player] of players.entries()) {
    const row = element($("players"), "li", `seat${seat}`);
    const index = choices.findIndex((choice) => choice.seat === seat);
    if (index >= 0) {
      row.classList.add("reach");
      row.onclick = (event) => click(event, `choose ${index}`);
    }
    if (player.toPlay) row.ariaCurrent = "true";
    element(row, "b", "", `${player.name} `);
    if (player.won) element(row, "span", "won", `★ ${labels.winner}`);
    element(row, "span", "place", player.place);
    const allies = element(row, "div", "allies");
    element(allies, "small", "count", `${player.allies.length}/${player.needed}`);
    for (const ally of player.allies) {
      const token = element(allies, "div", "ally");
      element(token, "span", "", ally.name);
      element(token, "b", "", ally.power);
    }
    if (player.hand.length) element(allies, "small", "cards", player.hand.join(" "));
  }
  if (!riki) return;
  const [name, meter] = $("riki").children;
  name.textContent = riki.label;
  Object.assign(meter, { max: riki.danger, low: riki.danger / 2, high: riki.danger - 0.5, value: riki.level });
}
