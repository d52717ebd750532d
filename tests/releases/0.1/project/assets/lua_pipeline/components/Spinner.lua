local keepsakes = Save.Keep("keepsakes", { found = 0 })
Events.On("Found", function() keepsakes.found = keepsakes.found + 1 end)

RegisterComponent({
    name = "Spinner",
    fields = { { name = "Speed", type = "range", min = 0, max = 720, default = 90 } },
    onUpdate = function(entity, dt)
        local rotation = Entity.Get(entity, "Transform").Rotation
        rotation.y = (rotation.y + Entity.Get(entity, "Spinner").Speed * dt) % 360
    end,
})
