-- Amber Means Go: one lap at sunset, against two Racers who keep it close.
local story = require("story")

local route = story.circuit()
story.quieten(0.3)

local car, rivals = Mission.Stage("briefing", function()
    Weather.SetHour(17.3)
    local rivals = { story.car("Grid 1", "sports", { 1, 0.6, 0.1 }), story.car("Grid 2", "sports", { 0.1, 0.6, 0.9 }) }
    local car = story.car("Grid 3", "sports", { 0.85, 0.1, 0.12 })
    story.meet("Juno", "Race")
    return car, rivals
end)

local function metres_left(vehicle, passed)
    if passed == #route then return 0 end
    local _, left = Road.FindWay(story.at(vehicle), route[passed + 1])
    for gate = passed + 2, #route do left = left + Math.Distance(route[gate - 1], route[gate]) end
    return left
end

local passed = 0

-- Rivals ease off when they lead, and hurry when they trail.
local function referee()
    while true do
        local place = 1
        for _, rival in ipairs(rivals) do
            local racer = Entity.Get(rival, "Racer")
            local lead = metres_left(car, passed) - metres_left(rival, racer.Passed)
            racer.TopSpeedKmh = Math.Clamp(62 - lead / 2, 35, 100)
            if racer.Passed == #route then Mission.Fail("Juno: Nice try, cabbie.") end
            if lead > 0 then place = place + 1 end
        end
        Hud.Show("TIMER", ({ "1st", "2nd", "3rd" })[place], 0)
        Wait(0.2)
    end
end

Mission.Stage("race", function()
    Vehicle.Enter(car, story.player())
    Control.SetLocked(true)
    for number, rival in ipairs(rivals) do
        Vehicle.Enter(rival, story.person(rival, number == 1 and "pedestrian_3" or "pedestrian_6"))
        Entity.Add(rival, "Blip", { Type = "ENEMY" })
    end
    for count = 3, 1, -1 do
        Hud.Show("TITLE", tostring(count), 1)
        Audio.PlaySound("builtin:ui_move")
        Wait(1)
    end
    Hud.Show("TITLE", "Go!", 1)
    Control.SetLocked(false)
    for _, rival in ipairs(rivals) do Entity.Add(rival, "Racer", { Route = route }) end
    Spawn(referee)
    for gate, point in ipairs(route) do
        Mission.DriveTo(car, point, gate < #route and ("Gate %d of %d"):format(gate, #route) or "The finish!", 10)
        Audio.PlaySound("builtin:coin")
        passed = gate
    end
end)

Mission.Say("Juno: All right, it's yours. Don't tell Rosa where it came from.")
Mission.Keep(car)
Mission.Pass(500)
