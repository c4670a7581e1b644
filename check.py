"""Run every check: `python check.py`. It needs only Python, and installs the rest into `.venv-check`.

`python check.py --quick` leaves out the web app's tests and the compiled build.
"""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PYTHON = ROOT / ".venv-check" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*command: object, capture: bool = False, **env: str) -> str:
    print("$", *command, flush=True)
    done = subprocess.run(
        [str(word) for word in command],
        cwd=ROOT,
        env=os.environ | env,
        stdout=subprocess.PIPE if capture else None,
        encoding="utf-8",
    )
    if done.returncode:
        sys.exit(done.returncode)
    return done.stdout


def get_browser() -> None:
    if shutil.which("chromium"):
        return
    if sys.platform == "linux" and os.geteuid() == 0 and platform.freedesktop_os_release()["ID"] == "debian":
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-y", "-qq", "chromium", DEBIAN_FRONTEND="noninteractive")
    else:
        run(PYTHON, "-m", "playwright", "install", "chromium")


def check_compiled() -> None:
    """Install as a user would, from a copy so that the checkout stays plain, and test that."""
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "source"), Path(folder, "installed")
        shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__"))
        insist = {"HULLBREACH_COMPILE": "1"} if shutil.which("cc") else {}
        run(PYTHON, "-m", "pip", "install", "-q", "--no-deps", "--target", target, source, **insist)
        version = run(PYTHON, "-m", "hullbreach", "--version", capture=True, PYTHONPATH=str(target))
        print(version)
        if insist and "compiled" not in version:
            sys.exit("There is a C compiler, but the installed rules are not compiled.")
        digests = [run(PYTHON, "tests/digest.py", capture=True, **env) for env in ({}, {"PYTHONPATH": str(target)})]
        if digests[0] != digests[1]:
            sys.exit("The compiled and plain builds differ for one seed:\n" + "\n".join(digests))
        run(PYTHON, "-m", "pytest", "-q", "-n", "auto", "--ignore", "tests/web", PYTHONPATH=str(target))


def main() -> None:
    quick = "--quick" in sys.argv
    if not PYTHON.exists():
        venv.create(PYTHON.parent.parent, with_pip=True)
    run(PYTHON, "-m", "pip", "install", "-q", "-e", ".[dev]")
    run(PYTHON, "-m", "ruff", "check", ".")
    run(PYTHON, "-m", "ruff", "format", "--check", ".")
    run(PYTHON, "-m", "mypy")
    run(PYTHON.parent / "lint-imports")
    if "plain" not in run(PYTHON, "-m", "hullbreach", "--version", capture=True):
        sys.exit("A development install must stay plain Python. Delete the compiled files under src.")
    get_browser()
    run(PYTHON, "-m", "pytest", "-q", "-n", "auto", "--ignore", "tests/web")
    if not quick:
        run(PYTHON, "-m", "pytest", "-q", "tests/web")
        check_compiled()
    print("Every check passed.")


if __name__ == "__main__":
    main()
