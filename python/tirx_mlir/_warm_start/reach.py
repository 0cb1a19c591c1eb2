"""All that a function can reach through its globals, whether or not it will run."""

import sys
from types import CodeType, ModuleType
from typing import Any

from tirx_mlir import _core
from tirx_mlir._warm_start import bytecode, origins
from tirx_mlir._warm_start.bytecode import Chain
from tirx_mlir._warm_start.origins import Namespace
from tirx_mlir._warm_start.values import Describer, Unkeyable, digest

#: The label of a namespace, and a name in it.
Global = tuple[str, str]

#: As the name of a global, this stands for the list of the names that there are.
_ALL_NAMES = "*"
#: Code that calls one of these may read any of its globals.
_REFLECTION = {"eval", "exec", "globals"}


def _is_submodule(namespace: Namespace, name: str) -> bool:
    value = namespace.get(name)
    return value is not None and value is sys.modules.get(f"{origins.name_of(namespace)}.{name}")


def _public_names(namespace: Namespace) -> list[str]:
    return [name for name in list(namespace) if name == "__getattr__" or name[:2] != "__"]


class Reach:
    """Describes each global once, when it is first reached, and goes on to the code in it."""

    def __init__(self) -> None:
        self.describer = Describer()
        self.values: dict[Global, str] = {}
        #: By label, which is the name of the module unless `sys.modules` does not have it.
        self.namespaces: dict[str, Namespace] = {}
        #: By id, with their globals.
        self.codes: dict[int, tuple[CodeType, Namespace]] = {}
        #: The first value that has to be keyed and cannot be, as an error would name it.
        self.refusal: str | None = None
        self._labels: dict[int, str] = {}
        self._problems: dict[Global, str] = {}
        self._followed_functions = self._followed_modules = 0

    def key(self, roots: dict[str, object]) -> str:
        """Covers `roots`, which are named as an error would name them, and all they reach."""
        described = []
        for subject, value in roots.items():
            text, problem = self._describe(value)
            if problem:
                self.refusal = self.refusal or f"{subject}, which is or holds {problem}"
            described.append((subject, text))
        self.close()
        self.require_keyable()
        return digest(repr((sys.version, described, self.values)))

    def require_keyable(self) -> None:
        if self.refusal:
            raise _core.Error(
                f"jit cannot key {self.refusal}; pass what the kernel needs from it as a plain "
                "value, such as a shape or a dtype, or use cache=False"
            )

    def has_problems(self) -> bool:
        """Whether a value has been met that cannot be keyed, even if that was no error."""
        return bool(self._problems)

    def knows(self, namespace: Namespace) -> bool:
        return id(namespace) in self._labels

    def label(self, namespace: Namespace) -> str:
        if (label := self._labels.get(id(namespace))) is None:
            label = origins.name_of(namespace)
            if not origins.is_module(namespace):
                label = f"<{label}>"
                while label in self.namespaces:
                    label += "'"
            self._labels[id(namespace)], self.namespaces[label] = label, namespace
        return label

    def describe_global(self, namespace: Namespace, name: str) -> tuple[str, str | None]:
        """Also says what in it cannot be keyed, if anything."""
        if name == _ALL_NAMES:
            names = [n for n in _public_names(namespace) if not _is_submodule(namespace, n)]
            return digest(repr(names)), None
        # Whether a submodule is there says only whether something has imported it yet.
        if name not in namespace or _is_submodule(namespace, name):
            return "absent", None
        value = namespace[name]
        # The describer would ask for all of a module, of which a chain needs only a part.
        if issubclass(type(value), ModuleType):
            return f"module {value.__name__}", None
        text, problem = self._describe(value)
        return text if len(text) <= 32 else digest(text), problem

    def _describe(self, value: object) -> tuple[str, str | None]:
        try:
            return self.describer.describe(value), None
        except Unkeyable as error:
            return f"unkeyable {error}", f"a {error}"
        except RecursionError:
            return "unkeyable", "a value that is nested too deeply"

    def _read(self, namespace: Namespace, name: str, *, strict: bool) -> None:
        read = self.label(namespace), name
        if read not in self.values:
            self.values[read], problem = self.describe_global(namespace, name)
            if problem:
                self._problems[read] = problem
        if strict and read in self._problems and not self.refusal:
            subject = f"the global {name!r} of {read[0]}"
            self.refusal = f"{subject}, which is or holds {self._problems[read]}"

    def follow_chain(self, namespace: Namespace, chain: Chain, *, strict: bool) -> None:
        """With `strict`, a value that cannot be keyed is an error. Otherwise its type is keyed."""
        for position, name in enumerate(chain, 1):
            value: Any = namespace.get(name)
            self._read(namespace, name, strict=strict)
            if not issubclass(type(value), ModuleType):
                if position > 1 and name not in namespace:
                    self._read(namespace, "__getattr__", strict=strict)
                return
            namespace = vars(value)
            if origins.is_library(home := origins.name_of(namespace)):
                self.describer.homes.add(home)
                if value is sys and chain[position:][:1] == ("argv",):
                    self._read(namespace, "argv", strict=strict)
                return
            if chain[position:][:1] == ("__dict__",):
                break
        self.follow_module(namespace)

    def follow_attribute(self, module: Namespace, name: str, *, strict: bool) -> None:
        self.follow_chain(module, (name,), strict=strict)
        if name not in module:
            self._read(module, "__getattr__", strict=strict)

    def follow_module(self, namespace: Namespace) -> None:
        """For a module that is passed around, of which any global may be read."""
        if origins.is_library(home := origins.name_of(namespace)):
            self.describer.homes.add(home)
        elif (self.label(namespace), _ALL_NAMES) not in self.values:
            strict = not origins.is_installed(namespace.get("__file__"))
            self._read(namespace, _ALL_NAMES, strict=strict)
            for name in _public_names(namespace):
                self.follow_chain(namespace, (name,), strict=strict)

    def follow_code(self, code: CodeType, namespace: Namespace, *, strict: bool) -> None:
        self.codes[id(code)] = code, namespace
        for chain in bytecode.chains(code):
            self.follow_chain(namespace, chain, strict=strict)
            if chain[0] in _REFLECTION and chain[0] not in namespace:
                self.follow_module(namespace)

    def close(self) -> None:
        """Follows the functions and modules that have been met, until no new ones turn up."""
        functions, modules = self.describer.functions, self.describer.modules
        while self._followed_functions < len(functions) or self._followed_modules < len(modules):
            for function in functions[self._followed_functions :]:
                self._followed_functions += 1
                # Much of an installed package never runs, and its user could not change it.
                strict = not origins.is_installed(function.__globals__.get("__file__"))
                for code in bytecode.nested(function.__code__):
                    self.follow_code(code, function.__globals__, strict=strict)
            for module in modules[self._followed_modules :]:
                self._followed_modules += 1
                self.follow_module(vars(module))
