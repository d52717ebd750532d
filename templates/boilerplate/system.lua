RegisterSystem({
    name = "NAME",
    displayName = "NAME",
    priority = 50, -- Lower runs earlier.
    runInRuntime = true,
    runInEditor = false,
    onUpdate = "NAME_Update",
})

function NAME_Update(dt)
    -- for _, car in ipairs(Entity.Query("Vehicle")) do
    --     Debug.Log(Entity.GetTag(car), Entity.Get(car, "Vehicle").SpeedKmh)
    -- end
end
