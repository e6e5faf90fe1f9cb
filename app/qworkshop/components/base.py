"""The base of our Panel components: each is drawn by a `.js` file beside its `.py`.

Panel's underscored hooks for custom components are used here and nowhere else, and
static/page/components.js keeps BokehJS's views from the scripts.
"""

from typing import Any, ClassVar

import param
from panel.custom import JSComponent
from panel.reactive import Reactive

from qworkshop.runtime import page


class OwnStyles(Reactive):
    """Stops Panel linking its stylesheets into every shadow root. `page/components.js` supplies ours."""

    def _process_param_change(self, params: dict[str, Any]) -> dict[str, Any]:
        return super()._process_param_change({name: params[name] for name in params if name != "stylesheets"})


class Component(OwnStyles, JSComponent):
    """Subclass at the top level of a module, and name the script: `script = "board.js"`.

    The script is an ordinary module that exports `render({ model, el })`. Parameters are the state that it
    draws. `send` and `receive` carry passing events, which are lost if the script isn't on the page yet.
    """

    script: ClassVar[str]
    script_path = param.String()
    scripts: ClassVar[set[str]] = set()

    _esm = "export const render = (context) => globalThis.workshop.render(context)"
    _render_policy = "manual"  # Or else a new child would make Panel run the script again.

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "script" in vars(cls):
            cls.script = "/".join([*cls.__module__.split(".")[:-1], cls.script])
            cls.scripts.add(cls.script)

    def __init__(self, **params: Any) -> None:
        super().__init__(script_path=self.script, margin=0, **params)  # type: ignore[no-untyped-call]

    def send(self, message: Any) -> None:
        """Arrives at `model.on("msg:custom", …)`."""
        self._send_msg(message)

    def send_after_redraw(self, message: Any) -> None:
        page.soon(lambda: page.soon(lambda: self.send(message)))

    def receive(self, message: Any) -> object:
        """Gets what the script passes to `model.send_msg`. It may be async."""

    def _handle_msg(self, data: Any) -> None:
        page.call(self.receive, data)
