// What lies beside the board: whose turn it is, Riki's meter, and each player's allies.
import { $, drawing, fill, html } from "./dom.js";
import { known, label } from "./known.js";
import { puppy, token } from "./pieces.js";

/** @param {RikiData} riki */
function meter({ level, danger, label: name }) {
  return html(
    "div",
    { id: "riki", role: "img", "aria-label": name, class: level === danger ? "danger" : "" },
    drawing("riki"),
    html("span", { class: "meter", "--share": level / danger }, html("span")),
    html("b", {}, `${level}/${danger}`),
  );
}

/** @param {PlayerData} player @param {number} seat */
function playerChip({ name, label: inWords, allies, hand, is_fighting, is_out }, seat) {
  const { allies_needed, seat: toPlay } = known.standing;
  const places = Array.from({ length: allies_needed }, (_, place) =>
    allies[place] ? token(allies[place], { hasPower: false }) : html("i"),
  );
  const cards = hand.map((card) =>
    html("span", { "--ink": known.pieces.spirit_inks[card - 1] }, String(card)),
  );
  const chip = html(
    "div",
    { class: `player${is_out ? " out" : ""}`, role: "img", "aria-label": inWords },
    puppy(seat),
    html("b", {}, name),
    html("span", { class: "allies" }, is_fighting && !is_out && drawing("claws"), ...places),
    hand.length > 0 && html("span", { class: "open-hand" }, ...cards),
  );
  const ink = known.pieces.seat_inks[seat];
  return html("li", { "aria-current": seat === toPlay && "true", "--seat": ink }, chip);
}

export function drawStanding() {
  const { title, seat, riki, players, rally } = known.standing;
  if (riki) fill($("heading"), meter(riki));
  else fill($("heading"), seat !== null && puppy(seat), html("b", {}, title));
  fill($("rally"), drawing("claws"), label("rally"));
  $("rally").hidden = !rally;
  $("rally").setAttribute("aria-label", rally);
  fill($("players"), ...players.map(playerChip));
}
