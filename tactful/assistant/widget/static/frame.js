// The frame: a conversation comes in by postMessage, from its parent and an allowed origin only.
const ASK_CHATWOOT_EVERY = 3000;
const ORIGINS = [location.origin, ...JSON.parse(document.body.dataset.origins)];
const [widget, form, empty] = ["tactful-suggestions", "form", ".empty"].map((s) => document.querySelector(s));
const { intent, tone } = form.elements;
let sender, shown, asking;

// A fragment is never sent to a server, and a third-party frame gets no cookies.
const token = new URLSearchParams(location.hash.slice(1)).get("token");
if (token) widget.setAttribute("token", token);

function fromChatwoot({ conversation, contact, theme }) {
  const turns = (conversation?.messages ?? []).flatMap((message) => {
    if (message.private || message.content_attributes?.deleted) return [];
    const text = message.content;
    if ([1, "outgoing"].includes(message.message_type)) return [{ speaker: "Me", text }];
    if (![0, "incoming"].includes(message.message_type)) return []; // Activity and templates.
    const name = (message.sender?.name ?? contact?.name ?? "").trim();
    return [{ speaker: /^(me)?$/i.test(name) ? "Them" : name, text }];
  });
  return { id: conversation?.id, turns, theme };
}

function show({ id, turns, text, me, theme }) {
  if (id !== shown) intent.value = "", apply();
  shown = id;
  document.documentElement.style.colorScheme = ["light", "dark"].includes(theme) ? theme : "";
  widget.setAttribute("me", me ?? "");
  widget.conversation = turns ?? text;
  const last = turns?.findLast((turn) => turn?.text && turn.speaker !== (me ?? "Me"));
  empty.hidden = !!(last || text);
  form.hidden = !empty.hidden;
  document.querySelector(".last").hidden = !last;
  document.querySelector(".last figcaption").textContent = last?.speaker ?? "";
  document.querySelector(".last blockquote").textContent = last?.text ?? "";
}

function apply() {
  widget.setAttribute("intent", intent.value.trim());
  widget.setAttribute("tone", tone.value);
}

// These two say nothing private, and the parent's origin is not yet known.
const askChatwoot = () => parent.postMessage("chatwoot-dashboard-app:fetch-info", "*");
parent.postMessage({ type: "tactful:ready" }, "*");
askChatwoot();

addEventListener("message", ({ source, origin, data }) => {
  if (source !== parent || !ORIGINS.includes(origin)) return;
  try {
    data = typeof data === "string" ? JSON.parse(data) : data;
  } catch {
    return;
  }
  if (data?.event === "appContext") {
    // Chatwoot does not announce a new message.
    asking ??= setInterval(() => document.hidden || askChatwoot(), ASK_CHATWOOT_EVERY);
    show(fromChatwoot(data.data ?? {}));
  } else if (data?.type === "tactful:conversation") {
    sender = origin;
    show(data);
  }
});

widget.addEventListener("tactful-pick", ({ detail }) => sender && parent.postMessage({ type: "tactful:pick", ...detail }, sender));
form.onsubmit = (event) => (event.preventDefault(), apply());
tone.onchange = apply;
