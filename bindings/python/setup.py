"""Compiles the C library into the package, from the tree that holds this folder."""

import os
import platform
import re
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parents[2]
if not (ROOT / "src/linclass.h").exists():
    raise SystemExit("This folder builds only inside linclass's source tree: use build --wheel.")
VERSION = re.findall(r"AC_INIT\(\[linclass\], \[(.*?)\]", (ROOT / "configure.ac").read_text())[0]

# As in Makefile.am: products and sums are fused only where the source asks for it.
FLAGS = "-std=c11 -O2 -fPIC -pthread -fvisibility=hidden -ffp-contract=off -fopenmp-simd".split()
# OpenBLAS must follow GSL directly, and stay: otherwise GSL binds its own, far slower, BLAS.
LIBRARIES = "-Wl,--no-as-needed -lgsl -lopenblas -ljansson -lz -lm".split()
NEEDS = "a C compiler, pkg-config, and the development files of GSL, OpenBLAS, jansson and zlib"


def run(*command: str | Path) -> str:
    try:
        return subprocess.check_output(command, cwd=ROOT, text=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(f"{command[0]} failed. linclass needs {NEEDS}.") from error


def variable(name: str, default: str = "") -> list[str]:
    return shlex.split(os.environ.get(name, default))


def package_flags(which: str) -> list[str]:
    return shlex.split(run("pkg-config", which, "gsl >= 2.7", "jansson", "zlib"))


def write_config(path: Path) -> None:
    features = ["OPENBLAS", "SCHED_GETAFFINITY"]
    if platform.machine() == "x86_64":
        features += ["AVX2", "AVX512"]  # chosen at run time
    defines = "".join(f"#define HAVE_{feature} 1\n" for feature in features)
    path.write_text(f'#define PACKAGE_VERSION "{VERSION}"\n{defines}')


def write_templates(path: Path) -> None:
    with path.open("w") as file:
        for script in sorted(ROOT.glob("plots/*.gp")):
            text = run("sed", "-f", "plots/embed.sed", script)
            file.write(f"const char lc_template_{script.stem}[] =\n{text};\n")


class BuildLibrary(build_ext):
    """A plain shared library, which ctypes loads. Python's own compiler flags do not apply."""

    def get_ext_filename(self, name: str) -> str:
        return os.path.join(*name.split(".")) + ".so"

    def build_extension(self, extension: Extension) -> None:
        work = Path(self.build_temp).resolve()
        work.mkdir(parents=True, exist_ok=True)
        write_config(work / "config.h")
        write_templates(work / "templates.c")
        sources = [path for path in ROOT.glob("src/*/**/*.c") if path.parent.name != "cli"]
        compiler = variable("CC", "cc")
        flags = [*FLAGS, "-D_GNU_SOURCE", "-Isrc", "-Isrc/file/no_libcsv", f"-I{work}"]
        flags += package_flags("--cflags") + variable("CPPFLAGS") + variable("CFLAGS")

        def compile_one(source: Path) -> Path:
            target = work / f"{source.parent.name}-{source.stem}.o"
            run(*compiler, *flags, "-c", source, "-o", target)
            return target

        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            objects = list(pool.map(compile_one, [*sorted(sources), work / "templates.c"]))
        library = Path(self.get_ext_fullpath(extension.name)).resolve()
        library.parent.mkdir(parents=True, exist_ok=True)
        folders = package_flags("--libs-only-L")
        folders += [f"-Wl,-rpath,{folder.removeprefix('-L')}" for folder in folders]
        link = ["-shared", "-pthread", "-Wl,-z,defs", *variable("LDFLAGS"), *folders]
        run(*compiler, *link, *objects, *LIBRARIES, "-o", library)


class WheelForAnyPython(bdist_wheel):
    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


setup(
    version=VERSION,
    ext_modules=[Extension("linclass.liblinclass", [])],
    cmdclass={"build_ext": BuildLibrary, "bdist_wheel": WheelForAnyPython},
)
