"""Repeats the bestiary to each size, and runs the commands on it: measure.py PROGRAM DATA"""

import json
import os
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

SIZES = (1_000, 10_000)
RUNS = 3
CALLS = {
    "validate": "validate table.json",
    "validate, a typo in each attack": "validate typos.json",
    "validate --enemies": "validate table.json --enemies enemies",
    "seed": "seed table.json --enemies enemies --check",
    "report": "report table.json",
}


def write_game(data: Path, folder: Path, size: int) -> None:
    """Writes an entry at a time, since a child's peak memory starts from its parent's."""
    bestiary = json.loads((data / "enemy_attacks.json").read_bytes())["enemies"]
    (folder / "enemies").mkdir(parents=True)
    with (folder / "table.json").open("w") as table, (folder / "typos.json").open("w") as typos:
        for number, (name, entry) in enumerate(islice(cycle(bestiary.items()), size)):
            copy = f'"{name}_{number}"'
            row = (
                ",\n" if number else '{"enemies": {\n'
            ) + f"{copy}: {json.dumps(entry, indent=2)}"
            row += "}}" if number == size - 1 else ""
            table.write(row)
            typos.write(row.replace('"max_range"', '"max_ragne"'))
            stats = (data / "enemies" / f"{name}.tres").read_text()
            renamed = stats.replace(f'\nid = "{name}"', f"\nid = {copy}")
            (folder / "enemies" / f"{number}.tres").write_text(renamed)


def measure(call: list[str], folder: Path) -> tuple[float, float]:
    """Seconds of processor time, and peak MiB."""
    child = subprocess.Popen(call, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"error: {' '.join(call)} failed")
    unit = 1 if sys.platform == "darwin" else 1024
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 2**20


def main(program: str, data: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, str(size)) for size in SIZES]
        for size, folder in zip(SIZES, folders, strict=True):
            write_game(data, folder, size)
            print(f"{size} enemies: {(folder / 'table.json').stat().st_size / 2**20:.1f} MiB")
        for name, call in CALLS.items():
            small, large = (
                min(measure([program, *call.split()], folder) for _ in range(RUNS))
                for folder in folders
            )
            figures = "".join(f"{time:8.3f} s {memory:4.0f} MiB" for time, memory in (small, large))
            print(f"{name:32}{figures}   time x{large[0] / small[0]:.1f}")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
