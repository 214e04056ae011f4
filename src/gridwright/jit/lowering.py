"""From a part of a kernel to LLVM IR, by Numba, which neither optimises it nor makes machine code.

Left to itself, Numba does both for every function, and again for each caller. Here that is done
once, for the whole kernel. Importing this module starts Numba.
"""

import inspect
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, ClassVar

from numba import types
from numba.core import codegen, compiler, typed_passes, typing, untyped_passes
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.extending import intrinsic

cpu_target.target_context.refresh()  # Imports the rest of Numba, and names its helpers to LLVM.

# For functions as values, `with`, `literally`, array expressions and parallel loops.
_UNUSED_PASSES = (
    untyped_passes.WithLifting,
    untyped_passes.MakeFunctionToJitFunction,
    untyped_passes.InlineInlinables,
    untyped_passes.FindLiterallyCalls,
    untyped_passes.LiteralUnroll,
    untyped_passes.LiteralPropagationSubPipelinePass,
    typed_passes.NopythonRewrites,
    typed_passes.DumpParforDiagnostics,
)


class _Pipeline(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        manager = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        manager.passes = [step for step in manager.passes if step[0] not in _UNUSED_PASSES]
        manager.finalize()
        return [manager]


class _Library(codegen.CPUCodeLibrary):  # type: ignore[misc]
    """Keeps a function's IR as it was written, and the libraries that it calls."""

    def __init__(self, name: str) -> None:
        super().__init__(cpu_target.target_context.codegen(), name)
        self.modules: list[Any] = []
        self.called: list[Any] = []

    def add_ir_module(self, module: Any) -> None:
        self.modules.append(module)

    def add_linking_library(self, library: Any) -> None:
        self.called.append(library)

    def finalize(self) -> None:
        pass


class _Typing(typing.Context):  # type: ignore[misc]
    """Numba's own context, but it remembers signatures, such as that of `int + int`."""

    _signatures: ClassVar[dict[object, Any]] = {}

    def __init__(self) -> None:
        self.__dict__ = vars(cpu_target.typing_context)

    def resolve_function_type(self, function: Any, kinds: Any, keywords: Any) -> Any:
        if keywords or not isinstance(function, types.Function):
            return super().resolve_function_type(function, kinds, keywords)
        key = function, *kinds
        if self._signatures.get(key) is None:
            self._signatures[key] = super().resolve_function_type(function, kinds, keywords)
        return self._signatures[key]


_typing = _Typing()


@cache
def lowered(function: Callable[..., Any], kinds: tuple[Any, ...], always_inline: bool) -> Any:
    """Numba's result for arguments of these types: `.signature`, `.fndesc` and `.library`."""
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.error_model = "numpy"
    flags.nrt = False  # No allocation, so the machine code does not need Numba's runtime.
    library = _Library(function.__qualname__)
    contexts = _typing, cpu_target.target_context
    with global_compiler_lock:
        result = compiler.compile_extra(
            *contexts, function, kinds, None, flags, {}, library, _Pipeline
        )
    if always_inline:
        library.modules[-1].get_global(result.fndesc.mangled_name).attributes.add("alwaysinline")
    return result


def assembly(library: Any, seen: set[Any]) -> Iterator[str]:
    """The IR of a function and of all that it calls, but for the libraries `seen`."""
    if library in seen:
        return
    seen.add(library)
    if isinstance(library, _Library):
        yield from map(str, library.modules)
        for called in library.called:
            yield from assembly(called, seen)
    else:  # One of Numba's own, such as `min`.
        yield library.get_llvm_str()


def declare(function: Callable[..., Any], role: str) -> Any:
    """Numba's type for a part of a kernel."""
    if role in ("kernel", "inline"):
        function = _calling(function, role == "inline")
    elif role == "instruction":
        function = _on_integers(function)
    _declared.append(intrinsic(function))
    cpu_target.typing_context.refresh()
    return cpu_target.typing_context.resolve_value_type(_declared[-1])


_declared: list[object] = []  # Numba's types refer to them only weakly.


def _calling(function: Callable[..., Any], always_inline: bool) -> Callable[..., Any]:
    signature = inspect.signature(function)

    def typed(_context: Any, *arguments: Any, **keywords: Any) -> Any:
        kinds = signature.bind(*arguments, **keywords).args
        callee = lowered(function, tuple(map(types.unliteral, kinds)), always_inline)

        def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            context.add_linking_libs([callee.library])
            return context.call_internal(builder, callee.fndesc, callee.signature, values)

        return callee.signature, generate

    typed.__name__ = function.__name__
    context = inspect.signature(typed).parameters["_context"]
    vars(typed)["__signature__"] = inspect.Signature([context, *signature.parameters.values()])
    return typed


def _on_integers(write: Callable[..., Any]) -> Callable[..., Any]:
    def typed(_context: Any, *arguments: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
            values = [
                context.cast(builder, builder.extract_value(packed[0], index), kind, types.int64)
                for index, kind in enumerate(signature.args[0])
            ]
            return write(builder, *values)

        return types.int64(types.StarArgTuple.from_types(arguments)), generate

    typed.__name__ = write.__name__
    return typed
