-- A player on foot and in menus. It changes the world only through Input.Set.
local story = require("story")

local hands = {}

function hands.press(action)
    Input.Set(action, 1)
    WaitTicks(2)
    Input.Set(action, 0)
    WaitTicks(2)
end

function hands.let_go()
    for action in ("LookX LookY MoveX MoveY Sprint Jump Aim Fire Throttle Brake Steer Handbrake"):gmatch("%a+") do
        Input.Set(action, 0)
    end
end

function hands.choose(tag)
    for _ = 1, 12 do
        if UI.GetFocus() and Entity.GetTag(UI.GetFocus()) == tag then return hands.press("MenuAccept") end
        hands.press("MenuDown")
    end
    error("the menu has no " .. tag)
end

function hands.flat(way)
    return Math.Vec3(way.x, 0, way.z)
end

local path, planned_at = {}, -math.huge

-- One tick of running towards a point, round what is in the way. Returns how far is left.
function hands.step_to(goal)
    local here = story.at(story.player())
    if Time.GetSeconds() > planned_at + 0.5 then path, planned_at = Nav.FindPath(here, goal), Time.GetSeconds() end
    while path[1] and hands.flat(path[1] - here):Length() < 0.7 do table.remove(path, 1) end
    local way = hands.flat((path[1] or goal) - here):Normalized()
    local _, view = Camera.GetView()
    view = hands.flat(view):Normalized()
    Input.LookAt(here + way * 50)
    local is_blocked = Entity.Get(story.player(), "GtaCharacter").Velocity:Length() < 1
    local sidestep = is_blocked and (Time.GetSeconds() % 6 < 3 and 1 or -1) or 0
    local left = hands.flat(goal - here):Length()
    Input.Set("MoveY", way:Dot(view))
    Input.Set("MoveX", way:Cross(view).y + sidestep)
    Input.Set("Sprint", left > 4)
    return left
end

function hands.walk_to(goal, within)
    local arrived = WaitUntil(function() return hands.step_to(goal) < (within or 0.8) end, 90)
    hands.let_go()
    assert(arrived, "the player never reached " .. goal)
end

function hands.use_door(tag)
    local door = type(tag) == "string" and Entity.FindByTag(tag) or tag
    hands.walk_to(story.at(door) + Entity.GetForward(door) * 1.1, 0.6)
    hands.press("Interact")
    WaitUntil(function() return not Interior.IsFading() end)
end

function hands.go_outside()
    for _, door in ipairs(Entity.FindAllByTag("Way out")) do
        if Interior.GetCurrent() and Interior.Of(door) == Interior.GetCurrent() then hands.use_door(door) end
    end
end

local function nearest_enemy(post)
    local player, nearest, least = story.player(), nil, math.huge
    for _, npc in ipairs(Entity.Query("NPC", "Faction")) do
        local is_foe = Entity.Get(npc, "Faction").Name == "Violets" and not Entity.Get(npc, "Health").IsDead
        local distance = story.distance(npc, player)
        if is_foe and distance < least and Math.Distance(story.at(npc), post) < 35 then
            nearest, least = npc, distance
        end
    end
    return nearest, least
end

local misses, closes_in_until = 0, 0
Events.On("WeaponFired", function(shot)
    if shot.Shooter ~= story.player() then return end
    misses = Entity.IsValid(shot.Hit) and Entity.Has(shot.Hit, "NPC") and 0 or misses + 1
    if misses > 4 then misses, closes_in_until = 0, Time.GetSeconds() + 0.7 end
end)

-- One tick of shooting at the nearest Violet round `post`, or of getting a clear shot. With none, it goes there.
function hands.fight(post)
    hands.let_go()
    local here = story.at(story.player())
    local enemy, distance = nearest_enemy(post)
    if not enemy then return hands.flat(post - here):Length() > 0.7 and hands.step_to(post) end
    local chest = Math.Vec3(0, 1.4, 0)
    local blocker = Physics.Raycast(here + chest, story.at(enemy) + chest, story.player())
    if distance > 25 or (blocker and not Entity.Has(blocker, "NPC")) or Time.GetSeconds() < closes_in_until then
        return hands.step_to(story.at(enemy))
    end
    Input.Set("Aim", 1)
    Input.Set("Fire", Input.LookAt(story.at(enemy) + chest) < 1 + 20 / distance)
end

return hands
