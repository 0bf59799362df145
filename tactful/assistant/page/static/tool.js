// What the Feelings, Captions and Score tabs share. A file goes to the server's memory only.
const { make, stream } = tactful;
const field = (name) => element.querySelector(`[name=${name}]`);
const [busy, doing, progress, results] = [".busy", ".busy span", "progress", ".results"].map((s) => element.querySelector(s));
let running;

const percent = (share) => `${Math.round(share * 100)}%`;
const card = (title, ...children) => results.append(make("section", { className: "card" }, make("h2", {}, title), ...children));

// Each row is a name, the share of its bar to fill, and the figure beside it.
const bars = (rows) => make("div", { className: "odds" }, ...rows.flatMap(([name, share, figure]) => [
  make("span", {}, name),
  make("span", { className: "track" }, make("span", { style: `width: ${percent(share)}` })),
  make("span", { className: "subdued" }, figure),
]));

function warn(text) {
  if ([...results.children].some((shown) => shown.textContent === text)) return;
  results.prepend(make("div", { className: "notice", role: "alert" }, text));
}

function think({ question, answer }) {
  if (!results.querySelector(".thinking")) {
    results.append(make("details", { className: "card thinking", open: true }, make("summary", {}, "The thinking"), make("ol")));
  }
  results.querySelector(".thinking ol").append(make("li", {}, make("span", { className: "subdued" }, question), ` ${answer}`));
}

// A click starts `work`, which is given a function that runs one job and resolves to its result.
function on(name, work) {
  field(name).onclick = async () => {
    running?.abort();
    const { signal } = (running = new AbortController());
    results.replaceChildren();
    busy.hidden = false;
    tactful.reveal(busy.parentElement.id);
    try {
      await work(async (title, route, body) => {
        doing.textContent = title;
        progress.removeAttribute("value");
        for await (const { type, done, total, seconds_left: left, step, thought, result } of stream(route, body, signal)) {
          if (type === "done") return result.warnings.forEach(warn), result;
          if (type === "thought") think(thought);
          else if (total) progress.value = done / total;
          else progress.removeAttribute("value");
          if (left) doing.textContent = `${done} of ${total}, ${left < 90 ? `${left} s` : `${Math.round(left / 60)} min`} left`;
          else doing.textContent = step ?? title;
        }
      });
    } catch (error) {
      if (!signal.aborted) warn(`${error.message} ${error.hint ?? ""}`);
    }
    if (running.signal === signal) busy.hidden = true;
  };
}
field("stop").onclick = () => running.abort();

const inBase64 = (file) => new Promise((resolve, reject) => {
  const reader = Object.assign(new FileReader(), { onerror: () => reject(reader.error), onload: () => resolve(reader.result.split(",").at(-1)) });
  reader.readAsDataURL(file);
});

// A chosen picture takes the text's place until it is removed. Resolves to what to send of either.
function subjectField() {
  const previews = element.querySelectorAll(".preview");
  const show = () => {
    const [file] = field("image").files;
    field("text").hidden = Boolean(file);
    field("remove").hidden = !file;
    for (const preview of previews) {
      URL.revokeObjectURL(preview.src);
      preview.removeAttribute("src");
      preview.hidden = true;
      // It shows only if this browser can decode the file.
      preview.onload = preview.onloadeddata = () => (preview.hidden = false);
      if (file) preview.src = URL.createObjectURL(file);
    }
  };
  field("image").onchange = show;
  field("remove").onclick = () => ((field("image").value = ""), show());
  return async () => {
    const [file] = field("image").files;
    if (file?.size > field("image").dataset.most) throw { message: "That file is too large for the page.", hint: "Shrink or trim it." };
    if (file) return { image: await inBase64(file) };
    return field("text").value.trim() ? { text: field("text").value } : null;
  };
}
