// What the page's parts share. It runs after the widget's client.js.
window.tactful = {
  ...connect(""),
  KEPT_TURNS,
  make,
  marked,
  newestOnly,
  reasons,

  async copy(text) {
    const toast = make("div", { className: "copied", role: "status" }, (await copy(text)) ? "Copied" : "Could not copy");
    document.body.append(toast);
    setTimeout(() => toast.remove(), 1200);
  },

  // On a phone the answer is below the fold.
  reveal(id) {
    if (matchMedia("(max-width: 720px)").matches) {
      document.getElementById(id)?.scrollIntoView({ behavior: "smooth" });
    }
  },
};

class WordChanges extends HTMLElement {
  static observedAttributes = ["before", "after"];

  attributeChangedCallback() {
    const [before, after] = WordChanges.observedAttributes.map((name) => this.getAttribute(name) ?? "");
    // Gradio's redrawing would clear ordinary children.
    if (!this.shadowRoot) this.attachShadow({ mode: "open" });
    const parts = changes(before, after);
    for (const part of parts) if (part.localName) part.part = part.localName;
    this.shadowRoot.replaceChildren(...parts);
  }
}
if (!customElements.get("word-changes")) customElements.define("word-changes", WordChanges);

// Otherwise the browser saves what was typed to disk, to restore the tab with.
document.addEventListener("input", ({ target }) => target.setAttribute("autocomplete", "off"), true);

document.addEventListener("click", ({ target }) => {
  if (target.closest("#suggest")) setTimeout(() => tactful.reveal("answer"), 400);
  if (target.closest("#rewrite")) setTimeout(() => tactful.reveal("rewritten"), 400);
});
