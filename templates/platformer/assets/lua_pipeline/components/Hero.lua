-- The fox. Its PlatformerBody does the running and jumping; this says what happens when it touches things.
local run = require("run")
local stage = require("stage")

local HAZARDS = { ["^"] = true, ["~"] = true }

local function collect(column, row)
    run.coins, run.score = run.coins + 1, run.score + 10
    stage.effect("sparkle", stage.foot(column, row))
    Audio.PlaySound("builtin:coin", 0.6)
end

local function die(hero, state)
    state.done = true
    run.lives = run.lives - 1
    stage.knockOut(hero)
    Entity.Get(hero, "Sprite").animation = "hurt"
    Camera2D.Shake(0.9)
    Audio.PlaySound("builtin:hurt")
    Events.Emit("HeroDied", hero)
end

local function meetEnemy(hero, state, enemy)
    local body = Entity.Get(hero, "PlatformerBody")
    local _, heroY = Entity.GetPosition(hero)
    local x, y = Entity.GetPosition(enemy)
    if body.Velocity.y < 0 or heroY > y - 2 then
        return die(hero, state)
    end
    body.Velocity.y = body.Jump and -330 or -220
    run.score = run.score + Entity.Get(enemy, "Enemy").Points
    stage.effect("puff", x, y - 6)
    Camera2D.Shake(0.5)
    Audio.PlaySound("builtin:stomp")
    Events.Emit("Stomped", enemy)
end

local function touch(hero, state, event)
    if event.Key == "o" then
        TileMap.Set(event.Trigger, event.Column, event.Row, " ")
        collect(event.Column, event.Row)
    elseif HAZARDS[event.Key] then
        die(hero, state)
    elseif Entity.Has(event.Trigger, "Enemy") then
        meetEnemy(hero, state, event.Trigger)
    elseif Entity.GetTag(event.Trigger) == "Lantern" then
        Events.Emit("LanternReached", event.Trigger)
    elseif Entity.GetTag(event.Trigger) == "Flag" then
        state.done = true
        Entity.Add(hero, "PlatformerBody", { PlayerControlled = false, Move = { 0, 0 } })
        Events.Emit("FlagReached")
    end
end

local function hit(hero, event)
    if event.Side == "CEILING" and event.Key == "?" then
        TileMap.Set(event.Other, event.Column, event.Row, "x")
        collect(event.Column, event.Row - 1)
        Camera2D.Shake(0.4)
    elseif event.Side == "FLOOR" and event.Speed > 200 then
        local x, y = Entity.GetPosition(hero)
        stage.effect("puff", x, y)
    end
end

local function animate(hero)
    local body, sprite = Entity.Get(hero, "PlatformerBody"), Entity.Get(hero, "Sprite")
    if sprite.animation == "hurt" then return end
    if body.Move.x ~= 0 then sprite.flipX = body.Move.x < 0 end
    if body.OnGround then
        sprite.animation = math.abs(body.Velocity.x) > 5 and "run" or "idle"
    else
        sprite.animation = body.Velocity.y < 0 and "jump" or "fall"
    end
end

RegisterComponent({
    name = "Hero",
    onAdd = function(hero, state)
        Events.On("TriggerEnter2D", function(event)
            if event.Other == hero and not state.done then touch(hero, state, event) end
        end)
        Events.On("PlatformerHit", function(event)
            if event.Entity == hero then hit(hero, event) end
        end)
        Events.On("PlatformerJumped", function(event)
            if event.Entity == hero then Audio.PlaySound("builtin:jump", 0.5) end
        end)
    end,
    onUpdate = function(hero, _, state)
        local _, y = Entity.GetPosition(hero)
        local level = Entity.Get(Entity.FindByTag("Camera"), "Camera2D").bounds
        if y > level.height + stage.CELL and not state.done then die(hero, state) end
        animate(hero)
    end,
})
