// Loads the page's styles and scripts, and says so when that fails.
//
// The build puts this into the page itself, so that it runs even if nothing else arrives. It keeps
// to old syntax, because it must also tell an old browser that it cannot run the game.
(() => {
  const STALL = 15000; // milliseconds without a byte
  const MUST_MEND = "akakabuto: mend the downloads";

  const LANGUAGE = "akakabuto: language";

  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const splash = byId("splash");
  const progress = /** @type {HTMLProgressElement} */ (byId("progress"));
  /** @type {{build: Build, words: Record<string, Record<string, string>>}} */
  const { build, words } = JSON.parse(String(byId("loader").dataset.facts));
  const names = Object.keys(build.files);
  let watchdog = 0;
  let hasFailed = false;
  let hasScripts = false;

  /** @param {string} key */
  const say = (key) => words[document.documentElement.lang][key];

  /** @type {Loader["show"]} */
  function show(fault, how) {
    splash.hidden = !fault;
    progress.hidden = fault !== "download_stalled";
    for (const game of document.querySelectorAll("main")) game.inert = Boolean(fault);
    if (fault) splash.dataset.fault = fault;
    else delete splash.dataset.fault;
    byId("status").textContent = fault && say(fault);
    for (const button of splash.querySelectorAll("button")) {
      button.hidden = !String(button.dataset.faults).split(" ").includes(String(fault));
      button.textContent = say(String(button.dataset.word));
    }
    // Only the firmware can write a backup.
    if (!how) byId("rescue").hidden = true;
    for (const old of splash.querySelectorAll("#unloaded, #file-news")) old.remove();
  }

  function showLoading() {
    show(null);
    splash.hidden = progress.hidden = false;
    byId("status").textContent = say("loading");
  }

  /** A stall is only reported, since the download may yet go on. @param {number} bytes */
  function count(bytes) {
    if (hasFailed) return;
    if (splash.dataset.fault === "download_stalled") showLoading();
    if (bytes) progress.value += bytes;
    clearTimeout(watchdog);
    if (!hasScripts || progress.value < progress.max)
      watchdog = setTimeout(show, STALL, "download_stalled");
  }

  /** @param {string} name @param {RequestCache} cache */
  const isWhole = (name, cache) =>
    fetch(name, { cache, mode: "same-origin", integrity: build.files[name].integrity }).then(
      (response) => response.ok,
      () => false,
    );

  /** Storage may be refused, and then nothing is remembered. @param {() => unknown} use */
  function withStorage(use) {
    try {
      return use();
    } catch (_error) {
      return null;
    }
  }

  /** Says why the start failed: for this reason, unless a file is spoiled. @param {Fault} fault */
  async function fail(fault) {
    if (hasFailed) return;
    hasFailed = true;
    if (document.body.dataset.screen) return show("crashed");
    // An update is fetched, since the host may have a version that works.
    if (navigator.serviceWorker)
      navigator.serviceWorker.register("../service-worker.js").catch(console.warn);
    clearTimeout(watchdog);
    watchdog = setTimeout(show, STALL, "download_stalled");
    const checks = fault === "download_failed" ? [] : names.map((name) => isWhole(name, "default"));
    const isSpoiled = !checks.length || (await Promise.all(checks)).includes(false);
    if (isSpoiled) withStorage(() => localStorage.setItem(MUST_MEND, "yes"));
    clearTimeout(watchdog);
    show(isSpoiled ? "download_failed" : fault);
  }

  /** The browser's own cache may hold what the host got wrong. @param {string} name */
  async function mend(name) {
    if (await isWhole(name, "only-if-cached")) return;
    const { body } = await fetch(name, { cache: "reload" });
    const reader = /** @type {ReadableStream} */ (body).getReader();
    while (!(await reader.read()).done) count(0);
  }

  /** @param {string} name @param {HTMLLinkElement | HTMLScriptElement} node */
  const added = (name, node) =>
    new Promise((resolve, reject) => {
      node.integrity = build.files[name].integrity;
      node.onload = resolve;
      node.onerror = reject;
      document.head.append(node);
    });

  function startWorker() {
    const worker = new Worker("worker.js", { type: "module" });
    /** @type {WorkerMessage[]} */
    const early = [];
    /** @type {(message: WorkerMessage) => unknown} */
    let hear = (message) => early.push(message);
    worker.onerror = (error) => fail(error.message ? "unsupported" : "download_failed");
    worker.onmessage = ({ data }) => {
      if (data.loaded) return count(data.loaded);
      if (data.failed) {
        worker.terminate();
        fail(data.failed);
      }
      hear(data);
    };
    const { languages, maxTouchPoints } = navigator;
    worker.postMessage(/** @type {Start} */ ({ build, languages, maxTouchPoints }));
    /** @type {Loader["listen"]} */
    const listen = (listener) => {
      hear = listener;
      early.forEach(listener);
    };
    /** @type {Loader["remember"]} */
    const remember = (language) => withStorage(() => localStorage.setItem(LANGUAGE, language));
    window.loader = { build, show, remember, worker, listen };
  }

  async function load() {
    if (withStorage(() => localStorage.getItem(MUST_MEND))) {
      await Promise.all(names.map(mend));
      localStorage.removeItem(MUST_MEND);
    }
    startWorker();
    const styles = names
      .filter((name) => name.endsWith(".css"))
      .map((href) =>
        added(href, Object.assign(document.createElement("link"), { rel: "stylesheet", href })),
      );
    await Promise.all([...styles, parsed]);
    if (!byId("whole")) throw new Error("The page was cut short.");
    const src = "app.js";
    await added(src, Object.assign(document.createElement("script"), { type: "module", src }));
    hasScripts = true;
    count(0);
  }

  const parsed = new Promise((resolve) =>
    document.addEventListener("readystatechange", resolve, { once: true }),
  );
  const chosen = String(withStorage(() => localStorage.getItem(LANGUAGE)));
  const wanted = [chosen].concat(navigator.languages.map((tag) => tag.split("-")[0]));
  document.documentElement.lang = wanted.find((code) => code in words) || "en";
  byId("retry").onclick = byId("go-on").onclick = () => location.reload();
  showLoading();
  if (!window.WebAssembly || !window.Worker) return show("unsupported");
  addEventListener("error", (event) => {
    if (!hasScripts) fail(event.error instanceof SyntaxError ? "unsupported" : "crashed");
  });
  count(0);
  load().catch(() => fail("download_failed"));
})();
