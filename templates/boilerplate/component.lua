RegisterComponent({
    name = "NAME",
    displayName = "NAME",
    category = "Gameplay",
    description = "",
    fields = {
        -- Types: float, int, bool, string, vec2, vec3, color, range, enum and entity.
        { name = "Speed", type = "float", default = 1, tooltip = "" },
    },
    onAdd = "OnNAMEAdd",
    onUpdate = "OnNAMEUpdate",
    onRemove = "OnNAMERemove",
})

-- `state` is a table for this one entity. Unlike the fields, it is not saved.
function OnNAMEAdd(entity, state)
end

function OnNAMEUpdate(entity, dt, state)
    -- local self = Entity.Get(entity, "NAME")
    -- Entity.Translate(entity, 0, self.Speed * dt, 0)
end

function OnNAMERemove(entity, state)
end
