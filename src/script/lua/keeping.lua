-- Lua data in a form that JSON holds exactly, and the tables that saves keep.

local getmetatable, pairs, ipairs, type, vec3 = getmetatable, pairs, ipairs, type, Math.Vec3
local MAX_DEPTH = 12

-- A table becomes its keys and its values, since keys may be numbers. A whole float would come back as an integer,
-- and JSON has no infinity, so those become text.
local function pack(value, place, depth)
    local kind = type(value)
    if math.type(value) == "float" and (value ~= value or value == value // 1 or math.abs(value) == math.huge) then
        return { Float = string.format("%q", value) }
    elseif kind == "boolean" or kind == "number" or kind == "string" then
        return value
    elseif kind ~= "table" then
        error(place .. " is a " .. kind .. ", and only plain data can be saved", 0)
    elseif getmetatable(value) == "Vector" then
        return { Vector = { value.x, value.y, value.z } }
    elseif depth > MAX_DEPTH then
        error(place .. " is too deep to be saved; does it hold itself?", 0)
    end
    local keys, values = {}, {}
    for key, item in pairs(value) do
        local inner = place .. "." .. tostring(key)
        keys[#keys + 1], values[#values + 1] = pack(key, inner, depth + 1), pack(item, inner, depth + 1)
    end
    return { Keys = keys, Values = values }
end

local function unpack(packed)
    if type(packed) ~= "table" then
        return packed
    elseif packed.Float then
        return tonumber(packed.Float) or 0 / 0
    elseif packed.Vector then
        return vec3(table.unpack(packed.Vector))
    end
    local value = {}
    for i, key in ipairs(packed.Keys or {}) do
        value[unpack(key)] = unpack(packed.Values[i])
    end
    return value
end

local marked = {} -- By name: the table, and its packed defaults.
local waiting = {} -- By name: what a save has for a table that no script has marked yet.

-- A key that the save never knew keeps its default, so a game can gain keys after it has shipped.
local function refill(entry, saved)
    local fresh = unpack(entry.defaults)
    for key in pairs(unpack(saved and saved.Cleared) or {}) do
        fresh[key] = nil
    end
    for key, value in pairs(unpack(saved and saved.Table) or {}) do
        fresh[key] = value
    end
    for key in pairs(entry.table) do
        entry.table[key] = nil
    end
    for key, value in pairs(fresh) do
        entry.table[key] = value
    end
end

function Save.Keep(name, defaults)
    if type(name) ~= "string" or type(defaults) ~= "table" then
        error("Save.Keep takes a name and a table", 2)
    end
    local packed = pack(defaults, name, 1)
    if not marked[name] then
        marked[name] = { table = defaults, defaults = packed }
        if waiting[name] then
            refill(marked[name], waiting[name])
        end
        waiting[name] = nil
    end
    return marked[name].table
end

local function pack_entry(name, entry)
    local cleared = {}
    for key in pairs(unpack(entry.defaults)) do
        cleared[key] = entry.table[key] == nil or nil
    end
    return { Name = name, Table = pack(entry.table, name, 1), Cleared = next(cleared) and pack(cleared, name, 1) }
end

-- Returns a message if some of it cannot be saved.
local function pack_kept(hand_over)
    local ok, fault = pcall(function()
        local all = {}
        for name, entry in pairs(marked) do
            all[#all + 1] = pack_entry(name, entry)
        end
        for _, saved in pairs(waiting) do
            all[#all + 1] = saved
        end
        hand_over(all)
    end)
    return not ok and "Save.Keep: " .. tostring(fault) or nil
end

local function unpack_kept(all)
    waiting = {}
    for _, saved in ipairs(all or {}) do
        waiting[saved.Name] = saved
    end
    for name, entry in pairs(marked) do
        refill(entry, waiting[name])
        waiting[name] = nil
    end
end

return pack, unpack, pack_kept, unpack_kept
