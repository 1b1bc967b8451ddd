"""Writes the part of Godot's API that the extension's source names, and prints the file's path.

    trim_api.py FOLDER

gdext looks up every method of its API at start-up, and panics if one is missing. Built against this
part, the library starts in an export template that has dropped modules, and is smaller. Keeping too
little is a compile error.
"""

import hashlib
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

VERSION = "4.5"
# The crates whose hand-written code calls the engine.
CALLERS = ("enemy-attacks-godot", "godot", "godot-core", "godot-macros")
COMMENT_OR_STRING = re.compile(r"""//[^\n]*|'\\?.'|"(?:\\.|[^"\\])*\"""", re.DOTALL)
CLASS_PATH = re.compile(r"\bclasses::(\{[^;]*|\w+)")
# What gdext adds to a method's name.
AFFIX = re.compile(r"^(raw_|try_)|(_ex|_)$")
# Methods that a template may lack, and that share only their name with one that is called.
NAMESAKES = {
    ("RenderingServer", "has_feature"),
    ("TileMapLayer", "get_navigation_map"),
    ("World2D", "get_navigation_map"),
}


def crate_folders() -> dict[str, Path]:
    command = ["cargo", "metadata", "--format-version=1", "--locked"]
    command.append("--filter-platform=x86_64-unknown-linux-gnu")
    packages = json.loads(subprocess.check_output(command))["packages"]
    return {package["name"]: Path(package["manifest_path"]).parent for package in packages}


def code_of(crates: list[Path]) -> str:
    files = (file for crate in crates for file in sorted((crate / "src").rglob("*.rs")))
    return "\n".join(COMMENT_OR_STRING.sub(" ", file.read_text("utf-8")) for file in files)


def folded(name: str) -> str:
    """The same for a class (JSON), its Rust type (Json) and its module (json)."""
    return name.replace("_", "").lower()


def imported_classes(code: str, classes: dict[str, Json]) -> set[str]:
    words = {word for path in CLASS_PATH.findall(code) for word in re.findall(r"\w+", path)}
    names = {folded(word) for word in words} | {folded(word.removeprefix("I")) for word in words}
    return {name for name in classes if folded(name) in names}


def types_in(member: Json) -> Iterator[str]:
    """A method's or a signal's. Of `enum::Node.ProcessMode` that is `Node`."""
    for value in [*member.get("arguments", []), member.get("return_value", {"type": ""})]:
        yield value["type"].split("::")[-1].split(".")[0]


def trim(api: Json, code: str) -> Json:
    words = set(re.findall(r"\w+", code))
    words |= {AFFIX.sub("", word) for word in words}

    def is_named(owner: Json, method: Json) -> bool:
        if (owner["name"], method["name"]) in NAMESAKES:
            return False
        return method["name"].removeprefix("_") in words or method.get("is_required", False)

    classes = {item["name"]: item for item in api["classes"]}
    waiting = imported_classes(code, classes)
    kept: dict[str, Json] = {}
    while waiting:
        item = classes[waiting.pop()]
        methods = [method for method in item.get("methods", []) if is_named(item, method)]
        kept[item["name"]] = item | {"methods": methods, "properties": []}
        needed = {name for member in methods + item.get("signals", []) for name in types_in(member)}
        waiting |= (needed | {item.get("inherits")}) & classes.keys() - kept.keys()

    def is_whole(structure: Json) -> bool:
        return set(re.findall(r"(\w+)::", structure["format"])) <= kept.keys()

    return api | {
        "classes": [kept[name] for name in classes if name in kept],
        "singletons": [it for it in api["singletons"] if it["type"] in kept],
        "native_structures": list(filter(is_whole, api["native_structures"])),
    }


def without_docs(item: Json) -> Json:
    return {key: value for key, value in item.items() if not key.endswith("description")}


def main() -> None:
    crates = crate_folders()
    whole = crates["gdextension-api"] / "src" / VERSION / "extension_api.json"
    api = json.loads(whole.read_bytes(), object_hook=without_docs)
    text = json.dumps(trim(api, code_of([crates[name] for name in CALLERS]))).encode()
    # Cargo watches the file's name, and not its contents.
    path = Path(sys.argv[1]) / f"api-{hashlib.sha256(text).hexdigest()[:16]}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text)
    print(path)


if __name__ == "__main__":
    main()
