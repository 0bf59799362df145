// The live meter, and the draft with its hostile words marked.
const [verdict, meter, marked] = [".verdict", "meter", ".marked"].map((s) => element.querySelector(s));
const idle = verdict.textContent;
let latest = "";
let asking = false;

function show(text, { hostility, spans }) {
  meter.value = hostility;
  verdict.textContent = !text.trim() ? idle
    : spans.length ? `Hostile: it ${[...new Set(spans.map((span) => span.why))].join(" and ")}`
    : "Nothing hostile found";
  const characters = [...text]; // The API counts code points.
  const slice = (start, end) => characters.slice(start, end).join("");
  let done = 0;
  const parts = spans.flatMap(({ start, end, why }) => {
    const before = slice(done, start);
    done = end;
    return [before, tactful.make("mark", { title: why }, slice(start, end))];
  });
  marked.replaceChildren(...parts, slice(done));
  marked.hidden = !spans.length;
}

// One request at a time, always for the newest text.
tactful.measure = async (text) => {
  latest = text ?? "";
  if (asking) return;
  asking = true;
  let asked;
  while (asked !== latest) {
    asked = latest;
    try {
      show(asked, await tactful.api("check", { text: asked }));
    } catch (error) {
      show("", { hostility: 0, spans: [] });
      verdict.textContent = `${error.message} ${error.hint}`;
    }
  }
  asking = false;
};
