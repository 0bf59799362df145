// One request at a time to a server that may be down, loading or busy. Starting cancels the last.
const SLOW = 1500;
const LONGEST_WAIT = 60_000;

class Task {
  #running;

  // `report(words, retry)` is told why there is a wait, and "" once there is none.
  constructor(client, report) {
    this.client = client;
    this.report = report;
  }

  stop() {
    this.#running?.abort();
    this.report("");
  }

  async start(route, body, onEvent, { delay = 0, onAttempt } = {}) {
    this.stop();
    const { signal } = (this.#running = new AbortController());
    const retry = () => this.start(route, body, onEvent, { onAttempt });
    for (let wait = delay, patience = 2000; await pause(wait, signal); patience = Math.min(patience * 2, LONGEST_WAIT)) {
      const silence = new AbortController();
      onAttempt?.();
      this.#explain(silence.signal, signal);
      try {
        for await (const event of this.client().stream(route, body, signal)) {
          if (!silence.signal.aborted) silence.abort(), this.report("");
          onEvent(event);
        }
        return;
      } catch (error) {
        if (signal.aborted) return;
        const busy = error.status === 429;
        if (busy) this.report("Tactful is busy. It will try again shortly.", retry);
        else if (error.down) this.report("Tactful is unavailable.", retry);
        else return this.report(error.message, retry);
        wait = busy ? (error.retryAfter || 5) * 1000 * (1 + Math.random() / 2) : patience;
      } finally {
        silence.abort();
      }
    }
  }

  // A request waits while the model loads, so a long silence is worth asking about.
  async #explain(silence, signal) {
    while ((await pause(SLOW, silence)) && !signal.aborted) {
      const error = await this.client().api("health", null, silence).then(() => null, (error) => error);
      if (silence.aborted || signal.aborted) return;
      if (!error?.loading) return this.report("");
      this.report(`Tactful is starting${error.share == null ? "…" : ` (${Math.floor(error.share * 100)}%)`}`);
    }
  }
}

// Resolves to whether the wait is still wanted.
const pause = (time, signal) => new Promise((done) => setTimeout(() => done(!signal.aborted), time));
