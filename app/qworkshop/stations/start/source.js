// Hands Python to the front page's player, which has been showing the recording until now.

export function render({ model }) {
  const waiting = [];
  model.on("msg:custom", (frame) => waiting.shift()(JSON.parse(frame)));
  const ask = (...request) =>
    new Promise((answer) => {
      waiting.push(answer);
      model.send_msg(request);
    });
  model.on("seed", async () => model.seed !== null && (await frontPage())?.follow(ask, model.seed));
}
