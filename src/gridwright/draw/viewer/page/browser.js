import { Viewer } from "./viewer.js";

/**
 * The viewer as a whole page, on a WebSocket to the page's own address.
 * @param {number} largestFile
 */
export function start(largestFile) {
  const socket = new WebSocket(`ws://${location.host}/${location.search}`);
  const host = /** @type {HTMLElement} */ (document.querySelector("main"));
  const send = (/** @type {Uint8Array<ArrayBuffer>} */ message) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(message);
  };
  const viewer = new Viewer(host, { send, largestFile, embedded: false });
  socket.binaryType = "arraybuffer";
  socket.onopen = () => viewer.start();
  socket.onmessage = ({ data }) => viewer.receive(new Uint8Array(data));
  socket.onclose = () =>
    viewer.end("The command has ended. Run “gridwright life view” again to go on.");
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.onchange = () => viewer.setDark(dark.matches);
  viewer.setDark(dark.matches);
}
