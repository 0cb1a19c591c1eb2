"""Whatever passes the verifier is compiled and printed, or gets an error that says where."""

import functools
import random
import re

import pytest
import seeds
import tirx_mlir

import tools

QUICK, MUTANTS = 20, 40
#: A token is replaced by one that matches the same pattern, here or in any other seed.
TOKENS = [
    r"%[\w$]+",
    r"(?<![\w%#.])-?\d+",
    r"(?<![\w%.])(?:u?i\d+|b?f\d+\w*|index)\b",
    r"\b(?:global|shared\.dyn|shared|local|tmem)\b",
    r"\b(?:kernel|cluster|cta|warpgroup|warp|thread)\b",
    r"\b(?:arith|math|tirx_tile|tirx_ptx)\.[\w.]+",
    r'"[\w.]+"',
]
EDGES = ["0", "-1", "1", "3", "33", "1025", "2147483647", "4294967296", "9223372036854775807"]


def verifies(text):
    try:
        tirx_mlir.parse(text)
    except tirx_mlir.Error:
        return False
    return True


@functools.cache
def valid_seeds():
    return [text for text in seeds.mlir_texts() if "tirx" in text and verifies(text)]


@functools.cache
def kernel_seeds():
    return [text for text in valid_seeds() if "device_entry" in text]


def mutate(rng, text):
    lines = text.splitlines(True)
    first, second = rng.randrange(len(lines)), rng.randrange(len(lines))
    kind = rng.randrange(8)
    if kind == 0:
        del lines[first]
    elif kind == 1:
        lines.insert(second, lines.pop(first) if rng.random() < 0.5 else lines[first])
    elif found := list(re.finditer(pattern := rng.choice(TOKENS), text)):
        old = rng.choice(found)
        others = re.findall(pattern, text if "%" in pattern else rng.choice(valid_seeds()))
        new = rng.choice(
            EDGES if old[0][-1].isdigit() and old[0][0] in "-0123456789" else [*others, old[0]]
        )
        # A type is only valid if its other mentions change with it.
        if kind < 5:
            return re.sub(pattern, lambda token: new if token[0] == old[0] else token[0], text)
        return text[: old.start()] + new + text[old.end() :]
    return "".join(lines)


@pytest.mark.parametrize(
    "seed", [*range(QUICK), *(pytest.param(n, marks=pytest.mark.sweep) for n in range(QUICK, 400))]
)
def test_mutants(seed, tmp_path):
    rng, path, compiled = random.Random(seed), tmp_path / "mutant.mlir", 0
    for _ in range(MUTANTS):
        # Most seeds test one pass, and have no kernel that would reach the code generator.
        original = text = rng.choice(rng.choice([valid_seeds(), kernel_seeds()]))
        for _ in range(30):
            text = changed if verifies(changed := mutate(rng, text)) else text
            if text != original and rng.random() < 0.4:
                break
        path.write_text(text)
        for output in "--emit=ptx", "--emit=script":
            arch = rng.choice(["--arch=sm_80", "--arch=sm_90a", "--arch=sm_100a"])
            result = tools.run("tirx-compile", path, output, arch, "--verify-each", check=False)
            assert bool(result.returncode) == bool(tools.errors(result.stderr)), result.stderr
            compiled += ".entry" in result.stdout
    assert compiled > 0
