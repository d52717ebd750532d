RegisterComponent({
    name = "Spinner",
    description = "Turns about the vertical.",
    fields = {
        { name = "DegreesPerSecond", type = "float", default = 30 },
    },
    onUpdate = function(entity)
        local yaw = Entity.Get(entity, "Spinner").DegreesPerSecond * Time.GetSeconds()
        Entity.Get(entity, "Transform").Rotation = Math.Vec3(0, yaw % 360, 0)
    end,
})
