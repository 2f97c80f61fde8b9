// The button of an option, which for some must also do something that only a touch may do.
import { showsBox, switchBox } from "./box.js";
import { errands } from "./link.js";
import { readsAloud, switchReading } from "./speech.js";
import { counts, optionButton } from "./touch.js";

/** What a link does for the options that move a file.
 * @typedef {Partial<Record<string, (option: OptionData, button: HTMLElement) => void>>} Errands */

const SWITCHES = {
  read_aloud: { isOn: readsAloud, flip: switchReading },
  show_box: { isOn: showsBox, flip: switchBox },
};

/**
 * @param {OptionData} option
 * @param {import("./dom.js").Attributes} attributes
 * @param {import("./dom.js").Child[]} children
 */
export function control(option, attributes, ...children) {
  const button = optionButton(option, attributes, ...children);
  const { errand } = option;
  if (errand === "read_aloud" || errand === "show_box") {
    const { isOn, flip } = SWITCHES[errand];
    const follow = () => button.setAttribute("aria-checked", String(isOn()));
    button.setAttribute("role", "switch");
    button.onclick = (click) => {
      if (counts(click)) flip();
      follow();
    };
    follow();
  } else if (errand) {
    button.onclick = (click) => counts(click) && errands[errand]?.(option, button);
  }
  return button;
}
