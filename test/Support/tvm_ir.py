"""Builds TIRx functions from TVM's nodes."""

import tvm
from tvm import tirx


def span(line, file="author.py"):
    return tvm.ir.Span(tvm.ir.SourceName(file), line, line, 1, 2)


def sequence(statements):
    return statements[0] if len(statements) == 1 else tirx.SeqStmt(statements)


def kernel(parameters, statements, threads=128, thread=None, name="test"):
    """A function that runs `statements` in one CTA. `thread` is a variable for the thread's id."""
    thread = tirx.Var("thread", "int32") if thread is None else thread
    ids = [
        tirx.ScopeIdDefStmt(tirx.ScopeIdDef([tirx.Var("cta", "int32")], [1], "kernel", "cta")),
        tirx.ScopeIdDefStmt(tirx.ScopeIdDef([thread], [threads], "cta", "thread")),
    ]
    entry = tirx.AttrStmt(0, "tirx.device_entry", tirx.const(True), sequence([*ids, *statements]))
    return tirx.PrimFunc(parameters, entry).with_attr("global_symbol", name)


def to_json(function):
    return tvm.ir.save_json(function)


def parse(text):
    return tvm.ir.save_json(tvm.script.from_source(text))
