// What does not fit scrolls, and an arrow shows that there is more below.
import { $ } from "./dom.js";

const SLACK = 10; // pixels of padding, which are not worth an arrow
const scrollers = () => [...document.querySelectorAll("main, #side, .panel")];

export function pointAtMore() {
  const arrow = $("more-below");
  const more = scrollers().find((it) => it.scrollHeight - it.scrollTop - it.clientHeight > SLACK);
  arrow.hidden = !more;
  if (!more) return;
  const { right, bottom } = more.getBoundingClientRect();
  const aboveTheDock = Math.min(bottom, $("dock").getBoundingClientRect().top || bottom);
  arrow.style.translate = `${right}px ${aboveTheDock}px`;
}

export function scrollToTheTop() {
  for (const each of scrollers()) each.scrollTop = 0;
}

for (const type of ["scroll", "resize", "toggle"]) addEventListener(type, pointAtMore, true);
