"""The softmax of each row of a matrix of f32, with a warp for each row."""

import math
from typing import Any

from tvm.script import tirx as T
from tvm.script.tirx import tile as Tx
from tvm.tirx.layout import R, S, TileLayout, laneid

WARPS = 4


def softmax(rows: int, columns: int) -> Any:
    """`rows` is a multiple of 4, and `columns` of 128."""
    # The lanes take turns to hold four adjacent elements, so that accesses are wide and coalesced.
    spread = TileLayout(S[(columns // 128, 32, 4) : (4, 1 @ laneid, 1)])
    # One number, of which every lane has a copy.
    everywhere = TileLayout(S[1:1] + R[32 : 1 @ laneid])

    @T.prim_func
    def softmax(x: T.handle, y: T.handle) -> None:
        X = T.match_buffer(x, (rows, columns), "float32")
        Y = T.match_buffer(y, (rows, columns), "float32")
        T.device_entry()
        cta = T.cta_id([rows // WARPS])
        warp = T.warp_id([WARPS])
        T.lane_id([32])
        row = T.alloc_buffer((columns,), "float32", scope="local", layout=spread)
        total = T.alloc_buffer((1,), "float32", scope="local", layout=everywhere)

        Tx.warp.copy(row, X[cta * WARPS + warp, :])
        Tx.warp.max(total, row)
        Tx.warp.sub(row, row, total, rounding_mode="rn")
        Tx.warp.exp2(row, row, scale=math.log2(math.e))
        Tx.warp.sum(total, row)
        Tx.warp.fdiv(row, row, total)
        Tx.warp.copy(Y[cta * WARPS + warp, :], row)

    return softmax
