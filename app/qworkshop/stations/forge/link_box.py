"""A link, with a button that copies it."""

import param

from qworkshop.components.base import Component


class LinkBox(Component):
    """The page copies it unaided, as Safari allows a clipboard write only within the press."""

    script = "link_box.js"
    label = param.String()
    fragment = param.String()
    remark = param.String(doc="What to say once it is copied")
