-- Plays a mission as a person would: it reads the objective, and follows the marker.
local hands = require("tests.support.hands")
local story = require("story")
local wheel = require("tests.support.wheel")

local player = {}

local MISSIONS = { "fare", "race", "chase", "shootout", "war" }
local ATTEMPTS = 5

function player.marker()
    local marker = Entity.Query("Marker")[1]
    return marker and story.at(marker), marker and Entity.Get(marker, "Marker").Follows
end

function player.nearest_car()
    local nearest, least = nil, math.huge
    for _, car in ipairs(Entity.Query("VehicleInteraction")) do
        local distance = story.distance(car, story.player())
        if distance < least and not Vehicle.GetOccupant(car) and Entity.Get(car, "Vehicle").Damage < 0.7 then
            nearest, least = car, distance
        end
    end
    return nearest
end

-- One step towards a point: by car while it is far, and then on foot.
function player.head_for(goal)
    local distance = Math.Distance(goal, story.at(story.player()))
    local is_driving = Entity.Has(story.player(), "Seated")
    if is_driving and distance < 18 then return wheel.get_out() end
    if is_driving then return wheel.step_to(goal, 20, 3) end
    local car = distance > 60 and player.nearest_car()
    if not car or story.distance(car, story.player()) > distance / 2 then return hands.step_to(goal) end
    if hands.step_to(story.at(car)) < 3.5 then hands.press("EnterExit") end
end

function player.travel(goal, within)
    while Entity.Has(story.player(), "Seated") or hands.flat(goal - story.at(story.player())):Length() > within do
        player.head_for(goal)
        WaitTicks(1)
    end
    hands.let_go()
end

function player.follow_marker()
    local goal = player.marker()
    if goal then player.head_for(goal) end
end

-- The story so far is taken as played.
local function skip_to(mission)
    for _, earlier in ipairs(MISSIONS) do
        if earlier == mission then return end
        Mission.Start(earlier)
        Mission.Pass()
        WaitTicks(1)
    end
end

-- `moves` has a function for each stage, which is called on every tick of it. A failure is retried, as anyone would.
function player.play(mission, moves)
    skip_to(mission)
    player.travel(story.at("Job: " .. mission), 0.7)
    local money, failures = Money.Get(story.player()), {}
    Events.On("MissionFailed", function(event)
        table.insert(failures, Mission.GetCheckpoint() .. ": " .. event.Reason)
    end)
    hands.press("Interact")
    assert(Mission.GetActive() == mission, "the mission should have started")
    while not Mission.IsCompleted(mission) do
        assert(#failures < ATTEMPTS, table.concat(failures, " "))
        local move = moves[Mission.GetCheckpoint()]
        if Hud.Read("PROMPT") == "Retry the mission" then
            hands.press("Interact")
        elseif Cutscene.IsPlaying() then
            hands.press("MenuAccept")
        elseif Mission.GetActive() and move then
            move()
        else
            hands.let_go()
        end
        WaitTicks(1)
    end
    hands.let_go()
    if #failures > 0 then print("Retried after " .. table.concat(failures, " ")) end
    assert(Money.Get(story.player()) > money, "the mission should have paid")
end

return player
