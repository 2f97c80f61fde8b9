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

export function drawChoices(choices, choose) {
  $("choices").replaceChildren();
  for (const [index, { label, selected }] of choices.entries()) {
    element($("choices"), "button", selected ? "selected" : "", label).onclick = () => choose(index);
  }
}

export function drawStanding({ players = [], grid = [], riki }, labels) {
  for (const id of ["table-mode", "grid"]) $(id).hidden = Boolean(riki);
  for (const id of ["riki", "pan", "legend"]) $(id).hidden = !riki;
  $("grid").replaceChildren();
  for (const { name, needs, face, said } of grid) {
    const cell = element($("grid"), "li", face ?? "");
    element(cell, "span", "", `${name} · ${needs}`);
    element(cell, "b", "", said);
    element(cell, "i", "");
  }
  $("players").replaceChildren();
  for (const [seat, player] of players.entries()) {
    const row = element($("players"), "li", `seat${seat}`);
    if (player.toPlay) row.ariaCurrent = "true";
    element(row, "b", "", `${player.name} `);
    if (player.won) element(row, "span", "won", `★ ${labels.winner}`);
    element(row, "span", "place", player.place);
    const allies = element(row, "div", "allies");
    for (const ally of player.allies) element(allies, "span", "", `${ally.name} ${ally.power}`);
  }
  if (!riki) return;
  const [name, meter] = $("riki").children;
  name.textContent = riki.label;
  Object.assign(meter, { max: riki.danger, low: riki.danger / 2, high: riki.danger - 0.5, value: riki.level });
}
