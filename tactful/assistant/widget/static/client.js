// What the page, the widget and the frame share. A user's text only ever becomes a text node.
const KEPT_TURNS = 200;

function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

// Each call rejects with the API's {message, hint}, plus `status`, `retryAfter` or `down`.
function connect(server, token) {
  const DOWN = { message: "Tactful is not running.", hint: "Start it again.", down: true };

  async function send(route, body, signal) {
    const json = body && !(body instanceof FormData);
    const response = await fetch(`${server}api/v1/${route}`, {
      method: body ? "POST" : "GET",
      headers: { ...(json && { "Content-Type": "application/json" }), ...(token && { Authorization: `Bearer ${token}` }) },
      // Half an emoji, as a host's length limit can leave, would be refused.
      body: json ? JSON.stringify(body, (_, value) => value?.toWellFormed?.() ?? value) : body,
      signal,
    }).catch(() => Promise.reject(DOWN));
    if (response.ok) return response;
    const error = await response.json().then((answer) => answer?.error, () => null);
    const retryAfter = Number(response.headers.get("Retry-After"));
    throw { ...(error?.message ? error : DOWN), status: response.status, retryAfter };
  }

  return {
    api: async (...call) => (await send(...call)).json().catch(() => Promise.reject(DOWN)),

    async *stream(route, body, signal) {
      const response = await send(route, { ...body, stream: true }, signal);
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let pending = ""; ; ) {
        const { value, done } = await reader.read().catch(() => ({ done: true }));
        if (done) throw DOWN;
        const lines = (pending + value).split("\n");
        pending = lines.pop();
        for (const line of lines.filter((line) => line.startsWith("data:"))) {
          if (signal?.aborted) throw DOWN;
          const event = JSON.parse(line.slice(5));
          if (event.type === "error") throw event.error;
          yield event;
          if (event.type === "done") return;
        }
      }
    },
  };
}

// Runs `work` one call at a time, skipping to the newest value.
function newestOnly(work) {
  let waiting, working;
  return async (value) => {
    waiting = [value];
    if (working) return;
    working = true;
    try {
      while (waiting.length) await work(waiting.pop());
    } finally {
      working = false;
    }
  };
}

const reasons = (spans) => `it ${[...new Set(spans.map((span) => span.why))].join(" and ")}`;

function marked(text, spans) {
  const characters = [...text]; // The API counts code points.
  const slice = (start, end) => characters.slice(start, end).join("");
  const parts = spans.flatMap(({ start, end, why }, index) => [
    slice(spans[index - 1]?.end ?? 0, start),
    make("mark", { title: why }, slice(start, end)),
  ]);
  return [...parts, slice(spans.at(-1)?.end ?? 0)];
}

// The text that both start and end with, and the words of each in between.
function differing(before, after) {
  const [old, now] = [before, after].map((text) => text.match(/\s*[\p{L}\p{M}\p{N}'’]+|\s*\S|\s+/gu) ?? []);
  const most = Math.min(old.length, now.length);
  let head = 0, tail = 0;
  while (head < most && old[head] === now[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const middle = (words) => words.slice(head, words.length - tail);
  return { head: old.slice(0, head).join(""), old: middle(old), now: middle(now), tail: old.slice(old.length - tail).join("") };
}

// A word-level diff, as text, <del> and <ins>.
function changes(before, after) {
  const { head, old, now, tail } = differing(before, after);
  const parts = [head];
  let removed = "", added = "", i = 0, j = 0;
  const flush = (same) => {
    parts.push(removed && make("del", {}, removed), added && make("ins", {}, added), same);
    removed = added = "";
  };
  if (old.length * now.length < 2e7) {
    const shared = Array.from({ length: old.length + 1 }, () => new Uint16Array(now.length + 1));
    for (let a = old.length; a--; ) {
      for (let b = now.length; b--; ) {
        shared[a][b] = old[a] === now[b] ? shared[a + 1][b + 1] + 1 : Math.max(shared[a + 1][b], shared[a][b + 1]);
      }
    }
    while (i < old.length && j < now.length) {
      if (old[i] === now[j]) flush(old[i++]), j++;
      else if (shared[i + 1][j] >= shared[i][j + 1]) removed += old[i++];
      else added += now[j++];
    }
  }
  removed += old.slice(i).join("");
  added += now.slice(j).join("");
  flush(tail);
  return parts.filter(Boolean);
}

// Resolves to whether it worked. The clipboard API is closed to plain HTTP and to most frames.
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const fill = (event) => (event.clipboardData.setData("text/plain", text), event.preventDefault());
    document.addEventListener("copy", fill);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return copied;
  }
}
