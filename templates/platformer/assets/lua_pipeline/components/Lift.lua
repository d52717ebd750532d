-- Glides out and back. Any collider that moves carries the bodies that stand on it.
RegisterComponent({
    name = "Lift",
    fields = {
        { name = "Travel", type = "vec2", default = { 96, 0 }, unit = "px" },
        { name = "Seconds", type = "float", default = 5, min = 0.1, tooltip = "There and back." },
    },
    onAdd = function(lift, state)
        state.x, state.y, state.layer = Entity.GetPosition(lift)
        state.angle = 0
    end,
    onUpdate = function(lift, dt, state)
        local path = Entity.Get(lift, "Lift")
        state.angle = state.angle + 2 * math.pi * dt / path.Seconds
        local share = (1 - math.cos(state.angle)) / 2
        Entity.SetPosition(lift, state.x + path.Travel.x * share, state.y + path.Travel.y * share, state.layer)
    end,
})
