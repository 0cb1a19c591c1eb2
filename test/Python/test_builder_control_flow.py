"""A kernel does what its Python says, or the builder refuses it on the line that says it."""

import collections
import contextlib
import dataclasses
import functools
import inspect
import itertools
import linecache
import re
import runpy
import sys
import traceback
import types

import numpy as np
import pytest
import tirx_mlir
from tirx_mlir import builder as T

pytestmark = pytest.mark.filterwarnings("error::tirx_mlir.CompileWarning")

X = np.array([3, -1, 4, 1, -5, 9, 2, 6], np.float32)


def kernel_of(body):
    """`body` gets `x` and the thread's index, and gives what the thread writes."""

    @T.function
    def apply(x: T.tensor(8, "float32"), y: T.tensor(8, "float32")):
        with T.kernel():
            t = T.thread_id(8)
            y[t] = body(x, t)

    return apply


def results_of(body):
    y = np.zeros(8, np.float32)
    kernel = tirx_mlir.compile(kernel_of(body), arch="sm_90a", cache=False, defer_ptxas=True)
    kernel.simulate(X, y)
    return y.tolist()


def ops_of(body):
    return collections.Counter(op.name for op in T.module(kernel_of(body)).walk())


def marked_line(function):
    lines, first = inspect.getsourcelines(function)
    return next(number for number, line in enumerate(lines, first) if line.endswith("# here\n"))


def cases(table):
    """Makes a decorator that lists a function, with the arguments that it is given."""

    def decorator(*arguments):
        def add(function):
            table.append(pytest.param(function, *arguments, id=function.__name__))
            return function

        return add

    return decorator


PLAIN, SPELLED, REFUSED, WARNED = [], [], [], []
plain, gives, refused, warned = cases(PLAIN)(), cases(SPELLED), cases(REFUSED), cases(WARNED)


def kernel_value(t, number):
    """`number`, as a kernel value where `t` is one."""
    return t * 0 + number


# Functions that are both a kernel and plain Python


@plain
def a_number_under_if(x, t):
    scale = 1.0
    if t >= 2:
        scale = 2.0
    return scale


@plain
def an_integer_that_becomes_a_float(x, t):
    total = 0
    for i in range(t):
        for j in range(i):
            if x[j] > 0:
                total += x[j] * 0.5
    return total


@plain
def a_number_that_gets_its_dtype_from_another(x, t):
    earlier, current = 0, 0
    for i in range(t):
        earlier, current = current, x[i]
    return earlier + current


@plain
def a_search_with_else(x, t):
    for i in range(t):
        if x[i] < 0:
            found = i
            break
    else:
        found = -7
    return found


@plain
def a_python_loop_with_a_break(x, t):
    total = 0
    for weight in (1, 10, 100):
        if weight > t * 3:
            break
        if weight == t:
            continue
        total += weight
    return total


@plain
def a_loop_that_only_a_return_ends(x, t):
    while True:
        if x[t % 8] > 4:
            return t
        t += 1


