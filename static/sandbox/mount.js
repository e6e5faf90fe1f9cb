// Only the page can make a frame. It hands the frame its line to the page worker, and hears nothing from it.

// Without `allow-same-origin` the frame has no storage and no way into the page. The policy shuts the
// network, for the frame and for every worker that starts inside it.
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' data:; worker-src data:";
const PAGE = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
  onmessage = ({ source, ports: [line] }) => {
    if (source !== parent) return;
    line.onmessage = async ({ data, ports }) => {
      const address = (name) => "data:text/javascript," + encodeURIComponent(new TextDecoder().decode(data.files[name]));
      (await import(address("frame.js"))).guard(ports[0], address("worker.js"), data);
    };
  };
</script>`;
const frames = new Map();

/** Makes the frame or, with no port, removes it and whatever runs in it. */
export function mount({ id, port }) {
  frames.get(id)?.remove();
  frames.delete(id);
  if (!port) return;
  const frame = Object.assign(document.createElement("iframe"), { hidden: true, title: "Sandbox" });
  frame.setAttribute("sandbox", "allow-scripts");
  frame.srcdoc = PAGE;
  frame.addEventListener("load", () => frame.contentWindow.postMessage(null, "*", [port]), { once: true });
  frames.set(id, frame);
  document.body.append(frame);
}
