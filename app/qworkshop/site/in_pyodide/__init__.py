"""Python that only Pyodide runs. A script's `main` reads the file `given`, and writes the file `made`."""
