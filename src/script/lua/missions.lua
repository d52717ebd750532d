-- The calls of missions and cutscenes that wait, and the coroutine that runs a mission's file.

local pack, unpack, own = ...

function Cutscene.PlayAndWait(name)
    Cutscene.Play(name)
    local playing = Cutscene.GetCurrent()
    WaitUntil(function()
        return Cutscene.GetCurrent() ~= playing
    end)
end

function Cutscene.OnFinished(callback)
    if type(callback) ~= "function" then
        error("Cutscene.OnFinished takes a function", 2)
    end
    return Events.On("CutsceneFinished", function(event)
        callback(event.Name, event.Ending)
    end)
end

-- The coroutines of a mission that is over never wake, so waiting is the end of this one.
for _, name in ipairs({ "Pass", "Fail" }) do
    local finish = Mission[name]
    Mission[name] = function(...)
        finish(...)
        local is_mission_code = own.is_mission_code()
        own.drop_ended()
        if is_mission_code and coroutine.isyieldable() then
            WaitTicks(1)
        end
    end
end

local attempt -- What the stages have returned, the names that were used, and the watchers of the stage that runs.

function Mission.Stage(name, body)
    if type(name) ~= "string" or name == "" or type(body) ~= "function" then
        error("Mission.Stage takes a name and a function", 2)
    elseif not own.is_mission_code() or attempt.watchers then
        error("Mission.Stage belongs in a mission's file, and outside any other stage", 2)
    elseif attempt.names[name] then
        error('there is already a stage called "' .. name .. '"', 2)
    end
    attempt.names[name] = true
    if not attempt.results[name] then
        if name ~= Mission.GetCheckpoint() then
            own.take_checkpoint(name, pack(attempt.results, "the result of the stages", 0))
        end
        local had_timer = Mission.GetTimeLeft() > 0
        attempt.watchers = {}
        own.set_in_stage(true)
        attempt.results[name] = table.pack(body())
        own.set_in_stage(false)
        for _, watcher in ipairs(attempt.watchers) do
            watcher:Cancel()
        end
        attempt.watchers = nil
        Mission.SetObjective()
        if not had_timer then
            Mission.SetTimer(0)
        end
    end
    return table.unpack(attempt.results[name], 1, attempt.results[name].n)
end

-- A tag becomes its entity. Entities and points stay as they are.
local function resolve(target)
    if type(target) == "string" then
        return Entity.FindByTag(target) or error('no entity has the tag "' .. target .. '"', 3)
    elseif math.type(target) == "integer" then
        return target
    elseif type(target) == "table" then
        return Math.Vec3(target.x or target[1], target.y or target[2], target.z or target[3])
    end
    error("expected an entity, a tag or a point, and got " .. tostring(target), 3)
end

local function position_of(target)
    return type(target) == "table" and target or Math.Vec3(Entity.GetPosition(target))
end

local function is_lost(entity)
    if not Entity.IsValid(entity) then
        return true
    end
    local health, vehicle = Entity.Get(entity, "Health"), Entity.Get(entity, "Vehicle")
    return (health and health.IsDead) or (vehicle and vehicle.Damage >= 1)
end

local function need(entity)
    if Entity.IsValid(entity) then
        Mission.Need(entity)
    end
end

function Mission.Spawn(target, components)
    target = resolve(target)
    local neighbour = type(target) ~= "table" and target or nil
    local entity = Entity.Create(components.tag or "", neighbour)
    if neighbour then
        local forward = Entity.GetForward(neighbour)
        Entity.Get(entity, "Transform").Rotation = { 0, math.deg(math.atan(forward.x, forward.z)), 0 }
    end
    Entity.SetPosition(entity, position_of(target))
    for name, fields in pairs(components) do
        if name ~= "tag" then
            Entity.Add(entity, name, fields)
        end
    end
    if Entity.Has(entity, "Vehicle") then
        Mission.MakeRoom(entity)
    end
    return entity
end

function Mission.CloseOff(target, radius)
    local closed = { Size = { radius, radius }, Closed = true }
    local zone = Mission.Spawn(target, { tag = "Closed off", DensityZone = closed })
    Mission.Dismiss(zone, radius)
    return zone
end

local colors = { ENEMY = { 1, 0.2, 0.15 }, FRIENDLY = { 0.3, 0.9, 0.4 }, VEHICLE = { 0.25, 0.65, 1 } }

