"""For each row of docs/limits.md, input that is just beyond it, and what Sprawl must then say."""

import base64
import json
import struct
import zlib
from collections import namedtuple

MIB = 1 << 20

# `files` maps a name to text, bytes, JSON values, or a size for a file of zeroes that takes no room on the disk.
# A heavy one needs seconds and gigabytes by its nature, and runs only under `./dev limits`.
Case = namedtuple("Case", "says words files is_heavy", defaults=[False])

# A limit that another test tries: its file under tests/, and a piece of that.
Elsewhere = namedtuple("Elsewhere", "file text")

EMPTY = {"entities": []}
PLAY = ["play", "s.json", "--headless", "--ticks", "1"]
RUN = ["play", "s.json", "--headless", "--script", "a.lua"]


def info(says, name, contents):
    return Case(says, ["info", name], {name: contents})


def scene(says, *entities, **sections):
    return Case(says, PLAY, {"s.json": {"entities": entities, **sections}})


def lua(says, code, **sections):
    return Case(says, RUN, {"s.json": EMPTY | sections, "a.lua": code})


def project(says, files, **manifest):
    return Case(says, ["check", "."], {"project.json": manifest, "scenes/main.json": EMPTY} | files)


def osm(says, contents):
    return Case(says, ["new", "town", "--plain", "--osm", "m.osm"], {"m.osm": contents})


def heavy(case):
    return case._replace(is_heavy=True)


def png(width, height):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)) +
            chunk(b"IDAT", zlib.compress(bytes((width + 1) * height))) + chunk(b"IEND", b""))


def wav(channels, rate, frames=1):
    form = struct.pack("<HHIIHH", 1, channels, rate, rate * channels, channels, 8)
    body = b"WAVEfmt " + struct.pack("<I", 16) + form + b"data" + struct.pack("<I", frames * channels)
    return b"RIFF" + struct.pack("<I", len(body) + frames * channels) + body + bytes(frames * channels)


def gltf(says, vertices=3, targets=0, nodes=({"mesh": 0},), **more):
    """Accessors with no buffer are all zeroes, so a small file can claim any count."""
    shape = {"attributes": {"POSITION": 0, "NORMAL": 0}, "targets": [{"POSITION": 0}] * targets}
    model = {"asset": {"version": "2.0"}, "nodes": nodes, "scenes": [{"nodes": list(range(len(nodes)))}],
             "accessors": [{"componentType": 5126, "type": "VEC3", "count": vertices}],
             "meshes": [{"primitives": [shape]}]}
    return info(says, "m.gltf", model | more)


def gltf_of_triangles(count, nodes=({"mesh": 0},)):
    corners = b"".join(struct.pack("<9f", i, 0, 0, i + 0.5, 0, 0, i, 1, 0) for i in range(count))
    return {"asset": {"version": "2.0"}, "nodes": nodes, "scenes": [{"nodes": list(range(len(nodes)))}],
            "buffers": [{"byteLength": len(corners),
                         "uri": "data:application/octet-stream;base64," + base64.b64encode(corners).decode()}],
            "bufferViews": [{"buffer": 0, "byteLength": len(corners)}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3 * count}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]}


def chunk(kind, body):
    return struct.pack("<III", kind, len(body), 0x1803FFFF) + body


def dff_of_clumps(count):
    frame = struct.pack("<12fiI", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, -1, 0)
    frames = chunk(0xE, chunk(1, struct.pack("<I", 1) + frame) + chunk(3, b""))
    return chunk(0x10, chunk(1, bytes(12)) + frames + chunk(0x1A, chunk(1, bytes(4))) + chunk(3, b"")) * count


def ifp_of_bones(count):
    key = struct.pack("<5h", 0, 0, 0, 4096, 0)
    bones = b"".join(struct.pack("<24sIIi", b"bone%d" % i, 3, 1, 1000 + i) + key for i in range(count))
    body = struct.pack("<24sI24sIII", b"pack", 1, b"clip", count, count * len(key), 1) + bones
    return b"ANP3" + struct.pack("<I", len(body)) + body


def road(length, z=0):
    return {"Road": {"Points": [[0, 0, z], [length, 0, z]], "LampSpacing": 0}}


