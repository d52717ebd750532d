-- Plays as a person would: it looks about, and presses the controls. It never changes the world.
local bot = {}

function bot.press(action)
    Input.Set(action, 1)
    WaitTicks(2)
    Input.Set(action, 0)
    WaitTicks(2)
end

bot.scene = "scenes/main.json"
Events.On("SceneLoaded", function(event) bot.scene = event.Path end)

-- Presses the button that has the focus.
function bot.start()
    WaitTicks(2)
    bot.press("MenuAccept")
    assert(bot.scene == "scenes/meadow.json", "the game did not start")
end

-- The floor below a point, if it is safe to stand on.
local function footing(x, y, depth)
    local floor = Physics2D.Raycast(x, y, x, y + depth, Entity.FindByTag("Hero"))
    for _, hit in ipairs(floor and Physics2D.OverlapPoint(x, floor.Y - 1) or {}) do
        if hit.Column >= 0 and hit.Key ~= "o" then return nil end
    end
    return floor
end

-- Gives a function for the x to steer to, since a lift moves meanwhile; or nil if nothing is in reach.
local function landing(x, y)
    for ahead = 12, 56, 4 do
        local floor = footing(x + ahead, y - 20, 60)
        if floor and not Entity.Has(floor.Entity, "Lift") then
            return function() return floor.X + 8 end
        elseif floor and ahead <= 20 and floor.Y >= y - 4 then
            return function() return Entity.GetPosition(floor.Entity) + 24 end
        end
    end
end

local function enemyAhead(x, y)
    for _, hit in ipairs(Physics2D.OverlapBox(x, y - 32, 36, 32)) do
        if Entity.Has(hit.Entity, "Enemy") then return true end
    end
end

local function leap(hero, target)
    local body = Entity.Get(hero, "PlatformerBody")
    Input.Set("Jump", 1)
    repeat
        local x = Entity.GetPosition(hero)
        Input.Set("MoveX", target and (target() - x) / 12 or 1)
        WaitTicks(1)
    until not Entity.IsValid(hero) or body.OnGround
    Input.Set("Jump", 0)
end

local function advance(hero)
    local x, y = Entity.GetPosition(hero)
    Input.Set("MoveX", 1)
    if not Entity.Get(hero, "PlatformerBody").OnGround then return end
    if Physics2D.Raycast(x, y - 4, x + 14, y - 4, hero) then
        leap(hero, function() return x + 28 end)
    elseif not footing(x + 7, y - 2, 40) then
        Input.Set("MoveX", 0)
        local target = landing(x, y)
        if target then leap(hero, target) end
    elseif enemyAhead(x, y) then
        leap(hero, not footing(x + 76, y - 20, 60) and function() return x + 24 end)
    end
end

-- Heads right until the scene changes.
function bot.playLevel()
    local scene, deadline = bot.scene, Time.GetSeconds() + 90
    while bot.scene == scene do
        local hero = Entity.FindByTag("Hero")
        if hero then advance(hero) end
        assert(Time.GetSeconds() < deadline, "stuck in " .. scene)
        WaitTicks(1)
    end
    Input.Set("MoveX", 0)
end

return bot
