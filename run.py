"""Set Tactful up in .venv if need be, then run it. Needs nothing but Python 3.11 or later.

python run.py               open the assistant
python run.py test          lint, type-check and test
python run.py suggest ...   any other tactful command
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*arguments: str, folder: Path | None = ROOT) -> None:
    """Run a module with the environment's Python, and stop if it fails."""
    process = subprocess.Popen([PYTHON, "-m", *arguments], cwd=folder)
    while process.returncode is None:
        try:
            process.wait()
        except KeyboardInterrupt:  # It got the same Ctrl-C, and is tidying up.
            continue
    if process.returncode:
        sys.exit(process.returncode)


def install(extra: str) -> None:
    """Install again only when pyproject.toml has changed."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"installed{extra}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
        venv.create(VENV, with_pip=True)
    print("Installing into .venv, which takes a few minutes the first time.", file=sys.stderr)
    run("pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".{extra}")
    stamp.write_text(wanted)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Tactful needs Python 3.11 or later.")
    if sys.argv[1:2] == ["test"]:
        install("[dev]")
        run("ruff", "check")
        run("ruff", "format", "--check")
        run("mypy")
        run("pytest", *sys.argv[2:])
    else:
        install("")
        run("tactful", *sys.argv[1:], folder=None)


if __name__ == "__main__":
    main()
