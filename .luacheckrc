std = "lua54"
max_line_length = 120
read_globals = {
    "Config", "Debug", "Animation", "Assets", "Entity", "Events", "Input", "Joint", "Math", "Physics", "Time", "Vehicle",
    "NPC",
    "Weapon", "Faction", "Respawn", "Pickup",
    "Scene", "Weather", "Effects",
    "Camera2D", "Physics2D", "Prefab", "TileMap", "Audio",
    "Game", "UI", "Draw", "Editor",
    "Road", "District", "Terrain", "Interior", "Traffic", "Wanted",
    "Money", "Zone", "Gang", "Minimap", "Hud", "Camera",
    "Nav", "Ragdoll",
    "Control", "Cutscene", "Mission", "Save",
    "Population",
    "RegisterComponent", "RegisterSystem", "Screenshot", "Spawn", "Wait", "WaitTicks", "WaitUntil",
}

-- The engine's own Lua defines and replaces globals.
files["src/script/lua"] = {
    globals = {
        "Math", "WaitUntil", "collectgarbage", "coroutine", "pcall", "setmetatable", "string", "table", "tostring",
        "xpcall",
        "Cutscene", "Mission", "Save",
    },
}

-- Callbacks are named, and a stub does not use its arguments yet.
files["templates/boilerplate"] = { allow_defined_top = true, unused_args = false, ignore = { "131" } }
