// Keeps one station's Bokeh document in step with its twin in the worker (runtime/bridge.py).

export class Bridge {
  #waiting = [];
  #inFlight = 0;
  #applying = false;

  constructor(libraries, item, target, send) {
    this.send = send;
    this.drawn = libraries.then(async () => {
      [this.view] = (await Bokeh.embed.embed_item(item, target)).roots;
      this.document = this.view.model.document;
      this.document.on_change((event) => this.#changed(event));
    });
  }

  async receive(patch) {
    await this.drawn;
    this.#applying = true;
    try {
      this.document.apply_json_patch(patch);
      // Bokeh takes models that arrive for new ones, and would send them back whole. An empty patch settles them.
      this.document.create_json_patch([]);
    } finally {
      this.#applying = false;
    }
  }

  /** Python has dealt with the last patch, so the next may go. */
  applied() {
    if (--this.#inFlight === 0) this.flush();
  }

  /** Resolves when nothing is left to draw. Drawing a parent queues its children. */
  async settled() {
    await this.drawn;
    for (let ready; ready !== this.view.ready; ) await (ready = this.view.ready);
    await workshop.drawn;
  }

  #changed(event) {
    if (!event.sync || (this.#applying && event.kind === "ModelChanged")) return;
    if (event.kind === "ModelChanged") {
      // While a slider is dragged only its newest value matters, unless a press came in between.
      const last = this.#waiting.at(-1);
      if (last?.model === event.model && last.attr === event.attr) this.#waiting.pop();
    }
    this.#waiting.push(event);
    queueMicrotask(() => this.#inFlight || this.flush());
  }

  flush() {
    if (this.#waiting.length === 0) return;
    this.#inFlight++;
    this.send(this.document.create_json_patch(this.#waiting.splice(0)));
  }
}
