"""A PTX form that becomes ops of LLVM or NVVM gives the bits of the instruction itself.

A guard and a dictionary keep an op as literal assembly. Both versions run in the simulator.
"""

import functools
import itertools
import re

import kernels
import numpy as np
import pytest
import tirx_mlir

import tools

THREADS = 1024
SLOTS = f"!tirx.tensor<{THREADS}x4xi128>"
WIDTHS = {"i1": 1, "i8": 8, "i16": 16, "f16": 16, "bf16": 16, "i32": 32, "f32": 32}
WIDTHS |= {"i64": 64, "f64": 64, "i128": 128}
MANTISSAS = {"f16": 10, "bf16": 7, "f32": 23, "f64": 52}
# The mnemonics that have such forms, which the first test checks.
MNEMONICS = ["add", "and", "elect.sync", "fma", "max", "min", "mov", "mul", "not", "or", "selp"]
MNEMONICS += ["setp", "shfl.sync", "shl", "shr", "sub", "vote.sync", "xor"]
# These give no value, or an address.
TESTED_BY_USE = ["bar", "bar.warp.sync", "cvta"]


def edges(type_):
    width = WIDTHS[type_]
    top = 1 << width - 1
    if type_ not in MANTISSAS:
        values = [0, 1, -1, top, top - 1, 2, 15, 16, 31, 32, 33, 63, 64, 255, 256, 0x1234567]
        return list(dict.fromkeys(value % (2 * top) for value in values))
    unit = 1 << MANTISSAS[type_]
    infinity, one = top - unit, top // 2 - unit
    positive = [0, one, 1, infinity, infinity + unit // 2, unit - 1, unit, one + 1, infinity - 1]
    return [value | sign for value in positive for sign in (0, top)]


class Form:
    def __init__(self, opcode, kernel):
        self.opcode = opcode
        match = re.search(
            r"= (tirx_ptx\.\S+?(?: \S+?)?)\((.*?)\) : \((.*?)\) -> (.*?) %to0", kernel
        )
        self.head, names, types, results = match.groups()
        self.names = re.findall(r"%(\w+)", names)
        self.types, self.results = re.findall(r"\w+", types), re.findall(r"\w+", results)

    def combinations(self, count):
        choices = [
            [2**32 - 1] if name == "mask" else edges(type_)
            for name, type_ in zip(self.names, self.types, strict=True)
        ]
        rows = list(itertools.islice(itertools.product(*choices), 100_000))
        order = np.random.default_rng(0).permutation(len(rows))
        return [rows[order[index % len(rows)]] for index in range(count)]

    def apply(self, tag, operands, suffix, row):
        """The op, and stores of its results to `row` of the output."""
        count = len(self.results)
        signature = f"({', '.join(self.types)}) -> ({', '.join(self.results)})"
        text = f"%y{tag}:{count} = {self.head}({', '.join(operands)}) {suffix} : {signature}\n"
        for index, type_ in enumerate(self.results):
            # Only where its lane goes unused does `elect.sync` have an op of NVVM.
            if self.opcode == "elect.sync" and index == 0:
                continue
            name = f"{tag}_{index}"
            text += f"""%at{name} = tirx.address_of %out[{row}, %c{index}] : {SLOTS}
                %to{name} = tirx.reinterpret %at{name} : !tirx.ptr<i128> to !tirx.ptr<{type_}>
                tirx.store %y{tag}#{index}, %to{name}[%c0] : !tirx.ptr<{type_}>\n"""
        return text

    def on_loaded_values(self, suffix=""):
        loads = "".join(
            f"""%at{n} = tirx.address_of %in[%t, %c{n}] : {SLOTS}
            %from{n} = tirx.reinterpret %at{n} : !tirx.ptr<i128> to !tirx.ptr<{type_}>
            %x{n} = tirx.load %from{n}[%c0] : !tirx.ptr<{type_}>\n"""
            for n, type_ in enumerate(self.types)
        )
        return loads + self.apply("", [f"%x{n}" for n in range(len(self.types))], suffix, "%t")

    def on_constants(self, rows):
        text = ""
        for tag, row in enumerate(rows):
            names = [f"%k{tag}_{n}" for n in range(len(row))]
            for name, value, type_ in zip(names, row, self.types, strict=True):
                text += f"{name} = arith.constant {value:#x} : {type_}\n"
            text += self.apply(f"r{tag}", names, "", f"%c{tag}")
        return text

    def with_constant_amounts(self, amount):
        """A shift has an equivalent only once its amount is known."""
        text = self.on_loaded_values()
        return re.sub(r"%x1 = tirx.load.*", f"%x1 = arith.constant {amount} : i32", text)


def module(bodies, threads=THREADS):
    parameters = "%given: !tirx.ptr<i128>, %taken: !tirx.ptr<i128>, %yes: i1"
    views = f"""%in = tirx.decl_tensor %given : !tirx.ptr<i128> -> {SLOTS}
        %out = tirx.decl_tensor %taken : !tirx.ptr<i128> -> {SLOTS}\n"""
    return "".join(
        kernels.source(parameters, views + body, threads=threads, name=f"k{number}")
        for number, body in enumerate(bodies)
    )


def run(kernel, rows):
    given, out = np.zeros((2, THREADS, 4, 2), np.uint64)
    for index, row in enumerate(rows):
        given[index, : len(row)] = [divmod(value, 2**64)[::-1] for value in row]
    kernel.simulate(given, out, True)
    return out[: len(rows)]


@functools.cache
def samples(count):
    listing = tools.run("tirx-ptx-reference", f"--samples={count}").stdout
    return [line.split("\t") for line in listing.splitlines()]


def lowers_natively(text):
    lowered = tirx_mlir.parse(text).run("tirx-lower-to-nvvm{chip=sm_100a launchers=false}")
    functions = [op for op in lowered.walk() if "nvvm.kernel" in op.attributes]
    return [all(op.name != "llvm.inline_asm" for op in function.walk()) for function in functions]


def is_simulated(chip):
    return chip in ("sm_75", "sm_80", "sm_86", "sm_89", "sm_90", "sm_100", "sm_100f", "sm_100a")


def test_no_other_mnemonic_is_native():
    others = [row for row in samples(8) if is_simulated(row[1]) and row[0] not in MNEMONICS]
    native = lowers_natively("\n".join(row[3] for row in others))
    found = {row[0] for row, is_native in zip(others, native, strict=True) if is_native}
    assert found <= set(TESTED_BY_USE)


def compare(forms, bodies, rows, threads=THREADS):
    literal = "if %yes attrs {literal}"
    plain = kernels.compile_text(module([*bodies, "", ""], threads))
    exact = kernels.compile_text(
        module([*(form.on_loaded_values(literal) for form in forms), "", ""])
    )
    for number, (form, values) in enumerate(zip(forms, rows, strict=True)):
        assert form.opcode in exact.ptx
        actual, expected = (run(both[f"k{number}"], values) for both in (plain, exact))
        wrong = np.flatnonzero((actual != expected).any(axis=(1, 2)))
        assert len(wrong) == 0, (form.opcode, [*map(hex, values[wrong[0]])])


@pytest.mark.parametrize("mnemonic", MNEMONICS)
def test_same_bits(mnemonic):
    forms = [
        Form(opcode, kernel)
        for name, chip, opcode, kernel in samples(2000)
        if name == mnemonic and is_simulated(chip)
    ]

    def select(build):
        native = lowers_natively(module([build(form) for form in forms]))
        return list(itertools.compress(forms, native))

    loaded = select(Form.on_loaded_values)
    bodies = [form.on_loaded_values() for form in loaded]
    compare(loaded, bodies, [form.combinations(THREADS) for form in loaded])
    if mnemonic in ("shl", "shr"):
        for amount in (0, 1, 15, 16, 31, 32, 63, 64, 256):
            bodies = [form.with_constant_amounts(amount) for form in forms]
            rows = [[(value, amount) for value in edges(form.types[0])] for form in forms]
            compare(forms, bodies, rows)

    ones = {"f32": 0x3F800000, "f64": 0x3FF << 52}
    folded = select(lambda form: form.on_constants([[ones.get(type_, 1) for type_ in form.types]]))
    folded = [form for form in folded if "mask" not in form.names][:: 1 + len(folded) // 40]
    rows = [form.combinations(64) for form in folded]
    compare(folded, [*map(Form.on_constants, folded, rows)], rows, threads=1)
    assert loaded or folded
