/** @import { Dom } from "./dom.js" */
import { element } from "./dom.js";

/** Each page of the panel, and the button that opens it. */
const OPENERS = {
  patterns: "show-patterns",
  report: "identify",
  comments: "show-comments",
  help: "show-help",
};

/** The side panel, which shows one page at a time. */
export class Panel {
  /** @param {Dom} dom */
  constructor(dom) {
    this.dom = dom;
    /** @type {keyof typeof OPENERS | null} */
    this.page = null;
    this.titles = { patterns: "Open a pattern", report: "", comments: "Comments", help: "Keys" };
  }

  /** @param {Panel["page"]} page */
  show(page) {
    const { dom } = this;
    if (dom.get("panel").matches(":focus-within")) dom.get("viewer").focus();
    this.page = page;
    dom.show("panel", page);
    dom.write("panel-title", page ? this.titles[page] : "");
    for (const [id, opener] of Object.entries(OPENERS)) {
      dom.show(id, id === page);
      dom.set(opener, "aria-expanded", id === page);
    }
  }

  /** @param {keyof typeof OPENERS} page */
  toggle(page) {
    this.show(this.page === page ? null : page);
  }

  /** @param {string[]} comments */
  setComments(comments) {
    this.dom.write("comments", comments.join("\n"));
    this.dom.show("show-comments", comments.length);
    if (this.page === "comments" && !comments.length) this.show(null);
  }

  /**
   * @param {Gallery} gallery
   * @param {(name: string) => void} onPick
   */
  setGallery({ patterns }, onPick) {
    const buttons = patterns.map(({ name, size, cells }) => {
      const button = element("button", thumbnail(size, cells), name);
      button.onclick = () => onPick(name);
      return button;
    });
    this.dom.get("gallery").replaceChildren(...buttons);
  }

  /**
   * @param {Findings | null} report
   * @param {(row: number | null) => void} onPoint hears which of the outlined kinds is pointed at
   */
  setReport(report, onPoint) {
    const { dom } = this;
    if (!report) {
      if (this.page === "report") this.show(null);
      return;
    }
    this.titles.report = `At generation ${report.generation}`;
    const facts = report.facts.flatMap(([label, text]) => [
      element("dt", label),
      element("dd", text),
    ]);
    dom.get("facts").replaceChildren(...facts);
    dom.show("settle", report.settles);
    dom.write("settle", `Go to generation ${report.settles}, and name its objects`);
    const here = report.here.map((tally, index) => {
      const row = rowOf(tally);
      row.dataset.kind = tally.kind;
      row.onpointerenter = () => onPoint(index);
      row.onpointerleave = () => onPoint(null);
      return row;
    });
    const later = report.later.objects.map(rowOf);
    const tables = [...table("Outlined", here), ...table(report.later.heading, later)];
    dom.get("tables").replaceChildren(...tables);
    this.show("report");
  }
}

/** @param {Tally} tally */
function rowOf({ count, name, apgcode }) {
  const cells = [count, name, apgcode === name ? "" : apgcode].map((text) => element("td", text));
  cells[2].title = apgcode;
  return element("tr", ...cells);
}

/**
 * @param {string} heading
 * @param {HTMLElement[]} rows
 */
function table(heading, rows) {
  return rows.length ? [element("h3", heading), element("table", ...rows)] : [];
}

/**
 * @param {[number, number]} size
 * @param {[number, number][]} cells
 */
function thumbnail([width, height], cells) {
  const [picture, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  // The smallest patterns get a margin, so that their cells are not outsized.
  const rows = Math.max(height, 6);
  picture.setAttribute("viewBox", `0 ${(height - rows) / 2} ${width} ${rows}`);
  path.setAttribute("d", cells.map(([x, y]) => `M${x} ${y}h.88v.88h-.88z`).join(""));
  picture.append(path);
  return picture;
}
