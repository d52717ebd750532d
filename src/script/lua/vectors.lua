-- Vectors, and the vectors and colours that are read from a component's fields. Returns the three metatables.

local error, getmetatable, rawget, rawset, setmetatable, type = error, getmetatable, rawget, rawset, setmetatable, type
local concat, format, lower, rawlen, sqrt = table.concat, string.format, string.lower, rawlen, math.sqrt

local methods = {}
local Vector = {}
local AXES, CHANNELS = { "x", "y", "z" }, { "r", "g", "b", "a" }

-- Blames the code that used the name. The hint is for a slip in letter case.
local function refuse_name(what, name, parts, shared)
    local hint = "it has " .. concat(parts, ", ")
    for _, known in ipairs(parts) do
        hint = lower(tostring(name)) == known and "did you mean " .. known .. "?" or hint
    end
    for known in pairs(shared) do
        hint = lower(tostring(name)) == lower(known) and "did you mean " .. known .. "?" or hint
    end
    error(format("a %s has no part called %s; %s", what, name, hint), 3)
end

-- A vector is also the list of its numbers, for table.unpack, ipairs and #.
function Vector.__index(v, name)
    local method = methods[name]
    if method then
        return method
    elseif name ~= "z" and type(name) ~= "number" then
        refuse_name("vector", name, AXES, methods)
    end
    return rawget(v, AXES[name])
end

function Vector.__newindex(v, name, number)
    if name ~= "x" and name ~= "y" and name ~= "z" and not AXES[name] then
        refuse_name("vector", name, AXES, {})
    end
    rawset(v, AXES[name] or name, number)
end

function Vector.__len(v)
    return rawget(v, "z") and 3 or 2
end

-- A vector of two numbers has no z, which counts as 0 beside one that has.
local function vector(x, y, z)
    return setmetatable({ x = x, y = y, z = z }, Vector)
end

local function check(value)
    if type(value) ~= "table" or type(value.x) ~= "number" or type(value.y) ~= "number" then
        error(format("a vector was expected, not a %s", type(value)), 3)
    end
    return value.x, value.y, value.z
end

local function scaled(v, factor)
    return vector(v.x * factor, v.y * factor, v.z and v.z * factor)
end

function Vector.__add(a, b)
    local ax, ay, az = check(a)
    local bx, by, bz = check(b)
    return vector(ax + bx, ay + by, (az or bz) and (az or 0) + (bz or 0))
end

function Vector.__sub(a, b)
    local ax, ay, az = check(a)
    local bx, by, bz = check(b)
    return vector(ax - bx, ay - by, (az or bz) and (az or 0) - (bz or 0))
end

function Vector.__mul(a, b)
    if type(a) == "number" then
        return scaled(b, a)
    elseif type(b) == "number" then
        return scaled(a, b)
    end
    local ax, ay, az = check(a)
    local bx, by, bz = check(b)
    return vector(ax * bx, ay * by, (az or bz) and (az or 0) * (bz or 0))
end

function Vector.__div(v, divisor)
    if type(divisor) ~= "number" then
        error("a vector can be divided only by a number", 2)
    end
    return vector(v.x / divisor, v.y / divisor, v.z and v.z / divisor)
end

function Vector.__unm(v)
    return vector(-v.x, -v.y, v.z and -v.z)
end

function Vector.__eq(a, b)
    return getmetatable(b) ~= "Color" and a.x == b.x and a.y == b.y and a.z == b.z
end

function Vector.__tostring(v)
    return v.z and format("(%.14g, %.14g, %.14g)", v.x, v.y, v.z) or format("(%.14g, %.14g)", v.x, v.y)
end

function Vector.__concat(a, b)
    return format("%s%s", a, b)
end

function methods.Dot(a, b)
    local ax, ay, az = check(a)
    local bx, by, bz = check(b)
    return ax * bx + ay * by + (az or 0) * (bz or 0)
end

function methods.Cross(a, b)
    local ax, ay, az = check(a)
    local bx, by, bz = check(b)
    az, bz = az or 0, bz or 0
    return vector(ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx)
end

function methods.Length(v)
    return sqrt(methods.Dot(v, v))
end

function methods.Normalized(v)
    local length = methods.Length(v)
    return scaled(v, length > 0 and 1 / length or 0)
end

function methods.Copy(v)
    return vector(check(v))
end

local function number_or_zero(value)
    if value ~= nil and type(value) ~= "number" then
        error(format("a vector is made of numbers, not of a %s", type(value)), 3)
    end
    return value or 0
end

Math = {}

function Math.Vec3(x, y, z)
    return vector(number_or_zero(x), number_or_zero(y), number_or_zero(z))
end

function Math.Vec2(x, y)
    return vector(number_or_zero(x), number_or_zero(y))
end

function Math.Distance(a, b)
    local ax, ay, az = check(a)
    local bx, by, bz = check(b)
    return sqrt((ax - bx) ^ 2 + (ay - by) ^ 2 + ((az or 0) - (bz or 0)) ^ 2)
end

function Math.Clamp(value, min, max)
    if type(value) ~= "number" or type(min) ~= "number" or type(max) ~= "number" then
        error(format("Math.Clamp takes three numbers, not %s, %s and %s", type(value), type(min), type(max)), 2)
    end
    if value < min then
        return min
    end
    return value > max and max or value
end

function Math.Lerp(a, b, t)
    return a + (b - a) * t
end

-- What is read from a field is a list of numbers, with the view and the key that it came from.
local function bound_metatable(what, names, shared)
    local positions = {}
    for position, name in ipairs(names) do
        positions[name] = position
    end
    local metatable = { __len = rawlen }

    function metatable.__index(value, name)
        local position = positions[name]
        if position then
            return rawget(value, position)
        elseif not shared[name] and type(name) ~= "number" then
            refuse_name(what, name, names, shared)
        end
        return shared[name]
    end

    -- Only that part of the field changes, however old the rest of this value is.
    function metatable.__newindex(value, name, number)
        local position = positions[name]
        if not position then
            refuse_name(what, name, names, {})
        elseif position > #value then
            error(format("this value has no part called %s", name), 2)
        end
        local present = value.view[value.key]
        rawset(present, position, number)
        value.view[value.key] = present
        rawset(value, position, number)
    end

    function metatable.__pairs(value)
        return function(_, name)
            local position = (positions[name] or 0) + 1
            return position <= #value and names[position] or nil, rawget(value, position)
        end
    end

    return metatable
end

local BoundVector = bound_metatable("vector", AXES, methods)
for name, operator in pairs(Vector) do
    BoundVector[name] = BoundVector[name] or operator
end

local BoundColor = bound_metatable("colour", CHANNELS, {})

function BoundColor.__eq(a, b)
    return getmetatable(b) == getmetatable(a) and a.r == b.r and a.g == b.g and a.b == b.b and a.a == b.a
end

function BoundColor.__tostring(color)
    return format("(%.14g, %.14g, %.14g, %.14g)", color.r, color.g, color.b, color.a)
end

-- One script must not be able to change how every other's vectors behave.
Vector.__metatable, BoundVector.__metatable, BoundColor.__metatable = "Vector", "Vector", "Color"

return Vector, BoundVector, BoundColor
