// A hand of spirit cards, from which one card or a few may be picked by touch.
import { html } from "./dom.js";
import { label } from "./known.js";
import { spiritCard } from "./pieces.js";
import { answering, optionButton } from "./touch.js";

/** In a challenge a touch plays the card, and in a swap it raises or lowers it.
 * @param {HandScene} scene @param {OptionData[]} options @param {number} at */
function cardAt({ cards, raised, picks_several }, options, at) {
  const [card, isRaised] = [spiritCard(cards[at]), raised.includes(at)];
  if (picks_several) return optionButton(options[at], { "aria-pressed": `${isRaised}` }, card);
  const option = options.find((each) => each.cards[0] === cards[at]);
  if (!option) return html("span", { class: isRaised && "raised" }, card);
  const attributes = { "aria-label": option.label, class: "answer" };
  if (cards.indexOf(cards[at]) === at) return optionButton(option, attributes, card);
  const twin = html("button", { type: "button", ...attributes }, card);
  twin.onclick = answering("choose", option.id);
  return twin;
}

/** Returns the hand, and any advice that goes with it.
 * @param {HandScene} scene @param {OptionData[]} options */
export function hand(scene, options) {
  const cards = scene.cards.map((_card, at) => cardAt(scene, options, at));
  const group = html(
    "div",
    { class: "hand", role: "group", "aria-label": label("hand") },
    ...cards,
  );
  return {
    picture: html("div", { class: "shown" }, group),
    buttons: scene.picks_several ? [html("p", { class: "advice" }, label("touchCards"))] : [],
  };
}
