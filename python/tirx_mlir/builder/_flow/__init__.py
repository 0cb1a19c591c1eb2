"""Makes Python's own control flow work on kernel values.

The author's function still runs once, and both arms of a branch run. Take

    x = a
    if c:
        x = b
    use(x)

`syntax` rewrites the `if` into calls of `statements`, which opens one of `branches` if `c` is a
kernel value. The branch notes what the variables hold (`search`, `state`), puts that back after the
first arm, and compares how the two arms ended (`joining`, `merging`). As they disagree on `x`, it
becomes a new value that stands for "`b` or `a`". Once the module is complete, `phis` makes each
such value that was used a result of its `scf.if`.

Loops are in `loops` and `carrying`, and `return`, `break` and `continue` in `jumps`.
"""
