"""Set Oracle up in .venv, with nothing but Python 3.11, then run it.

python3 bootstrap.py [ARGUMENTS…]         as `oracle [ARGUMENTS…]`
python3 bootstrap.py test [ARGUMENTS…]    the tests
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
ENVIRONMENT = HERE / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Does nothing unless pyproject.toml has changed, or the folder has moved, since the last installation."""
    stamp = ENVIRONMENT / f"installed{extras}"
    wanted = hashlib.sha256((HERE / "pyproject.toml").read_bytes() + bytes(HERE)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing Oracle in {ENVIRONMENT} …", file=sys.stderr)
    try:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot create {ENVIRONMENT}: {error}. On Debian or Ubuntu, install python3-venv.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", f".{extras}"]
    done = subprocess.run(pip, cwd=HERE, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\nThe installation failed. Check the network, then try again.")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this script is what an older Python meets first)
        sys.exit("Oracle needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("[test]")
        return subprocess.call([str(PYTHON), "-m", "pytest", "-q", "-n", "auto", *arguments[1:]], cwd=HERE)
    install("")
    command = [str(PYTHON), "-m", "oracle", *arguments]
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    # Windows cannot replace a process, and sends Ctrl-C to both. It is meant for the game, so this one ignores it.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
