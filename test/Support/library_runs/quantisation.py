"""Narrow floats with a scale for each group of them, and the layouts of those scales."""

import torch
from torch.nn.functional import pad

FP8 = torch.float8_e4m3fn
FP4_MAX, FP8_MAX = 6.0, 448.0
#: By their codes. The fourth bit is the sign.
FP4_MAGNITUDES = [0, 0.5, 1, 1.5, 2, 3, 4, 6]


def encode_fp4(values):
    """Two to a byte, of which the first is in the low half."""
    magnitudes = torch.tensor(FP4_MAGNITUDES, device=values.device)
    codes = torch.bucketize(values.abs().contiguous(), (magnitudes[:-1] + magnitudes[1:]) / 2)
    codes += 8 * (values < 0)
    return (codes[..., ::2] + 16 * codes[..., 1::2]).to(torch.uint8)


def decode_fp4(pairs):
    magnitudes = torch.tensor(FP4_MAGNITUDES, device=pairs.device)
    pairs = pairs.view(torch.uint8).long()
    codes = torch.stack([pairs % 16, pairs // 16], dim=-1).flatten(-2)
    return torch.cat([magnitudes, -magnitudes])[codes]


def find_peaks(values, group):
    """The largest magnitude in each group along the last axis."""
    padded = pad(values.float(), (0, -values.shape[-1] % group))
    return padded.unflatten(-1, (-1, group)).abs().amax(-1).clamp(min=1e-4)


def spread(scales, group, length):
    """From one for each group along the last axis to one for each element."""
    return scales.repeat_interleave(group, dim=-1)[..., :length]


def round_up_to_power_of_two(scales):
    return scales.log2().ceil().exp2()


def encode_exponents(powers_of_two):
    return (powers_of_two.view(torch.int32) >> 23).to(torch.uint8)


def pack_exponents(powers_of_two):
    """Four to a word."""
    exponents = pad(encode_exponents(powers_of_two), (0, -powers_of_two.shape[-1] % 4))
    return exponents.flatten().view(torch.int32).view(*exponents.shape[:-1], -1)


def unpack_exponents(words):
    exponents = words.flatten().contiguous().view(torch.uint8).view(*words.shape[:-1], -1)
    return (exponents.float() - 127).exp2()


def tile_scales(scales):
    """A matrix of bytes in tiles of 128 by 4, each in the order that tensor memory takes it."""
    rows, columns = scales.shape
    padded = pad(scales.view(torch.uint8), (0, -columns % 4, 0, -rows % 128))
    tiles = padded.view(len(padded) // 128, 4, 32, -1, 4).transpose(1, 3)
    return tiles.reshape(padded.shape)


def cast_to_nvfp4(matrix, factor=1.0):
    """Of the matrix times `factor`: the pairs, and the tiles of an FP8 scale for every 16."""
    matrix = matrix.float() * factor
    scales = (find_peaks(matrix, 16) / FP4_MAX).clamp(2**-9, FP8_MAX).to(FP8)
    return encode_fp4(matrix / spread(scales.float(), 16, matrix.shape[1])), tile_scales(scales)


def widen_nvfp4(pairs, tiles):
    rows, length = len(pairs), 2 * pairs.shape[1]
    scales = tiles.view(FP8).float().view(-(-rows // 128), -1, 32, 4, 4).transpose(1, 3)
    return decode_fp4(pairs) * spread(scales.flatten(0, 2).flatten(1)[:rows], 16, length)
