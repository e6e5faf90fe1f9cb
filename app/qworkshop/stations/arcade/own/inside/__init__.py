"""The half that runs in the sandbox, beside the visitor's code. Nothing that it sends is trusted."""
