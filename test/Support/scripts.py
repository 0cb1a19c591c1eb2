"""Takes modules through TVMScript and back."""

import difflib

import library
import tirx_mlir
import tvm


def parse(text):
    return tvm.ir.save_json(tvm.script.from_source(text))


def to_json(text):
    """TVM takes seconds to parse a large kernel, so what it made of a text is kept."""
    parsed = library.cached(parse, text)
    assert not isinstance(parsed, library.Failure), parsed
    return parsed


def round_trip(module, parse=to_json):
    """Gives the module that TVM makes of the script, which must print as the same script."""
    text = module.script()
    again = tirx_mlir.parse(parse(text))
    difference = difflib.unified_diff(text.splitlines(), again.script().splitlines(), n=1)
    assert not (lines := list(difference)), "\n".join(lines[:40])
    return again
