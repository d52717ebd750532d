RegisterComponent({
    name = "Rearm",
    description = "Lights an ExplosionForce's fuse again after each blast.",
    fields = {},
    onUpdate = function(entity)
        Entity.Get(entity, "ExplosionForce").Detonate = true
    end,
})
