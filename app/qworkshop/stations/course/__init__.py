"""The course: a page for each lesson, and a dock that guides the visitor through its steps at the stations.

It knows the stations only as a visitor does: by their links, buttons and figures.
"""
