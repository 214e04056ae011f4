"""Compiling a lone source file: optimised as on a judge, or with warnings and sanitizers."""

import codecs
import os
import re
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gridwright.errors import BadInput
from gridwright.judge.building import tools
from gridwright.judge.building.headers import Headers
from gridwright.judge.building.source import Language, Source
from gridwright.judge.printing import printable
from gridwright.judge.process import MB, Limits, Runner
from gridwright.judge.process.launch import Launch, Streams, start_of
from gridwright.language import _, joined

_COMPILER_LIMITS = Limits(seconds=60, memory_bytes=2048 * MB)
_COMPILER_STACK = 64 * MB
_MOST_COMPILER_LINES, _LONGEST_LINE = 20, 400
# The stack has to fit a 32-bit Windows address space, and macOS links no more than 512 MB.
_LARGEST_STACK = 512 * MB
_FLAGS = {Language.C: "CFLAGS", Language.CPP: "CXXFLAGS"}
_CHECKED = ("-O1", "-g", "-Wall", "-Wextra", "-D_GLIBCXX_ASSERTIONS")
_SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
_BARE_CHECKS = (
    "-fsanitize=bounds,return,integer-divide-by-zero,signed-integer-overflow",
    "-fno-sanitize-recover=all",
)
_PUBLIC_CLASS = re.compile(r"\bpublic\s+(?:final\s+)?class\s+(\w+)")
_JAVA_MAIN = (b"\x00\x04main", b"([Ljava/lang/String;)V")


class CompileError(BadInput):
    def __init__(self, source: Source, said: Sequence[str], hints: Sequence[str] = ()) -> None:
        heading = _("{file} does not compile:", file=source.path)
        super().__init__(joined("\n", [heading, *said, *hints]))
        self.source, self.said, self.hints = source, said, hints


class CheckedBuild(NamedTuple):
    """A build that stops at a fault and names its line. It has no command if it failed."""

    command: list[str] | None
    warnings: str


