// Watches what the user types, and offers a rewrite when it is hostile.
const CHECK_AFTER = 300;
const REWRITE_AFTER = 600;

class Draft {
  #seen = "";
  #timer;
  #kept = new Set();

  // `host` gives `box()`, `client()`, `context()`, `announce(words)` and `picked(detail)`.
  constructor(host) {
    this.host = host;
    this.notices = make("div", { className: "notices" });
    this.body = make("div", { className: "offer" });
    this.status = make("p", { className: "status", role: "status" });
    this.node = make("div", { className: "draft", hidden: true }, this.notices, this.body, this.status);
    this.node.part = "draft";
    this.task = new Task(host.client, (words, retry) => {
      showStatus(this.status, words, retry);
      this.node.classList.toggle("waiting", !!words);
    });
  }

  // Call it whenever the box may have changed.
  review() {
    const text = this.host.box()?.text ?? "";
    if (text === this.#seen) return;
    if (!text.trim()) this.#kept.clear();
    this.accept(text, !text.trim() || !this.hostile);
    if (text.trim()) this.#timer = setTimeout(() => this.#check(text), CHECK_AFTER);
  }

  // Takes `text` as the draft, without checking it.
  accept(text, hide = true) {
    this.#seen = text;
    clearTimeout(this.#timer);
    this.task.stop();
    // While the user types on, the panel stays where it is and cannot be used.
    this.body.querySelector(".use")?.setAttribute("disabled", "");
    if (hide) this.#show();
  }

  #show(...parts) {
    this.hostile = false;
    this.node.hidden = !parts.length;
    this.node.classList.remove("settled");
    this.body.replaceChildren(...parts);
    showNotices(this.notices);
  }

  #check = newestOnly(async (text) => {
    // The replies already say when the server is away, so a failed check says nothing.
    const { spans } = await this.host.client().api("check", { text }).catch(() => ({ spans: [] }));
    if (text !== this.#seen) return;
    const parts = marked(text, spans);
    const stinging = parts.filter((part) => part.localName).map((mark) => mark.textContent);
    if (stinging.every((words) => this.#kept.has(words))) return this.#show();
    const verdict = `Your draft may sting: ${reasons(spans)}.`;
    if (!this.hostile) this.host.announce(verdict);
    const words = make("p", { className: "text", dir: "auto" }, ...parts);
    const working = make("span", { className: "faint working" }, "Finding a kinder way to say it");
    const actions = make("div", { className: "actions" }, working, button("link", () => this.#keep(stinging), "Keep mine"));
    this.#show(make("p", { className: "verdict" }, verdict), words, actions);
    this.hostile = true;

    const finish = ({ type, result }) => {
      if (type !== "done") return;
      showNotices(this.notices, result.care, result.warnings);
      if (!result.changed) return working.remove();
      words.replaceChildren(...changes(text, result.text));
      const use = button("use", () => this.#use(text, result.text), "Use the rewrite");
      use.ariaLabel = `Use the rewrite: ${result.text}`;
      working.replaceWith(use);
      this.host.announce("A rewrite is ready.");
    };
    this.task.start("rewrite", { text, ...this.host.context() }, finish, { delay: REWRITE_AFTER });
  });

  // Words that the user has chosen to keep are not raised again in this draft.
  #keep(stinging) {
    stinging.forEach((words) => this.#kept.add(words));
    this.accept(this.#seen);
    this.host.box()?.node.focus();
  }

  #use(before, after) {
    const box = this.host.box();
    if (box?.text !== before) return this.review();
    if (!box.become(after)) return;
    const written = box.text;
    this.accept(written);
    // A phone has no Ctrl-Z.
    const undo = () => {
      if (box.text === written && box.become(before)) this.accept(box.text);
    };
    this.#show(make("div", { className: "actions" }, make("span", { className: "faint" }, "Rewritten."), button("link", undo, "Undo")));
    this.node.classList.add("settled");
    this.host.picked({ kind: "rewrite", text: after });
  }
}
