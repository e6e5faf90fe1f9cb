"""The Blackboard: worked examples, practice questions and the glossary.

It shows one entry of `model/contents.py` at a time, in place of drawers: a worked example from `cards/`, with
its own things to try, or one of the `pages/`.
"""
