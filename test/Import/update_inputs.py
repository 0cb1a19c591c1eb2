"""Saves the JSON of the scripts in TVMScript/ under Inputs/, so that lit needs no TVM.

    .venv/bin/python test/Import/update_inputs.py
    .venv-standalone/bin/python test/Import/update_inputs.py

Each environment saves the scripts that are written for its package. The `Module` of `topic.py`
becomes `topic.json`, and a function outside it `topic/function.json`.
"""

import argparse
import importlib
import importlib.util
import json
import runpy
import sys
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parent / "TVMScript"
INPUTS = SCRIPTS.with_name("Inputs")
SPANS = {"ir.Span", "ir.SequentialSpan", "ir.SourceLoc", "ir.CallSiteLoc"}
IS_STANDALONE = importlib.util.find_spec("tvm_tirx") is not None
ir = importlib.import_module("tvm_tirx.ir" if IS_STANDALONE else "tvm.ir")


def drop_spans(graph):
    """Without spans, a script's comments can change while its JSON stays the same."""
    nothing = "ir.UnknownLoc" if IS_STANDALONE else "None"
    for node in graph["nodes"]:
        if node["type"] in SPANS:
            node.update(type=nothing, data=None)
    return json.loads(ir.save_json(ir.load_json(json.dumps(graph))))


def save(value, keep_spans):
    """TVM's JSON with a node on each line, and with no folders in the names of files."""
    graph = json.loads(ir.save_json(value))
    if not keep_spans:
        graph = drop_spans(graph)
    for node in graph["nodes"]:
        if node["type"] == "ir.SourceName":
            node["data"] = Path(node["data"]).name
    return json.dumps(graph, separators=(",", ":")).replace('{"type":', '\n{"type":') + "\n"


def make_inputs(script):
    keep_spans = "[[@LINE" in script.read_text()
    inputs = {}
    for name, value in runpy.run_path(str(script)).items():
        if name == "Module":
            inputs[INPUTS / f"{script.stem}.json"] = save(value, keep_spans)
        elif isinstance(value, ir.BaseFunc):
            inputs[INPUTS / script.stem / f"{name}.json"] = save(value, keep_spans)
    return inputs


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--check", action="store_true", help="only list the files that are stale")
    check = parser.parse_args().check

    wanted, foreign = {}, set()
    for script in sorted(SCRIPTS.glob("*.py")):
        if ("from tvm_tirx" in script.read_text()) == IS_STANDALONE:
            wanted |= make_inputs(script)
        else:
            foreign.add(script.stem)
    saved = {
        path: path.read_text()
        for path in INPUTS.rglob("*.json")
        if path.relative_to(INPUTS).parts[0].removesuffix(".json") not in foreign
    }

    stale = sorted(path for path in wanted | saved if wanted.get(path) != saved.get(path))
    for path in stale:
        print(path.relative_to(INPUTS))
        if check:
            continue
        if path in wanted:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(wanted[path])
        else:
            path.unlink()
    return 1 if check and stale else 0


if __name__ == "__main__":
    sys.exit(main())
