// Shows the model's download and loading until it is ready.
const status = element.querySelector(".status");
const [words, bar] = status.children;

async function poll() {
  try {
    await tactful.api("health");
    status.classList.add("ready");
    words.textContent = "Ready";
  } catch (error) {
    // If the server has gone, the last thing that it said is the most useful.
    const failed = status.classList.contains("failed");
    if (!(error.down && failed)) words.textContent = error.loading ? error.message : `${error.message} ${error.hint}`;
    status.classList.toggle("failed", !error.loading);
    if (error.share == null) bar.removeAttribute("value");
    else bar.value = error.share;
    setTimeout(poll, 700);
  }
}
poll();