@plain
def a_test_that_binds(x, t):
    steps = 0
    while (t := t // 2) > 0:
        steps += t
    return steps


@plain
def short_circuits(x, t):
    # An eager `and` would read past the end.
    return (t < 5 and x[t + 3] > 1) + 0.0 + (t or 20) + (t and x[t - 1]) + (2 < t <= 5 != t) * 100.0


@plain
def membership_and_identity(x, t):
    is_odd = False
    if t in {1, 3, 5, 7}:
        is_odd = True
    tests = (
        is_odd is True,
        t not in (2, 3),
        t in range(0, 8, 3),
        4 in [x[t], t],
        (lambda v: v in {6})(t),
    )
    return sum(2**position if test else 0 for position, test in enumerate(tests))


@plain
def a_long_chain_of_elif(x, t):
    if t == 0:
        kind = 5
    elif t == 1:
        return 6
    elif len(x.shape) == 2:
        kind = None
    elif t == 2:
        kind = 7.5
    else:
        kind = x[t]
    return kind


@plain
def tuples_and_lists(x, t):
    pair, row, kept = (t, x[0]), [x[1], x[2]], [x[3], t]
    for i in range(t):
        pair = pair[0] + 1, pair[1] * 2
        row = [row[1], row[0] + 1]
        kept[0] += x[i]
    return pair[0] + pair[1] + row[0] * 3 + row[1] + kept[0] + kept[1]


@plain
def a_copy_keeps_the_old_value(x, t):
    first = current = x[0]
    saved, total = [first], 0.0
    for _ in range(t):
        current += 1
        total += first + saved[0] + current
    return total


class Ring:
    __slots__ = "__phase", "stage"

    def __init__(self, t):
        self.stage, self.__phase = kernel_value(t, 0), 1 if t > 3 else 0

    def __call__(self):
        self.stage += 1
        if self.stage == 3:
            self.stage, self.__phase = 0, self.__phase ^ 1

    def read(self):
        return self.stage * 10 + self.__phase


class LoudRing(Ring):
    def read(self):
        return -super().read() if self.stage else super().read()


@plain
def methods_and_attributes(x, t):
    ring = LoudRing(t)
    for _ in range(t):
        ring()
    return ring.read()


@plain
def dictionaries_and_records(x, t):
    Point = dataclasses.make_dataclass("Point", ["x", "y"], frozen=True)
    Pair = collections.namedtuple("Pair", "low high")
    table, state = {"n": 1}, types.SimpleNamespace(v=x[0])
    point = Point(t, 2) if t % 2 else Point(3, t)
    pair = Pair(0, 1)
    if t > 4:
        table["n"], state.v, pair = 5, x[t], Pair(t, 2)
    return table["n"] + state.v + point.x * 10 + point.y + pair.low * pair.high


@plain
def a_closure_that_assigns(x, t):
    count = 0

    def bump(by):
        nonlocal count
        if by > 0:
            count += 1
            return True
        return False

    i = 0
    while i < t:
        _ = bump(x[i]) and bump(x[i] - 3)
        i += 1
    return count


@plain
def a_number_that_only_a_stored_lambda_reads(x, t):
    weight, total = 1, 0
    read = functools.partial(lambda: weight)
    for _ in range(t):
        total += read()
        weight = 5
    return total


CALLS = 0


def count_call():
    global CALLS
    CALLS += 1


@plain
def a_global(x, t):
    global CALLS
    CALLS = 0
    if t > 2:
        count_call()
    result, CALLS = CALLS, 0
    return result


def logged(function):
    @functools.wraps(function)
    def wrapper(*arguments, **keywords):
        return function(*arguments, **keywords)

    return wrapper


@logged
def clamp(value, low=0, *, high):
    return low if value < low else high if value > high else value


@plain
def decorators_partials_and_lambdas(x, t):
    capped, raised = lambda v: v if v < 2 else 2, lambda v: v if v > 2 else 2
    return functools.partial(clamp, high=5)(x[t]) + capped(t) * 10 + raised(t) * 100


def larger(one, other):
    return one if one > other else other


@plain
def callbacks_and_locals(x, t):
    if t > 5:
        t -= 3
    return functools.reduce(larger, map(larger, [x[0], x[t]], [t, 1])) + len(locals())


@plain
def comprehensions(x, t):
    return sum(x[i] if i < t else 0 for i in range(8)) + max([t, 3, 8 - t]) + min(x[t], 2)


def positives(x, count):
    for i in range(count):
        if x[i] > 0:
            yield i, x[i]
        if x[i] == 9:
            return
    yield 0, 0.5


@plain
def a_generator(x, t):
    total = 0.0
    for i, value in positives(x, t + 1):
        if i == 3 and t == 4:
            break
        total += value
    return total


@plain
def try_statements(x, t):
    value = x[t]
    try:
        if t > 5:
            return -1
        try:
            {}["missing"]
        except KeyError:
            value += 1
        finally:
            value *= 2
    except BaseException:
        return -2
    return value


@plain
def match_and_exception_groups(x, t):
    match x.shape:
        case (size,) if size > 4 and size % 2 == 0:
            if t > size - 3:
                return size
        case _:
            return -1
    try:
        if t == 1:
            return 10
    except* KeyError:
        pass
    return t


@plain
def a_recursion_that_python_ends(x, t):
    def halve(value, depth):
        if depth == 0 or value < 2:
            return value
        return halve(value // 2, depth - 1) + 10

    return halve(t, 2)


@plain
def a_temporary_of_another_dtype(x, t):
    scratch, parts = x[0], []
    if t > 6:
        return 0
    parts.append(scratch)
    for i in range(t):
        scratch = i
        assert scratch < 8
    return parts[0]


@pytest.mark.parametrize("body", PLAIN)
def test_it_computes_what_python_does(body):
    assert results_of(body) == [body(X, t) for t in range(8)]


# The builder's own spellings


@gives([0, 3, 2, 6, 7, 2, 11, 13])
def a_running_sum(x, t):
    total = T.float32(0)
    for i in T.range(t):
        total += x[i]
    return total


@gives([1, 1, 2, 2, 7, 7, 7, 7])
def if_and_else(x, t):
    scale = T.float32(1)
    with T.if_(t >= 2):
        scale = 2.0
    with T.if_(t < 4):
        chosen = scale
        scale = x[0]
    with T.else_():
        chosen = scale + 5
    return chosen


@gives([3, -1, 4, 1, 0, 0, 0, 0])
def a_return_under_if_(x, t):
    with T.if_(t >= 4):
        return 0
    return x[t]


@gives([0, 3, 3, 7, 8, 8, 8, 8])
def jumps_in_a_range(x, t):
    total = T.float32(0)
    for i in T.range(t):
        with T.if_(x[i] == -1):
            continue
        with T.if_(x[i] == -5):
            T.break_()
        total += x[i]
    return total


@gives([1] * 8)
def a_break_in_every_trip(x, t):
    trips = T.int32(0)
    for _ in T.range(8):
        trips += 1
        break
    return trips


@gives([3, 2, 2, 2, 2, 2, 2, 2])
def a_while_of_pythons_around_break_(x, t):
    total, parts = T.float32(0), [x[0], x[1]]
    for _ in T.range(1):
        i = 0
        while True:
            total += parts[i]
            with T.if_(t == 0):
                T.break_()
            if (i := i + 1) == 2:
                break
    return total


@gives([6] * 8)
def a_range_used_twice(x, t):
    total, trips = T.int32(0), T.range(3)
    for i in trips:
        total += i
    for i in trips:
        total += i
    return total


@gives([0, 1, 2, 2, 3, 3, 3, 3])
def while_with_a_lambda(x, t):
    bits = T.int32(0)
    with T.while_(lambda: t > 0 and bits < 8):
        t, bits = t >> 1, bits + 1
    return bits


@contextlib.contextmanager
def only_if(condition):
    with T.if_(condition):
        yield


class OnlyIf:
    def __init__(self, condition):
        self._branch = T.if_(condition)

    def __enter__(self):
        self._branch.__enter__()

    def __exit__(self, *error):
        self._branch.__exit__(*error)


@gives([0, 0, 0, 9, 9, 9, 18, 18])
def managers_of_the_authors(x, t):
    value = T.int32(0)
    for manager, limit in (only_if, 2), (OnlyIf, 5):
        with manager(t > limit):
            value += 9
    return value


@gives([0, 0, 2, 6, 12, 20, 30, 42])
def a_generator_expression_over_a_range(x, t):
    total = T.int32(0)
    for even in (i * 2 for i in T.range(t)):
        total += even
    return total


@gives([3, -1, 4, 1, -5, 9, 2, 6])
def a_carried_pointer(x, t):
    pointer = x.data
    for i in T.range(8):
        if i == t:
            break
        pointer += 1
    return pointer[0]


@gives([0, 1, 2, 3, 4, 5, 6, 7])
def a_list_of_destinations(x, t):
    cell = T.alloc(1, "int32")
    cell[0] = 0
    places = [cell[0]]
    for i in T.range(t):
        T.ptx.add.s32(places[0], i, 1)
    return cell[0]


@gives([4, 4, 4, 4, 4, 4, 4, 4])
def bounds_that_a_loop_does_not_change(x, t):
    bounds, held = [t // 8, t // 8], T.alloc(4, "float32")
    bounds[1] = bounds[0] + 4
    for _ in T.range(2):
        T.tile.copy(held, x[bounds[0] : bounds[1]])
    return held[2]


@gives([7] * 8)
def a_sum_in_a_vectorized_loop(x, t):
    total = T.float32(0)
    for i in T.vectorized(4):
        total += x[i]
    return total


@gives([3, -1, 4, 1, 0.5, 0.5, 0.5, 0.5])
def a_literal_in_the_first_arm(x, t):
    whole = T.if_then_else(t >= 4, lambda: 0, lambda: x[t] if t < 9 else 1)
    return whole + T.if_then_else(t < 4, lambda: t * 0, lambda: 0.5)


@gives([2] * 8)
def temporaries_of_pythons_that_are_used_again(x, t):
    total = T.int32(0)
    for step in range(2):
        total += step
    with T.if_(t < 8):
        for step in range(2):
            total += step
    return total


@pytest.mark.parametrize(("body", "expected"), SPELLED)
def test_it_gives(body, expected):
    assert results_of(body) == expected


def test_a_return_in_the_kernel_ends_the_thread():
    @T.function
    def twice(y: T.tensor(8, "int32"), n: T.int32):
        if n < 0:
            return
        with T.kernel():
            t = T.thread_id(8)
            if t >= n:
                return
            y[t] = 1
        with T.kernel():
            y[T.thread_id(8)] += 2

    kernel = tirx_mlir.compile(twice, arch="sm_90a", defer_ptxas=True)
    for n, expected in (3, [3, 3, 3, 2, 2, 2, 2, 2]), (-1, [0] * 8):
        kernel.simulate(y := np.zeros(8, np.int32), n)
        assert y.tolist() == expected


def test_the_host_carries_values_too():
    @T.function
    def steps(y: T.tensor(8, "int32"), n: T.int32):
        width = 1
        while width < n:
            with T.kernel():
                y[T.thread_id(8)] += width
            if width == 4:
                break
            width *= 2
        with T.kernel():
            y[T.thread_id(8)] *= width

    kernel = tirx_mlir.compile(steps, arch="sm_90a", defer_ptxas=True)
    for n, expected in (2, 1 * 2), (100, 7 * 4):
        kernel.simulate(y := np.zeros(8, np.int32), n)
        assert y.tolist() == [expected] * 8


def test_ids_and_shared_memory_after_an_early_return():
    def write(y):
        if T.cta_id(2) == 0:
            return
        t, staged = T.thread_id(8), T.alloc(8, "int32", "shared")
        staged[t] = t
        T.cuda.cta_sync()
        y[t] += staged[7 - t]

    @T.function
    def reverse(y: T.tensor(8, "int32")):
        with T.kernel():
            write(y)

    tirx_mlir.compile(reverse, arch="sm_90a", defer_ptxas=True).simulate(y := np.zeros(8, np.int32))
    assert y.tolist() == [7, 6, 5, 4, 3, 2, 1, 0]


def test_assert_checks_a_kernel_value_when_the_kernel_runs():
    def body(x, t):
        assert x.shape == (8,)
        assert x[t] < 9, f"{X.max():.0f} is too large"
        return 0

    with pytest.raises(tirx_mlir.Error, match="9 is too large"):
        results_of(body)


# What is warned of


@warned([2] * 8)
def a_number_under_if_(x, t):
    scale = 1.0
    with T.if_(t >= 2):
        scale = 2.0  # here
    return scale


@warned([32] * 8)
def a_number_in_a_range(x, t):
    offset = 0
    for _ in T.range(4):
        offset += 32  # here
    return offset


@warned([1] * 8)
def an_attribute_under_if_(x, t):
    state = types.SimpleNamespace(count=0)
    with T.if_(t > 1):
        state.count += 1  # here
    return state.count


@warned([1] * 8)
def a_range_in_a_comprehension(x, t):
    return len([i for i in T.range(4)])  # noqa: C416  # here


@pytest.mark.parametrize(("body", "expected"), WARNED)
def test_what_python_runs_once_is_warned_of(body, expected):
    with pytest.warns(tirx_mlir.CompileWarning, match="once") as caught:
        assert results_of(body) == expected
    assert [(each.filename, each.lineno) for each in caught] == [(__file__, marked_line(body))]


# What is refused


@refused("'value' is bound only on some ways")
def a_name_of_one_arm(x, t):
    if t < 4:
        value = x[t]
    return value  # here


@refused("exists only inside another branch")
def a_name_of_if_(x, t):
    with T.if_(t < 4):
        value = x[t] * 2
    return value + 1  # here


@refused("'i' is bound only on some ways")
def the_index_after_its_loop(x, t):
    for i in range(t):  # noqa: B007
        pass
    return i  # here


@refused("'value' is a value of float32 or a value of int32")
def a_dtype_that_an_arm_changes(x, t):
    value = t
    if t > 2:
        value = x[t]
    return value  # here


@refused("'value' is a value of int32 or a value of float32")
def a_dtype_that_a_loop_changes(x, t):
    value = t
    for i in T.range(4):
        value = value + x[i]  # here
    return 0


@refused("is used as int32 but becomes float32")
def a_number_of_two_dtypes(x, t):
    value = 0
    while t > 0:
        value = x[value] + 1  # here
        t -= 1
    return 0


@refused("'front' is one Tensor or another")
def tensors_that_a_loop_swaps(x, t):
    front, back = T.alloc(1, "float32"), T.alloc(1, "float32")
    for _ in T.range(4):
        front[0] = 1
        front, back = back, front  # here
    return 0


@refused("'previous' is None or a value")
def none_until_the_second_trip(x, t):
    previous, total = None, 0.0
    for i in range(t):
        total += 0 if previous is None else previous
        previous = x[i]  # here
    return total


@refused("'values' gains or loses items")
def a_list_that_grows(x, t):
    values = []
    if t > 2:
        values.append(1)  # here
    return len(values)


@refused("'state.count' is a number of Python's")
def a_number_in_an_attribute(x, t):
    state = types.SimpleNamespace(count=0)
    for _ in range(t):
        state.count += 1  # here
    return state.count


@refused("'names\\[0\\]' is 'b' or 'a'")
def a_string_in_a_list(x, t):
    names = ["a"]
    if t > 2:
        names[0] = "b"  # here
    return len(names[0])


@refused("'numbers' is changed under a condition")
def an_iterator(x, t):
    numbers = itertools.count()
    if t > 2:  # here
        next(numbers)
    return next(numbers)


@refused("'generator' is changed under a condition")
def a_random_generator(x, t):
    generator = np.random.default_rng(0)
    if t > 2:
        generator.random()  # here
    return generator.random()


@refused("also changed in place")
def a_chosen_list_that_is_changed(x, t):
    one, other = [x[0]], [x[1]]
    chosen = one if t > 2 else other  # here
    chosen[0] = x[2]
    return one[0]


@refused("what this function returns is 1 or None")
def a_missing_return(x, t):
    if t > 2:
        return 1  # here


@refused("would skip the end of a `with` or a `finally`")
def a_jump_past_finally(x, t):
    try:
        if t > 2:
            return 1  # here
    finally:
        x[t] = 0
    return 0


@refused("would skip the end of a `with`")
def a_jump_out_of_a_manager(x, t):
    with only_if(t > 2):
        return 1  # here
    return 0


@refused("Python left this while it was being built")
def an_exception_out_of_an_arm(x, t):
    try:
        if t > 2:  # here
            raise ValueError
    except ValueError:
        return 1
    return 0


@refused("recursion never ends")
def a_recursion_on_a_kernel_value(x, t):
    return 0 if t == 0 else a_recursion_on_a_kernel_value(x, t - 1)  # here


@refused("only a kernel value ends it")
def an_endless_python_loop(x, t):
    for i in itertools.count():  # here
        if t == i:
            break
    return 0


@refused("only a kernel value ends it")
def a_loop_that_only_exit_ends(x, t):
    while True:  # here
        with T.if_(t > 2):
            T.exit()


@refused("only a `for` statement")
def enumerate_of_a_range(x, t):
    for count, _ in enumerate(T.range(4)):  # here
        x[count] = 0
    return 0


@refused("only a `for` statement")
def a_list_of_a_generator(x, t):
    return len(list(positives(x, 2)))  # here


@refused("only a `for` statement")
def a_comprehension_over_a_kernel_value(x, t):
    return sum([1 for _ in range(t)])  # here


@refused("only known when the kernel runs")
def a_filter(x, t):
    return len([i for i in range(4) if i < t])  # here


@refused("cannot look it up")
def a_lookup(x, t):
    return {1: 5}.get(t, 0)  # here


@refused("belongs in a `with` statement")
def if_without_with(x, t):
    if T.if_(t < 2):  # here
        return 1


@refused("does nothing unless a `with`")
def if_as_a_call(x, t):
    T.if_(t < 2)  # here
    return 0


@refused("a tensor is not a number")
def a_forgotten_subscript(x, t):
    flag = T.alloc((), "int32")
    with T.if_(flag == 0):  # here
        return 1


@refused("write `break`")
def break_in_a_plain_loop(x, t):
    while t > 0:
        T.break_()  # here


@refused("cannot be a destination")
def a_destination_that_moves(x, t):
    place = x[0]
    for i in T.range(3):
        T.ptx.add.f32(place, 1.0, 1.0)
        place = x[i]  # here
    return 0


@refused("this changes 't'")
def an_arm_of_if_then_else_that_assigns(x, t):
    def arm():
        nonlocal t
        t += 1
        return t

    return T.if_then_else(t > 2, arm, lambda: 0)  # here


@pytest.mark.parametrize(("body", "message"), REFUSED)
def test_it_is_refused_on_its_line(body, message):
    with pytest.raises(tirx_mlir.Error, match=message) as error:
        T.module(kernel_of(body))
    assert str(error.value).startswith(f"{__file__}:{marked_line(body)}:")


# The IR and the locations


def test_only_what_is_read_later_is_carried():
    def body(x, t):
        total, scratch, unchanged = x[0], x[1], [x[2]]
        for i in range(t):
            scratch = x[i] * unchanged[0]
            if scratch > 0:
                scratch = scratch + 1
                total += scratch
        return total

    ops = {op.name: op for op in T.module(kernel_of(body)).walk()}
    assert len(ops["scf.for"].results) == len(ops["scf.if"].results) == 1
    assert not {"tirx.alloc_tensor", "builtin.unrealized_conversion_cast"} & ops.keys()


def test_logic_on_ids_needs_no_branch():
    ops = ops_of(lambda x, t: (0 < t < 4 and not t == 2) or t > 6)  # noqa: SIM201
    assert (ops["arith.andi"], ops["arith.xori"], ops["arith.ori"]) == (2, 1, 1)
    assert ops["scf.if"] == ops["tirx.if_then_else"] == 0


def test_tile_ops_know_which_threads_a_plain_if_leaves():
    @T.function
    def fetch(a: T.tensor((8, 64), "float32"), out: T.tensor(64, "float32")):
        with T.kernel():
            t = T.thread_id(64)
            row, full = (
                T.alloc((1, 64), "float32", "shared", align=128),
                T.alloc(1, "uint64", "shared"),
            )
            role = 0
            if t // 32 == 1:
                role = 1
            if role == 1 and T.cuda.elect_sync():
                T.ptx.mbarrier_init.shared.b64(full.data, 1)
                T.ptx.mbarrier_arrive.expect_tx.shared.b64(full.data, 256)
                T.tile.copy_async(row, a[5:6, :], mbar=full.data)
            T.cuda.cta_sync()
            T.cuda.mbarrier_wait(full.data, 0)
            out[t] = row[0, t]

    a, out = np.arange(512, dtype="f").reshape(8, 64), np.zeros(64, "f")
    tirx_mlir.compile(fetch, arch="sm_90a", defer_ptxas=True).simulate(a, out)
    np.testing.assert_array_equal(out, a[5])


def test_ops_keep_their_places_and_names():
    def body(x, t):
        total = x[0]
        for index in range(t):
            doubled = x[index] * 2  # here
            total += doubled
        return total

    module = T.module(kernel_of(body))
    (product,) = (op.location for op in module.walk() if op.name == "arith.mulf")
    assert (product.file, product.line, product.column) == (__file__, marked_line(body), 23)
    assert re.search(r"scf.for %index .* iter_args\(%total", str(module))
    assert "%doubled = arith.mulf" in str(module)


def test_a_traceback_is_the_authors():
    def body(x, t):
        if t > 2:
            return {}["missing"]  # here

    with pytest.raises(KeyError) as error:
        T.module(kernel_of(body))
    last = traceback.extract_tb(error.tb)[-1]
    assert (last.filename, last.lineno, last.name, last.colno) == (
        __file__,
        marked_line(body),
        "body",
        19,
    )


def test_a_long_chain_of_branches_needs_no_recursion():
    def body(x, t):
        total = x[0]
        for i in range(1500):
            if t > i:
                total += 1
        return total

    assert ops_of(body)["scf.if"] == 1500


def test_a_nested_function_still_works_after_the_build():
    kept = []

    def body(x, t):
        def first_odd(numbers):
            """Or None."""
            for number in numbers:
                if number % 2 and not number < 0:
                    return number

        kept.append(first_odd)
        return 0

    T.module(kernel_of(body))
    (function,) = kept
    assert (function([2, -1, 5]), function([]), function.__doc__) == (5, None, "Or None.")
    assert function.__qualname__.endswith("body.<locals>.first_odd")


NEWER_SYNTAX = """
from typing import Annotated
from tirx_mlir import builder as T

type Float = Annotated[T.Value, T.float32]

@T.function
def doubled(value: Float) -> Float:
    return value * 2 if value > 0 else 0

def body[Number](x, t: Number):
    type Local = list[Number]
    def pick[Item](one: Item, other: Item) -> Item:
        return one if t % 2 else other
    assert t < 8, f"{"nested"} quotes"
    return doubled(pick(x[t], 1))
"""


@pytest.mark.skipif(sys.version_info < (3, 12), reason="needs the syntax of Python 3.12")
def test_type_parameters_and_aliases(tmp_path):
    (path := tmp_path / "newer.py").write_text(NEWER_SYNTAX)
    assert results_of(runpy.run_path(str(path))["body"]) == [2, 0, 2, 2, 2, 18, 2, 12]


# Without source


def without_source(text):
    namespace = {"T": T}
    exec("def body(x, t):\n" + "".join(f"    {line}\n" for line in text.split("\n")), namespace)
    return namespace["body"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("if t > 2: return 1", "no source"),
        ("v = x[0]\nwith T.if_(t > 2):\n  v = x[1]\nreturn v", "'v' cannot be carried"),
        (
            "v = x[0]\nfor i in T.range(3):\n  x[i] = v\n  v = v + 1\nreturn 0",
            "'v' cannot be carried",
        ),
        ("with T.if_(t > 2):\n  return 1\nreturn 0", "leaves this branch or loop early"),
        ("with T.if_(t > 2):\n  return\nx[t] = 0", "leaves this branch or loop early"),
        ("for i in T.range(3):\n  with T.if_(t > 2):\n    continue\n  x[t] = 0", "leaves this"),
        ("for i in T.range(3):\n  break\nreturn 0", "Python left this"),
    ],
)
def test_what_cannot_be_traced_without_source_is_refused(text, message):
    with pytest.raises(tirx_mlir.Error, match=message):
        T.module(kernel_of(without_source(text)))


def test_the_rest_works_without_source():
    text = """total, v = [x[0]], x[1]
for i in T.range(t):
  v = x[i]
  with T.if_(v > 0):
    total[0] += v
  with T.else_():
    T.continue_()
with T.if_(t > 8):
  x[t] = 0
return total[0]"""
    assert results_of(without_source(text)) == [3, 6, 6, 10, 11, 11, 20, 22]
    with pytest.warns(tirx_mlir.CompileWarning, match="'n' is Python's own"):
        assert results_of(without_source("n = 1\nwith T.if_(t > 2):\n  n = 2\nreturn n")) == [2] * 8


def test_a_file_that_was_edited_after_it_was_loaded_is_not_trusted(tmp_path):
    (path := tmp_path / "edited.py").write_text("def body(x, t):\n    return abs(x[t]) + 1\n")
    body = runpy.run_path(str(path))["body"]
    path.write_text("def body(x, t):\n    return abs(x[t]) + 2\n")
    assert results_of(body) == (abs(X) + 1).tolist()


def test_a_cell_of_a_notebook_has_source(monkeypatch):
    """Its statements are compiled one by one, and it is only in `linecache`."""
    lines = ["import math\n", "def body(x, t): return math.floor(2.5) if t > 3 else 0\n"]
    monkeypatch.setitem(linecache.cache, "<cell>", (0, None, lines, "<cell>"))
    namespace = {}
    for number, line in enumerate(lines):
        exec(compile("\n" * number + line, "<cell>", "exec"), namespace)
    assert results_of(namespace["body"]) == [0, 0, 0, 0, 2, 2, 2, 2]
