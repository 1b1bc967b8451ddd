#!/usr/bin/env python3
"""Runs the command line on another game's data: tools.py PROGRAM FOLDER

FOLDER holds enemy_attacks.json, boss_arenas.json, rigs.json and enemies/*.tres. Nothing in it is changed.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

SEEDER_OWNS = ("stats", "archetype")


def run(*call: str | Path) -> str:
    done = subprocess.run(call, capture_output=True, encoding="utf-8", check=False)
    require(
        done.returncode == 0, f"{call} exited with {done.returncode}\n{done.stdout}{done.stderr}"
    )
    return done.stdout


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        sys.exit(f"error: {otherwise}")


def tuned(table: Path, ids: list[str]) -> str:
    """All of the table, in its order, but for new enemies and what the seeder owns."""
    data: dict[str, Any] = json.loads(table.read_bytes())
    data["enemies"] = {
        name: {key: value for key, value in entry.items() if key not in SEEDER_OWNS}
        for name, entry in data["enemies"].items()
        if name in ids
    }
    return json.dumps(data)


def main(program: str, game: Path) -> None:
    table, enemies = game / "enemy_attacks.json", game / "enemies"
    ids = list(json.loads(table.read_bytes())["enemies"])

    found = json.loads(run(program, "validate", table, "--json"))
    unknown = [it for it in found["diagnostics"] if "unknown key" in it["message"]]
    require(not unknown, f"validate found unknown keys: {unknown}")
    print(f"validate: {found['errors']} errors and {found['warnings']} warnings")

    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, table.name)
        copy.write_bytes(table.read_bytes())
        run(program, "seed", copy, "--enemies", enemies)
        require(tuned(copy, ids) == tuned(table, ids), "seed changed a tuned value")
        seeded = copy.read_bytes()
        run(program, "seed", copy, "--enemies", enemies)
        require(copy.read_bytes() == seeded, "a second seed changed the table")
        run(program, "validate", copy, "--enemies", enemies)
        print(f"seed: kept every tuned value of {len(ids)} enemies")

    roster = ("--enemies", enemies, "--rigs", game / "rigs.json")
    sheets = json.loads(run(program, "report", table, *roster, "--json"))["enemies"]
    frames = [it for sheet in sheets for attack in sheet["attacks"] for it in attack["frames"]]
    require(len(sheets) == len(ids), "report left out an enemy")
    require(all(it["react"] is not None for it in frames), "report has an attack that never hits")
    print(f"report: timed {len(frames)} swings")
    check_bosses(program, game / "boss_arenas.json")


def check_bosses(program: str, table: Path) -> None:
    bosses = json.loads(table.read_bytes())["bosses"]
    found = json.loads(run(program, "validate", table, "--json"))["diagnostics"]
    require(not any("unknown key" in it["message"] for it in found), "a boss has an unknown key")
    for name, boss in bosses.items():
        for place, attack in enumerate(boss["attacks"]):
            path = f"bosses.{name}.attacks[{place}].max_range"
            is_short = attack["kind"] == "melee_arc" and attack["max_range"] > attack.get(
                "hit_reach", 2
            )
            require(not is_short or any(it["path"] == path for it in found), f"{path} is not named")
        sheet = json.loads(run(program, "report", table, name, "--json"))["enemies"][0]
        reported = [it["id"] for it in sheet["attacks"] if it["state"] == "attacking"]
        require(reported == [it["id"] for it in boss["attacks"]], f"report of {name}: {reported}")
        events = json.loads(run(program, "simulate", table, name, "--json"))["events"]
        require(any(it["event"] == "hit_landed" for it in events), f"{name} never hit")
    print(f"bosses: {len(bosses)} validated, reported and simulated, with {len(found)} warnings")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]))
