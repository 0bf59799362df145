// A pretend chat, to show what a host page has to do: set `conversation`, and no more.
const [widget, list, form, scenes] = ["tactful-suggestions", ".messages", "form", ".scenes"].map((s) => document.querySelector(s));
let turns = [];

function show(next) {
  turns = next;
  widget.conversation = turns;
  const bubble = ({ speaker, text }) => make("li", { className: speaker === "Me" ? "mine" : "theirs", dir: "auto" }, text);
  list.replaceChildren(...turns.map(bubble));
  document.querySelector(".name").textContent = them();
  document.querySelector(".avatar").textContent = them().split(" ").at(-1)[0];
  document.querySelector(".as-them").textContent = `Add as ${them()}`;
}

const them = () => turns.find((turn) => turn.speaker !== "Me").speaker;

function add(speaker) {
  const text = form.composer.value.trim();
  form.composer.value = "";
  form.composer.focus();
  if (text) show([...turns, { speaker, text }]);
}

form.onsubmit = (event) => (event.preventDefault(), add("Me"));
form.composer.onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  add("Me");
};
document.querySelector(".as-them").onclick = () => add(them());
scenes.onclick = ({ target }) => {
  if (!target.dataset.turns) return;
  for (const scene of scenes.children) scene.ariaPressed = scene === target;
  show(JSON.parse(target.dataset.turns));
};
document.querySelector(".server").textContent = new URL("widget.js", location.href).href;
// The widget grows and shrinks as it works, and the last message should stay in view.
const showLast = () => (list.scrollTop = list.scrollHeight);
new ResizeObserver(showLast).observe(list);
new MutationObserver(showLast).observe(list, { childList: true });
scenes.firstElementChild.click();
