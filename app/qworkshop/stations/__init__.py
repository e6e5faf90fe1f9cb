"""The stations. Each folder uses the same names for the same jobs:

settings.py   everything that a link carries
state.py      the `Keeper`: what the visitor has done, and what each control does; model/ holds its parts
panes/        HTML and chart marks, made from the state
tries.py      the things to try
worker/       what runs in a background worker
view.py       the `Station`: widgets and layout, with no arithmetic
drawers/      a module for each drawer, imported when it is first opened
preview.py    plain HTML that shows while Python loads

The first five need no Panel, so tests, the build and background workers can import them.
"""
