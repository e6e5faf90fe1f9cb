"""The worked examples, a module for each topic. Each is imported when it is first opened."""
