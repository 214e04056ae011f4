/** @import { Dom } from "./dom.js" */
import { element } from "./dom.js";

/**
 * Pasting, dropping and choosing a file. `open` gets the bytes, and a title for them.
 * @param {Dom} dom
 * @param {(content: Blob, title: string) => void} open
 * @param {{ hasKeys: () => boolean, signal: AbortSignal }} scope
 */
export function listenForPatterns(dom, open, { hasKeys, signal }) {
  const [viewer, chooser] = [dom.get("viewer"), dom.input("file")];

  /** @param {DataTransfer | null} transfer */
  const take = (transfer) => {
    const [file, text] = [transfer?.files[0], transfer?.getData("text/plain")];
    if (file) open(file, file.name);
    else if (text) open(new Blob([text]), titleOf(text));
  };

  /** @param {ClipboardEvent} event */
  const paste = (event) => {
    if (!hasKeys()) return;
    event.preventDefault();
    event.stopPropagation();
    take(event.clipboardData);
  };
  // A paste goes to the selection, which need not be where the focus is.
  document.addEventListener("paste", paste, { signal, capture: true });

  viewer.ondragover =
    viewer.ondragleave =
    viewer.ondrop =
      (event) => {
        event.preventDefault();
        event.stopPropagation();
        viewer.classList.toggle("dropping", event.type === "dragover");
        if (event.type === "drop") take(event.dataTransfer);
      };

  chooser.onchange = () => {
    if (chooser.files?.[0]) open(chooser.files[0], chooser.files[0].name);
    chooser.value = "";
  };
}

/**
 * A name is its own title, and an RLE file may give one.
 * @param {string} text
 */
export function titleOf(text) {
  const [, name] = /^\s*(\w[\w /-]{1,60})\s*$/.exec(text) ?? /^#N +(\S.*)/m.exec(text) ?? [];
  return name ?? "Pasted pattern";
}

/**
 * @param {string} name
 * @param {Uint8Array} data
 */
export function download(name, data) {
  const href = URL.createObjectURL(new Blob([data.slice()]));
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
