// The emulator's link to the firmware: one WebSocket. The site has another file of this name.
import { $ } from "./panels.js";

let socket;

export function connect(hear, lose) {
  socket = new WebSocket(`ws://${location.host}/link`);
  socket.onopen = () => ($("offline").hidden = true);
  socket.onmessage = (message) => hear(JSON.parse(message.data));
  socket.onclose = () => {
    $("offline").hidden = false;
    lose();
    setTimeout(connect, 1000, hear, lose);
  };
}

export function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(message);
}
