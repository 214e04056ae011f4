import { element } from "./dom.js";
import { Viewer } from "./viewer.js";

/**
 * The viewer as anywidget's front end. Every output of one widget hears all its messages, so each
 * names itself in those that it sends, and takes only the answers to that name.
 * @param {number} largestFile
 */
export function widget(largestFile) {
  /** @param {{ model: WidgetModel, el: HTMLElement }} view */
  function render({ model, el }) {
    const screen = `${Math.random()}`;
    const host = element("div");
    host.style.cssText =
      "height: 540px; border: 1px solid #8884; border-radius: 8px; overflow: hidden";
    // Or JupyterLab would take a key such as D, typed twice, for a command to delete the cell.
    host.dataset.lmSuppressShortcuts = "true";
    el.append(host);
    const viewer = new Viewer(host, {
      send: (message) => model.send({ screen }, undefined, [message.buffer]),
      largestFile,
      embedded: true,
    });
    model.on("msg:custom", (content, [data]) => {
      if (content.screen !== screen) return;
      viewer.receive(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
    });
    model.on("comm_live_update", () =>
      viewer.end("The kernel has ended. Run the cell again to go on."),
    );

    const followTheme = () => {
      const light = document.body.dataset.jpThemeLight;
      viewer.setDark(
        light ? light === "false" : matchMedia("(prefers-color-scheme: dark)").matches,
      );
    };
    const themes = new MutationObserver(followTheme);
    themes.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
    followTheme();
    viewer.start();
    return () => {
      themes.disconnect();
      viewer.end("");
      model.send({ screen });
    };
  }
  return { render };
}
