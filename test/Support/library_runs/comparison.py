"""Whether two runs of a launch have left the same in memory."""

import torch


def differ(a, b):
    """For each element, whether its bits do."""
    return (a.view(torch.uint8) != b.view(torch.uint8)).view(len(a), -1).any(dim=1)


def describe_difference(before, ours, theirs, run):
    """All three are one allocation, with the dtype that it was made with."""
    if torch.equal(ours.view(torch.uint8), theirs.view(torch.uint8)):
        return None
    written = differ(ours, before) | differ(theirs, before)
    is_exact = not ours.dtype.is_floating_point or ours.itemsize == 1
    integers = getattr(torch, f"int{8 * ours.itemsize}")
    a, b = (x.view(integers)[written] if is_exact else x[written].double() for x in (ours, theirs))
    if run.unordered:
        a, b = a.sort().values, b.sort().values
    is_wrong = a != b
    if not is_exact:
        # Approximate instructions and the order of sums leave f32 about 20 good bits. The typical
        # size allows for sums that cancel.
        step = max(torch.finfo(ours.dtype).eps, 2**-20)
        typical = b[b.isfinite() & (b != 0)].abs().nanmedian().nan_to_num()
        is_near = (a - b).abs() <= run.steps * step * (b.abs() + typical)
        is_wrong &= ~(is_near & b.isfinite()) & ~(a.isnan() & b.isnan())
    if not is_wrong.any():
        return None
    examples = [each[is_wrong][:3].tolist() for each in (a, b)]
    return "{} of {} in {} differ, as {} and {}".format(
        is_wrong.sum(), len(a), ours.dtype, *examples
    )


def find_differences(before, ours, theirs, run):
    """Each maps the blocks of device memory to their contents."""
    found = (describe_difference(before[at], ours[at], theirs[at], run) for at in before)
    return list(filter(None, found))
