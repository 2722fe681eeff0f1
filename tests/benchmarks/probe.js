// Watches the page from the outside: its calls to the worker, its main thread, and the worker's WebAssembly memory.
(() => {
  const frame = () => new Promise(requestAnimationFrame);
  const until = async (condition) => {
    while (!condition()) await frame();
    return performance.now();
  };

  const KEEP_MEMORY = `{
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (source, imports) => {
      const made = await instantiate(source, imports);
      globalThis.wasmMemory ??= made.instance.exports.memory ?? imports.env.memory;
      return made;
    };
  }`;
  globalThis.Worker = class extends Worker {
    constructor(url, options) {
      super(url.replace(",", `,${encodeURIComponent(KEEP_MEMORY)}`), options);
    }
  };

  // The latest run: when it was asked for, its rounds so far, and when its last one arrived.
  let run = {};
  let waiting = 0;
  const post = MessagePort.prototype.postMessage;
  MessagePort.prototype.postMessage = function (message, ...rest) {
    if (message?.path?.[0] === "call") {
      if (message.argumentList[1].value === "run.start") run = { asked: performance.now() };
      const current = run;
      waiting++;
      const listen = ({ data }) => {
        if (data.id !== message.id) return;
        this.removeEventListener("message", listen);
        waiting--;
        const progress = data.value?.value?.progress ?? data.value?.value;
        if (progress?.train_error) [current.rounds, current.answered] = [progress.rounds, performance.now()];
        if (progress?.train_error && progress.done) current.done = performance.now();
      };
      this.addEventListener("message", listen);
    }
    return post.call(this, message, ...rest);
  };

  let longestBlock = 0;
  let beat = performance.now();
  setInterval(() => {
    longestBlock = Math.max(longestBlock, performance.now() - beat);
    beat = performance.now();
  }, 5);

  let began = 0;
  const isSettled = () => !waiting && document.querySelector('.app[data-settled="true"]');
  const stopButton = () => [...document.querySelectorAll(".transport button")].find((b) => b.textContent === "Stop");

  let moved = 0;
  let settled = 0;
  addEventListener("pointermove", () => (moved = performance.now()), true);
  const noteSettled = ([{ target }]) => {
    if (target.dataset.settled === "true") settled = performance.now();
  };
  new MutationObserver(noteSettled).observe(document, { subtree: true, attributeFilter: ["data-settled"] });

  const opening = [
    until(() => document.querySelector(".introduction")),
    until(() => document.documentElement?.dataset.engine === "ready"),
  ];

  globalThis.probe = {
    /** Seconds until the first screen was there, and until Python was. */
    opening: async () => (await Promise.all(opening)).map((time) => time / 1000),

    idle: () => until(isSettled),

    begin() {
      [run, longestBlock, began] = [{}, 0, performance.now()];
    },

    async finish() {
      const refusal = () => isSettled() && document.querySelector('.app [role="alert"]')?.textContent;
      const shown = await until(() => (run.done && isSettled()) || refusal());
      if (!run.done) throw new Error(refusal());
      await frame();
      return {
        training: (run.done - run.asked) / 1000,
        whole: (shown - began) / 1000,
        rounds: run.rounds,
        longestBlock,
      };
    },

    /** Milliseconds from pressing Stop, so long after it appears, until the slice under way has ended too. */
    async stop(waitMs) {
      const appeared = await until(stopButton);
      const pressed = await until(() => performance.now() > appeared + waitMs);
      stopButton().click();
      return (await until(() => !stopButton() && run.answered > pressed)) - pressed;
    },

    /** Milliseconds from the last move of the pointer until the retrained model was drawn. */
    async followed() {
      await until(() => run.done && isSettled() && settled > moved);
      return settled - moved;
    },

    /** Frames per second while the round slider moves on every frame. */
    async scrub(frames) {
      const slider = document.querySelector('.transport input[type="range"]');
      longestBlock = 0;
      const start = await frame();
      for (let step = 0; step < frames; step++) {
        slider.value = 1 + Math.floor(((step * slider.max) / Math.min(frames, slider.max)) % slider.max);
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await frame();
      }
      return { rate: (1000 * frames) / (performance.now() - start), longestBlock };
    },
  };
})();
