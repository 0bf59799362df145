// <tactful-suggestions>: the feeling, the replies and the draft's rewrite, under a message box.
const SCRIPT = document.currentScript ?? document.querySelector('script[src*="widget.js"]'); // A module has none.
const SERVER = new URL(".", SCRIPT?.src || location.href).href;
const OPTIONS = ["me", "tone", "intent", "background", "count"];
const SHEET = new CSSStyleSheet();
SHEET.replaceSync(STYLE);
// Hosts clear their box without an input event, but seldom without one of the others.
const BOX_EVENTS = ["input", "keyup", "click", "submit", "reset"];

class Suggestions extends HTMLElement {
  static observedAttributes = ["conversation", "for", "server", "token", "always", ...OPTIONS];
  #conversation = null;
  #asked;
  #added;
  #listening;
  #pressed;
  #task;
  #draft;
  #parts = {
    notices: make("div", { className: "notices" }),
    feeling: make("p", { className: "feeling" }),
    why: button("link why", () => this.#unfold(this.#parts.thinking.hidden), "Why?"),
    thinking: make("div", { className: "thinking", id: "thinking", hidden: true }),
    replies: make("div", { className: "replies", role: "group", ariaLabel: "Suggested replies" }),
    status: make("p", { className: "status", role: "status" }),
    spoken: make("p", { className: "spoken", role: "status" }),
  };

