// The saves in IndexedDB: rows of text, and a numbered revision for each write.
//
// No lock can be trusted, since a phone freezes tabs without a word. A write adds the next revision
// in its own transaction instead, and that fails if another tab has added it first. Each
// transaction is committed in the task that began it, so a tab that freezes holds up no other.
const NAME = "akakabuto-2";
const NAME_OF_FORMAT_1 = "akakabuto";
const TAB = Math.random(); // A revision holds this, to show which tab wrote it.
const otherTabs = new BroadcastChannel(NAME);

/**
 * @typedef {{number: number, tab?: number}} Revision
 * @typedef {{revision: Revision, rows: [string, string][], oldFiles: [string, Uint8Array][]}} Stored
 * @typedef {"kept" | "refused" | "behind" | "emptied"} Outcome
 */

/** @type {IDBDatabase | undefined} */
let connection;
/** The revision that this tab's game follows from. There is none until storage has been read.
 * @type {Revision | undefined} */
let known;

/**
 * @param {string} name
 * @param {(request: IDBOpenDBRequest) => void} create is called if there is no such database
 * @returns {Promise<IDBDatabase>}
 */
function open(name, create) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name);
    request.onupgradeneeded = () => create(request);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function disconnect() {
  connection?.close();
  connection = undefined;
}

async function connect() {
  disconnect();
  connection = await open(NAME, ({ result }) => {
    result.createObjectStore("rows");
    result.createObjectStore("revisions");
  });
  connection.onversionchange = disconnect;
  return connection;
}

/**
 * Runs one transaction over all the stores, and returns what `work` did once it has completed.
 * @template T
 * @param {IDBDatabase} database
 * @param {IDBTransactionMode} mode
 * @param {(transaction: IDBTransaction) => T} work
 * @returns {Promise<T>}
 */
function transact(database, mode, work) {
  return new Promise((resolve, reject) => {
    const stores = [...database.objectStoreNames];
    const transaction = database.transaction(stores, mode, { durability: "strict" });
    transaction.onabort = () => reject(transaction.error);
    try {
      const requests = work(transaction);
      transaction.oncomplete = () => resolve(requests);
      transaction.commit();
    } catch (error) {
      reject(error);
      transaction.abort();
    }
  });
}

/** Asks for all of a store, and returns a function that gives the answer. @param {IDBObjectStore} store */
function askForEntries(store) {
  const [keys, values] = [store.getAllKeys(), store.getAll()];
  return () =>
    keys.result.map((key, at) => /** @type {[string, any]} */ ([key, values.result[at]]));
}

/** Asks for the last revision in the same way. @param {IDBTransaction} transaction */
function askForRevision(transaction) {
  const request = transaction.objectStore("revisions").openCursor(null, "prev");
  /** @returns {Revision} */
  return () => ({ number: Number(request.result?.key ?? 0), tab: request.result?.value });
}

/** Returns the files of format 1, and leaves them as they are. */
async function readOldFiles() {
  let exists = true;
  try {
    const database = await open(NAME_OF_FORMAT_1, (request) => {
      exists = false;
      request.transaction?.abort();
    });
    const reading = transact(database, "readonly", (it) => askForEntries(it.objectStore("files")));
    return (await reading.finally(() => database.close()))();
  } catch (error) {
    if (exists) throw error;
    return [];
  }
}

/** Reads the saves, which are those of format 1 only until any have been stored in this one.
 * @returns {Promise<Stored>} */
async function read() {
  const [revision, rows] = await transact(await connect(), "readonly", (transaction) => {
    return /** @type {const} */ ([
      askForRevision(transaction),
      askForEntries(transaction.objectStore("rows")),
    ]);
  }).then(([revision, rows]) => /** @type {const} */ ([revision(), rows()]));
  return { revision, rows, oldFiles: rows.length ? [] : await readOldFiles() };
}

/**
 * Reads the saves and adds a revision, which puts every older tab behind.
 * It takes as long as storage does, and returns nothing only if storage refuses to be read.
 * @returns {Promise<Stored | undefined>}
 */
export async function takeOver() {
  try {
    for (;;) {
      const stored = await read();
      known = stored.revision;
      const outcome = await write([]);
      if (outcome === "kept" || outcome === "refused") return stored;
    }
  } catch (error) {
    console.warn(error);
    disconnect();
    known = undefined;
    return undefined;
  }
}

/** Connects again, and returns why this tab may not write, if it may not. */
async function reconnect() {
  if (!known) {
    // This tab plays a blank game, which must never go over games that it could not read.
    const { revision, rows, oldFiles } = await read();
    if (rows.length || oldFiles.length) throw new Error("The saves were not read at the start.");
    known = revision;
    return "emptied";
  }
  const found = (await transact(await connect(), "readonly", askForRevision))();
  const isAsKnown = found.number === known.number && found.tab === known.tab;
  // A revision of this tab's own is a write that was stored, though its answer was lost.
  if (!isAsKnown && found.number && found.tab !== TAB) return "behind";
  known = found;
  return isAsKnown || found.number ? undefined : "emptied";
}

/**
 * Writes all the changes or none. After "emptied" the browser has lost the rows, and needs them all.
 * @param {[string, string | undefined][]} changes Each row's key and text; none deletes it.
 * @returns {Promise<Outcome>}
 */
export async function write(changes) {
  for (let tries = 2; tries > 0; tries--) {
    try {
      const obstacle = connection ? undefined : await reconnect();
      if (obstacle === "behind") disconnect();
      if (obstacle) return obstacle;
      if (!connection || !known) continue;
      const next = { number: known.number + 1, tab: TAB };
      await transact(connection, "readwrite", (transaction) => {
        transaction.objectStore("revisions").add(next.tab, next.number);
        const rows = transaction.objectStore("rows");
        for (const [key, text] of changes) text ? rows.put(text, key) : rows.delete(key);
      });
      if (known.tab !== TAB) otherTabs.postMessage("taken over");
      known = next;
      return "kept";
    } catch (error) {
      console.warn(error);
      disconnect();
    }
  }
  return "refused";
}

/** @param {() => void} listener is called when another tab may have taken the game over */
export function onTakenOver(listener) {
  otherTabs.onmessage = listener;
}
