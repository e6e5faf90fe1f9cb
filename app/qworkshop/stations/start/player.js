// Plays the front page: first the build's recording, then frames that it asks Python for, one at a time.

const TICK_MS = 125;
const PAUSE_BEFORE_REPEAT = 20; // Ticks.

export class Player {
  #ask;
  #joining;
  #timer;
  #queue = Promise.resolve();
  #ended = 0;

  constructor(section, draw, recording) {
    Object.assign(this, { section, draw, recording });
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#show(recording.ticks[still ? recording.stages[0].at[1] - 1 : 0]);
    this.#play(!still);
    const presses = {
      restart: () => (this.#request("restart"), this.#play(true)),
      stage: async () => {
        this.#play(false);
        await this.#request("stage");
        for (const part of section.querySelectorAll(".machine-part.lit")) part.scrollIntoView({ block: "nearest" });
      },
      play: () => this.#play(!this.playing),
    };
    for (const button of section.querySelectorAll("[data-press]")) {
      Object.assign(button, { onclick: presses[button.dataset.press], disabled: false });
    }
  }

  /** Python is ready, and its address names this seed. A link may change that while the picture is paused. */
  async follow(ask, seed) {
    await (this.#joining ??= this.#goLive(ask));
    await this.#queue;
    if (this.#ask && !this.playing && seed !== this.frame.at[0]) this.#request("tick");
  }

  /** The recording plays on while Python trains to its place, and then waits for it to make up the rest. */
  async #goLive(ask) {
    if (!(await ask("reach", ...this.frame.at))) return;
    this.#queue = this.#queue.then(() => (this.#ask = ask));
    await this.#request("reach");
    this.section.dataset.source = "live";
  }

  #play(playing) {
    this.playing = playing;
    this.#mark();
    clearTimeout(this.#timer);
    const tick = () => {
      const drawn = !document.hidden && !this.section.hidden && this.#request("tick");
      const timer = (this.#timer = setTimeout(async () => {
        await drawn;
        if (this.playing && this.#timer === timer) tick();
      }, TICK_MS));
    };
    if (playing) this.#timer = setTimeout(tick, TICK_MS);
  }

  #request(what) {
    return (this.#queue = this.#queue.then(async () => {
      const frame = await (this.#ask ? this.#ask(what, ...(what === "reach" ? this.frame.at : [])) : this.#recorded(what));
      if (frame) this.#show(frame);
      else this.#play(false); // Python has said what went wrong.
    }));
  }

  #recorded(what) {
    const [{ ticks, stages }, [, tick, stage]] = [this.recording, this.frame.at];
    if (what === "stage") return stages[stage % stages.length];
    if (what === "tick" && tick < ticks.length) return ticks[tick];
    return what === "tick" && ++this.#ended % PAUSE_BEFORE_REPEAT ? this.frame : ticks[0];
  }

  #show(frame) {
    this.draw((this.frame = frame));
    this.#mark();
  }

  #mark() {
    const { playing, frame: { at, learning } } = this;
    const marks = { playing, learning, running: playing && learning, slowed: at[2] > 0 };
    for (const name in marks) this.section.classList.toggle(name, Boolean(marks[name]));
  }
}
