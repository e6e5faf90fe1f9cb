"""How Python runs inside the browser: the document bridge, routing, storage and background workers."""
