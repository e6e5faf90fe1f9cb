"""DQN as one living picture, for the front page and the Arcade.

parts.py       the picture's boxes and wires, which never change
frames.py      what is in them at one moment of a run
drawing.js     puts a frame into the parts. It needs neither Python nor Panel
component.py   the picture as a Panel component
"""
