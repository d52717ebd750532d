-- Small helpers that several components share.
local stage = { CELL = 16 }

-- The middle of a cell's bottom edge, which is where things stand.
function stage.foot(column, row)
    return (column + 0.5) * stage.CELL, (row + 1) * stage.CELL
end

function stage.spawn(prefab, x, y, changes)
    return Prefab.Spawn("assets/prefabs/" .. prefab .. ".json", { x, y, 1 }, changes)
end

-- "puff" or "sparkle"
function stage.effect(animation, x, y)
    stage.spawn("effect", x, y, { Sprite = { animation = animation } })
end

-- Throws it up, to fall off the screen: a collider with no size meets nothing.
function stage.knockOut(entity)
    Entity.Get(entity, "Collider2D").Size = { 0, 0 }
    Entity.Add(entity, "PlatformerBody", { PlayerControlled = false, Move = { 0, 0 }, Velocity = { 0, -220 } })
end

return stage
