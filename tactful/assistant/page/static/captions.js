// The Captions tab. It runs after tool.js.
const subject = subjectField();

const copyable = (text) => make("section", { className: "card" },
  make("p", { className: "written", dir: "auto" }, text),
  make("div", { className: "chips" }, make("button", { type: "button", className: "chip", onclick: () => tactful.copy(text) }, "Copy")));

for (const job of ["caption", "describe"]) {
  on(job, async (run) => {
    const about = await subject();
    if (!about) return warn("Paste an article or choose a photo first.");
    const result = await run("Thinking", job, { ...about, tone: field(`${job}-tone`).value });
    const texts = result.captions ?? [result.text].filter(Boolean);
    results.querySelector(".thinking")?.before(...texts.map(copyable));
  });
}
