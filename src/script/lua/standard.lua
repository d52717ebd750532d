-- The parts of Lua's library that are replaced, so that a call neither differs from run to run nor works for ever
-- unmetered; and WaitUntil.

local burn, rehearsals, object_numbers, place_error, get_seconds = ...
local error, rawget, select, type = error, rawget, select, type
local wait_ticks = WaitTicks

function WaitUntil(condition, timeout)
    if type(condition) ~= "function" or (timeout ~= nil and type(timeout) ~= "number") then
        error("WaitUntil takes a function, and perhaps a timeout in seconds", 2)
    end
    local deadline = get_seconds() + (timeout or math.huge) - 1e-6
    while not condition() do
        if get_seconds() >= deadline then
            return false
        end
        wait_ticks(1)
    end
    return true
end

-- An error that is caught names the user's line, as it would if these functions were Lua's own.
local protected_call, resume = xpcall, coroutine.resume
function pcall(action, ...)
    return protected_call(action, place_error, ...)
end

function xpcall(action, handler, ...)
    if type(handler) ~= "function" then
        error("bad argument #2 to 'xpcall' (function expected, got " .. type(handler) .. ")", 2)
    end
    return protected_call(action, function(cause)
        return handler(place_error(cause))
    end, ...)
end

local function after_resume(thread, ok, ...)
    if ok then
        return ok, ...
    end
    return ok, place_error((...), thread)
end

function coroutine.resume(thread, ...)
    return after_resume(thread, resume(thread, ...))
end

-- Lua 5.4.4 does not count one close inside another against its limit on C calls, and would overrun the stack.
local MAX_CLOSING = 8
local close, closing = coroutine.close, 0
local function after_close(ok, ...)
    closing = closing - 1
    if not ok then
        error((...), 0)
    end
    return ...
end

function coroutine.close(thread)
    if closing == MAX_CLOSING then
        error("coroutines that close each other are nested too deep; the limit is " .. MAX_CLOSING, 2)
    end
    closing = closing + 1
    return after_close(protected_call(close, place_error, thread))
end

-- Finalisers and weak tables act when the collector happens to run.
local set_metatable = setmetatable
function setmetatable(object, metatable)
    if type(object) ~= "table" then
        error("bad argument #1 to 'setmetatable' (table expected, got " .. type(object) .. ")", 2)
    end
    if type(metatable) == "table" and (rawget(metatable, "__gc") ~= nil or rawget(metatable, "__mode") ~= nil) then
        error("__gc and __mode are not available, since they would make two runs of a game differ", 2)
    end
    return set_metatable(object, metatable)
end

local collect = collectgarbage
function collectgarbage(option)
    return option == "count" and collect("count") or 0
end

-- An address differs from run to run, so an object is numbered when it is first shown.
local to_string, match, format = tostring, string.match, string.format
local object_count = 0
function tostring(value)
    local text = to_string(value)
    if type(value) == "string" or #text > 40 then
        return text
    end
    local kind, address = match(text, "^(%a+): (0x%x+)$")
    if not kind or address ~= format("%p", value) then
        return text
    end
    if not object_numbers[value] then
        object_count = object_count + 1
        object_numbers[value] = object_count
    end
    return kind .. ": " .. object_numbers[value]
end

local is_object = { table = true, ["function"] = true, thread = true, userdata = true }
local own, gsub, pack, unpack, show = { format = format }, string.gsub, table.pack, table.unpack, tostring
function string.format(pattern, ...)
    burn(type(pattern) == "string" and #pattern / 4 or 0)
    if type(pattern) == "string" and match(gsub(pattern, "%%%%", ""), "%%[-%d]*p") then
        error("%p is not available, since an address differs from run to run; use %s", 2)
    end
    local values = pack(...)
    for i = 1, values.n do
        values[i] = is_object[type(values[i])] and show(values[i]) or values[i]
    end
    return own.format(pattern, unpack(values, 1, values.n))
end

-- Makes a library function pay first for the work that its arguments ask for. The original is called through a
-- field of its own name, since that is the name that Lua gives it in messages.
local function charge(library, name, cost)
    local wrapper = "local burn, cost, own = ... return function(...) burn(cost(...)) return own.%s(...) end"
    library[name] = load(format(wrapper, name), "[engine]")(burn, cost, { [name] = library[name] })
end

local function length_of(list)
    return (type(list) == "table" or type(list) == "userdata") and #list or 0
end

local function span(first, last)
    return (tonumber(last) or 0) + 0.0 - (tonumber(first) or 0)
end

charge(string, "rep", function(_, count)
    return (tonumber(count) or 0) / 16
end)
charge(table, "move", function(_, first, last)
    return span(first, last)
end)
charge(table, "concat", function(list, _, first, last)
    return span(first or 1, last or length_of(list))
end)
charge(table, "unpack", function(list, first, last)
    return span(first or 1, last or length_of(list))
end)
charge(string, "byte", function(text, _, last)
    return last and type(text) == "string" and #text / 4 or 0
end)
for _, name in ipairs({ "codepoint", "len", "offset" }) do
    charge(utf8, name, function(text)
        return type(text) == "string" and #text / 16 or 0
    end)
end
charge(table, "insert", function(list, position, ...)
    return select("#", ...) > 0 and span(position, length_of(list)) / 4 or 0
end)
charge(table, "remove", function(list, position)
    return position and span(position, length_of(list)) / 4 or 0
end)
for _, name in ipairs({ "find", "match", "gsub" }) do
    charge(string, name, rehearsals[name])
end

own.gmatch = string.gmatch
function string.gmatch(text, pattern, init)
    local next_match, after_match = own.gmatch(text, pattern, init), false
    return function()
        local next_init = rehearsals.gmatch(text, pattern, init, after_match)
        if next_init then
            init, after_match = next_init, true
        end
        return next_match()
    end
end

local function less(a, b)
    return a < b
end

local function merge(from, to, first, middle, last, before)
    local left, right = first, middle + 1
    for i = first, last do
        if right > last or (left <= middle and not before(from[right], from[left])) then
            to[i], left = from[left], left + 1
        else
            to[i], right = from[right], right + 1
        end
    end
end

-- A merge sort, which keeps equal items in order. Lua's own picks pivots by the clock.
local move, min = table.move, math.min
function table.sort(list, before)
    if type(list) ~= "table" and type(list) ~= "userdata" then
        error("bad argument #1 to 'sort' (table expected, got " .. type(list) .. ")", 2)
    end
    local count = #list
    local from, to = move(list, 1, count, 1, {}), {}
    local width = 1
    while width < count do
        for first = 1, count, 2 * width do
            merge(from, to, first, min(first + width - 1, count), min(first + 2 * width - 1, count), before or less)
        end
        from, to, width = to, from, 2 * width
    end
    move(from, 1, count, 1, list)
end

-- Every string shares this metatable.
getmetatable("").__metatable = "string"
