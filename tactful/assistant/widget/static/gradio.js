// In someone's Gradio app. `path`, `attributes` and the chat's first `messages` come from embed.py.
const widget = element.querySelector("tactful-suggestions");
for (const [name, value] of Object.entries(attributes)) widget.setAttribute(name, value);
widget.style.setProperty("--tactful-text", "var(--body-text-color)");

const words = (content) => (typeof content === "string" ? content : [content].flat().map((part) => part?.text ?? "").join("\n"));
widget.show = (messages) => {
  // A message with a title is a bot's thinking or a tool call, not something that it said.
  const said = (messages ?? []).filter(({ role, metadata }) => role !== "system" && !metadata?.title);
  const turns = said.map(({ role, content }) => ({ speaker: role === widget.getAttribute("me") ? role : "Them", text: words(content) }));
  // A streamed message changes with every word.
  clearTimeout(widget.timer);
  widget.timer = setTimeout(() => (widget.conversation = turns), 300);
};
widget.show(messages);
document.head.append(Object.assign(document.createElement("script"), { src: `${path}/widget.js` }));
