-- Hurts the fox, unless the fox comes down on it. Walker or Flyer moves it.
local stage = require("stage")

RegisterComponent({
    name = "Enemy",
    fields = { { name = "Points", type = "int", default = 100, tooltip = "For stomping on it." } },
    onAdd = function(enemy)
        Events.On("Stomped", function(stomped)
            if stomped ~= enemy then return end
            Entity.Remove(enemy, "Walker")
            Entity.Remove(enemy, "Flyer")
            Entity.Get(enemy, "Sprite").flipY = true
            stage.knockOut(enemy)
            Wait(1.5)
            Entity.Destroy(enemy)
        end)
    end,
})
