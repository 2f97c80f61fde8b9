// The emulator's link to the firmware: one WebSocket. The site has another file of this name.
import { $ } from "./dom.js";

/** @type {WebSocket | undefined} */
let socket;

/**
 * @param {(news: News) => void} hear
 * @param {() => void} lose is called when the firmware has gone
 */
export function connect(hear, lose) {
  socket = new WebSocket(`ws://${location.host}/link`);
  socket.onmessage = (message) => {
    $("offline").hidden = true;
    hear(JSON.parse(message.data));
  };
  socket.onclose = () => {
    $("offline").hidden = false;
    lose();
    setTimeout(connect, 1000, hear, lose);
  };
}

/** @param {PageMessage} message */
export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/** The laptop's screens have no option that moves a file. @type {import("./errands.js").Errands} */
export const errands = {};
