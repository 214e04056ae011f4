// Keys that work wherever the last click was.

const TYPED_IN = "textarea, input:not([type=range], [type=checkbox])";
const USES_SPACE = "button, select, summary, [type=checkbox]";
const USES_ARROWS = "select, [tabindex]:not(#viewport)";

/**
 * A focused control handles a key itself only if it was reached with Tab. After a click, the
 * page's shortcuts still apply.
 * @param {(key: string) => (() => void) | undefined} actionFor Ctrl-Z is the key "Undo".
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
    const undo = command && key === "z";
    if (event.defaultPrevented || event.altKey || event.shiftKey || (command && !undo)) return;
    const action = actionFor(undo ? "Undo" : key);
    if (!action || !(target instanceof HTMLElement)) return;
    if (!key.startsWith("Page")) {
      if (target.matches(TYPED_IN)) return;
      if (tabbed && !undo && target.matches(key === " " ? USES_SPACE : USES_ARROWS)) return;
    }
    event.preventDefault();
    // Firefox lets a button or a menu act on a key even so, unless it has lost the focus.
    if (!tabbed) target.blur();
    action();
  });
}
