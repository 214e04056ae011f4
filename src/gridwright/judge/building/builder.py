"""Compiling a program: optimised as on a judge, or with warnings and sanitizers."""

import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gridwright.errors import BadInput
from gridwright.judge.building import tools
from gridwright.judge.building.headers import Headers
from gridwright.judge.building.project import Project
from gridwright.judge.building.source import C_FAMILY, Language, Source
from gridwright.judge.printing import printable, without_folders
from gridwright.judge.process import MB, Limits, Runner
from gridwright.judge.process.launch import Launch, Streams, start_of
from gridwright.language import _, joined

_COMPILER_LIMITS = Limits(seconds=60, memory_bytes=2048 * MB)
_COMPILER_STACK = 64 * MB
_MOST_COMPILER_LINES, _LONGEST_LINE = 20, 400
# The stack has to fit a 32-bit Windows address space, and macOS links no more than 512 MB.
_LARGEST_STACK = 512 * MB
_FLAGS = {Language.C: "CFLAGS", Language.CPP: "CXXFLAGS"}
# By the value of `__cplusplus`. Compilers older than C++20 know it only as 2a.
_STANDARDS = {"201703L": "-std=gnu++17", "202002L": "-std=gnu++2a"}
_SOURCE_ERROR = re.compile(r":\d+: error: ")
_ANY_ERROR = re.compile(r"\b(?:error|fatal)[: ]|undefined reference", re.IGNORECASE)
_CHECKED = ("-O1", "-g1", "-Wall", "-Wextra", "-D_GLIBCXX_ASSERTIONS")
_SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
_BARE_CHECKS = (
    "-fsanitize=bounds,return,integer-divide-by-zero,signed-integer-overflow",
    "-fno-sanitize-recover=all",
)
_JAVA_MAIN = (b"\x00\x04main", b"([Ljava/lang/String;)V")


class CompileError(BadInput):
    def __init__(
        self, project: Project, report: str, said: Sequence[str], hints: Sequence[str] = ()
    ) -> None:
        """`report` is the compiler's whole text, about the copies; `said` is its start, to show."""
        self.source = project.sources[project.main]
        heading = _("{file} does not compile:", file=self.source.path)
        super().__init__(joined("\n", [heading, *said, *hints]))
        self.project, self.report, self.said, self.hints = project, report, said, hints

    @property
    def first_error(self) -> str:
        return next(filter(_ANY_ERROR.search, self.said), "".join(self.said[:1]))


class CheckedBuild(NamedTuple):
    """A build that stops at a fault and names its line. It has no command if it failed."""

    command: list[str] | None
    warnings: str


