// Files that go out of the page and come into it. Each says what became of it, under its button.
import { html } from "./dom.js";
import { label } from "./known.js";

const STALL = 15000; // milliseconds without a byte

/** Says something under a button. @param {HTMLElement} button @param {import("./dom.js").Child[]} news */
function tell(button, ...news) {
  document.getElementById("file-news")?.remove();
  const told = html("p", { id: "file-news", role: "status" }, ...news);
  button.after(told);
  told.scrollIntoView({ block: "nearest" });
}

/** @param {LabelKey} key @param {() => unknown} act */
const offer = (key, act) =>
  Object.assign(html("button", { type: "button" }, label(key)), { onclick: act });

/** A browser may refuse the share sheet if the touch was too long ago, so it is offered again.
 * @param {File} file @param {HTMLElement} button @param {boolean} isInATouch */
async function share(file, button, isInATouch) {
  try {
    await navigator.share({ files: [file] });
    tell(button, label("fileShared"));
  } catch (error) {
    const isRefused = isInATouch && /** @type {Error} */ (error).name !== "AbortError";
    const again = offer("share", () => share(file, button, true));
    tell(button, label("fileNotSaved"), isRefused ? ` ${label("useABrowser")}` : again);
  }
}

/**
 * Hands a file to the browser. A page cannot know whether a download was saved, so it never says so.
 * @param {string} name @param {BlobPart} contents @param {HTMLElement} button
 */
export function save(name, contents, button) {
  // Chromium shares only files whose ending is on its list, which has no .json or .toml.
  const file = name.endsWith(".pdf")
    ? new File([contents], name, { type: "application/pdf" })
    : new File([contents], `${name}.txt`, { type: "text/plain" });
  const canShare = Boolean(navigator.canShare?.({ files: [file] }));
  // In an iPhone's home-screen app a download saves nothing, or opens a preview with no way back.
  if ("standalone" in navigator && navigator.standalone) {
    if (canShare) share(file, button, false);
    else tell(button, `${label("fileNotSaved")} ${label("useABrowser")}`);
    return;
  }
  // With its real type a PDF would be shown in place of the game.
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60000, href);
  const otherwise = canShare
    ? offer("share", () => share(file, button, true))
    : label("useABrowser");
  tell(button, `${label("fileSent").replace("…", name)} `, otherwise);
}

/** Returns a PDF of the site's, or throws if it fails or stalls. The browser's cache is passed over,
 * since it may hold what the host got wrong. @param {string} name */
async function fetchPdf(name) {
  const stop = new AbortController();
  let watchdog = setTimeout(() => stop.abort(), STALL);
  const { body } = await fetch(`../${name}`, { signal: stop.signal, cache: "reload" });
  const reader = /** @type {ReadableStream} */ (body).getReader();
  const parts = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    clearTimeout(watchdog);
    watchdog = setTimeout(() => stop.abort(), STALL);
  }
  clearTimeout(watchdog);
  const pdf = new Blob(parts);
  const ends = (await pdf.slice(0, 4).text()) + (await pdf.slice(-9).text());
  if (!/^%PDF.*%%EOF/s.test(ends)) throw new Error(`${name} is not a whole PDF.`);
  return pdf;
}

/** @param {string} name @param {HTMLElement} button */
export async function savePdf(name, button) {
  tell(button, label("pdfComing"));
  try {
    save(name, await fetchPdf(name), button);
  } catch {
    tell(
      button,
      label("pdfFailed"),
      offer("tryAgain", () => savePdf(name, button)),
    );
  }
}

/**
 * Asks for a file. Of one that is too large, only enough is read for the firmware to say so.
 * @param {number} limit in bytes
 * @param {(file: {name: string, data: ArrayBuffer}) => void} take
 */
export function pickFile(limit, take) {
  document.getElementById("file")?.remove();
  const input = html("input", { id: "file", type: "file", hidden: "" });
  input.onchange = async () => {
    const file = input.files?.[0];
    if (file) take({ name: file.name, data: await file.slice(0, limit + 1).arrayBuffer() });
  };
  document.body.append(input); // Safari drops the answer to an input that is not in the page.
  input.click();
}
