"""A live pane for HTML that holds boards from `scene`."""

from qworkshop.components.live import LiveHtml


class GridPane(LiveHtml):
    """Sends "point", "leave", "tap" and "drag" with a square's number, and "key" with a move or "enter"."""

    script = "grid_pane.js"
