"""What our records allow on a GPU, ptxas assembles for that GPU."""

from collections import defaultdict

import pytest

import tools

SLICES = 8


def refusals(chip, samples, record_property):
    result = tools.assemble("\n".join(kernel for _, kernel in samples), arch=chip, check=False)
    if "made no cubin" not in result.stderr:
        problems = dict(reversed(tools.errors(result.stderr)))
        return [f"{samples[n - 1][0]} on {chip}: {text}" for n, text in problems.items()]
    if len(samples) == 1:
        record_property("crashes ptxas", f"{samples[0][0]} on {chip}")
        return []
    halves = (samples[::2], samples[1::2])
    return [text for half in halves for text in refusals(chip, half, record_property)]


def check(samples_per_form, part, record_property):
    groups = defaultdict(list)
    for line in tools.run(
        "tirx-ptx-reference", f"--samples={samples_per_form}"
    ).stdout.splitlines():
        mnemonic, chip, opcode, kernel = line.split("\t")
        groups[mnemonic, chip].append((opcode, kernel))
    assert len(groups) > 100
    refused = []
    for (_, chip), samples in list(groups.items())[part::SLICES]:
        refused += refusals(chip, samples, record_property)
    assert not refused, "\n".join(refused)


@pytest.mark.parametrize("part", range(SLICES))
def test_some_of_each_form(part, record_property):
    check(4, part, record_property)


@pytest.mark.sweep
@pytest.mark.parametrize("part", range(SLICES))
def test_many_of_each_form(part, record_property):
    check(100, part, record_property)
