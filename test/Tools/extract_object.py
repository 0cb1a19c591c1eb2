"""Writes the bytes of the first `gpu.object` in the MLIR text on standard input."""

import re
import sys

literal = re.search(r'(?:offload|assembly) = "(.*?)"', sys.stdin.read())[1].encode()
escapes = re.compile(rb"\\(\\|[0-9A-F]{2})")
sys.stdout.buffer.write(
    escapes.sub(lambda m: m[1] if m[1] == b"\\" else bytes.fromhex(m[1].decode()), literal)
)
