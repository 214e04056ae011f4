"""Finding compilers, also where their Windows installers leave them off the PATH."""

import glob
import os
import re
import shlex
import shutil
import sys
from itertools import product
from pathlib import Path
from typing import NamedTuple

from gridwright.errors import BadInput
from gridwright.judge.building.source import Language, Source
from gridwright.language import _


class Tool(NamedTuple):
    names: tuple[str, ...]
    packages: dict[str, str]
    """What to install, by `sys.platform`. Debian's name serves for any other."""
    folders: tuple[str, ...] = ()
    """Patterns for where to look on Windows."""
    variable: str = ""


_MINGW = (
    r"%ProgramFiles%\CodeBlocks\MinGW\bin",
    r"%ProgramFiles(x86)%\CodeBlocks\MinGW\bin",
    r"%LOCALAPPDATA%\Programs\CodeBlocks\MinGW\bin",
    r"%SystemDrive%\CodeBlocks\MinGW\bin",
    r"%SystemDrive%\msys64\*64\bin",
    r"%SystemDrive%\MinGW*\bin",
)
_C_PACKAGES = {"win32": "Code::Blocks (mingw-setup.exe)", "darwin": "Xcode Command Line Tools"}
_JDK = Tool(
    ("javac",),
    {"linux": "default-jdk-headless", "win32": "Temurin JDK", "darwin": "Temurin JDK"},
    (r"%JAVA_HOME%\bin", r"%ProgramFiles%\*\jdk*\bin", r"%ProgramFiles%\Java\*\bin"),
)
MONO = Tool(("mono",), {"linux": "mono-runtime", "darwin": "Mono"})
COMPILERS = {
    Language.C: Tool(("gcc", "clang", "cc"), {"linux": "gcc", **_C_PACKAGES}, _MINGW, "CC"),
    Language.CPP: Tool(("g++", "clang++", "c++"), {"linux": "g++", **_C_PACKAGES}, _MINGW, "CXX"),
    Language.CSHARP: Tool(
        ("mcs", "csc"),
        {"linux": "mono-mcs", "win32": ".NET Framework 4", "darwin": "Mono"},
        (r"%SystemRoot%\Microsoft.NET\Framework*\v4*",),
    ),
    Language.JAVA: _JDK,
    Language.PASCAL: Tool(
        ("fpc",),
        {"linux": "fp-compiler", "win32": "Free Pascal", "darwin": "Free Pascal"},
        (r"%SystemDrive%\FPC\*\bin\*", r"%SystemDrive%\lazarus\fpc\*\bin\*"),
    ),
}


class MissingTool(BadInput):
    """A program needs a compiler that is not installed."""


def find(tool: Tool, source: Source) -> list[str]:
    """The command that starts a tool, which is the one that its variable names if that is set."""
    chosen = os.environ.get(tool.variable, "").strip()
    words = [chosen] if shutil.which(chosen) else _words(tool.variable)
    names = words[:1] or tool.names
    for folders in os.get_exec_path(), _installed(tool):
        for name, folder in product(names, folders):
            found = shutil.which(name, path=folder or os.curdir)
            if found and not _is_pascals_gcc(Path(found)):
                return [_in_ascii_folder(os.path.abspath(found)), *words[1:]]
    values = {
        "file": source.path.name,
        "language": source.language,
        "compiler": names[0],
        "package": tool.packages.get(sys.platform, tool.packages["linux"]),
    }
    if not tool.variable:
        raise MissingTool(
            _(
                "{file} needs a {language} compiler, and {compiler} is not installed;"
                " install {package}",
                **values,
            )
        )
    raise MissingTool(
        _(
            "{file} needs a {language} compiler, and {compiler} is not installed;"
            " install {package}, or name yours in {variable}",
            variable=tool.variable,
            **values,
        )
    )


def flags(variable: str) -> list[str]:
    """The options in a variable such as CXXFLAGS, with paths that work from any folder."""
    options = []
    for word in _words(variable):
        path = re.sub("^-[IL]", "", word)
        exists = os.path.exists(path)
        options.append(word.removesuffix(path) + os.path.abspath(path) if exists else word)
    return options


def _words(variable: str) -> list[str]:
    value = os.environ.get(variable, "")
    try:
        return shlex.split(value.replace("\\", "\\\\") if sys.platform == "win32" else value)
    except ValueError:
        raise BadInput(_("{variable} has a quote that is not closed", variable=variable)) from None


def _installed(tool: Tool) -> list[str]:
    """The tool's usual folders that exist, later versions first."""
    patterns = map(os.path.expandvars, tool.folders if sys.platform == "win32" else ())
    matches = (sorted(glob.glob(pattern), key=_version, reverse=True) for pattern in patterns)
    return [folder for folders in matches for folder in folders]


def _version(folder: str) -> list[int]:
    """Its numbers, so that `jdk-21` is later than `jdk1.8` and `jdk-9`."""
    return [int(digits) for digits in re.findall("[0-9]+", folder)]


def _is_pascals_gcc(path: Path) -> bool:
    """Free Pascal for Windows puts a `gcc.exe` on the PATH, but none of the compiler behind it."""
    beside_pascal = path.name.lower() == "gcc.exe" and path.with_name("fpc.exe").exists()
    return beside_pascal and not (path.parent.parent / "lib" / "gcc").exists()


def _in_ascii_folder(path: str) -> str:
    """MinGW finds its own parts from its path, which may pass through the user's name."""
    if sys.platform == "win32":
        from gridwright.judge.process.windows_paths import ascii_path

        return os.path.join(ascii_path(os.path.dirname(path)), os.path.basename(path))
    return path
