// Returns what is wrong with the page's layout: overlaps, cut words, and controls out of reach.
() => {
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  const name = (it) => it.outerHTML.slice(0, 50);
  const faults = [];
  const crosses = (one, other) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1 &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1;

  const isInSight = (it) => {
    const { x, y, width, height } = it.getBoundingClientRect();
    return [y + 3, y + height - 3].every((at) => it.contains(document.elementFromPoint(x + width / 2, at)));
  };
  const controls = (selector) => all(selector).filter((it) => !it.closest("[inert]"));
  const waysOn = [".question .row", "#dock .main", ".choice .row", "#stage button", "#panel button, #dock button"]
    .map(controls)
    .find((found) => found.length);
  if (waysOn && !waysOn.some(isInSight)) faults.push(`${name(waysOn[0])} is out of sight`);
  const scrollers = all("main, #side, .panel");
  if (scrollers.some((it) => it.scrollTop)) faults.push("it does not open at its top");
  const hasMore = scrollers.some((it) => it.scrollHeight > it.clientHeight + 10);
  if (hasMore !== Boolean(all("#more-below").length)) faults.push("its arrow is wrong");
  for (const it of all("#dock button span")) {
    const [words, button] = [it, it.parentElement].map((each) => each.getBoundingClientRect());
    if (words.width > button.width) faults.push(`${name(it)} runs off its button`);
  }

  // From here on each part lies in its own place, as it does once one has scrolled to it.
  const unstuck = document.head.appendChild(document.createElement("style"));
  unstuck.textContent = "#dock, #dock .main, #panel, .rows { position: static !important }";
  for (const it of all("html, main, #side, #pan, .panel")) {
    if (it.scrollWidth > it.clientWidth + 1) faults.push(`${name(it)} scrolls sideways`);
  }
  const groups = [
    "#heading > *, #bar button, #news p, #stage, #players li, #caption > *, #panel, #dock button, #dock p",
    ".panel h2, .panel p, .panel .row, .panel summary",
    ".row > *",
  ];
  for (const parts of groups.map(all)) {
    for (const [at, one] of parts.entries()) {
      for (const other of parts.slice(0, at)) {
        if (crosses(one.getBoundingClientRect(), other.getBoundingClientRect()))
          faults.push(`${name(one)} overlaps ${name(other)}`);
      }
    }
  }
  if (document.getElementById("stage").offsetHeight < 80) faults.push("the game is out of sight");

  const pen = document.createElement("canvas").getContext("2d");
  const room = document.getElementById("bar").offsetWidth;
  for (const parent of all("#side :not(svg, svg *)")) {
    const holder = parent.closest("button, li, .panel, #caption, #heading, #dock p, #news p");
    for (const text of [...parent.childNodes].filter((it) => it instanceof Text)) {
      for (const { 0: word, index } of text.data.matchAll(/[\p{L}\d]+/gu)) {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const { fontWeight, fontSize, fontFamily } = getComputedStyle(parent);
        pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
        // A word that is nearly as wide as the window has to be broken.
        const couldFit = pen.measureText(word).width < 0.8 * room;
        const [lines, box] = [range.getClientRects(), holder.getBoundingClientRect()];
        const isOutside = [...lines].some((it) => it.left < box.left - 1 || it.right > box.right + 1);
        if (isOutside || (lines.length > 1 && couldFit)) faults.push(`${word} is cut`);
      }
    }
  }

  for (const it of all("#game button, #game input, #game summary")) {
    if (it.closest("[inert]")) continue;
    it.scrollIntoView({ block: "center" });
    const { x, y, width, height } = it.getBoundingClientRect();
    if (!it.contains(document.elementFromPoint(x + width / 2, y + height / 2)))
      faults.push(`${name(it)} is out of reach`);
  }
  unstuck.remove();
  for (const it of all("main, #side")) it.scrollTop = it.scrollHeight; // The next screen must undo this.
  return faults;
};
