// Keys that work wherever the last click was.

const TYPED_IN = "textarea, input:not([type=range], [type=checkbox])";
const USES_SPACE = "button, select, summary, [type=checkbox]";
const USES_ARROWS = "select, [tabindex]:not(#viewport)";
/** @type {Record<string, string | undefined>} With Ctrl or Cmd. */
const COMMANDS = { z: "Undo", y: "Redo", "shift z": "Redo" };

/**
 * A focused control handles a key itself only if it was reached with Tab. After a click, the
 * page's shortcuts still apply.
 * @param {(key: string) => (() => void) | undefined} actionFor "Undo" and "Redo" are keys too.
 */
export function listenToKeys(actionFor) {
  let tabbed = false;
  document.addEventListener(
    "pointerdown",
    () => {
      tabbed = false;
    },
    true,
  );
  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (key === "Tab") tabbed = true;
    const command = event.ctrlKey || event.metaKey;
    const name = command ? COMMANDS[(event.shiftKey ? "shift " : "") + key.toLowerCase()] : key;
    if (event.defaultPrevented || event.altKey || (event.shiftKey && !command) || !name) return;
    const action = actionFor(name);
    if (!action || !(target instanceof HTMLElement)) return;
    if (command) {
      // A text box has an undo of its own, keystroke by keystroke.
      if (target.matches("textarea")) return;
    } else if (!key.startsWith("Page")) {
      if (target.matches(TYPED_IN)) return;
      if (tabbed && target.matches(key === " " ? USES_SPACE : USES_ARROWS)) return;
    }
    event.preventDefault();
    // Firefox lets a button or a menu act on a key even so, unless it has lost the focus.
    if (!tabbed && !command) target.blur();
    action();
  });
}
