"""Prints the third-party notices of the addon's library: each crate in it, with its licence."""

import json
import subprocess
from pathlib import Path
from typing import Any

LIBRARY = "enemy-attacks-godot"
TARGETS = (
    "x86_64-unknown-linux-gnu",
    "x86_64-pc-windows-gnu",
    "aarch64-apple-darwin",
    "aarch64-linux-android",
    "wasm32-unknown-emscripten",
)
LICENCE_FILES = ("LICENSE", "LICENCE", "COPYING", "NOTICE", "UNLICENSE")
APACHE_END = "END OF TERMS AND CONDITIONS"
INTRODUCTION = """# Third-party notices

The libraries in `bin/` contain the Rust standard library (MIT or Apache-2.0,
<https://github.com/rust-lang/rust>) and the crates below, all unmodified.
The source of each is at its address."""


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def linked_crates() -> list[dict[str, Any]]:
    """The packages that are compiled into the library on any platform, but for our own."""
    options = ["--edges=normal,no-proc-macro", "--prefix=none"]
    options += [f"--target={target}" for target in TARGETS]
    tree = cargo("tree", "--package", LIBRARY, *options)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    platforms = [f"--filter-platform={target}" for target in TARGETS]
    packages = json.loads(cargo("metadata", "--format-version=1", *platforms))["packages"]
    return [p for p in packages if p["source"] and (p["name"], f"v{p['version']}") in linked]


def shipped_texts(package: dict[str, Any]) -> list[str]:
    files = sorted(Path(package["manifest_path"]).parent.iterdir())
    licences = [f for f in files if f.is_file() and f.name.upper().startswith(LICENCE_FILES)]
    return [file.read_text(encoding="utf-8").strip("\n") for file in licences]


def standard_text(package: dict[str, Any], crates: list[dict[str, Any]]) -> str:
    """For a crate that ships no text of its own."""
    # The MPL asks for a pointer to its text. Other licences ask for the text itself.
    if package["license"] == "MPL-2.0":
        return "Under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/"
    # Apache's terms name no holder, so another crate's copy will do.
    if "Apache-2.0" in package["license"].split(" OR "):
        for text in (text for crate in crates for text in shipped_texts(crate)):
            if text.lstrip().startswith("Apache License") and text.rstrip().endswith(APACHE_END):
                return text
    raise SystemExit(f"error: the crate {package['name']} ships no licence text")


def main() -> None:
    print(f"{INTRODUCTION}\n\n| Crate | Version | Licence | Source |\n|---|---|---|---|")
    users: dict[str, list[str]] = {}
    crates = linked_crates()
    for crate in crates:
        print("| {name} | {version} | {license} | <{repository}> |".format(**crate))
        for text in shipped_texts(crate) or [standard_text(crate, crates)]:
            users.setdefault(text, []).append(crate["name"])
    for text, names in users.items():
        print(f"\n## {', '.join(names)}\n\n````text\n{text}\n````")


if __name__ == "__main__":
    main()
