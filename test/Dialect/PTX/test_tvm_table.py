"""Walks TVM's table of PTX instructions, which is the oracle for our records."""

import random
import re

import pytest
import tirx_mlir
import tvm_ir
from cuda.bindings import nvrtc
from tvm import tirx
from tvm.backend.cuda.ptx import engine, render, table

import scripts
import tools

ARCHES = ["sm_100a", "sm_90a", "sm_103a", "sm_120a"]
OPCODE = re.compile(r"(?:@\S+ )?([\w.:]+)(.*)")


def cover(entry):
    """A few variants that together have every choice of every slot, and none."""
    variants = list(table.variants(entry))
    random.Random(0).shuffle(variants)
    missing = {choice for variant in variants for choice in enumerate(variant)}
    chosen = [] if missing else variants[:1]
    while missing:
        chosen.append(max(variants, key=lambda variant: len(missing & set(enumerate(variant)))))
        missing -= set(enumerate(chosen[-1]))
    return chosen


def immediates(entry):
    return table.imm_combos(entry, open_samples=("1",))[-1]


class Calls:
    """A kernel whose operands are all elements of its parameters."""

    def __init__(self, entry):
        self.entry = entry
        self.buffers = {}

    def element(self, dtype, index):
        if dtype not in self.buffers:
            self.buffers[dtype] = tirx.decl_buffer((1024,), dtype, name=dtype)
        return self.buffers[dtype][index]

    def operand(self, slot, modifiers, index, constants):
        if slot.kind == "imm":
            return int(next(constants))
        if slot.kind == "reg":
            is_predicate = slot.rw == "r" and table.operand_type(slot, modifiers) == "pred"
            dtype = "bool" if is_predicate else table.operand_dtypes(slot, modifiers)[0]
            return self.element(dtype, index)
        space = table.operand_space(slot, modifiers) if slot.kind == "addr" else ""
        if space.startswith(("shared", "tmem")):
            return self.element("uint32", index)
        return tirx.address_of(self.element("uint64", 16 * index))

    def call(self, variant):
        modifiers = table.mods(self.entry, variant)
        constants = iter(immediates(self.entry))
        operands = [
            self.operand(slot, modifiers, first + lane, constants)
            for slot, first, lanes in table.operand_layout(self.entry, modifiers)
            for lane in range(lanes)
        ]
        return engine._emit(self.entry, [token or None for token in variant], operands)

    def json(self, variants):
        """Each call is on the line of its place in `variants`, counting from 1."""
        statements = [
            tirx.Evaluate(self.call(variant), tvm_ir.span(line))
            for line, variant in enumerate(variants, 1)
        ]
        return tvm_ir.to_json(tvm_ir.kernel(list(self.buffers.values()), statements))


def outline(assembly, opcode):
    """The instruction `opcode` in some assembly, with its registers left anonymous."""
    for statement in assembly.replace("\\n", " ").split(";"):
        match = OPCODE.match(statement.strip("{ "))
        if match and match[1] == opcode:
            operands = re.sub(r"[%$]\d+|\b[a-z][a-z_]*\d*\b", "r", match[2])
            return opcode + re.sub(r"\s", "", operands)
    return None


def render_tvm(entry, variant):
    opcode, _, source = render.render_variant(entry, variant, imms=immediates(entry))
    return opcode, source


def check_spelling(entry, variants, nvvm):
    """Each line that has inline assembly has TVM's opcode and operand list."""
    lines = dict(re.findall(r'^(#loc\d*) = loc\("author.py":(\d+)', nvvm, re.M))
    for text, loc in re.findall(r'llvm.inline_asm.*? "([^"]+)", ".* loc\((#loc\d*)\)', nvvm):
        opcode, source = render_tvm(entry, variants[int(lines[loc]) - 1])
        expected = outline(re.search(r'asm[^"]*"([^"]*)"', source)[1], opcode)
        assert expected is not None
        assert outline(text, opcode) == expected, text


