"""Networks with hand-written backpropagation, and the optimisers that move their weights."""
