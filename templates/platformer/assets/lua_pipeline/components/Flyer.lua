-- Flies a figure of eight round the place where it starts.
RegisterComponent({
    name = "Flyer",
    fields = {
        { name = "Reach", type = "vec2", default = { 26, 8 }, unit = "px" },
        { name = "Seconds", type = "float", default = 4, min = 0.1, tooltip = "For one round." },
    },
    onAdd = function(flyer, state)
        state.x, state.y, state.layer = Entity.GetPosition(flyer)
        state.angle = 0
    end,
    onUpdate = function(flyer, dt, state)
        local flight = Entity.Get(flyer, "Flyer")
        state.angle = state.angle + 2 * math.pi * dt / flight.Seconds
        local x = state.x + flight.Reach.x * math.sin(state.angle)
        local y = state.y + flight.Reach.y * math.sin(2 * state.angle)
        Entity.SetPosition(flyer, x, y, state.layer)
        Entity.Get(flyer, "Sprite").flipX = math.cos(state.angle) < 0
    end,
})
