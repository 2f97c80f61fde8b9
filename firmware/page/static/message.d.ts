// `make types` writes this from firmware/page/message.py, which says what it all means.
interface DogData {
  name: string;
  power: number;
  drawing: string;
  coat: string | null;
  ink: string;
  ground: string;
}
interface CardData {
  name: string;
  text: string;
  drawings: Array<string>;
}
interface RowData {
  label: string;
  value: string;
  detail: string;
  square: string;
  seat: number | null;
  cards: Array<number>;
  dogs: Array<DogData>;
  power: number;
  drawing: string;
  grid: Array<boolean>;
}
interface OptionData {
  label: string;
  value: string;
  detail: string;
  square: string;
  seat: number | null;
  cards: Array<number>;
  dogs: Array<DogData>;
  power: number;
  drawing: string;
  grid: Array<boolean>;
  id: string;
  place: "scene" | "bar" | "dock" | "main" | "banner" | "nowhere";
  errand: "read_aloud" | "show_box" | "fetch" | "download" | "pick_file" | null;
  file: string;
  most_bytes: number;
}
interface GestureData {
  label: string;
  place: "scene" | "bar" | "dock" | "main" | "banner" | "nowhere";
  seat: number | null;
}
interface SceneWords {
  title: string;
  lines: Array<string>;
  seat: number | null;
  squares: Array<string>;
}
interface WheelScene {
  title: string;
  lines: Array<string>;
  seat: number | null;
  squares: Array<string>;
  kind: "wheel";
  face: number | "star" | null;
}
interface ListScene {
  title: string;
  lines: Array<string>;
  seat: number | null;
  squares: Array<string>;
  kind: "list";
  is_question: boolean;
  card: CardData | null;
}
interface NoticeScene {
  title: string;
  lines: Array<string>;
  seat: number | null;
  squares: Array<string>;
  kind: "notice";
  drawing: string;
  card: CardData | null;
  dog: DogData | null;
}
interface CellData {
  id: string;
  label: string;
  needs: number;
  is_in_reach: boolean;
  is_hit: boolean;
  face: string;
  can_be_touched: boolean;
}
interface BearScene {
  title: string;
  lines: Array<string>;
  seat: number | null;
  squares: Array<string>;
  kind: "bear";
  cells: Array<CellData>;
  motion: string;
  aim: string | null;
  gin: string | null;
  turning: string | null;
  claws: Array<string>;
  verdict: "safe" | "lost" | null;
  is_edited: boolean;
}
interface HandScene {
  title: string;
  lines: Array<string>;
  seat: number | null;
  squares: Array<string>;
  kind: "hand";
  cards: Array<number>;
  raised: Array<number>;
  picks_several: boolean;
}
interface RoundSide {
  seat: number;
  name: string;
  card: number;
  won: boolean;
  score: number;
}
interface RoundScene {
  title: string;
  lines: Array<string>;
  seat: number | null;
  squares: Array<string>;
  kind: "round";
  sides: Array<RoundSide>;
}
interface EndingScene {
  title: string;
  lines: Array<string>;
  seat: number | null;
  squares: Array<string>;
  kind: "ending";
  is_won: boolean;
}
interface ReportSection {
  title: string;
  lines: Array<string>;
  rows: Array<RowData>;
  seat: number | null;
  is_folded: boolean;
}
interface ReportScene {
  title: string;
  lines: Array<string>;
  seat: number | null;
  squares: Array<string>;
  kind: "report";
  sections: Array<ReportSection>;
}
type SceneData = WheelScene | ListScene | NoticeScene | BearScene | HandScene | RoundScene | EndingScene | ReportScene;
interface FieldData {
  label: string;
  text: string;
  longest: number;
}
interface ScreenData {
  id: string;
  question: number;
  scene: WheelScene | ListScene | NoticeScene | BearScene | HandScene | RoundScene | EndingScene | ReportScene;
  is_sheet: boolean;
  can_close: boolean;
  behind: WheelScene | ListScene | NoticeScene | BearScene | HandScene | RoundScene | EndingScene | ReportScene | null;
  tap: GestureData | null;
  hold: GestureData | null;
  options: Array<OptionData>;
  field: FieldData | null;
  motion: number;
  seconds_to_read: number | null;
  said: string;
  aloud: string;
}
interface GateData {
  number: number;
  seconds: number;
}
interface SquareData {
  id: string;
  name: string;
  x: number;
  y: number;
  kind: "pass" | "territory" | "star" | "number" | "plain";
  number: number;
  dog: DogData | null;
}
interface BoardData {
  width: number;
  height: number;
  squares: Array<SquareData>;
  roads: Array<[string, string]>;
  scenery: Array<[string, number, number]>;
}
interface PiecesData {
  faces: Array<[number | "star", string]>;
  spirit_inks: Array<string>;
  seat_inks: Array<string>;
  seat_signs: Array<string>;
}
interface PlayerData {
  name: string;
  label: string;
  road: Array<string>;
  allies: Array<DogData>;
  hand: Array<number>;
  is_fighting: boolean;
  is_out: boolean;
}
interface RikiData {
  level: number;
  danger: number;
  label: string;
}
interface StandingData {
  title: string;
  seat: number | null;
  riki: RikiData | null;
  players: Array<PlayerData>;
  allies_needed: number;
  tokens: Record<string, Array<DogData>>;
  rally: string;
}
interface TuneNote {
  start: number;
  end: number;
  hertz: number;
  result: boolean;
}
interface TuneData {
  number: number;
  notes: Array<TuneNote>;
}
interface FileData {
  name: string;
  text: string;
}
interface News {
  language?: string;
  labels?: Record<string, string>;
  pieces?: PiecesData;
  board?: BoardData | null;
  standing?: StandingData;
  screen?: ScreenData;
  gate?: GateData;
  double_tap?: number;
  hold?: number;
  warning?: string;
  pixels?: string;
  contrast?: number;
  tone?: number;
  tune?: TuneData;
  fault?: "unread" | "refused" | "elsewhere" | "elsewhere_unsaved" | "crashed" | null;
  has_saved?: boolean;
  must_reload?: boolean;
  file?: FileData;
}
interface TouchMessage {
  do: "tap" | "hold" | "close" | "choose" | "type" | "early" | "told";
  question: number;
  value: string;
}
interface ButtonMessage {
  do: "press" | "down" | "up";
  seconds: number;
}
interface BoxMessage {
  do: "box";
  is_in_sight: boolean;
}
interface FileMessage {
  do: "file";
  question: number;
  value: string;
  name: string;
  data: ArrayBuffer;
}
interface SiteMessage {
  do: "backup" | "play_unsaved" | "check" | "wake" | "version_waits";
}
type PageMessage = TouchMessage | FileMessage | ButtonMessage | BoxMessage | SiteMessage;
type LabelKey =
  | "button"
  | "screen"
  | "box"
  | "board"
  | "grid"
  | "hand"
  | "players"
  | "rally"
  | "touchSquare"
  | "touchCards"
  | "offline"
  | "noVoice"
  | "readAloud"
  | "pdfComing"
  | "pdfFailed"
  | "tryAgain"
  | "fileSent"
  | "fileShared"
  | "fileNotSaved"
  | "share"
  | "useABrowser"
  | "offlineNever"
  | "offlineFilling"
  | "offlineReady"
  | "offlineFailed"
  | "newVersion";
