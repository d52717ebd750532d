-- A puff or a sparkle goes once it has played.
Events.On("SpriteFinished", function(event)
    if Entity.GetTag(event.Entity) == "Effect" then Entity.Destroy(event.Entity) end
end)
