"""cuDNN's plan of a mask: the tiles in which all is visible, and bits for those where some is.

The plans here are of one sequence, with one mask for all heads.
"""

from types import SimpleNamespace

import torch
from torch.nn.functional import pad

TILE = 128


def find_visible(endpoints, keys):
    """A query sees the keys up to its first endpoint, from the second to the third, and so on."""
    passed = torch.arange(keys, device="cuda") >= endpoints[0, :, :, None]
    return passed.sum(0) % 2 == 0


def make_table(values):
    return torch.tensor(values, dtype=torch.int32, device="cuda")


def list_tiles(kind, is_listed):
    counts = is_listed.sum(1)
    return {
        f"{kind}_block_cnt": counts.int(),
        f"{kind}_block_offset": pad(counts.cumsum(0), (1, 0)).int(),
        f"{kind}_block_idx": is_listed.nonzero()[:, 1].int().contiguous(),
    }


def plan_tiles(visible, height):
    """A row of a tile that is partly visible becomes four words."""
    padded = pad(visible, (0, -visible.shape[1] % TILE, 0, -len(visible) % height))
    tiles = padded.unflatten(1, (-1, TILE)).unflatten(0, (-1, height)).transpose(1, 2)
    is_full = tiles.flatten(2).all(2)
    is_partial = tiles.flatten(2).any(2) & ~is_full
    bits = tiles[is_partial].unflatten(-1, (-1, 32)).long() << torch.arange(32, device="cuda")
    return SimpleNamespace(
        **list_tiles("mask", is_partial),
        **list_tiles("full", is_full),
        mask_block_masks=bits.sum(-1).int().view(torch.uint32),
    )


def plan_forward(endpoints, q, k):
    """For kernels in which a block of threads takes one tile of queries."""
    (_, queries, heads, _), keys = q.shape, k.shape[1]
    plan = plan_tiles(find_visible(endpoints, keys), TILE)
    plan.pack_gqa = False
    plan.sequence_desc = make_table([[0, 0, queries, keys, 0, 0, 0, 0]])
    plan.fwd_work_desc = make_table(
        [
            [start // TILE, head, 0, min(TILE, queries - start)]
            for head in range(heads)
            for start in range(0, queries, TILE)
        ]
    )
    return plan


def plan_backward(endpoints, keys):
    """For the kernel in which a pair of blocks of threads takes two tiles of keys."""
    plan = plan_tiles(find_visible(endpoints, keys).T, 2 * TILE)
    # Of a key's four words, one warpgroup takes the even ones and the other the odd ones.
    words = plan.mask_block_masks.view(torch.int32).view(-1, TILE, 2, 2).permute(0, 3, 1, 2)
    plan.mask_block_masks = words.contiguous().view(torch.uint32)
    plan.cu_total_m_blocks = plan.dq_write_order = plan.dq_write_order_full = None
    plan.sequence_desc = plan.fwd_work_desc = None
    return plan
