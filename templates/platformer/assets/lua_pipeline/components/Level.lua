-- Goes on a level's tile map. It spawns what the map's capital letters stand for, and decides where the game goes next.
local run = require("run")
local stage = require("stage")

local PREFABS = { P = "hero", B = "beetle", W = "bee", L = "lantern", F = "flag" }

-- Returns the size of the level, in pixels.
local function populate(map)
    local columns, rows = TileMap.GetSize(map)
    for row = 0, rows - 1 do
        for column = 0, columns - 1 do
            local prefab = PREFABS[TileMap.Get(map, column, row)]
            if prefab then
                TileMap.Set(map, column, row, " ")
                stage.spawn(prefab, stage.foot(column, row))
            end
        end
    end
    return columns * stage.CELL, rows * stage.CELL
end

RegisterComponent({
    name = "Level",
    fields = { { name = "Next", type = "string", tooltip = "The scene that the flag leads to." } },
    onAdd = function(map)
        local width, height = populate(map)
        local hero = Entity.FindByTag("Hero")
        local startX, startY = Entity.GetPosition(hero)
        local camera = Entity.Get(Entity.FindByTag("Camera") or stage.spawn("camera", startX, startY), "Camera2D")
        camera.bounds = { 0, 0, width, height }
        camera.followTarget = hero
        Audio.PlayMusic("builtin:tune")

        Events.On("LanternReached", function(lantern)
            local sprite = Entity.Get(lantern, "Sprite")
            if sprite.animation == "lit" then return end
            sprite.animation = "lit"
            startX, startY = Entity.GetPosition(lantern)
            stage.effect("sparkle", startX, startY - 12)
            Audio.PlaySound("builtin:coin", { Pitch = 0.7 })
        end)

        Events.On("HeroDied", function(fallen)
            camera.followTarget = nil
            Wait(1.3)
            if run.lives == 0 then return Scene.Load("scenes/lost.json") end
            Entity.Destroy(fallen)
            camera.followTarget = stage.spawn("hero", startX, startY)
        end)

        Events.On("FlagReached", function()
            run.score = run.score + 500
            Audio.StopMusic(0.2)
            Audio.PlaySound("builtin:win")
            Wait(2)
            Scene.Load(Entity.Get(map, "Level").Next)
        end)
    end,
})
