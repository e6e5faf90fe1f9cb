"""Small neural networks with hand-written backpropagation, and the file that stores one."""