class Builder:
    """Works on a copy with a plain name: MinGW cannot open `Ștefan.cpp`, nor javac most names."""

    def __init__(self, source: Source, folder: Path, runner: Runner, limits: Limits) -> None:
        self.source = source
        self._folder, self._runner, self._limits = folder, runner, limits
        self._compiler = tools.find(tools.COMPILERS[source.language], source)
        self._messages = ""
        public = source.language is Language.JAVA and _PUBLIC_CLASS.search(source.code)
        self.file = f"{public[1] if public else 'solution'}{source.path.suffix.lower()}"
        """The source's name in what compilers and checks report."""
        folder.mkdir()
        # A letter in an old code page has to stay one byte, except where strings are Unicode.
        unicode = source.language in (Language.JAVA, Language.CSHARP)
        plain = source.content.removeprefix(codecs.BOM_UTF8)
        (folder / self.file).write_bytes(source.text.encode() if unicode else plain)

    def build(self, headers: Headers | None = None) -> list[str]:
        """The command that runs the ordinary build. Raises `CompileError`."""
        match self.source.language:
            case Language.PASCAL:
                command = self._pascal("solution.exe", "-O2")
            case Language.JAVA:
                command = self._java()
            case Language.CSHARP:
                command = self._csharp()
            case _:
                common = headers.options(self.source, self._precompile) if headers else []
                # Errors are reported from a plain build, as `judge` reports them.
                command = self._c("solution.exe", "-O2", *common) if common else None
                command = command or self._c("solution.exe", "-O2")
        if command is None:
            said = self._messages.replace(self.file, os.path.join(os.curdir, self.source.path))
            lines = said.expandtabs().splitlines()[:_MOST_COMPILER_LINES]
            raise CompileError(self.source, [printable(line[:_LONGEST_LINE]) for line in lines])
        return command

    def build_checked(self) -> CheckedBuild:
        """A build with run-time checks. Java and C# need none, since they always check."""
        if self.source.language is Language.PASCAL:
            return CheckedBuild(self._pascal("checked.exe", "-O-", "-Cr", "-gl"), "")
        if self.source.language not in _FLAGS:
            return CheckedBuild(None, "")
        if sys.platform != "win32" and (command := self._c("checked.exe", *_CHECKED, *_SANITIZERS)):
            return CheckedBuild(command, self._messages)
        # Compiled and linked apart, so that the linker does not ask for the sanitizer's library.
        if not self._compile(*self._c_options(*_CHECKED, *_BARE_CHECKS), "-c", self.file):
            return CheckedBuild(self._c("checked.exe", *_CHECKED), self._messages)
        warnings = self._messages
        shutil.copy(Path(__file__).with_name("checks.c"), self._folder)
        return CheckedBuild(self._c("checked.exe", inputs=("solution.o", "checks.c")), warnings)

    def _c(self, output: str, *options: str, inputs: Sequence[str] = ()) -> list[str] | None:
        stack = min(self._limits.stack_bytes, _LARGEST_STACK)
        linking = {
            "win32": ["-static", f"-Wl,--stack,{stack}"],
            "darwin": [f"-Wl,-stack_size,{stack:#x}"],
        }.get(sys.platform, [])
        # The files come first, as the libraries in the user's flags must follow them.
        words = *(inputs or [self.file]), *self._c_options(*options), *linking, "-lm"
        return [str(self._folder / output)] if self._compile(*words, "-o", output) else None

    def _c_options(self, *options: str) -> list[str]:
        beside = str(self.source.path.absolute().parent)
        own = tools.flags(_FLAGS[self.source.language])
        return [*options, "-DONLINE_JUDGE", "-iquote", beside, *own]

    def _precompile(self, header: Path) -> bool:
        options = *self._c_options("-O2"), "-c", "-x", "c++-header"
        return self._compile(*options, str(header), "-o", f"{header}.gch")

    def _pascal(self, output: str, *options: str) -> list[str] | None:
        # Only Windows takes the stack's size from the file, and the compiler allows under 64 MB.
        stack = ["-Cs67107839"] if sys.platform == "win32" else []
        words = "-l-", "-v0e", "-dONLINE_JUDGE", *stack, *options, f"-o{output}", self.file
        return [str(self._folder / output)] if self._compile(*words) else None

    def _java(self) -> list[str] | None:
        quick = "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData"
        if not self._compile(*quick, "-encoding", "UTF-8", "-cp", ".", "-d", ".", self.file):
            return None
        classes = sorted(self._folder.rglob("*.class"), key=lambda path: path.stem not in self.file)
        mains = [path for path in classes if all(part in path.read_bytes() for part in _JAVA_MAIN)]
        if not mains:
            raise CompileError(self.source, [_("no class has a `main` method")])
        main = ".".join(mains[0].relative_to(self._folder).with_suffix("").parts)
        megabytes = max(self._limits.memory_bytes // MB, 16)
        # Left alone, the JVM sizes its heap from the machine's memory and not from the limit.
        memory = "-Xms8m", f"-Xmx{megabytes}m", f"-Xss{min(megabytes, _LARGEST_STACK // MB)}m"
        options = "-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=true", *memory
        java = Path(self._compiler[0]).resolve().with_stem("java")
        return [str(java), *options, "-cp", str(self._folder), main]

    def _csharp(self) -> list[str] | None:
        runtime = (
            [] if sys.platform == "win32" else [*tools.find(tools.MONO, self.source), "--debug"]
        )
        options = "-nologo", "-debug", "-optimize+", "-define:ONLINE_JUDGE", "-out:solution.exe"
        built = self._compile(*options, self.file)
        return [*runtime, str(self._folder / "solution.exe")] if built else None

    def _compile(self, *arguments: str) -> bool:
        """Run the compiler, under limits of its own, and keep what it said."""
        # MinGW's parts load their DLLs from the compiler's folder. Warnings are read in English.
        path = os.pathsep.join([os.environ.get("PATH", ""), os.path.dirname(self._compiler[0])])
        environment = {**scratch_environment(self._folder), "PATH": path, "LANGUAGE": "C"}
        streams = Streams.made_in(self._folder)
        command = *self._compiler, *arguments
        launch = Launch(command, self._folder, environment, streams, _COMPILER_STACK)
        usage = self._runner.run(launch, _COMPILER_LIMITS)
        said = start_of(streams.stdout, MB) + start_of(streams.stderr, MB)
        self._messages = said.decode(errors="replace")
        if usage.exceeds(_COMPILER_LIMITS):
            stopped = _("the compiler was stopped: it took too much time, memory or output")
            raise CompileError(self.source, [stopped])
        return not usage.exit_code


def scratch_environment(temporary: Path) -> dict[str, str]:
    """The user's environment, with temporary files sent to a scratch folder."""
    return {
        **os.environ,
        **dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(temporary)),
        "PYTHONDONTWRITEBYTECODE": "1",
    }
