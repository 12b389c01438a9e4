"""Run every benchmark in this folder, one after another, and print their tables."""

import compileall
import subprocess
import sys
from pathlib import Path

SCRIPTS = Path(__file__).parent


def main() -> int:
    for package in ("jigu", "bots"):
        compileall.compile_dir(SCRIPTS.parent / package, quiet=1)
    failures = 0
    for script in sorted(SCRIPTS.glob("bench_*.py")):
        print(f"\n## python -m scripts.{script.stem}\n", flush=True)
        failures += (
            subprocess.run([sys.executable, "-m", f"scripts.{script.stem}"], check=False).returncode != 0
        )
    return failures


if __name__ == "__main__":
    sys.exit(main())
