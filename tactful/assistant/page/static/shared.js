// What the page's parts share. Text from a user only ever goes into textContent or value.
window.tactful = {
  // Resolves to the API's answer, or rejects with its {message, hint}.
  async api(route, body, signal) {
    const json = body && !(body instanceof FormData);
    const response = await fetch(`api/v1/${route}`, {
      method: body ? "POST" : "GET",
      headers: json ? { "Content-Type": "application/json" } : {},
      body: json ? JSON.stringify(body) : body,
      signal,
    }).catch((error) => {
      throw signal?.aborted ? error : { message: "Tactful is not running.", hint: "Start it again.", down: true };
    });
    const answer = await response.json();
    if (!response.ok) throw answer.error;
    return answer;
  },

  make(tag, properties = {}, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  },

  async copy(text) {
    await navigator.clipboard.writeText(text);
    const toast = this.make("div", { className: "copied", role: "status" }, "Copied");
    document.body.append(toast);
    setTimeout(() => toast.remove(), 1200);
  },

  // On a phone the answer is below the fold.
  reveal(id) {
    if (matchMedia("(max-width: 720px)").matches) {
      document.getElementById(id)?.scrollIntoView({ behavior: "smooth" });
    }
  },
};

document.addEventListener("click", ({ target }) => {
  if (target.closest("#suggest")) setTimeout(() => tactful.reveal("answer"), 400);
  if (target.closest("#rewrite")) setTimeout(() => tactful.reveal("rewritten"), 400);
});
