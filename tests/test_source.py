"""What holds for the source as a whole."""

import ast
import sys
import tomllib
from collections import defaultdict
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.manual import ROOT

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


@pytest.fixture(scope="module")
def nodes():
    """Every node of every module's syntax tree, with the module's path."""
    folders = PYPROJECT["tool"]["setuptools"]["package-dir"].values()
    return [
        (path.relative_to(ROOT), node)
        for folder in folders
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
    ]


def imported(node):
    """The top-level packages that a statement imports."""
    match node:
        case ast.Import(names):
            return {alias.name.partition(".")[0] for alias in names}
        case ast.ImportFrom(module, level=0):
            return {module.partition(".")[0]}
    return set()


def declared_for(path):
    """The distributions that a module may count on. An extra serves the channel of its name."""
    project = PYPROJECT["project"]
    channel = path.parts[1] if path.parts[0] == "channels" else None
    lines = project["dependencies"] + project["optional-dependencies"].get(channel, [])
    return {canonicalize_name(Requirement(line).name) for line in lines}


def test_every_imported_package_is_a_declared_dependency(nodes):
    providers = packages_distributions()
    imports = {(path, package) for path, node in nodes for package in imported(node)}
    undeclared = [
        f"{path}: {package}"
        for path, package in sorted(imports)
        if package not in {"askfew", *sys.stdlib_module_names}
        and declared_for(path).isdisjoint(map(canonicalize_name, providers.get(package, ())))
    ]
    assert undeclared == []


def test_no_two_classes_have_one_name(nodes):
    paths = defaultdict(list)
    for path, node in nodes:
        if isinstance(node, ast.ClassDef):
            paths[node.name.lstrip("_")].append(str(path))
    assert {name: found for name, found in paths.items() if len(found) > 1} == {}
