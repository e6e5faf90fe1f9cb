"""The Four ghosts station.

play, cabinet, pictures   the game, in a background worker
screen, art               the canvas that shows its pictures, and our drawings
report                    what the worker tells the page
view                      the page; the other modules write its panes and drawers
"""
