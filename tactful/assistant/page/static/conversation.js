// The conversation as bubbles. It lives in this tab alone, and is sent only when a job starts.
const { make, api, KEPT_TURNS } = tactful;
const part = (selector) => element.querySelector(selector);
const [list, composer, who, problem, picker] =
  [".bubbles", ".composer", ".who select", ".problem", "input[type=file]"].map(part);
const ME = "Me";
const THEM = "Them";

let chat = { turns: [], me: ME, earlier: 0 };
let correction = {};
let reading = Promise.resolve();
const history = [];

const speakers = () => [...new Set(chat.turns.map((turn) => turn.speaker))];
const them = () => chat.turns.findLast((turn) => turn.speaker !== chat.me)?.speaker ?? THEM;

function change(update, redraw = true) {
  history.push(structuredClone(chat));
  update();
  correction = {};
  problem.hidden = true;
  if (redraw) draw();
}

function options(names, chosen) {
  return [...new Set(names)].map((name) => make("option", { value: name, selected: name === chosen }, name));
}

function bubble(turn, index, names) {
  const speaker = make("select", { ariaLabel: "Who wrote this" }, ...options(names, turn.speaker));
  speaker.onchange = () => change(() => (turn.speaker = speaker.value));
  const remove = make("button", { type: "button", ariaLabel: "Delete this message" }, "×");
  remove.onclick = () => change(() => chat.turns.splice(index, 1));
  const text = make("div", { className: "text", contentEditable: "plaintext-only", role: "textbox", ariaLabel: "Message", dir: "auto" }, turn.text);
  text.onblur = () => text.innerText !== turn.text && change(() => (turn.text = text.innerText), false);
  const side = turn.speaker === chat.me ? "mine" : "theirs";
  return make("li", { className: side }, make("div", { className: "by" }, speaker, remove), text);
}

function draw() {
  const names = [...speakers(), chat.me, them()];
  list.replaceChildren(...chat.turns.map((turn, index) => bubble(turn, index, names)));
  who.replaceChildren(...options([...speakers(), ME], chat.me));
  const empty = !chat.turns.length;
  part(".who").hidden = part(".clear").hidden = empty;
  part(".examples").hidden = !empty;
  part(".undo").hidden = !history.length;
  part(".earlier").hidden = !chat.earlier;
  part(".earlier").textContent = `${chat.earlier.toLocaleString()} earlier messages are not shown or read.`;
  composer.rows = empty ? 4 : 2;
}

function add(turns) {
  change(() => chat.turns.push(...turns));
  list.scrollTop = list.scrollHeight;
}

// One message joins the conversation if its speaker is in it. Anything else is a new conversation.
function take(turns) {
  if (turns.length === 1 && turns[0].speaker === THEM) return add([{ ...turns[0], speaker: them() }]);
  if (turns.length === 1 && speakers().includes(turns[0].speaker)) return add(turns);
  const previous = chat.me;
  change(() => {
    chat = { turns: turns.slice(-KEPT_TURNS), me: ME, earlier: Math.max(0, turns.length - KEPT_TURNS) };
    const names = speakers();
    const other = names.length === 2 && names.find((name) => name !== turns.at(-1).speaker);
    chat.me = names.find((name) => name === previous || /^me$/i.test(name)) || other || ME;
  });
  list.scrollTop = list.scrollHeight;
}

// Resolves to whether the source could be read.
function read(source, which) {
  const body = source instanceof File ? new FormData() : { text: source, chat: which };
  if (source instanceof File) {
    body.append("file", source);
    if (which) body.append("chat", which);
  }
  reading = api("read", body).then(
    ({ turns }) => (take(turns), true),
    ({ message, hint, chats }) => {
      const choices = (chats ?? []).map((name) =>
        make("button", { type: "button", className: "chip", onclick: () => read(source, name) }, name));
      problem.replaceChildren(chats ? "Which chat?" : `${message} ${hint}`, make("div", { className: "chips" }, ...choices));
      problem.hidden = false;
      return false;
    },
  );
  return reading;
}

// Text that cannot be read goes back in the box.
async function readComposer() {
  const text = composer.value;
  if (!text.trim()) return;
  composer.value = "";
  if (!(await read(text))) composer.value = text + composer.value;
}

function addMine(text) {
  if (text.trim()) add([{ speaker: chat.me, text: text.trim() }]);
}

composer.onpaste = () => !composer.value && setTimeout(readComposer);
part(".add-theirs").onclick = readComposer;
part(".add-mine").onclick = () => (addMine(composer.value), (composer.value = ""));
part(".open").onclick = () => picker.click();
picker.onchange = () => picker.files[0] && read(picker.files[0]).then(() => (picker.value = ""));
element.ondragover = (event) => event.dataTransfer.types.includes("Files") && event.preventDefault() || undefined;
element.ondrop = (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  read(event.dataTransfer.files[0]);
};
who.onchange = () => change(() => (chat.me = who.value));
part(".clear").onclick = () => change(() => (chat = { turns: [], me: ME, earlier: 0 }));
part(".undo").onclick = () => ((chat = history.pop()), draw());
part(".examples").onclick = async ({ target }) => {
  if (target.dataset.example && (await read(target.dataset.example))) document.getElementById("suggest").click();
};

tactful.conversation = {
  addMine,
  correct(chosen) {
    correction = { ...correction, ...chosen };
  },
  async gather() {
    await reading;
    await readComposer();
    return { turns: chat.turns, me: chat.me, correction };
  },
};
draw();
