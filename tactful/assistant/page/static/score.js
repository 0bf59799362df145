// The Score tab. It runs after tool.js.
const subject = subjectField();
const named = (dimension) => dimension[0].toUpperCase() + dimension.slice(1).replace("_", "-");

on("score", async (run) => {
  const response = field("response").value;
  if (!response.trim()) return warn("Type the response to score first.");
  let about = await subject();
  if (!about) {
    const { turns, me } = await tactful.conversation.gather();
    if (!turns.length) return warn("Give what it responds to, here or on the Reply tab.");
    about = { turns, me };
  }
  const { scores, total, rubric } = await run("Scoring", "score", { ...about, response });
  if (!total) return;
  card(`${total.toFixed(1)} out of 25, as a ${rubric}`,
    bars(Object.entries(scores).map(([name, score]) => [named(name), score / 5, score.toFixed(1)])),
    make("p", { className: "subdued" }, "A model's rough opinion, on Goleman's five dimensions. Use it to compare responses."));
});
