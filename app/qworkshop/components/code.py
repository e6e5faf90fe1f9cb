"""“Show the code”: the textbook layer's source, which `site/listings.py` sets in type at build time."""

import param

from qworkshop.components.base import Component


class ShowCode(Component):
    script = "code.js"
    names = param.List()
