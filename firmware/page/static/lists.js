// Menus, questions and reports, each as one list.
import { drawing, html } from "./dom.js";
import { control } from "./errands.js";
import { known } from "./known.js";
import { puppy, smallHand, token } from "./pieces.js";
import { answer, isComposing } from "./touch.js";

/** @param {RowData} row */
function rowContents({ label, value, detail, seat, cards, dogs, power, grid }) {
  const paws = Array.from({ length: power }, () => drawing("paw"));
  const marks = grid.map((isMarked) => html("i", { class: isMarked && "marked" }));
  return [
    seat !== null && puppy(seat),
    grid.length > 0 && html("span", { class: "marks", "aria-hidden": "true" }, ...marks),
    dogs.length > 0 && html("span", { class: "dogs" }, ...dogs.map((dog) => token(dog))),
    html("span", { class: "words" }, html("b", {}, label), detail && html("small", {}, detail)),
    power > 0 && html("span", { class: "paws" }, ...paws),
    cards.length > 0
      ? smallHand(cards, value)
      : value &&
        !(dogs.length === 1 && value === `${dogs[0].power}`) &&
        html("span", { class: "value" }, value),
  ];
}

/** @param {OptionData} option */
const optionRow = (option) =>
  html("li", {}, control(option, { class: "row" }, ...rowContents(option)));

/** @param {FieldData} field */
function typingField({ label, text, longest }) {
  const input = html("input", {
    type: "text",
    maxlength: longest,
    value: text,
    autocomplete: "off",
    enterkeyhint: "done",
  });
  input.oninput = () => answer("type", input.value);
  input.onkeydown = (event) => {
    if (event.key !== "Enter" || isComposing(event)) return;
    input.blur();
    /** @type {HTMLElement | null} */ (document.querySelector("#dock-buttons .main"))?.click();
  };
  return html("label", { class: "field" }, html("span", {}, label), input);
}

/** @param {string[]} lines */
export const paragraphs = (lines) => lines.map((line) => html("p", {}, line));

/** @param {{title: string, seat: number | null}} scene */
export const heading = ({ title, seat }) =>
  html("h2", {}, seat !== null && puppy(seat), html("span", {}, title));

/** Returns a list of options, under its heading if it is a sheet.
 * @param {ListScene} scene @param {OptionData[]} options */
export function list(scene, options) {
  const { is_sheet, field } = known.screen;
  const kinds = [
    is_sheet ? "sheet" : "choice",
    scene.is_question && "question",
    options[0]?.dogs[0] && "of-dogs",
  ];
  return html(
    "div",
    { class: ["panel", ...kinds.filter(Boolean)].join(" ") },
    is_sheet && heading(scene),
    ...paragraphs(is_sheet ? scene.lines : []),
    field && typingField(field),
    html("ul", { class: "rows" }, ...options.map(optionRow)),
  );
}

/** @param {ReportSection} section */
function reportSection(section) {
  const lines = paragraphs(section.lines);
  if (section.is_folded) return html("details", {}, html("summary", {}, section.title), ...lines);
  const rows = section.rows.map((row) => html("li", { class: "row" }, ...rowContents(row)));
  const listed = rows.length > 0 && html("ul", { class: "rows" }, ...rows);
  return html("section", {}, heading(section), listed, ...lines);
}

/** @param {ReportScene} scene */
export function report({ title, sections }) {
  const children = [sections[0].is_folded && html("h2", {}, title), ...sections.map(reportSection)];
  const attributes = {
    class: "panel sheet report",
    tabindex: 0,
    role: "group",
    "aria-label": title,
  };
  return html("div", attributes, ...children);
}
