"""Binds the names in the types of a function's parameters, and checks them at the launch."""

import ast
import dataclasses
import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from tirx_mlir.builder._memory import Tensor
from tirx_mlir.builder._trace import emit, fail, located
from tirx_mlir.builder._types import DType, expression_of, names_in
from tirx_mlir.builder._values import INT32, INT64, Value, convert

if TYPE_CHECKING:
    from tirx_mlir._core import Place

_OPERATORS: dict[type[ast.operator], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}


class _Size(NamedTuple):
    """A size, a stride or an offset that is not a constant."""

    parameter: str
    text: str
    symbol: Value

    def __str__(self) -> str:
        return f"'{self.text}' of '{self.parameter}'"


def _require(condition: Value, message: str) -> None:
    emit("tirx.assert", [condition.ir], [], {"message": message, "kind": "ValueError"})


def _evaluate(node: ast.expr, size: _Size, value_of: Callable[[str], Any]) -> Any:
    """An int or a value."""
    match node:
        case ast.Name():
            return value_of(node.id)
        case ast.Constant(value=int(number)):
            return number
        case ast.UnaryOp(op=ast.USub()):
            return -_evaluate(node.operand, size, value_of)
        case ast.BinOp() if type(node.op) in _OPERATORS:
            lhs, rhs = (_evaluate(each, size, value_of) for each in (node.left, node.right))
            is_constant = not names_in(node.right)
            if not isinstance(node.op, ast.FloorDiv | ast.Mod) or (is_constant and rhs > 0):
                return _OPERATORS[type(node.op)](lhs, rhs)
    fail(f"{size} cannot be checked: use names, integers, +, - and *, and // or % by a constant")


def _coefficient(node: ast.expr, name: str, size: _Size) -> int | None:
    """The `a` for which `node` is `a * name` plus something without `name`."""
    if name not in names_in(node):
        return 0
    match node:
        case ast.Name():
            return 1
        case ast.UnaryOp(op=ast.USub()):
            inner = _coefficient(node.operand, name, size)
            return inner and -inner
        case ast.BinOp(op=ast.Add() | ast.Sub()):
            lhs, rhs = (_coefficient(each, name, size) for each in (node.left, node.right))
            if lhs is not None and rhs is not None:
                return int(_OPERATORS[type(node.op)](lhs, rhs))
        case ast.BinOp(op=ast.Mult()):
            for factor, other in (node.left, node.right), (node.right, node.left):
                if not names_in(factor) and (inner := _coefficient(other, name, size)):
                    return inner * int(_evaluate(factor, size, int))
    return None


class _Binder:
    def __init__(self, scalars: dict[str, Value], place: "Place") -> None:
        self._known, self._place = dict(scalars), place
        self._sizes: list[_Size] = []

    def bind(self, parameter: str, tensor: Tensor) -> Tensor:
        """Gives the tensor a value for each `?` in its type."""
        positions = iter(range(len(tensor.type.symbols)))

        def value_of(entry: Any) -> Any:
            if isinstance(entry, int):
                return entry
            if not isinstance(entry, str | None):
                fail(f"a size of '{parameter}' is an integer, a name or None, but got {entry!r}")
            position = {"position": f"{next(positions)} : i32".encode()}
            is_name = bool(entry) and not expression_of(entry or "")
            place = (entry or "") * is_name, self._place[1]
            op = emit("tirx.symbol", [tensor.ir], ["i32"], position, place=place)
            size = _Size(parameter, entry or "", Value(op.results[0], INT32))
            self._sizes.append(size)
            if is_name and size.text in self._known:
                self._require_equal(size, convert(self._known[size.text], INT32))
            return self._known.setdefault(size.text, size.symbol) if is_name else size.symbol

        type_ = tensor.type
        shape, strides = tuple(map(value_of, type_.shape)), tuple(map(value_of, type_.strides))
        offset = value_of(type_.offset)
        return Tensor(
            tensor.ir, dataclasses.replace(type_, shape=shape, strides=strides, offset=offset)
        )

    def _require_equal(self, size: _Size, expected: Any) -> None:
        _require(size.symbol == expected, f"{size} does not fit the other arguments")

    def _value_of(self, name: str, dtype: DType) -> Value:
        if self._known[name].dtype.is_float:
            fail(f"'{name}' is used in a size, so it has to be an integer")
        return convert(self._known[name], dtype)

    def _check(self, size: _Size, node: ast.expr) -> None:
        # The second is the form that the compiler learns from, but it might overflow.
        for dtype in INT64, INT32:
            self._require_equal(size, _evaluate(node, size, lambda n: self._value_of(n, dtype)))  # noqa: B023

    def _solve(self, size: _Size, node: ast.expr, name: str, factor: int) -> None:
        """For "8*k + 1", `k` is `(size - 1) // 8`."""
        rest = _evaluate(node, size, lambda n: 0 if n == name else self._value_of(n, INT32))
        multiple = size.symbol if isinstance(rest, int) and rest == 0 else size.symbol - rest
        multiple = multiple if factor > 0 else -multiple
        message = f"{size} is not of that form for any {name} from 0 up"
        if abs(factor) != 1:
            _require(multiple % abs(factor) == 0, message)
        if multiple is not size.symbol:
            _require(multiple >= 0, message)
        self._known[name] = multiple // abs(factor)

    def _try_to_check(self, size: _Size, node: ast.expr) -> bool:
        unknown = names_in(node) - self._known.keys()
        if not unknown:
            self._check(size, node)
        elif len(unknown) == 1 and (factor := _coefficient(node, name := unknown.pop(), size)):
            self._solve(size, node, name, factor)
        else:
            return False
        return True

    def check_expressions(self) -> None:
        waiting = [(size, node) for size in self._sizes if (node := expression_of(size.text))]
        while waiting:
            left = [pair for pair in waiting if not self._try_to_check(*pair)]
            if len(left) == len(waiting):
                size, node = left[0]
                unknown = " and ".join(sorted(names_in(node) - self._known.keys()))
                fail(f"{size} cannot be checked, as no other size or parameter gives {unknown}")
            waiting = left

    def check_multiple(self, parameter: str, name: str, factor: int) -> None:
        own = [s.symbol for s in self._sizes if (s.parameter, s.text) == (parameter, name)]
        values = {each.ir: each for each in (self._value_of(name, INT32), *own)}
        for value in values.values():
            _require(
                value % factor == 0, f"'{name}' of '{parameter}' is not a multiple of {factor}"
            )


def bind_sizes(values: dict[str, Any], place: "Place") -> dict[str, Any]:
    """The parameters of a function, with values in place of the names in their types."""
    binder = _Binder({k: value for k, value in values.items() if isinstance(value, Value)}, place)
    tensors = {key: value for key, value in values.items() if isinstance(value, Tensor)}
    with located(place):
        bound = {key: binder.bind(key, tensor) for key, tensor in tensors.items()}
        binder.check_expressions()
        for key, tensor in tensors.items():
            for name, factor in tensor.type.multiples:
                binder.check_multiple(key, name, factor)
    return values | bound
