// The host's message box: a textarea, an input or a contenteditable, as one run of text.
const BOXES = "textarea, input:is(:not([type]), [type=text], [type=search]), [contenteditable]:not([contenteditable=false])";

class Box {
  // `node` is the box, or a wrapper around it.
  static in(node) {
    const found = node?.matches(BOXES) ? node : (node?.shadowRoot ?? node)?.querySelector(BOXES);
    return found ? new Box(found) : null;
  }

  constructor(node) {
    this.node = node;
    this.plain = node.matches("textarea, input");
  }

  get text() {
    return this.plain ? this.node.value : this.#read().text;
  }

  // The text of a contenteditable, and where in it each text node starts.
  #read() {
    const places = [];
    let text = "";
    const endLine = () => text && !text.endsWith("\n") && (text += "\n");
    const walk = (node) => {
      if (node.nodeType === Node.TEXT_NODE) {
        places.push([text.length, node]);
        text += node.data.replaceAll("\u00a0", " ");
      } else if (node.nodeName === "BR") {
        text += "\n";
      } else if (node.nodeType === Node.ELEMENT_NODE) {
        const block = !getComputedStyle(node).display.startsWith("inline");
        if (block) endLine();
        node.childNodes.forEach(walk);
        if (block) endLine();
      }
    };
    this.node.childNodes.forEach(walk);
    return { text: text.replace(/\n$/, ""), places };
  }

  #select(start, end) {
    if (this.plain) return this.node.setSelectionRange(start, end);
    const { text, places } = this.#read();
    const point = (at) => {
      const [from, node] = places.findLast(([from]) => from <= at) ?? [0, this.node];
      return [node, Math.min(at - from, node.length ?? 0)];
    };
    const selection = getSelection();
    if (start < text.length) return selection.setBaseAndExtent(...point(start), ...point(end));
    selection.selectAllChildren(this.node);
    selection.collapseToEnd();
  }

  // Puts `words` in place of a range as if typed, which is the one way to keep the browser's undo
  // history and be heard by React. Returns whether the box took them.
  write(start, end, words) {
    const { node } = this;
    node.focus();
    if (node.getRootNode().activeElement !== node || node.readOnly) return false;
    if (node.matches("input")) words = words.replace(/\s*\n\s*/g, " ");
    this.#select(start, end);
    const typed = document.execCommand(words ? "insertText" : "delete", false, words);
    if (!typed && this.plain) {
      node.setRangeText(words, start, end);
      node.dispatchEvent(new InputEvent("input", { bubbles: true, composed: true, inputType: "insertText", data: words }));
    }
    this.#select(this.text.length, this.text.length);
    return typed || this.plain;
  }

  // Adds a reply after whatever is there, in place of `previous` if that is still as it was put.
  add(reply, previous) {
    const { text } = this;
    if (previous && text.endsWith(previous)) return this.write(text.length - previous.length, text.length, reply);
    return this.write(text.length, text.length, /\S$/.test(text) ? ` ${reply}` : reply);
  }

  // Touches only the part that differs, so that mentions and formatting around it survive.
  become(after) {
    const { text } = this;
    const { head, tail } = differing(text, after);
    const [end, newEnd] = [text.length - tail.length, after.length - tail.length];
    let start = head.length;
    while (start < Math.min(end, newEnd) && /\s/.test(text[start]) && text[start] === after[start]) start++;
    return text === after || this.write(start, end, after.slice(start, newEnd));
  }
}
