"""Random TIRx kernels, each with a Python function that gives its results.

A kernel has phases with barriers between them. In each, every thread has one row of each shared
array to itself, but another row than before. So threads pass values on without a race, and running
them one after another within a phase gives what any order would.
"""

from random import Random
from typing import NamedTuple

import numbers_model as model
import numpy as np
import tvm_ir
from expressions import constant
from statements import WORDS, Array, Statement, Statements, copy, sequence
from tvm import tirx
from tvm.script import tirx as T

SIZE, POOL_BYTES = 8, 64
TYPES = [dtype for dtype in [*model.NUMBERS, "bool"] if dtype != "float4_e2m1fn"]


class Mode(NamedTuple):
    fast_math: bool = False
    ftz: bool = False


IEEE = Mode()


class Phase(NamedTuple):
    body: Statement
    #: Each thread's arrays in shared memory, with the shared array and its row for a thread.
    rows: list


class Program:
    def __init__(self, seed, types=TYPES, mode=IEEE, arch="sm_90a"):
        """There is a parameter of each of `types`, and a last one of counters."""
        self.types, self.mode, self.arch = types, mode, arch
        self.has_election = arch not in ("sm_75", "sm_80", "sm_89")
        self.random = random = Random(seed)
        self.threads = random.choice([32, 32, 33, 48, 64, 64, 128])
        self.thread = tirx.Var("thread", "int32")
        self.parameters = {
            dtype: Array(tirx.decl_buffer((self.threads, SIZE), dtype), dtype, SIZE, [self.thread])
            for dtype in types
        }
        self.totals = Array(tirx.decl_buffer((SIZE,), "uint32"), "uint32", SIZE)
        self.nodes = []
        self.views = self.declare_views()
        self.shared = {
            dtype: self.allocate((self.threads * SIZE,), dtype, "shared")
            for dtype in dict.fromkeys([random.choice(WORDS), random.choice(types)])
        }

        self.phases = []
        words, given = self.views[0], self.parameters["uint64"]
        rows = self.deal_rows()
        fill = [copy(own, self.parameters[own.dtype]) for own, *_ in rows]
        # A kernel is only passed the parameters that it names.
        first = constant("int32", 0)
        touch = [own.store(first, own.load(first)) for own in self.parameters.values()]
        self.nodes.append(tirx.Evaluate(T.cuda.atomic_add(self.totals.address(first), 0)))
        self.add_phase(rows, [*touch, copy(words, given), *fill])
        for length in [2] * random.randint(0, 2):
            self.add_random_phase(length, may_exit=False)
        self.add_random_phase(3, may_exit=True)

        buffers = [array.buffer for array in (*self.parameters.values(), self.totals)]
        self.function = tvm_ir.kernel(buffers, self.nodes, self.threads, self.thread)

    def allocate(self, shape, dtype, scope):
        buffer = tirx.decl_buffer(shape, dtype, scope=scope)
        self.nodes.append(tirx.AllocBuffer(buffer))
        return buffer

    def declare_views(self):
        pool, views = self.allocate((POOL_BYTES // 8,), "uint64", "local"), []
        for dtype in ["uint64", *self.random.sample(model.INTEGERS + model.WIDE_FLOATS, 3)]:
            size = 8 * POOL_BYTES // model.bits(dtype)
            views.append(Array(tirx.decl_buffer((size,), dtype, scope="local"), dtype, size))
            self.nodes.append(tirx.DeclBuffer(views[-1].buffer, data=pool.data))
        return views

    def deal_rows(self):
        """Each is reached by a flat subscript, by one of a matrix, or through a view of its own."""
        rows, last, turn = [], self.threads - 1, self.random.randrange(self.threads)
        orders = [lambda t: last - t] * 3 + [lambda t: t, lambda t: (t + turn) % self.threads]
        for dtype, buffer in self.shared.items():
            order, way = self.random.choice(orders), self.random.randrange(3)
            start = order(self.thread) * SIZE
            own = Array(buffer, dtype, SIZE, start=start)
            if way != 0:
                shape = (self.threads, SIZE) if way == 1 else (SIZE,)
                view = tirx.decl_buffer(shape, dtype, scope="shared", data_alignment=SIZE)
                data = buffer.data if way == 1 else own.address(constant("int32", 0))
                self.nodes.append(tirx.DeclBuffer(view, data=data))
                own = Array(view, dtype, SIZE, [order(self.thread)] * (way == 1))
            rows.append((own, dtype, order))
        return rows

    def add_phase(self, rows, statements):
        if self.phases:
            self.nodes.append(tirx.Evaluate(T.cuda.cta_sync()))
        self.phases.append(Phase(sequence(statements), rows))
        self.nodes.append(self.phases[-1].body.node)

    def add_random_phase(self, length, *, may_exit):
        rows = self.deal_rows()
        shared = [own for own, *_ in rows]
        statements = Statements(
            self.random,
            self.thread,
            [*self.parameters.values(), *shared * 4],
            self.views,
            [self.totals],
            fast_math=self.mode.fast_math,
            may_exit=may_exit,
        )
        body = []
        if self.has_election and self.threads % 32 == 0 and self.random.random() < 0.3:
            body.append(statements.roles())
        if self.random.random() < 0.005:
            body.append(statements.long_block())
        body.append(statements.block(2, in_loop=False, length=length))
        if may_exit:
            for array in [self.views[0], *shared]:
                body.append(copy(self.parameters[array.dtype], array, mixes=True))
        self.add_phase(rows, body)

    def draw_arguments(self):
        generator = np.random.default_rng(self.random.getrandbits(32))
        rows = [
            generator.choice(model.samples(dtype), (self.threads, SIZE)) for dtype in self.types
        ]
        return [*rows, np.zeros(SIZE, np.uint32)]

    def evaluate(self, arguments):
        *rows, totals = arguments
        shared = {
            dtype: np.zeros((self.threads, SIZE), model.numpy_type(dtype)) for dtype in self.shared
        }
        states = []
        for thread in range(self.threads):
            pool = np.zeros(POOL_BYTES, np.uint8)
            state = {view: pool.view(model.numpy_type(view.dtype)) for view in self.views}
            state |= {
                own: all_[thread] for own, all_ in zip(self.parameters.values(), rows, strict=True)
            }
            states.append(state | {self.thread: thread, self.totals: totals, "ftz": self.mode.ftz})
        for phase in self.phases:
            for thread, state in enumerate(states):
                state |= {own: shared[dtype][order(thread)] for own, dtype, order in phase.rows}
                phase.body.run(state)
