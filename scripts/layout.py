"""Checks two rules of the Rust source that no lint knows.

1. The modules of one folder, its own `mod.rs` among them, do not import each other in a cycle.
2. Within a crate, no two types or constants share a name.

Tests are left out. It prints each breach, and exits with 1 if there is any.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Name = tuple[str, ...]

USE = re.compile(r"^\s*(pub(?:\(\w+\))? )?use ([^;]+);", re.MULTILINE)
PATH = re.compile(r"(?<![\w:])[a-z_]+(?:::\w+)+")
ITEM = re.compile(r"^(?:pub(?:\(\w+\))? )?(?:struct|enum|trait|type|const) ([A-Z]\w*)", re.MULTILINE)


def modules(source: Path) -> dict[Name, str]:
    """The code of each module, without its comments and tests."""
    found = {}
    for file in sorted(source.rglob("*.rs")):
        name = file.relative_to(source).with_suffix("").parts
        if not {"tests", "testing"} & set(name):
            code = file.read_text(encoding="utf-8").split("#[cfg(test)]\nmod tests {")[0]
            is_root = name[-1] in ("mod", "lib", "main")
            found[name[:-1] if is_root else name] = re.sub(r"//.*", "", code)
    return found


def flattened(tree: str) -> Iterator[str]:
    """The paths that a `use` tree names: `a::{b, c}` is `a::b` and `a::c`."""
    group = re.search(r"([\w:]*)\{([^{}]*)\}", tree)
    if group is None:
        yield from (path.split()[0] for path in tree.split(",") if path.strip())
    else:
        paths = ",".join(group[1] + path for path in flattened(group[2]))
        yield from flattened(tree[: group.start()] + paths + tree[group.end() :])


def cycles(code: dict[Name, str]) -> Iterator[str]:
    exports = {
        (*module, path.split("::")[-1]): (module, path)
        for module, text in code.items()
        for visibility, tree in USE.findall(text)
        for path in flattened(tree)
        if visibility
    }

    def definer(module: Name, path: str) -> Name | None:
        """The module that defines what `path` names in `module`, or None if another crate does."""
        for place, word in enumerate(path.split("::")):
            if word in ("crate", "self", "super"):
                module = {"crate": (), "self": module, "super": module[:-1]}[word]
            elif (*module, word) in code:
                module = (*module, word)
            elif place == 0:
                return None
            else:
                return definer(*exports[(*module, word)]) if (*module, word) in exports else module
        return module

    imports: dict[Name, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for module, text in code.items():
        used = (path for is_public, tree in USE.findall(text) if not is_public for path in flattened(tree))
        for path in [*used, *PATH.findall(USE.sub("", text))]:
            other = definer(module, path)
            if other is not None and other != module:
                ends = (*module, "mod"), (*other, "mod")
                depth = next(place for place, (a, b) in enumerate(zip(*ends, strict=False)) if a != b)
                imports[module[:depth]][ends[0][depth]].add(ends[1][depth])
    for folder, graph in imports.items():
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            yield f"{'/'.join(folder)}: import cycle {' -> '.join(reversed(error.args[1]))}"


def shared_names(code: dict[Name, str]) -> Iterator[str]:
    definers = defaultdict(set)
    for module, text in code.items():
        for name in ITEM.findall(text):
            definers[name].add("/".join(module))
    for name, places in sorted(definers.items()):
        if len(places) > 1:
            yield f"{name} is defined in {' and '.join(sorted(places))}"


def main() -> None:
    breaches: list[str] = []
    for source in sorted(Path(__file__).parent.parent.glob("crates/*/src")):
        code = modules(source)
        breaches += (f"{source.parent.name}: {breach}" for breach in [*cycles(code), *shared_names(code)])
    sys.exit("\n".join(breaches) or None)


if __name__ == "__main__":
    main()
