// The Feelings tab. It runs after tool.js.
const MOST_BARS = 8;
const given = (...names) => Object.fromEntries(names.map((name) => [name, field(name).value.trim() || undefined]));

on("feel", async (run) => {
  const options = { ...given("domain", "effort"), text: field("text").value };
  if (!options.text.trim()) return warn("Type or paste a text first.");
  const { label, scores } = await run("Reading", "feel", { ...options, ...given("labels") });
  if (!label) return;
  const likely = Object.entries(scores).filter(([, share]) => share >= 0.01).slice(0, MOST_BARS);
  card(`Most likely: ${label}`, bars(likely.map(([name, share]) => [name, share, percent(share)])));
  const { emotions } = await run("Looking for the reasons", "explain", options);
  if (emotions.length) card("Why they may feel that way", ...emotions.map(({ label, reason, support }) =>
    make("p", { className: "why" }, make("b", {}, label), make("span", { className: "subdued" }, ` ${percent(support)} support`), make("br"), reason)));
});

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// One strip a person, so that lines and words never cross.
function strip(moments, own) {
  const [first, last] = [moments[0].turn, moments.at(-1).turn];
  const x = ({ turn }) => 8 + (84 * (turn - first)) / (last - first || 1);
  const y = ({ valence }) => 55 - 30 * valence;
  let free = -Infinity;
  const gap = 8000 / results.clientWidth;
  return shape("svg", { class: "strip", height: 110, role: "img", "aria-label": own.map((m) => m.label).join(", ") },
    shape("line", { class: "zero", x1: 0, x2: "100%", y1: 55, y2: 55 }),
    ...own.slice(1).map((to, n) => shape("line", { x1: `${x(own[n])}%`, y1: y(own[n]), x2: `${x(to)}%`, y2: y(to) })),
    ...own.flatMap((moment) => {
      const dot = shape("circle", { cx: `${x(moment)}%`, cy: y(moment), r: 5 }, shape("title", {}, `${moment.label}: ${moment.text}`));
      if (x(moment) < free) return [dot];
      free = x(moment) + gap;
      return [dot, shape("text", { x: `${x(moment)}%`, y: y(moment) + (moment.valence < 0 ? 20 : -11) }, moment.label)];
    }));
}

on("plot", async (run) => {
  const { turns } = await tactful.conversation.gather();
  if (!turns.length) return warn("Add a conversation on the Reply tab first.");
  const { moments } = await run("Reading each message", "timeline", { turns });
  if (!moments.length) return;
  card("Feeling over time", make("p", { className: "subdued" }, "Above the line is pleasant, below it painful. Each message is read alone."),
    ...[...Map.groupBy(moments, (moment) => moment.speaker)].flatMap(([speaker, own]) => [make("h3", {}, speaker), strip(moments, own)]));
});

on("annotate", async (run) => {
  const [file] = field("file").files;
  if (!file) return warn("Choose a file first.");
  if (file.size > field("file").dataset.most) return warn("That file is too large for the page. The command `tactful annotate` takes any size, and resumes.");
  const options = { ...given("labels", "domain", "effort", "column", "gold", "sheet", "sample"), labels_only: !field("reasons").checked };
  const result = await run("Annotating", "annotate", { ...options, name: file.name, file: await inBase64(file) });
  const copy = new Blob([Uint8Array.from(atob(result.file), (byte) => byte.charCodeAt(0))]);
  const download = file.name.replace(/\.\w+$/, ".annotated$&");
  card(`${result.rows.toLocaleString()} rows annotated`,
    make("a", { className: "go", href: URL.createObjectURL(copy), download }, "Download the copy"),
    make("img", { src: `data:image/png;base64,${result.plot}`, alt: `Counts: ${Object.entries(result.generated).map((pair) => pair.join(" ")).join(", ")}` }));
});
