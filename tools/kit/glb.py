"""Writes a model as binary glTF 2.0."""

import json
import struct
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from .mesh import Mesh, Vertex, area_vector
from .model import KEYS_PER_SECOND, Clip, Model, Node
from .palette import MATERIALS, linear
from .space import NO_TURN, ORIGIN, Vec

Json = dict[str, Any]

_COMPONENT_TYPES = {"B": 5121, "H": 5123, "f": 5126}
_ELEMENT_TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
_VERTICES, _INDICES = 34962, 34963


def _material(name: str, color: int | None) -> Json:
    material = MATERIALS[name]
    base = [*linear(material.color if color is None else color), material.alpha]
    result: Json = {
        "name": name,
        "pbrMetallicRoughness": {"baseColorFactor": base, "metallicFactor": 0, "roughnessFactor": material.roughness},
    }
    if material.emissive:
        result["emissiveFactor"] = list(linear(material.emissive))
    if material.alpha < 1:
        result["alphaMode"] = "BLEND"
    return result


def _color_row(color: Vec) -> list[int]:
    return [round(min(max(channel, 0), 1) * 65535) for channel in (*color, 1)]


def _morph_offsets(vertex: Vertex, move: Callable[[Vec], Vec]) -> tuple[Vec, Vec]:
    """How far a vertex and its normal go; the normal follows a small triangle that lies on the surface."""
    along = Vec(0.31, 0.57, 0.76).square_to(vertex.normal) * 0.02
    patch = [move(vertex.position + step) for step in (ORIGIN, along, vertex.normal.cross(along))]
    return patch[0] - vertex.position, area_vector(patch).unit() - vertex.normal


class _Writer:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.data = bytearray()
        self.tables: dict[str, list[Json]] = {}
        self.node_indices: dict[str, int] = {}
        self.material_indices: dict[str, int] = {}

    def add(self, table: str, item: Json) -> int:
        self.tables.setdefault(table, []).append(item)
        return len(self.tables[table]) - 1

    def accessor(self, rows: Sequence[Iterable[float]], code: str = "f", target: int = 0, bounded: bool = False,
                 normalized: bool = False) -> int:
        values = [value for row in rows for value in row]
        width = len(values) // len(rows)
        layout = f"<{len(values)}{code}"
        packed = struct.pack(layout, *values)
        view = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)}
        self.data += packed + bytes(-len(packed) % 4)
        accessor: Json = {
            "bufferView": self.add("bufferViews", view | ({"target": target} if target else {})),
            "componentType": _COMPONENT_TYPES[code],
            "type": _ELEMENT_TYPES[width],
            "count": len(rows),
        }
        if normalized:
            accessor["normalized"] = True
        if bounded:
            stored = struct.unpack(layout, packed)
            accessor["min"] = [min(stored[column::width]) for column in range(width)]
            accessor["max"] = [max(stored[column::width]) for column in range(width)]
        return self.add("accessors", accessor)

    def material(self, name: str) -> int:
        if name not in self.material_indices:
            self.material_indices[name] = self.add("materials", _material(name, self.model.colors.get(name)))
        return self.material_indices[name]

    def influences(self, vertices: Sequence[Vertex]) -> Json:
        bones = list(self.model.bones)
        joints = [([bones.index(bone) for bone, _ in vertex.weights] + [0] * 3)[:4] for vertex in vertices]
        weights = [([weight for _, weight in vertex.weights] + [0.0] * 3)[:4] for vertex in vertices]
        return {"JOINTS_0": self.accessor(joints, "B", _VERTICES), "WEIGHTS_0": self.accessor(weights, "f", _VERTICES)}

    def shape(self, positions: Sequence[Vec], normals: Sequence[Vec]) -> Json:
        return {"POSITION": self.accessor(positions, "f", _VERTICES, bounded=True),
                "NORMAL": self.accessor(normals, "f", _VERTICES)}

    def primitive(self, mesh: Mesh, damage: Callable[[Vec], Vec] | None) -> Json:
        numbers: dict[Vertex, int] = {}
        indices = [[numbers.setdefault(corner, len(numbers))] for _, corners in mesh.triangles for corner in corners]
        vertices = list(numbers)
        attributes = self.shape([vertex.position for vertex in vertices], [vertex.normal for vertex in vertices])
        colors = [_color_row(vertex.color) for vertex in vertices]
        attributes["COLOR_0"] = self.accessor(colors, "H", _VERTICES, normalized=True)
        if vertices[0].weights:
            attributes |= self.influences(vertices)
        result = {"attributes": attributes, "indices": self.accessor(indices, "H", _INDICES),
                  "material": self.material(mesh.triangles[0].material)}
        if damage:
            offsets = [_morph_offsets(vertex, damage) for vertex in vertices]
            result["targets"] = [self.shape([point for point, _ in offsets], [normal for _, normal in offsets])]
        return result

    def mesh(self, node: Node) -> int:
        materials = dict.fromkeys(triangle.material for triangle in node.mesh.triangles)
        mesh: Json = {"name": node.name,
                      "primitives": [self.primitive(node.mesh.only(name), node.damage) for name in materials]}
        if node.damage:
            mesh |= {"weights": [0], "extras": {"targetNames": ["Damage"]}}
        return self.add("meshes", mesh)

    def node(self, node: Node) -> int:
        item: Json = {"name": node.name}
        index = self.node_indices[node.name] = self.add("nodes", item)
        if node.position != ORIGIN:
            item["translation"] = list(node.position)
        if node.rotation != NO_TURN:
            item["rotation"] = list(node.rotation)
        if node.scale != 1:
            item["scale"] = [node.scale] * 3
        if node.mesh.triangles:
            item["mesh"] = self.mesh(node)
            if node.mesh.triangles[0].corners[0].weights:
                item["skin"] = 0
        if node.children:
            item["children"] = [self.node(child) for child in node.children]
        return index

    def skin(self) -> None:
        inverse_binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *-place, 1) for place in self.model.bones.values()]
        self.add("skins", {"joints": [self.node_indices[bone] for bone in self.model.bones],
                           "inverseBindMatrices": self.accessor(inverse_binds)})

    def clip(self, clip: Clip) -> None:
        tracks: list[tuple[str, str, Sequence[Iterable[float]]]] = []
        tracks += [(name, "rotation", keys) for name, keys in clip.rotations.items()]
        tracks += [(name, "translation", keys) for name, keys in clip.positions.items()]
        tracks += [(name, "scale", keys) for name, keys in clip.scales.items()]
        times = self.accessor([[key / KEYS_PER_SECOND] for key in range(len(tracks[0][2]))], bounded=True)
        animation: Json = {
            "name": clip.name,
            "samplers": [{"input": times, "output": self.accessor(keys)} for _, _, keys in tracks],
            "channels": [{"sampler": index, "target": {"node": self.node_indices[name], "path": path}}
                         for index, (name, path, _) in enumerate(tracks)],
        }
        if clip.events:
            animation["extras"] = {"events": [{"name": name, "time": round(time, 4)} for name, time in clip.events]}
        self.add("animations", animation)


def encode(model: Model) -> bytes:
    writer = _Writer(model)
    writer.add("scenes", {"nodes": [writer.node(node) for node in model.nodes]})
    if model.bones:
        writer.skin()
    for clip in model.clips:
        writer.clip(clip)
    writer.add("buffers", {"byteLength": len(writer.data)})

    document = {"asset": {"version": "2.0", "generator": "Sprawl starter kit"}, "scene": 0, **writer.tables}
    text = json.dumps(document, separators=(",", ":"), allow_nan=False).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(writer.data), b"BIN")
    chunks += writer.data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
