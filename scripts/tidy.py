"""Runs clang-tidy on each source file that has been rebuilt since it last passed."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"


def passes(entry: dict[str, str]) -> bool:
    # Ninja remakes an object whenever anything that it includes has changed.
    arguments = entry["command"].split()
    target = Path(entry["directory"], arguments[arguments.index("-o") + 1])
    stamp = target.with_suffix(".tidy")
    newest = max(path.stat().st_mtime for path in (target, ROOT / ".clang-tidy"))
    if stamp.exists() and stamp.stat().st_mtime > newest:
        return True
    command = ["clang-tidy-22", "--quiet", "-p", str(BUILD), entry["file"]]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode == 0:
        stamp.touch()
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> None:
    entries = json.loads((BUILD / "compile_commands.json").read_text(encoding="utf-8"))
    folders = [ROOT / name for name in ("examples", "lib", "python", "test", "tools")]
    written = [entry for entry in entries if any(map(Path(entry["file"]).is_relative_to, folders))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(passes, written))
    print(f"clang-tidy: {sum(results)} of {len(results)} files are clean")
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
