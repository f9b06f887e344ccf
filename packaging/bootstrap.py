"""Creates the checkout's virtual environment if it is missing or stale, then runs a task in it."""

import hashlib
import os
import platform
import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV_DIRECTORY = ROOT / ".venv"
SCRIPTS_DIRECTORY = VENV_DIRECTORY / ("Scripts" if os.name == "nt" else "bin")
PYTHON = (ROOT / ".python-version").read_text().strip()
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
# Each task's commands. It needs the extra of the same name; the user's arguments go to its last command.
TASKS = {
    "test": [["python", "-m", "pytest"]],
    "lint": [["ruff", "check"], ["ruff", "format", "--check"], ["lint-imports"], ["ty", "check"]],
    "bundle": [["python", "packaging/bundle.py"]],
}
TRAINING_COMMANDS = ("train", "evaluate", "lab")
INSTALL_ERROR = (
    "The Python packages could not be installed; pip's message above names the cause. They need the internet."
)
# The oldest macOS or glibc for which every pinned package has a wheel.
MINIMUM_VERSIONS = {("darwin", "arm64"): (14, 0), ("linux", "x86_64"): (2, 34), ("linux", "aarch64"): (2, 39)}


def find_platform_error(system: str, machine: str, version: str) -> str | None:
    """Return why the required packages cannot be installed on a platform, or None if they can.

    `system` is `sys.platform`, `machine` is `platform.machine()`, and `version` is that of macOS or glibc.
    """
    if system == "win32":
        return None if machine.upper() in ("AMD64", "ARM64") else "Glasshead needs 64-bit Windows."
    if (system, machine) == ("darwin", "x86_64"):
        return (
            "Glasshead cannot run on an Intel Mac, because onnxruntime has no build for it. "
            "On Apple silicon, start it with an arm64 Python, not through Rosetta."
        )
    minimum = MINIMUM_VERSIONS.get((system, machine))
    if minimum is None:
        return f"Glasshead cannot run on {system} {machine}, because Qt and VTK have no build for it."
    numbers = [int(part) for part in version.split(".") if part.isdigit()]
    if numbers and (*numbers, 0) < minimum:
        name = "macOS" if system == "darwin" else "glibc"
        return f"Glasshead needs {name} {minimum[0]}.{minimum[1]} or later; this machine has {version}."
    return None


def run_pip_install(scripts_directory: Path, *requirements: str) -> bool:
    pip = [scripts_directory / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    return (
        subprocess.call([*pip, "--constraint", CONSTRAINTS, *requirements], cwd=ROOT, stdout=sys.stderr) == 0
    )


def find_python() -> str:
    """Return the path of the Python version in `.python-version`: this interpreter, or one that uv provides."""
    # VTK and Piper have no wheels for Windows on ARM, which runs an x64 Python in emulation.
    needs_emulation = sysconfig.get_platform() == "win-arm64"
    request = f"cpython-{PYTHON}-windows-x86_64-none" if needs_emulation else PYTHON
    if f"{sys.version_info.major}.{sys.version_info.minor}" == PYTHON and not needs_emulation:
        return os.path.realpath(sys.executable)
    print(f"Glasshead runs on Python {PYTHON}; finding it, or else downloading it.", file=sys.stderr)
    with tempfile.TemporaryDirectory() as temporary_directory:
        venv.create(temporary_directory, with_pip=True, symlinks=os.name != "nt")
        scripts_directory = Path(temporary_directory, SCRIPTS_DIRECTORY.name)
        if not run_pip_install(scripts_directory, "uv"):
            sys.exit(INSTALL_ERROR)
        uv = [scripts_directory / "uv", "run", "--no-project", "--system-certs", "--python", request]
        print_executable = ["python", "-X", "utf8", "-c", "import sys; print(sys.executable)"]
        process = subprocess.run(
            [*uv, *print_executable], cwd=temporary_directory, stdout=subprocess.PIPE, encoding="utf-8"
        )
    if process.returncode:
        sys.exit(f"Python {PYTHON} could not be downloaded. Install it, and run this again.")
    return process.stdout.strip()


def create_environment() -> None:
    stamp = VENV_DIRECTORY / f"python-{PYTHON}"
    if stamp.exists():
        return
    if subprocess.call([find_python(), "-m", "venv", "--clear", VENV_DIRECTORY]):
        sys.exit(f"Python {PYTHON} could not make {VENV_DIRECTORY}.")
    stamp.touch()


def install_package(extra: str | None) -> bool:
    """Install Glasshead with `extra` unless it is up to date, and return whether it is installed."""
    create_environment()
    install_inputs = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes() + os.fsencode(ROOT)
    stamp = VENV_DIRECTORY / f"installed-{hashlib.sha256(install_inputs).hexdigest()[:16]}-{extra or 'tutor'}"
    if stamp.exists():
        return True
    print(
        f"Installing Glasshead's Python packages into {VENV_DIRECTORY}; this takes a few minutes.",
        file=sys.stderr,
    )
    if not run_pip_install(SCRIPTS_DIRECTORY, "--editable", f".[{extra}]" if extra else "."):
        return False
    stamp.touch()
    return True


def main(arguments: list[str]) -> int:
    task = arguments[0] if arguments and arguments[0] in TASKS else None
    version = platform.mac_ver()[0] if sys.platform == "darwin" else platform.libc_ver()[1]
    if error_message := find_platform_error(sys.platform, platform.machine(), version):
        sys.exit(error_message)
    if not install_package(task):
        sys.exit(f"{INSTALL_ERROR} “{task}” also needs a C++ compiler." if task else INSTALL_ERROR)
    if arguments and arguments[0] in TRAINING_COMMANDS and not install_package("train"):
        print(
            "hmmlearn could not be built, which needs a C++ compiler. Continuing without it.", file=sys.stderr
        )
    if task is None:
        return exec_command(["glasshead", *arguments])
    os.chdir(ROOT)
    *first, last = TASKS[task]
    for program, *options in first:
        if status := subprocess.call([SCRIPTS_DIRECTORY / program, *options]):
            return status
    return exec_command([*last, *arguments[1:]])


def exec_command(command: list[str]) -> int:
    """Replace this process with `command` where the system allows, so that signals reach it."""
    arguments = [str(SCRIPTS_DIRECTORY / command[0]), *command[1:]]
    return subprocess.call(arguments) if os.name == "nt" else os.execv(arguments[0], arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