function Mission.Mark(target, blip, radius)
    target = resolve(target)
    local follows = type(target) ~= "table" and target or nil
    return Mission.Spawn(target, {
        tag = "Marker",
        Marker = { Follows = follows, Radius = radius or (follows and 0), Color = colors[blip] },
        Blip = { Type = blip },
    })
end

-- Markers go with their scene.
local function require_marker(marker)
    if not Entity.IsValid(marker) then
        Mission.Fail("You left the mission behind.")
    end
end

-- One tick passes at least, so that no loop of objectives can stand still.
local function pursue(objective, marker, is_done)
    Mission.SetObjective(objective)
    WaitTicks(1)
    WaitUntil(function()
        require_marker(marker)
        return is_done()
    end)
    Entity.Destroy(marker)
    Mission.SetObjective()
end

local REACH_UP = 3 -- A bridge overhead is not the place.

local function has_reached(marker, radius)
    local player = Mission.GetPlayer()
    if not player or Interior.Of(player) ~= Interior.Of(marker) then
        return false
    end
    local way = position_of(player) - position_of(marker)
    return way.x ^ 2 + way.z ^ 2 <= radius ^ 2 and math.abs(way.y) <= math.max(radius, REACH_UP)
end

local function sits_in(vehicle)
    local player = Mission.GetPlayer()
    local seated = player and Entity.Get(player, "Seated")
    return seated and seated.Vehicle == vehicle
end

local function require_vehicle(vehicle)
    if is_lost(vehicle) then
        Mission.Fail("The vehicle is wrecked.")
    end
end

function Mission.GoTo(target, objective, radius)
    radius = radius or 3
    local marker = Mission.Mark(resolve(target), "MISSION", radius)
    pursue(objective, marker, function()
        return has_reached(marker, radius)
    end)
end

function Mission.GetIn(vehicle, objective)
    vehicle = resolve(vehicle)
    need(vehicle)
    require_vehicle(vehicle)
    if not sits_in(vehicle) then
        pursue(objective, Mission.Mark(vehicle, "VEHICLE"), function()
            return is_lost(vehicle) or sits_in(vehicle)
        end)
        require_vehicle(vehicle)
    end
end

local function drive_below(speed_kmh)
    return function(vehicle, target, objective, radius)
        vehicle, target, radius = resolve(vehicle), resolve(target), radius or 4
        repeat
            Mission.GetIn(vehicle, "Get in the vehicle.")
            local marker = Mission.Mark(target, "MISSION", radius)
            pursue(objective, marker, function()
                if is_lost(vehicle) or not sits_in(vehicle) then
                    return true
                end
                return has_reached(marker, radius) and math.abs(Entity.Get(vehicle, "Vehicle").SpeedKmh) < speed_kmh
            end)
            require_vehicle(vehicle)
        until sits_in(vehicle)
    end
end

Mission.DriveTo = drive_below(math.huge)
Mission.StopAt = drive_below(3)

local function pursue_each(blip, is_done)
    return function(targets, objective)
        local markers = {}
        for _, target in ipairs(type(targets) == "table" and targets or { targets }) do
            target = resolve(target)
            if not is_done(target) and not markers[target] then
                markers[target] = Mission.Mark(target, blip)
            end
        end
        Mission.SetObjective(objective)
        WaitUntil(function()
            for target, marker in pairs(markers) do
                require_marker(marker)
                if is_done(target) then
                    Entity.Destroy(marker)
                    markers[target] = nil
                end
            end
            return next(markers) == nil
        end)
        Mission.SetObjective()
    end
end

Mission.Defeat = pursue_each("ENEMY", is_lost)

Mission.Collect = pursue_each("PICKUP", function(entity)
    local pickup = Entity.IsValid(entity) and Entity.Get(entity, "Pickup")
    return not pickup or pickup.Collected
end)

function Mission.FailIf(condition, reason)
    if not own.is_mission_code() then
        error("Mission.FailIf and Mission.Protect belong in a mission's file", 2)
    end
    local watcher = Spawn(function()
        WaitUntil(condition)
        Mission.Fail(reason)
    end)
    table.insert(attempt.watchers or {}, watcher)
    return watcher
end

function Mission.Protect(entity, reason)
    entity = resolve(entity)
    need(entity)
    return Mission.FailIf(function()
        return is_lost(entity)
    end, reason)
end

return function(file)
    attempt = { results = unpack(own.get_memory()) or {}, names = {} }
    file()
    Mission.Pass()
end