class Builder:
    def __init__(
        self,
        source: Source,
        folder: Path,
        runner: Runner,
        limits: Limits,
        *,
        parts: Sequence[Path] = (),
        headers: Headers | None = None,
        paths: bool = True,
    ) -> None:
        """`parts` are the program's other sources. Without `paths`, errors name no folder."""
        self._language, self._folder, self._runner = source.language, folder, runner
        self._limits, self._headers, self._paths = limits, headers, paths
        self._compiler = tools.find(tools.COMPILERS[source.language], source)
        self._source, self.project = source, Project(source, parts, folder)
        self._messages = ""
        # What `build` found to work, for `build_checked` to repeat.
        self._files, self._standard = [self.project.main], list[str]()

    def build(self) -> list[str]:
        """The command that runs the ordinary build. Raises `CompileError`.

        The main file is also tried without the parts, since one of them may be a stray draft.
        """
        main, parts = self.project.main, self.project.parts
        reports: list[str] = []
        for standard in self._standards(reports):
            self._standard, self._files = standard, [main, *parts]
            if command := self._optimised():
                return command
            if not reports or _SOURCE_ERROR.search(self._messages):
                reports.append(self._messages)
            self._files = [main]
            if parts and (command := self._optimised()):
                return command
        # The standard that gives the fewest errors is the one that the pupil wrote for.
        raise self._error(min(reports, key=lambda report: len(_SOURCE_ERROR.findall(report))))

    def build_checked(self) -> CheckedBuild:
        """A build with run-time checks. Java and C# need none, since they always check."""
        if self._language is Language.PASCAL:
            return CheckedBuild(self._pascal("checked.exe", "-B", "-O-", "-Cr", "-gl"), "")
        if self._language not in C_FAMILY:
            return CheckedBuild(None, "")
        sanitized = self._with_headers(*_CHECKED, *_SANITIZERS) if sys.platform != "win32" else ()
        if sanitized and (command := self._c("checked.exe", self._files, *sanitized)):
            return CheckedBuild(command, self._messages)
        # Compiled and linked apart, so that the linker does not ask for the sanitizer's library.
        options = self._c_options(*self._with_headers(*_CHECKED, *_BARE_CHECKS))
        if not self._compile(*options, "-c", *self._files):
            return CheckedBuild(self._c("checked.exe", self._files, *_CHECKED), self._messages)
        warnings, objects = self._messages, [f"{Path(file).stem}.o" for file in self._files]
        shutil.copy(Path(__file__).with_name("checks.c"), self._folder)
        return CheckedBuild(self._c("checked.exe", [*objects, "checks.c"]), warnings)

    def _standards(self, reports: Sequence[str]) -> Iterator[list[str]]:
        """The compiler's default; then, if that found errors, those of C++17 and 20 it is not."""
        yield []
        if self._language is Language.CPP and _SOURCE_ERROR.search(reports[0]):
            (self._folder / "version.cpp").write_text("__cplusplus\n", encoding="ascii")
            self._compile("-E", "-P", "version.cpp")
            default = self._messages.strip()
            yield from ([option] for value, option in _STANDARDS.items() if value != default)

    def _optimised(self) -> list[str] | None:
        match self._language:
            case Language.PASCAL:
                return self._pascal("solution.exe", "-O2")
            case Language.JAVA:
                return self._java()
            case Language.CSHARP:
                return self._csharp()
        return self._c("solution.exe", self._files, *self._with_headers("-O2"))

    def _c(self, output: str, inputs: Sequence[str], *options: str) -> list[str] | None:
        stack = min(self._limits.stack_bytes, _LARGEST_STACK)
        linking = {
            "win32": ["-static", f"-Wl,--stack,{stack}"],
            "darwin": [f"-Wl,-stack_size,{stack:#x}"],
        }.get(sys.platform, [])
        # The files come first, as the libraries in the user's flags must follow them.
        words = *inputs, *self._c_options(*options), *linking, "-lm"
        return [str(self._folder / output)] if self._compile(*words, "-o", output) else None

    def _c_options(self, *options: str) -> list[str]:
        return [*self._standard, *options, "-DONLINE_JUDGE", *tools.flags(_FLAGS[self._language])]

    def _with_headers(self, *options: str) -> tuple[str, ...]:
        """These options and, where the class shares one for them, a precompiled header."""
        if self._headers is None or self._standard or len(self._files) > 1:
            return options
        precompile = partial(self._precompile, options)
        return *options, *self._headers.options(self._source, options, precompile)

    def _precompile(self, options: Sequence[str], header: Path) -> bool:
        words = *self._c_options(*options), "-c", "-x", "c++-header"
        return self._compile(*words, str(header), "-o", f"{header}.gch")

    def _pascal(self, output: str, *options: str) -> list[str] | None:
        # Only Windows takes the stack's size from the file, and the compiler allows under 64 MB.
        stack = ["-Cs67107839"] if sys.platform == "win32" else []
        words = "-l-", "-v0e", "-dONLINE_JUDGE", *stack, *options, f"-o{output}", self.project.main
        return [str(self._folder / output)] if self._compile(*words) else None

    def _java(self) -> list[str] | None:
        quick = "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData"
        english = "-J-Duser.language=en", "-encoding", "UTF-8"
        if not self._compile(*quick, *english, "-cp", ".", "-d", ".", *self._files):
            return None
        own = Path(self.project.main).stem
        classes = sorted(self._folder.rglob("*.class"), key=lambda path: path.stem != own)
        mains = [path for path in classes if all(part in path.read_bytes() for part in _JAVA_MAIN)]
        if not mains:
            raise CompileError(self.project, "", [_("no class has a main method")])
        main = ".".join(mains[0].relative_to(self._folder).with_suffix("").parts)
        megabytes = max(self._limits.memory_bytes // MB, 16)
        # Left alone, the JVM sizes its heap from the machine's memory and not from the limit.
        memory = "-Xms8m", f"-Xmx{megabytes}m", f"-Xss{min(megabytes, _LARGEST_STACK // MB)}m"
        options = "-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=true", *memory
        java = Path(self._compiler[0]).resolve().with_stem("java")
        return [str(java), *options, "-cp", str(self._folder), main]

    def _csharp(self) -> list[str] | None:
        runtime = (
            [] if sys.platform == "win32" else [*tools.find(tools.MONO, self._source), "--debug"]
        )
        options = "-nologo", "-debug", "-optimize+", "-define:ONLINE_JUDGE", "-out:solution.exe"
        built = self._compile(*options, *self._files)
        return [*runtime, str(self._folder / "solution.exe")] if built else None

    def _compile(self, *arguments: str) -> bool:
        """Run the compiler, under limits of its own, and keep what it said."""
        # MinGW's parts load their DLLs from the compiler's folder. Messages are read in English.
        path = os.pathsep.join([os.path.dirname(self._compiler[0]), os.environ.get("PATH", "")])
        environment = {**scratch_environment(self._folder), "PATH": path, "LANGUAGE": "C"}
        streams = Streams.made_in(self._folder)
        command = *self._compiler, *arguments
        launch = Launch(command, self._folder, environment, streams, _COMPILER_STACK)
        usage = self._runner.run(launch, _COMPILER_LIMITS)
        said = start_of(streams.stdout, MB) + start_of(streams.stderr, MB)
        self._messages = said.decode(errors="replace").replace("\r\n", "\n")
        if usage.exceeds(_COMPILER_LIMITS):
            stopped = _("the compiler was stopped: it took too much time, memory or output")
            raise CompileError(self.project, "", [stopped])
        return not usage.exit_code

    def _error(self, report: str) -> CompileError:
        shown = report.replace(f"{self._folder}{os.sep}", "")
        shown = self.project.with_real_names(shown, paths=self._paths)
        lines = (shown if self._paths else without_folders(shown)).expandtabs().splitlines()
        said = [printable(line[:_LONGEST_LINE]) for line in lines[:_MOST_COMPILER_LINES]]
        return CompileError(self.project, report, said)


def scratch_environment(temporary: Path) -> dict[str, str]:
    """The user's environment, with temporary files sent to a scratch folder."""
    return {
        **os.environ,
        **dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(temporary)),
        "PYTHONDONTWRITEBYTECODE": "1",
    }
