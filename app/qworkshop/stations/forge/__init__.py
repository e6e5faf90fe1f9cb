"""The Forge: the visitor writes DQN, one function at a time, and is told what is wrong. See docs/forge.md."""
