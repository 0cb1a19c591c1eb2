# RUN: %import %inputs/expressions.json | FileCheck %s

from tvm.script import ir as I
from tvm.script import tirx as T


@I.ir_module
class Module:
    # CHECK-LABEL: @signed(
    @T.prim_func
    def signed(a: T.int32, b: T.int32, small: T.int16):
        # CHECK-NEXT: %add = arith.addi %a, %b overflow<nsw> : i32
        add: T.let = a + b
        # CHECK-NEXT: %sub = arith.subi %a, %b overflow<nsw> : i32
        sub: T.let = a - b
        # CHECK-NEXT: %mul = arith.muli %a, %b overflow<nsw> : i32
        mul: T.let = a * b
        # A type narrower than `int` wraps.
        # CHECK-NEXT: %square = arith.muli %small, %small : i16
        square: T.let = small * small
        # CHECK-NEXT: %div = arith.divsi %a, %b
        div: T.let = T.truncdiv(a, b)
        # CHECK-NEXT: %rem = arith.remsi %a, %b
        rem: T.let = T.truncmod(a, b)
        # CHECK-NEXT: %floordiv = arith.floordivsi %a, %b
        floordiv: T.let = a // b
        # CHECK-NEXT: %floormod = tirx.floor_mod %a, %b
        floormod: T.let = a % b
        # CHECK-NEXT: %least = arith.minsi %a, %b
        least: T.let = T.min(a, b)
        # CHECK-NEXT: %most = arith.maxsi %a, %b
        most: T.let = T.max(a, b)
        # CHECK-NEXT: %right = arith.shrsi %a, %b
        right: T.let = a >> b
        # CHECK-NEXT: %below = arith.cmpi slt, %a, %b
        below: T.let = a < b
        # CHECK-NEXT: %at_least = arith.cmpi sge, %a, %b
        at_least: T.let = a >= b

    # CHECK-LABEL: @unsigned(
    @T.prim_func
    def unsigned(a: T.uint32, b: T.uint32):
        # CHECK-NEXT: %add = arith.addi %a, %b : i32
        add: T.let = a + b
        # CHECK-NEXT: %floordiv = arith.divui %a, %b
        floordiv: T.let = a // b
        # CHECK-NEXT: %floormod = arith.remui %a, %b
        floormod: T.let = a % b
        # CHECK-NEXT: %least = arith.minui %a, %b
        least: T.let = T.min(a, b)
        # CHECK-NEXT: %most = arith.maxui %a, %b
        most: T.let = T.max(a, b)
        # CHECK-NEXT: %right = arith.shrui %a, %b
        right: T.let = a >> b
        # CHECK-NEXT: %at_most = arith.cmpi ule, %a, %b
        at_most: T.let = a <= b
        # CHECK-NEXT: %above = arith.cmpi ugt, %a, %b
        above: T.let = a > b

    # CHECK-LABEL: @bits(
    @T.prim_func
    def bits(a: T.int32, b: T.int32):
        # CHECK-NEXT: %both = arith.andi %a, %b
        both: T.let = a & b
        # CHECK-NEXT: %either = arith.ori %a, %b
        either: T.let = a | b
        # CHECK-NEXT: %one = arith.xori %a, %b
        one: T.let = a ^ b
        # CHECK-NEXT: %left = arith.shli %a, %b : i32
        left: T.let = a << b
        # CHECK-NEXT: %[[ONES:.*]] = arith.constant -1 : i32
        # CHECK-NEXT: %flipped = arith.xori %a, %[[ONES]]
        flipped: T.let = ~a

    # CHECK-LABEL: @floats(
    @T.prim_func
    def floats(x: T.float32, y: T.float32):
        # CHECK-NEXT: %add = arith.addf %x, %y
        add: T.let = x + y
        # CHECK-NEXT: %sub = arith.subf %x, %y
        sub: T.let = x - y
        # CHECK-NEXT: %mul = arith.mulf %x, %y
        mul: T.let = x * y
        # CHECK-NEXT: %div = arith.divf %x, %y
        div: T.let = x / y
        # CHECK-NEXT: %rem = arith.remf %x, %y
        rem: T.let = T.Mod(x, y)
        # CHECK-NEXT: %least = arith.minnumf %x, %y
        least: T.let = T.min(x, y)
        # CHECK-NEXT: %most = arith.maxnumf %x, %y
        most: T.let = T.max(x, y)
        # Only `!=` holds for a NaN.
        # CHECK-NEXT: %same = arith.cmpf oeq, %x, %y
        same: T.let = x == y
        # CHECK-NEXT: %differs = arith.cmpf une, %x, %y
        differs: T.let = x != y

    # In 16 bits, a NaN or a tie gives the second operand.
    # CHECK-LABEL: @halves(
    @T.prim_func
    def halves(x: T.float16, y: T.float16):
        # CHECK-NEXT: %[[BELOW:.*]] = arith.cmpf olt, %x, %y
        # CHECK-NEXT: %least = arith.select %[[BELOW]], %x, %y
        least: T.let = T.min(x, y)
        # CHECK-NEXT: %[[ABOVE:.*]] = arith.cmpf ogt, %x, %y
        # CHECK-NEXT: %most = arith.select %[[ABOVE]], %x, %y
        most: T.let = T.max(x, y)

    # CHECK-LABEL: @narrow_floats(
    @T.prim_func
    def narrow_floats(x: T.float8_e4m3fn, y: T.float8_e4m3fn):
        # CHECK-NEXT: %add = tirx.narrow_binary add %x, %y
        add: T.let = x + y
        # CHECK-NEXT: %[[X:.*]] = tirx.narrow_cast %x : f8E4M3FN to f32
        # CHECK-NEXT: %[[Y:.*]] = tirx.narrow_cast %y : f8E4M3FN to f32
        # CHECK-NEXT: %below = arith.cmpf olt, %[[X]], %[[Y]]
        below: T.let = x < y

    # CHECK-LABEL: @casts(
    @T.prim_func
    def casts(i: T.int32, u: T.uint32, x: T.float32, p: T.bool):
        # CHECK-NEXT: %signed = arith.extsi %i : i32 to i64
        signed: T.let = T.Cast("int64", i)
        # CHECK-NEXT: %unsigned = arith.extui %u : i32 to i64
        unsigned: T.let = T.Cast("int64", u)
        # CHECK-NEXT: %whole = arith.fptoui %x : f32 to i32
        whole: T.let = T.Cast("uint32", x)
        # CHECK-NEXT: %one = arith.uitofp %p : i1 to f32
        one: T.let = T.Cast("float32", p)
        # CHECK-NEXT: %[[ZERO:.*]] = arith.constant 0 : i32
        # CHECK-NEXT: %nonzero = arith.cmpi ne, %i, %[[ZERO]]
        nonzero: T.let = T.Cast("bool", i)

    # CHECK-LABEL: @literals(
    @T.prim_func
    def literals():
        # CHECK-NEXT: %huge = arith.constant -2 : i64
        huge: T.let = T.IntImm("uint64", 2**64 - 2)
        # CHECK-NEXT: %lowest = arith.constant 0xFF800000 : f32
        lowest: T.let = T.float32("-inf")
        # CHECK-NEXT: %precise = arith.constant 0.30000000000000004 : f64
        precise: T.let = T.float64(0.30000000000000004)

    # What cannot fault is evaluated anyway. All else is evaluated only if it is needed.
    # CHECK-LABEL: @logic(
    @T.prim_func
    def logic(A: T.Buffer((4,), "int32"), p: T.bool, q: T.bool, i: T.int32):
        # CHECK-NEXT: %[[FALSE:.*]] = arith.constant false
        # CHECK-NEXT: %both = arith.select %p, %q, %[[FALSE]]
        both: T.let = p and q
        # CHECK-NEXT: %[[TRUE:.*]] = arith.constant true
        # CHECK-NEXT: %either = arith.select %p, %[[TRUE]], %q
        either: T.let = p or q
        # CHECK-NEXT: %[[TRUE:.*]] = arith.constant true
        # CHECK-NEXT: %opposite = arith.xori %p, %[[TRUE]]
        opposite: T.let = not p
        # CHECK-NEXT: %guarded = tirx.if_then_else %p
        # CHECK-NEXT:   tirx.load %A[%i]
        # CHECK:      } else {
        # CHECK-NEXT:   arith.constant false
        guarded: T.let = p and A[i] > 0
        # CHECK:      %remainder = tirx.if_then_else %q
        # CHECK:        arith.remsi
        # CHECK:      } else {
        # CHECK-NEXT:   tirx.yield %i
        remainder: T.let = T.Select(q, T.truncmod(7, i), i)
        # CHECK:      %[[HELD:.*]] = tirx.load %R[
        # CHECK-NEXT: %register = arith.select %p, %[[HELD]], %i
        R = T.alloc_local((2,), "int32")
        register: T.let = T.Select(p, R[1], i)

    # CHECK-LABEL: @lanes(
    @T.prim_func
    def lanes(i: T.int32, step: T.int32):
        # CHECK-NEXT: %[[SECOND:.*]] = arith.addi %i, %step
        # CHECK-NEXT: %[[THIRD:.*]] = arith.addi %[[SECOND]], %step
        # CHECK-NEXT: %ramp = vector.from_elements %i, %[[SECOND]], %[[THIRD]] : vector<3xi32>
        ramp: T.let = T.Ramp(i, step, 3)
        # CHECK-NEXT: %same = vector.broadcast %step : i32 to vector<3xi32>
        same: T.let = T.Broadcast(step, 3)
        # CHECK:      %picked = vector.from_elements %step, %[[THIRD]] : vector<2xi32>
        picked: T.let = T.Shuffle([ramp, same], [4, 2])
        # CHECK-NEXT: %below = arith.cmpi slt, %ramp, %same : vector<3xi32>
        below: T.let = ramp < same
        above: T.let = ramp > same
        # CHECK:      %both = arith.andi %below, %above
        both: T.let = T.And(below, above)
        # CHECK-NEXT: %either = arith.ori %below, %above
        either: T.let = T.Or(below, above)
        # CHECK-NEXT: %chosen = arith.select %below, %ramp, %same
        chosen: T.let = T.Select(below, ramp, same)

    # CHECK-LABEL: @used_twice(
    @T.prim_func
    def used_twice(A: T.Buffer((4,), "int32"), i: T.int32, j: T.int32):
        # A load is repeated, since a store may lie between its uses. Arithmetic is not.
        index = T.meta_var(i + j)
        element = T.meta_var(A[index])
        # CHECK-NEXT: %[[INDEX:.*]] = arith.addi %i, %j
        # CHECK-NEXT: %[[FIRST:.*]] = tirx.load %A[%[[INDEX]]]
        # CHECK-NEXT: tirx.store %[[FIRST]], %A[%i]
        A[i] = element
        # CHECK-NEXT: %[[SECOND:.*]] = tirx.load %A[%[[INDEX]]]
        # CHECK-NEXT: tirx.store %[[SECOND]], %A[%j]
        A[j] = element
        # CHECK-NEXT: %[[ONCE:.*]] = tirx.load %A[%i]
        # CHECK-NEXT: %square = arith.muli %[[ONCE]], %[[ONCE]]
        once = T.meta_var(T.Var("once", "int32"))
        square: T.let = T.Let(once * once, where={once: A[i]})
