"""Takes modules through TVMScript and back.

TVM is imported on use, so that a file of `quick.py` can have a test that needs it.
"""

import difflib

import tirx_mlir


def parse(text):
    import tvm_ir

    return tvm_ir.parse(text)


def to_json(text):
    """TVM takes seconds to parse a large kernel, so what it made of a text is kept."""
    import library
    import tvm_ir

    return library.cached(tvm_ir.parse, text)


def round_trip(module, parse=to_json):
    """Gives the module that TVM makes of the script, which must print as the same script."""
    text = module.script()
    again = tirx_mlir.parse(parse(text))
    difference = difflib.unified_diff(text.splitlines(), again.script().splitlines(), n=1)
    assert not (lines := list(difference)), "\n".join(lines[:40])
    return again
