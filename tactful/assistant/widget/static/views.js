// The widget's parts, drawn from the API's answers.
const button = (className, onclick, ...children) => make("button", { type: "button", className, onclick }, ...children);

// A notice that is already there is left alone, so that a screen reader hears it once.
function showNotices(place, care, warnings = []) {
  const wanted = [...(care ? [[care.note, "care"]] : []), ...warnings.map((warning) => [warning, "warning"])];
  wanted.forEach(([text, kind], index) => {
    const shown = place.children[index];
    if (shown?.textContent === text) return;
    const notice = make("p", { className: `notice ${kind}`, role: "alert" }, text);
    notice.part = kind;
    shown ? shown.replaceWith(notice) : place.append(notice);
  });
  while (place.children.length > wanted.length) place.lastChild.remove();
}

function feelingView({ speaker, label }, { sarcastic }) {
  return [
    ...(speaker === "Them" ? ["They seem "] : [make("bdi", {}, speaker), " seems "]),
    make("strong", {}, label),
    sarcastic ? ", and may mean the opposite" : "",
  ];
}

function thinkingView(cause, thoughts) {
  const step = ({ question, answer }) => make("li", {}, make("span", { className: "faint" }, question), " ", answer);
  return [cause ? make("p", {}, `Probably because ${cause}.`) : "", make("ol", {}, ...thoughts.map(step))];
}

function chipView({ text, approach }, verb, onclick) {
  const title = approach.replace(/^./, (first) => first.toUpperCase());
  const label = make("span", { className: "label" }, make("span", { className: "approach" }, title), make("span", { className: "verb" }, verb));
  const chip = button("chip", onclick, label, make("span", { className: "words", dir: "auto" }, text));
  chip.ariaLabel = `${verb}: ${text}`;
  chip.part = "chip";
  return chip;
}

function showStatus(place, words, retry) {
  place.replaceChildren(...(words ? [make("span", {}, words)] : []), ...(retry ? [button("link", retry, "Try again")] : []));
}
