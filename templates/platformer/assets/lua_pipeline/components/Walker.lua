-- Walks to and fro, and turns at walls and edges.
RegisterComponent({
    name = "Walker",
    onUpdate = function(walker)
        local body = Entity.Get(walker, "PlatformerBody")
        local x, y = Entity.GetPosition(walker)
        local ahead = x + 8 * body.Move.x
        local atEdge = body.OnGround and not Physics2D.Raycast(ahead, y - 2, ahead, y + 2)
        if body.Wall ~= 0 or atEdge then
            body.Move.x = -body.Move.x
            body.Velocity.x = 0
        end
        Entity.Get(walker, "Sprite").flipX = body.Move.x < 0
    end,
})