def tvm_assembles(entry, variant, arch):
    _, source = render_tvm(entry, variant)
    prelude = "".join(
        f"typedef {sign} {base} {prefix}int{width}_t;"
        for sign, prefix in [("signed", ""), ("unsigned", "u")]
        for base, width in [("char", 8), ("short", 16), ("int", 32), ("long long", 64)]
    )
    name, parameters = re.search(r"void (\w+)\((.*?)\) \{", source).groups()
    types = [re.sub(r"&?\s*\w+$", "", text) for text in parameters.split(", ") if text]
    pointers = ", ".join(f"{type_}* p{i}" for i, type_ in enumerate(types))
    values = ", ".join(f"*p{i}" for i in range(len(types)))
    program = f"{prelude}{source} __global__ void k({pointers}) {{ {name}({values}); }}"
    _, unit = nvrtc.nvrtcCreateProgram(program.encode(), b"k.cu", 0, [], [])
    (status,) = nvrtc.nvrtcCompileProgram(unit, 2, [b"-arch=" + arch.encode(), b"--device-int128"])
    log = b" " * nvrtc.nvrtcGetProgramLogSize(unit)[1]
    nvrtc.nvrtcGetProgramLog(unit, log)
    nvrtc.nvrtcDestroyProgram(unit)
    assert status == 0 or b"ptxas" in log, log
    return status == 0


def find_problems(entry, variants, arch):
    result = tools.compile_text(Calls(entry).json(variants), emit="nvvm", arch=arch, check=False)
    problems = dict(tools.errors(result.stderr))
    assert all(re.search("' needs |illegal modifiers", text) for text in problems.values())
    return problems


def place(entry, variants):
    """Yields each GPU with the variants that it is the first to have, then the rest."""
    for arch in ARCHES:
        fitting, variants = variants, []
        while fitting and (problems := find_problems(entry, fitting, arch)):
            variants += [v for line, v in enumerate(fitting, 1) if line in problems]
            fitting = [v for line, v in enumerate(fitting, 1) if line not in problems]
        if fitting:
            yield arch, fitting
        if not variants:
            return
    yield None, variants


def independent_groups(entry, variants):
    """ptxas wants one CTA group in a kernel."""
    for group in sorted({"cta_group::2" in variant for variant in variants}):
        yield [variant for variant in variants if ("cta_group::2" in variant) == group]


def walk(entry, variants, record_property):
    for arch, placed in place(entry, variants):
        refused = placed
        if arch:
            refused = []
            for group in independent_groups(entry, placed):
                source = Calls(entry).json(group)
                nvvm = tools.compile_text(source, "--line-info=false", emit="nvvm", arch=arch)
                check_spelling(entry, group, nvvm.stdout)
                result = tools.assemble(source, arch=arch, check=False)
                lines = {line for line, _ in tools.errors(result.stderr)}
                assert bool(lines) != bool(result.cubin)
                refused += [group[line - 1] for line in lines]
        for variant in refused if len(refused) < 20 else random.Random(0).sample(refused, 20):
            opcode, _ = render_tvm(entry, variant)
            for candidate in [arch] if arch else ARCHES:
                assert not tvm_assembles(entry, variant, candidate), f"{opcode} on {candidate}"
            record_property("refused by ptxas", opcode)


@pytest.mark.parametrize("name", table.TABLE)
def test_every_modifier(name, record_property):
    entry = table.TABLE[name]
    walk(entry, cover(entry), record_property)


@pytest.mark.parametrize("name", table.TABLE)
def test_every_modifier_prints_as_tvmscript(name):
    entry = table.TABLE[name]
    variants = cover(entry)
    # TVM's table has some mixes of modifiers that the ISA does not.
    refused = tools.compile_text(Calls(entry).json(variants), emit="mlir", check=False).stderr
    if legal := [
        v for line, v in enumerate(variants, 1) if line not in dict(tools.errors(refused))
    ]:
        module = tirx_mlir.parse(Calls(entry).json(legal))
        instructions = [
            [(op.name, str(op.attributes)) for op in each.walk() if "modifiers" in op.attributes]
            for each in (module, scripts.round_trip(module, scripts.parse))
        ]
        assert instructions[0] == instructions[1] != []


@pytest.mark.sweep
@pytest.mark.parametrize("name", table.TABLE)
def test_many_combinations(name, record_property):
    entry = table.TABLE[name]
    variants = list(table.variants(entry))
    walk(entry, random.Random(0).sample(variants, min(len(variants), 300)), record_property)
