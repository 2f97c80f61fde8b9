"""Building an OpenSCAD model with Manifold, which is a hundred times as fast as OpenSCAD 2021.

OpenSCAD still reads the model, and writes it out as a tree of plain shapes.
"""

import json
import re
import subprocess
from math import cos, pi, sin

from manifold3d import CrossSection, Manifold, OpType

from tests.support.tools import tool

_OPERATIONS = {"difference": OpType.Subtract, "intersection": OpType.Intersect}
_GROUPS = ("group", "union", "color", "render")


def solid(model, folder, *settings):
    command = [tool("openscad"), *(f"-D{each}" for each in settings), "-o", folder / "model.csg"]
    log = subprocess.run([*command, model], capture_output=True, text=True, check=True).stderr
    assert not re.search("WARNING|ERROR", log)
    lines = map(str.strip, (folder / "model.csg").read_text().splitlines())
    return _build(("group()", _nodes(lines)), {}) or Manifold()


def _nodes(lines):
    """Read (call, children) pairs up to a closing brace."""
    nodes = []
    for line in lines:
        if line == "}":
            break
        if line:
            nodes.append((line.rstrip(" {;"), _nodes(lines) if line.endswith("{") else ()))
    return tuple(nodes)


def _build(node, built):
    """Each part comes up in many pairs, so `built` keeps the shapes that are done."""
    if node not in built:
        call, children = node
        name, _, arguments = call[:-1].partition("(")
        shapes = [shape for child in children if (shape := _build(child, built)) is not None]
        if shapes:
            built[node] = _combined(name, _values(arguments), shapes)
        else:
            built[node] = None if children or name in _GROUPS else _plain(name, _values(arguments))
    return built[node]


def _values(arguments):
    """An argument that has no name is called "value"."""
    if arguments.startswith("["):
        arguments = f"value = {arguments}"
    as_json = re.sub(r"([$\w]+) = ", r'"\1": ', arguments).replace("undef", "null")
    return json.loads(f"{{{as_json}}}")


def _combined(name, values, shapes):
    shape = type(shapes[0]).batch_boolean(shapes, _OPERATIONS.get(name, OpType.Add))
    match name:
        case "hull":
            return shape.hull()
        case "offset":
            return shape.offset(values["r"], quality=values["$fn"])
        case "linear_extrude":
            assert not values["center"]
            assert values["scale"] == [1, 1]
            return shape.extrude(values["height"])
        case "multmatrix" if isinstance(shape, CrossSection):
            return shape.transform([[x, y, shift] for x, y, _, shift in values["value"][:2]])
        case "multmatrix":
            return shape.transform(values["value"][:3])
    assert name in (*_GROUPS, *_OPERATIONS), f"{name} is not known here"
    return shape


def _plain(name, values):
    match name:
        case "cube":
            return Manifold.cube(values["size"], values["center"])
        case "cylinder":
            sizes = values["h"], values["r1"], values["r2"]
            return Manifold.cylinder(*sizes, values["$fn"], values["center"])
        case "sphere":
            return _sphere(values["r"], values["$fn"])
        case "square":
            return CrossSection.square(values["size"], values["center"])
        case "circle":
            return CrossSection.circle(values["r"], values["$fn"])
        case "polygon":
            return CrossSection.even_odd([values["points"]])
    raise AssertionError(f"{name} is not known here")


def _sphere(radius, sides):
    """OpenSCAD makes a sphere of rings, where Manifold's own is geodesic."""
    rings = (sides + 1) // 2
    downs = [pi * (ring + 0.5) / rings for ring in range(rings)]
    rounds = [2 * pi * side / sides for side in range(sides)]
    points = [(sin(d) * cos(r), sin(d) * sin(r), cos(d)) for d in downs for r in rounds]
    return Manifold.hull_points(points).scale([radius] * 3)
