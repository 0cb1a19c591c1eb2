"""What `jit` needs in order to know that a function would build the same program again.

A *key* is computed before the function runs, from all that can be reached from it (`reach`). What
shows only while it runs is noted (`recording`) in a *manifest*, which is checked on a later call.
"""
