"""`python -m tilehop`: the command that was installed with this package, wherever its folder is."""

import importlib.metadata
import os
import signal
import subprocess
import sys


def main() -> None:
    files = importlib.metadata.files("tilehop") or []
    programs = [str(file.locate()) for file in files if file.name in ("tilehop", "tilehop.exe")]
    if not programs:
        sys.exit("this copy of tilehop was installed without its command; install it with pip")
    arguments = [programs[0], *sys.argv[1:]]
    if sys.platform != "win32":
        os.execv(programs[0], arguments)
    # Windows cannot replace a process. It sends Ctrl-C to both, and the command is the one to act on it.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(arguments))


if __name__ == "__main__":
    main()
