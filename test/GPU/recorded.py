"""A run of the simulator, saved so that a GPU can repeat it."""

import torch
from agreement import assert_agree


class Recorded:
    def __init__(self, path, device):
        self.notes = torch.load(path)
        self.name = self.notes["name"]
        self.arguments = [
            value.to(device) if torch.is_tensor(value) else value
            for value in self.notes["arguments"]
        ]

    def check(self):
        for index, expected in self.notes["results"].items():
            actual = self.arguments[index].cpu()
            if self.notes["unordered"]:
                actual, expected = actual.sort().values, expected.sort().values
            assert_agree(actual, expected, exact=self.notes["exact"])
