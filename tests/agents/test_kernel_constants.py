import ast
from pathlib import Path

import agents

ROOT = Path(agents.__file__).parent.parent
COMPILED = {"kernel", "subkernel", "inlined"}


def constants_in_kernels(module):
    return {
        node.id
        for function in module.body
        if isinstance(function, ast.FunctionDef)
        and COMPILED & set(map(ast.unparse, function.decorator_list))
        for node in ast.walk(function)
        if isinstance(node, ast.Name) and node.id.isupper()
    }


def test_a_kernels_constants_come_from_files_that_the_cache_is_keyed_on():
    homes = set()
    for path in (ROOT / "agents").rglob("*.py"):
        module = ast.parse(path.read_bytes())
        used = constants_in_kernels(module)
        for line in module.body:
            if isinstance(line, ast.ImportFrom) and used & {each.name for each in line.names}:
                homes.add(f"{line.module.replace('.', '/')}.py")
    assert homes
    assert not [home for home in homes if b"agents.kernels" not in (ROOT / home).read_bytes()]
