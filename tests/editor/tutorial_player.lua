-- Plays the tutorial's game to its end, with the controls alone.

local player, car = Mission.GetPlayer(), Entity.FindByTag("Car")
local bar = Entity.Get(Entity.FindByTag("Bar"), "UIBar")

local function way_to(from, tag)
    local way = Math.Vec3(Entity.GetPosition(Entity.FindByTag(tag))) - Math.Vec3(Entity.GetPosition(from))
    return Math.Vec3(way.x, 0, way.z)
end

local function tap(action)
    Input.Set(action, 1)
    WaitTicks(2)
    Input.Set(action, 0)
end

local function await(what, condition)
    assert(WaitUntil(condition, 40), "waited in vain for " .. what)
end

local function walk_to(tag, has_arrived)
    await("the walk to " .. tag, function()
        local _, view = Camera.GetView()
        local ahead, way = Math.Vec3(view.x, 0, view.z):Normalized(), way_to(player, tag):Normalized()
        Input.Set("MoveY", way:Dot(ahead))
        Input.Set("MoveX", way:Cross(ahead).y)
        return has_arrived()
    end)
    Input.Set("MoveX", 0)
    Input.Set("MoveY", 0)
end

local function is_asked_to(objective)
    return function() return Mission.GetObjective() == objective end
end

local function drive_until(what, condition)
    await(what, function()
        Input.Set("Throttle", Entity.Get(car, "Vehicle").SpeedKmh < 30)
        return condition()
    end)
    Input.Set("Throttle", 0)
end

walk_to("Trigger", Mission.GetActive)
await("the cutscene", Cutscene.IsPlaying)
await("its end", is_asked_to("Get in the car."))
assert(bar.Value > 99, "the tank is not full")
tap("EnterExit")
await("the seat", is_asked_to("Drive home."))

drive_until("the fuel to run down", function() return bar.Value < 88 end)
assert(Traffic.GetCounts().Physical + Traffic.GetCounts().Riding > 0, "there is no traffic")
Screenshot("playing.png")
drive_until("the house", function() return way_to(car, "Door 1"):Length() < 16 end)
Input.Set("Handbrake", 1)
await("the car to stop", function() return Entity.Get(car, "Vehicle").SpeedKmh < 1 end)
Input.Set("Handbrake", 0)
await("the arrival", is_asked_to("Go inside."))
tap("EnterExit")
Wait(2)

walk_to("Door 1", function() return way_to(player, "Door 1"):Length() < 1.5 end)
tap("Interact")
await("the mission's end", function() return Mission.IsCompleted("drive_home") end)
assert(Interior.GetCurrent() == "Home" and bar.Value < 80, "it ended in the wrong place, or used no fuel")
Wait(1.5)
Screenshot("passed.png")
