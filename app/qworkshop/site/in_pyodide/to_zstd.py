"""Compresses with Zstandard, which the build's own Python may lack."""

from importlib import import_module
from pathlib import Path


async def main() -> None:
    zstd = import_module("compression.zstd")
    options = {zstd.CompressionParameter.compression_level: 19, zstd.CompressionParameter.checksum_flag: 1}
    Path("made").write_bytes(zstd.compress(Path("given").read_bytes(), options=options))
