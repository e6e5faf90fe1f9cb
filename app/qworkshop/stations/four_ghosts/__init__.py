"""The Four ghosts station.

play, cabinet, pictures   the game, in a background worker
screen, art               the canvas that shows its pictures, and our drawings
remote, report            how the page starts and stops that worker, and what the worker tells it
view                      the page; the other modules write its panes and drawers
"""