  constructor() {
    super();
    const { notices, feeling, why, thinking, replies, status, spoken } = this.#parts;
    const client = () => connect((this.getAttribute("server") ?? SERVER).replace(/\/?$/, "/"), this.getAttribute("token"));
    this.#task = new Task(client, (words, retry) => {
      showStatus(status, words, retry);
      this.#parts.answer?.classList.toggle("waiting", !!words);
    });
    this.#draft = new Draft({
      client,
      box: () => this.#box(),
      context: () => ({ turns: this.#chat()?.turns?.slice(-10), me: this.getAttribute("me") ?? undefined }),
      announce: (words) => spoken.replaceChildren(words),
      picked: (detail) => this.#picked(detail),
    });
    why.setAttribute("aria-controls", "thinking");
    for (const name of ["feeling", "thinking", "replies", "status"]) this.#parts[name].part = name;
    const headline = make("div", { className: "headline" }, feeling, why);
    this.#parts.answer = make("div", { className: "answer" }, notices, headline, thinking, replies, status);
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [SHEET];
    root.append(make("section", { ariaLabel: "Tactful suggestions" }, this.#draft.node, this.#parts.answer, spoken));
    for (const type of ["keydown", "keyup"]) root.addEventListener(type, (event) => this.#key(event));
    this.#reset();
  }

  get conversation() {
    return this.#conversation;
  }

  set conversation(value) {
    this.#conversation = value;
    this.#refresh();
  }

  connectedCallback() {
    // A value set before this script ran would hide the setter.
    if (Object.hasOwn(this, "conversation")) {
      const early = this.conversation;
      delete this.conversation;
      this.conversation = early;
    }
    const { signal } = (this.#listening = new AbortController());
    const review = () => setTimeout(() => signal.aborted || this.#draft.review());
    for (const type of BOX_EVENTS) this.getRootNode().addEventListener(type, review, { capture: true, signal });
    this.#refresh();
  }

  disconnectedCallback() {
    this.#listening.abort();
    this.#task.stop();
    this.#draft.accept("");
    this.#asked = undefined;
  }

  attributeChangedCallback(name, _, value) {
    if (name === "conversation") {
      try {
        const turns = JSON.parse(value);
        value = Array.isArray(turns) ? turns : value;
      } catch {} // It is pasted text.
      this.#conversation = value;
    }
    this.#refresh();
  }

  #box() {
    return Box.in(this.getRootNode().getElementById?.(this.getAttribute("for") ?? ""));
  }

  #chat() {
    const given = this.#conversation?.turns ?? this.#conversation;
    if (typeof given === "string") return given.trim() ? { text: given } : null;
    const turns = (Array.isArray(given) ? given : [])
      .map((turn) => ({ speaker: String(turn?.speaker ?? "Them"), text: String(turn?.text ?? "") }))
      .filter((turn) => turn.text.trim());
    return turns.length ? { turns: turns.slice(-KEPT_TURNS) } : null;
  }

  // The body for `suggest`, or null when there is nothing to answer.
  #request() {
    const chat = this.#chat();
    const mine = (name) => name?.trim().toLowerCase() === (this.getAttribute("me") || "Me").trim().toLowerCase();
    if (!chat || (mine(chat.turns?.at(-1).speaker) && !this.hasAttribute("always"))) return null;
    const options = OPTIONS.filter((name) => this.getAttribute(name)).map((name) => [name, this.getAttribute(name)]);
    return { ...chat, ...Object.fromEntries(options) };
  }

  // Several changes in one go make one request, and a render that changes nothing makes none.
  async #refresh() {
    await null;
    if (!this.isConnected) return;
    this.#draft.review();
    const request = this.#request();
    const asked = JSON.stringify([request, this.getAttribute("server"), this.getAttribute("token")]);
    if (asked === this.#asked) return;
    this.#asked = asked;
    this.#task.stop();
    this.#reset();
    if (!request) return;
    const found = {};
    const onAttempt = () => {
      Object.assign(found, { cause: "", thoughts: [] });
      this.#reset(Math.min(Number(request.count ?? 3), 6));
    };
    this.#task.start("suggest", request, (event) => this.#draw(event, found), { onAttempt });
  }

  // `expected` is how many replies are on their way; without it the widget is idle.
  #reset(expected) {
    const { answer, notices, feeling, why, thinking, replies, spoken } = this.#parts;
    this.#added = undefined;
    answer.hidden = expected === undefined;
    why.hidden = true;
    this.#unfold(false);
    showNotices(notices);
    thinking.replaceChildren();
    spoken.replaceChildren();
    feeling.replaceChildren(make("span", { className: "faint working" }, "Reading the conversation"));
    replies.replaceChildren(...Array.from({ length: expected || 0 }, () => make("div", { className: "ghost" })));
  }

  #draw(event, found) {
    const { notices, feeling, why, thinking, replies, spoken } = this.#parts;
    if (event.type === "feeling") {
      found.cause = event.feeling.cause;
      showNotices(notices, event.care);
      feeling.replaceChildren(...feelingView(event.feeling, event.reading));
      why.hidden = false;
    } else if (event.type === "thought") {
      found.thoughts.push(event.thought);
    } else if (event.type === "reply") {
      const chip = chipView(event.reply, this.hasAttribute("for") ? "Insert" : "Copy", () => this.#pick(event.reply, chip));
      const ghost = replies.querySelector(".ghost");
      ghost ? ghost.replaceWith(chip) : replies.append(chip);
    } else if (event.type === "done") {
      const { result } = event;
      showNotices(notices, result.care, result.warnings);
      replies.querySelectorAll(".ghost").forEach((ghost) => ghost.remove());
      if (!result.feeling) return feeling.replaceChildren();
      const count = result.replies.length;
      spoken.replaceChildren(`${feeling.textContent}. ${count} suggested ${count === 1 ? "reply" : "replies"}.`);
    }
    thinking.replaceChildren(...thinkingView(found.cause, found.thoughts));
  }

  #unfold(open) {
    this.#parts.thinking.hidden = !open;
    this.#parts.why.ariaExpanded = open;
  }

  async #pick({ text, approach }, chip) {
    const box = this.#box();
    const added = box?.add(text, this.#added);
    if (added) this.#added = text;
    const wanted = this.#picked({ kind: "reply", text, approach });
    if (added || !wanted) return;
    const outcome = (await copy(text)) ? "Copied" : "Could not copy";
    const verb = chip.querySelector(".verb");
    chip.dataset.verb ??= verb.textContent;
    verb.textContent = this.#parts.spoken.textContent = outcome;
    setTimeout(() => (verb.textContent = chip.dataset.verb), 1500);
  }

  #picked(detail) {
    return this.dispatchEvent(new CustomEvent("tactful-pick", { detail, bubbles: true, composed: true, cancelable: true }));
  }

  #key(event) {
    const { key, type, target } = event;
    if (key === "Enter") {
      // Many hosts send on Enter. Acting on release means that no part of this press reaches them.
      event.stopPropagation();
      event.preventDefault();
      if (type === "keyup" && this.#pressed === target) target.click();
      this.#pressed = type === "keydown" ? target : null;
    } else if (type === "keydown" && key === "Escape") {
      this.#box()?.node.focus();
    } else if (type === "keydown" && key.startsWith("Arrow") && target.matches(".chip")) {
      event.preventDefault();
      (/Right|Down/.test(key) ? target.nextElementSibling : target.previousElementSibling)?.focus();
    }
  }
}

if (!customElements.get("tactful-suggestions")) customElements.define("tactful-suggestions", Suggestions);
