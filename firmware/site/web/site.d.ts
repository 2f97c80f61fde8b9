/** Why there is a message in place of the game. `splash.py` has the words for each. */
type Fault =
  | "unsupported"
  | "unread"
  | "download_failed"
  | "download_stalled"
  | "crashed"
  | "waiting"
  | "refused"
  | "elsewhere"
  | "elsewhere_unsaved";

/** What the build writes into the page and the service worker. */
interface Build {
  version: string;
  /** Each file of the version's folder, by name. */
  files: Record<string, { integrity: string; size: number }>;
}

/** What `loader.js` offers to the scripts that it loads. */
interface Loader {
  build: Build;
  /** Shows a message in place of the game, or with null the game again. */
  show(fault: Fault | null, how?: { canRescue: boolean }): void;
  /** Has the next start use the game's language from its first word. */
  remember(language: string): unknown;
  /** The firmware's worker. It is started first of all, since it takes the longest. */
  worker: Worker;
  /** Hands over the worker's messages, and first those that have come already. */
  listen(listener: (message: WorkerMessage) => void): void;
}

/** `News` as JSON, or what the worker has to say of itself. */
type WorkerMessage = string | { failed?: Fault; loaded?: number; isWaiting?: boolean };

declare const BUILD: Build;
declare var loader: Loader;

/** The first message to the worker. */
interface Start {
  build: Build;
  languages: readonly string[];
  maxTouchPoints: number;
}

/** The service worker's answer to a request to fill its cache. */
interface Filled {
  version: string;
  isWhole: boolean;
}
