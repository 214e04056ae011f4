"""From LLVM IR to an object file, and from an object file to code that this process can call."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NamedTuple

from llvmlite import binding

from gridwright.jit.objects import ENTRY, MachineCode, ObjectFile


class Processor(NamedTuple):
    """A processor as LLVM names it."""

    triple: str
    name: str
    features: str

    def has(self, feature: str) -> bool:
        return f"+{feature}" in self.features.split(",")

    def machine(self) -> Any:
        binding.initialize_native_target()
        binding.initialize_native_asmprinter()
        target = binding.Target.from_triple(self.triple)
        relocation = {"x86": "static", "ppc": "pic"}.get(target.name[:3], "default")
        return target.create_target_machine(
            cpu=self.name, features=self.features, opt=3, reloc=relocation, jit=True
        )


def this_processor() -> Processor:
    """This one, unless Numba's `NUMBA_CPU_NAME`, `_CPU_FEATURES` or `_ENABLE_AVX` say otherwise."""
    name = os.environ.get("NUMBA_CPU_NAME", binding.get_host_cpu_name())
    try:
        features = "" if name == "generic" else binding.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot tell them on every system.
        features = ""
    features = os.environ.get("NUMBA_CPU_FEATURES", features)
    if os.environ.get("NUMBA_ENABLE_AVX") == "0" and "avx" in features:
        # The last word also turns off all that needs AVX, such as FMA.
        features = features.replace("+avx", "-avx") + ",-avx"
    return Processor(binding.get_process_triple(), name, features)


def compile_function(function: Any, processor: Processor) -> ObjectFile:
    """Compile IR whose author chose each instruction, so no optimiser is run."""
    with linked([str(function.module)]) as module:
        module.get_function(function.name).name = ENTRY
        module.triple = processor.triple
        module.verify()
        return ObjectFile(processor.machine().emit_object(module), outside_symbols(module), "")


@contextmanager
def linked(texts: list[str]) -> Iterator[Any]:
    """One module from texts of IR. Left to the collector, its context might be freed before it."""
    with binding.create_context() as context, binding.parse_assembly(texts[0], context) as module:
        for text in texts[1:]:
            module.link_in(binding.parse_assembly(text, context))
        yield module


def optimise(module: Any, machine: Any) -> None:
    """Inline what the entry calls, and drop what it does not reach."""
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != ENTRY and not value.name.startswith("llvm."):
            value.linkage = "internal"
    options = binding.create_pipeline_tuning_options(speed_level=3)
    builder = binding.create_pass_builder(machine, options)
    builder.getModulePassManager().run(module, builder)


def outside_symbols(module: Any) -> tuple[str, ...]:
    names = (
        value.name
        for value in (*module.functions, *module.global_variables)
        if value.is_declaration
    )
    return tuple(name for name in names if not name.startswith("llvm."))


def load(file: ObjectFile) -> MachineCode:
    """Link the file into this process. `OSError` if the system forbids executable memory."""
    binding.check_jit_execution()
    # An engine must start with a module. Left in, it would be compiled, which takes 2 ms and 5 MB.
    empty = binding.parse_assembly("")
    engine = binding.create_mcjit_compiler(empty, this_processor().machine())
    engine.remove_module(empty)
    if not all(map(binding.address_of_symbol, file.symbols)):
        # Numba's own helpers, such as its vector maths, are known to LLVM only once it has started.
        import_module("gridwright.jit.frontend")
    engine.add_object_file(binding.ObjectFileRef.from_data(file.code))
    engine.finalize_object()
    return MachineCode(engine.get_function_address(ENTRY), engine, file.results)
