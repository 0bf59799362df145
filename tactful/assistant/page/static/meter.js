// The live meter, and the draft with its hostile words marked.
const [verdict, meter, marked] = [".verdict", "meter", ".marked"].map((s) => element.querySelector(s));
const idle = verdict.textContent;

function show(text, { hostility, spans }) {
  meter.value = hostility;
  verdict.textContent = !text.trim() ? idle : spans.length ? `Hostile: ${tactful.reasons(spans)}` : "Nothing hostile found";
  marked.replaceChildren(...tactful.marked(text, spans));
  marked.hidden = !spans.length;
}

tactful.measure = tactful.newestOnly(async (draft) => {
  const text = draft ?? "";
  try {
    show(text, await tactful.api("check", { text }));
  } catch (error) {
    show("", { hostility: 0, spans: [] });
    verdict.textContent = `${error.message} ${error.hint}`;
  }
});
