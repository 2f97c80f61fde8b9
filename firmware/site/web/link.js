// The site's link to the firmware, which runs in a worker. It takes the place of the emulator's.
import { $ } from "./dom.js";
import { pickFile, save, savePdf } from "./files.js";
import { known, label } from "./known.js";
import { keepForOffline } from "./offline.js";

const { worker } = loader;
/** @type {import("./offline.js").Readiness | undefined} */
let readiness;
let isWaiting = false;
/** The button that last asked for a download. */
let asker = $("rescue");

function showReadiness() {
  if (!known.labels || !readiness) return;
  $("offline-news").textContent = label(readiness);
  const needsNoMark = readiness !== "newVersion" && readiness !== "offlineFailed";
  $("offline-news").classList.toggle("all-well", needsNoMark);
}

/** Shows the game, unless there is something to say in its place. */
function showGameOrFault() {
  const fault = isWaiting ? "waiting" : known.fault;
  if (!fault && !known.screen) return;
  loader.show(fault || null, { canRescue: true });
  if (fault || readiness) return;
  keepForOffline((now) => {
    readiness = now;
    if (now === "newVersion") send({ do: "version_waits" });
    showReadiness();
  });
}

/**
 * @param {(news: News) => void} hear
 * @param {() => void} lose is called when the game can no longer be played here
 */
export function connect(hear, lose) {
  loader.listen((data) => {
    if (typeof data !== "string") {
      if (data.failed) return lose();
      isWaiting = Boolean(data.isWaiting);
      return showGameOrFault();
    }
    /** @type {News} */
    const news = JSON.parse(data);
    hear(news);
    if ("fault" in news || news.screen) showGameOrFault();
    if (news.fault && news.fault !== "refused" && news.fault !== "unread") lose();
    if (news.file) save(news.file.name, news.file.text, asker);
    if (news.has_saved) navigator.storage?.persist?.();
    if (news.must_reload) location.reload();
    if (news.language) loader.remember(news.language);
    if (news.labels) showReadiness();
  });
}

/** @param {PageMessage} message */
export function send(message) {
  worker.postMessage(message);
}

/** @type {import("./errands.js").Errands} */
export const errands = {
  download({ id }, button) {
    asker = button;
    send({ do: "choose", question: known.screen.question, value: id });
  },
  fetch: ({ file }, button) => savePdf(file, button),
  pick_file({ id, most_bytes }) {
    const { question } = known.screen;
    pickFile(most_bytes, (file) => send({ do: "file", question, value: id, ...file }));
  },
};

$("rescue").onclick = () => {
  asker = $("rescue");
  send({ do: "backup" });
};
$("save-again").onclick = () => send({ do: "check" });
$("play-unsaved").onclick = () => send({ do: "play_unsaved" });
// A frozen tab misses the message that another has taken over, so it checks when it wakes.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) send({ do: "wake" });
});
