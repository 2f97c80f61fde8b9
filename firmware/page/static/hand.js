// A hand of spirit cards, from which one card or a few may be picked by touch.
import { fill, html } from "./dom.js";
import { known, label } from "./known.js";
import { spiritCard } from "./pieces.js";
import { answering, counts, followGate, optionButton } from "./touch.js";

/** Returns whether each card is among `raised`. @param {number[]} cards @param {number[]} raised */
function areRaised(cards, raised) {
  /** @param {number[]} among @param {number} card */
  const count = (among, card) => among.filter((each) => each === card).length;
  return cards.map((card, at) => count(cards.slice(0, at), card) < count(raised, card));
}

/** In a challenge a touch plays the card. @param {HandScene} scene @param {OptionData[]} options */
function cardsToPlay({ cards }, options) {
  return cards.map((card, at) => {
    const option = /** @type {OptionData} */ (options.find((each) => each.cards[0] === card));
    const attributes = { "aria-label": option.label, class: "answer" };
    if (cards.indexOf(card) === at) return optionButton(option, attributes, spiritCard(card));
    const twin = html("button", { type: "button", ...attributes }, spiritCard(card));
    twin.onclick = answering("choose", option.id);
    return twin;
  });
}

/** In a swap a touch raises or lowers a card, and the button of that pick shows.
 * @param {HandScene} scene @param {OptionData[]} options */
function cardsToGive({ cards, raised }, options) {
  const picked = areRaised(cards, raised);
  const advice = html("p", { class: "advice", role: "status" });
  const gives = options.map((option) => optionButton(option, { class: "main" }, option.label));
  const toggles = cards.map((card) =>
    html("button", { type: "button", class: "answer" }, spiritCard(card)),
  );

  function follow() {
    const pick = String(cards.filter((_card, at) => picked[at]));
    for (const [at, toggle] of toggles.entries())
      toggle.setAttribute("aria-pressed", `${picked[at]}`);
    for (const [at, give] of gives.entries()) give.hidden = String(options[at].cards) !== pick;
    const isWrong = gives.every((give) => give.hidden);
    fill(advice, label(isWrong ? (pick ? "tooManyCards" : "tooFewCards") : "touchCards"));
  }
  for (const [at, toggle] of toggles.entries()) {
    toggle.onclick = (click) => {
      if (!counts(click)) return;
      picked[at] = !picked[at];
      follow();
      followGate();
    };
  }
  follow();
  return { cards: toggles, buttons: [advice, ...gives] };
}

/** Returns the hand, and any buttons that go with it. @param {HandScene} scene */
export function hand(scene) {
  const options = known.screen.options.filter((option) => option.cards.length);
  const isRaised = areRaised(scene.cards, scene.raised);
  /** @type {{cards: HTMLElement[], buttons: HTMLElement[]}} */
  let parts = {
    cards: scene.cards.map((card, at) =>
      html("span", { class: isRaised[at] ? "raised" : "" }, spiritCard(card)),
    ),
    buttons: [],
  };
  if (scene.picks_several) parts = cardsToGive(scene, options);
  else if (options.length) parts.cards = cardsToPlay(scene, options);
  const cards = html(
    "div",
    { class: "hand", role: "group", "aria-label": label("hand") },
    ...parts.cards,
  );
  return {
    picture: html("div", { class: "shown" }, cards),
    buttons: parts.buttons,
  };
}
