RegisterComponent({
    name = "Coil",
    description = "Spreads its children evenly from itself to the top of a box, to picture a spring.",
    fields = {
        { name = "Load", type = "entity" },
    },
    onUpdate = function(entity)
        local load = Entity.Get(entity, "Coil").Load
        local top = Math.Vec3(Entity.GetPosition(entity))
        local bottom = Math.Vec3(Entity.GetPosition(load)) + Math.Vec3(0, Entity.Get(load, "BoxCollider").Size.y, 0)
        local turns = Entity.GetChildren(entity)
        for i, turn in ipairs(turns) do
            Entity.SetPosition(turn, Math.Lerp(top, bottom, (i - 0.5) / #turns))
        end
    end,
})
