"""A run of the simulator, saved so that a GPU can repeat it."""

import torch


class Recorded:
    def __init__(self, path, device):
        self.notes = torch.load(path)
        self.name = self.notes["name"]
        self.arguments = [
            value.to(device) if torch.is_tensor(value) else value
            for value in self.notes["arguments"]
        ]

    def check(self):
        """Approximate instructions may differ in their last bits, unless the run was exact."""
        for index, expected in self.notes["results"].items():
            actual = self.arguments[index].cpu()
            if self.notes["unordered"]:
                actual, expected = actual.sort().values, expected.sort().values
            bound = 0.0
            if actual.is_floating_point() and not self.notes["exact"]:
                bound = 4 * max(torch.finfo(actual.dtype).eps, 2**-20)
            if actual.is_floating_point():
                actual, expected = actual.double(), expected.double()
            floor = bound and bound * expected.abs().mean().item()
            torch.testing.assert_close(actual, expected, rtol=bound, atol=floor, equal_nan=True)
