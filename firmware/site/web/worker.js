// Joins `firmware.hosts.worker` to the page and to the browser's storage.
import { failToStart, startPython } from "./python.js";
import { onTakenOver, takeOver, write } from "./storage.js";

const SLOW = 1500; // milliseconds after which the page says that it waits for storage

/**
 * Waits for storage for as long as it takes, and has the page say so if that is long.
 * @template T
 * @param {Promise<T>} answer
 */
async function patiently(answer) {
  let isSlow = false;
  const timer = setTimeout(() => {
    isSlow = true;
    postMessage({ isWaiting: true });
  }, SLOW);
  const value = await answer;
  clearTimeout(timer);
  if (isSlow) postMessage({ isWaiting: false });
  return value;
}

/** @param {Start} start */
async function run(start) {
  const starting = startPython(start);
  const reading = takeOver();
  const python = await starting;
  python.pyimport("firmware.start.garbage").for_starting();
  const { Worker } = python.pyimport("firmware.hosts.worker");
  const stored = await patiently(reading);
  const firmware = Worker(
    "/boot",
    start.languages,
    stored && python.toPy(Object.fromEntries(stored.rows)),
    python.toPy(Object.fromEntries(stored?.oldFiles ?? [])),
    (/** @type {string} */ json) => postMessage(json),
    (/** @type {any} */ changes) => patiently(write(changes.toJs())),
  );
  self.onmessage = ({ data }) => firmware.hear(python.toPy(data));
  onTakenOver(() => firmware.hear(python.toPy({ do: "check" })));
  await firmware.run();
}

self.onmessage = ({ data }) => {
  if (data.build) run(data).catch((error) => failToStart("crashed", error));
};