def instances(count, path):
    return {"entities": [{"Prefab": {"FilePath": path}}] * count}


SQUARE = [[0, 0], [9, 0], [9, 9]]
NODE = '<node id="1" lat="0" lon="0">'
FIELDS = "local f = {} for i = 1, 128 do f[i] = {name = 'F' .. i, type = 'int'} end "
COMPONENTS = "assets/lua_pipeline/components/"
KEEP = "Entity.Add(Entity.Create(), 'Vehicle', {Wheels = t})"

CASES = {
    "A JSON file": [
        Case("limit of 512 MiB", PLAY, {"s.json": 512 * MIB + 1}),
        Case("limit is 128 levels", PLAY, {"s.json": "[" * 129 + "]" * 129})],
    "An integer in JSON": [scene("too big", {"id": 1 << 63})],
    "Parents above an entity": [
        scene("limit is 256 levels", {"id": 1}, *({"id": i + 1, "parent": i} for i in range(1, 257)))],
    "A prefab": [
        Elsewhere("scene/test_prefab.c", "the limit is 16 levels"),
        Elsewhere("scene/test_prefab.c", "the limit is 100000"),
        heavy(Case("limit is 4000000", PLAY, {"s.json": instances(41, "p.json"),
                                              "p.json": {"entities": [{}] * 99_000}}))],
    "Interiors": [
        scene("256 at most", interiors=[{"Name": f"R{i}", "entities": []} for i in range(257)]),
        lua("limit is 10000", "for i = 1, 10001 do Interior.Send(Entity.Create(), 'Room') end",
            interiors=[{"Name": "Room", "entities": []}])],
    "A position": [scene("1000000000", {"Transform": {"Position": [0, 1.1e9, 0]}})],
    "An image, a window or a screenshot": [
        info("from 1 to 16384", "a.png", png(16385, 1)),
        Case("16384", [*PLAY, "--size", "16385x1", "--screenshot", "a.png"], {"s.json": EMPTY})],
    "An image file": [info("limit of 256 MiB", "a.png", 256 * MIB + 1)],
    "A font": [Case("limit of 64 MiB", ["check", "s.json"],
                    {"s.json": {"entities": [{"Text": {"Font": "a.ttf"}}]}, "a.ttf": 64 * MIB + 1})],
    "A terrain, or its height map": [
        scene("4097", {"Terrain": {"Size": 4098}}),
        Case("from 2 to 4097", ["check", "s.json"],
             {"s.json": {"entities": [{"Terrain": {"HeightMap": "h.png"}}]}, "h.png": png(4098, 2)}),
        scene("32", {"Terrain": {"Bands": [{}] * 33}}),
        scene("100000", {"Terrain": {"Strokes": [{}] * 100_001}}),
        Elsewhere("terrain/test_terrain.c", "the limit is 500000000"),
        scene("400", {"Terrain": {"TreeDensity": 401}})],
    "A road": [
        scene("10000", {"Road": {"Points": [[0, 0, 0]] * 10_001}}),
        scene("100 km long at most", road(100_001)),
        heavy(scene("5000 km of them at most", *(road(99_000, 100 * i) for i in range(52))))],
    "An outline of a building or a plot": [
        scene("2000", {"Building": {"Outline": [[0, 0]] * 2001}}),
        scene("5000", {"Building": {"Outline": [[0, 0], [5001, 0], [0, 9]]}}),
        scene("200", {"Building": {"Outline": SQUARE, "Courtyards": [{"Outline": SQUARE}] * 201}})],
    "An OpenStreetMap file": [
        osm("limit of 256 MiB", 256 * MIB + 1),
        Elsewhere("city/test_maps.c", "a side may be 8 km at most"),
        osm("more than 16 deep", "<osm>" + "<a>" * 16),
        osm("more than 5000 tags", "<osm>" + NODE + '<tag k="a" v="b"/>' * 5001)],
    "A sound": [
        info("limit of 256 MiB", "a.wav", 256 * MIB + 1),
        heavy(info("over 24 hours", "a.wav", lambda: wav(1, 1000, 24 * 3600 * 1000 + 1000))),
        info("limit is 8", "a.wav", wav(9, 8000)),
        info("from 1000 to 384000", "a.wav", wav(1, 999)),
        info("from 1000 to 384000", "a.wav", wav(1, 384_001))],
    "A model's file, or one that it needs": [
        info("limit of 512 MiB", "a.glb", 512 * MIB + 1),
        heavy(Case("limit of 4096", ["info", "m.gltf"], {f"{i}.bin": "a" for i in range(4097)} | {
            "m.gltf": {"asset": {"version": "2.0"},
                       "buffers": [{"byteLength": 1, "uri": f"{i}.bin"} for i in range(4097)]}}))],
    "An `.lsim` file": [
        Case("limit of 256 MiB", ["check", "a.lsim"], {"a.lsim": 256 * MIB + 1}),
        Case("the most is 1024", ["check", "a.lsim"],
             {"a.lsim": struct.pack("<I4sII", 4, b"v1.0", 1, 1025) + b"a" * 2000}),
        heavy(Case("at most 65535 meshes", ["convert", "s.json", "a.lsim"],
                   {"s.json": {"entities": [{"Mesh": {}}] * 65_536}}))],
    "A TXD, a COL, or an entry of an IMG": [
        info("limit of 512 MiB", "a.txd", 512 * MIB + 1),
        info("limit of 512 MiB", "a.col", 512 * MIB + 1),
        Case("limit of 4096 MiB", ["import", "a.img", "--into", "p"],
             {"p/project.json": {}, "p/scenes/main.json": EMPTY, "a.img": 4096 * MIB + 1,
              "a.dir": struct.pack("<II24s", 0, 1, b"a.dff")})],
    "A RenderWare map": [
        Case("limit of 256 MiB", ["convert", "m.ipl", "s.json"], {"m.ipl": 256 * MIB + 1}),
        heavy(Case("2000000 instances", ["convert", "m.ipl", "s.json"],
                   {"m.ipl": lambda: "inst\n" + "1,a,0,0,0,0,0,0,0,1,-1\n" * 2_000_001 + "end\n"}))],
    "A DFF's lights; an IFP's bones": [info("limit of 4095", "a.ifp", ifp_of_bones(4096))],
    "A DFF's clumps; its UV animations": [
        info("limit of 256", "a.dff", dff_of_clumps(257))],
    "A DFF that is written": [
        heavy(Case("at most 65536", ["convert", "m.gltf", "m.dff"], {"m.gltf": lambda: gltf_of_triangles(22_000)}))],
    "Importing one model": [Elsewhere("core/test_isolate.c", "a_crash_a_hang_and_greed_are_errors")],
    "A model": [
        heavy(gltf("limit is 65535", nodes=[{}] * 65_536)),
        heavy(gltf("8000000", vertices=8_000_001)),
        heavy(info("limit of 64000000", "m.gltf", lambda: gltf_of_triangles(400, [{"mesh": 0}] * 60_000))),
        info("limit of 1e9 m", "m.gltf", gltf_of_triangles(1, [{"mesh": 0, "translation": [2e9, 0, 0]}]))],
    "Morph targets in one mesh": [
        gltf("1024", targets=1025),
        gltf("32000000", vertices=33_000, targets=1000)],
    "Numbers in one glTF accessor": [
        gltf("limit of 64000000", nodes=[{"mesh": 0, "skin": 0}, {}], skins=[{"joints": [1], "inverseBindMatrices": 1}],
             accessors=[{"componentType": 5126, "type": "VEC3", "count": 3},
                        {"componentType": 5126, "type": "MAT4", "count": 4_000_001}])],
    "Bones that move one vertex": [],
    "The cache of cooked files": [Elsewhere("asset/test_cache.c", "pruning_drops_what_was_used_longest_ago")],
    "Traffic": [
        scene("10 km apart at most", {"id": 1, "TrafficWaypoint": {"NextWaypoints": [2]}},
              {"id": 2, "TrafficWaypoint": {}, "Transform": {"Position": [10_001, 0, 0]}})],
    "Input actions": [
        project("limit is 64", {}, input={f"Own{i}": ["A"] for i in range(39)}),
        project("64", {}, input={"Jump": ["A"] * 65})],
    "Threads": [Case("256", [*PLAY, "--threads", "257"], {"s.json": EMPTY})],
    "Fields in a component": [
        project("up to 127", {COMPONENTS + "A.lua": FIELDS + "RegisterComponent({name = 'A', fields = f})"})],
    "Folders searched below `scenes/`": [
        project("1 error,", {"scenes/" + "a/" * 16 + "found.json": "{", "scenes/" + "a/" * 17 + "hidden.json": "{"})],
    "Problems listed by `check`": [
        project("and 2 more", {"scenes/main.json": {"entities": [{"Transform": {"Position": "a", "Odd": 1}}] * 201}})],
    "Catching up after a slow frame": [Elsewhere("platform/test_devices.c", "sp_pacer_advance")],
    "Entities that scripts can bring a world up to": [
        heavy(Case("limit is 4000000", RUN, {"s.json": instances(40, "p.json"), "p.json": {"entities": [{}] * 99_990},
                                             "a.lua": "for i = 1, 1000 do Entity.Create() end"}))],
    "A tag that a script sets": [lua("1024", "Entity.Create(('x'):rep(1025))")],
    "A Lua file": [
        lua("limit of 16 MiB", 16 * MIB + 1),
        Elsewhere("script/test_containment.c", "out of memory"),
        Elsewhere("script/test_containment.c", "the entities and fields that this script has made")],
    "A Lua callback, between two waits": [Elsewhere("script/test_containment.c", "cut off after 50000000 steps")],
    "Callbacks that set each other off, and modules that require each other": [
        lua("24", "local function f() Spawn(f) end f()"),
        Case("24", RUN, {"s.json": EMPTY, "a.lua": "require('m0')"} |
             {f"scripts/m{i}.lua": f"require('m{i + 1}')" for i in range(25)})],
    "Coroutines that close each other": [
        lua("limit is 8", """local last
            for i = 1, 9 do
                local before = last
                last = coroutine.wrap(function()
                    local _ <close> = setmetatable({}, {__close = function()
                        assert(not before or assert(coroutine.close(before)))
                    end})
                    coroutine.yield((coroutine.running()))
                end)()
            end
            assert(coroutine.close(last))""")],
    "Lua components, and Lua systems": [
        project("limit is 1000", {COMPONENTS + "A.lua": "for i = 1, 1001 do RegisterComponent({name = 'A' .. i}) end"}),
        project("limit is 1000", {"assets/lua_pipeline/systems/A.lua":
                                  "for i = 1, 1001 do RegisterSystem({name = 'A' .. i, onUpdate = print}) end"})],
    "Waiting coroutines, and listeners": [
        heavy(lua("limit is 1000000",
                  "for i = 1, 1000001 do Events.On('A', print) if i % 10000 == 0 then WaitTicks(1) end end")),
        heavy(lua("limit is 1000000",
                  "for i = 1, 1000001 do Spawn(Wait, 1e6) if i % 1e4 == 0 then Wait(0) end end"))],
    "A Lua table handed to the engine": [
        lua("32", "local t = {} for i = 1, 33 do t = {t} end " + KEEP),
        lua("1000000", "local r, t = {}, {} for i = 1, 1001 do r[i], t[i] = 0, r end " + KEEP),
        Elsewhere("script/test_containment.c", "16 MiB of text at most")],
    "Components in one query": [
        lua("6", "Entity.Query('Transform', 'Mesh', 'NPC', 'Health', 'Vehicle', 'Door', 'Camera')")],
    "A line of the protocol": [Elsewhere("remote/test_streams.py", '(b"x" * (40 << 20), "limit")')],
    "A replay": [Case("limit of 512 MiB", [*PLAY, "--replay", "r"], {"s.json": EMPTY, "r": 512 * MIB + 1})],
}


def write(path, contents):
    path.parent.mkdir(parents=True, exist_ok=True)
    contents = contents() if callable(contents) else contents
    with path.open("wb") as file:
        if isinstance(contents, int):
            file.truncate(contents)
        elif isinstance(contents, bytes):
            file.write(contents)
        else:
            file.write((contents if isinstance(contents, str) else json.dumps(contents)).encode())
