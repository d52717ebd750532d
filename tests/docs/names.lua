-- What the manual's examples take for granted. A page's own scene comes first.
local function named(tag, position, components)
    local entity = Entity.FindByTag(tag)
    if entity then return entity end
    entity = Entity.Create(tag)
    Entity.SetPosition(entity, position)
    for name, fields in pairs(components) do Entity.Add(entity, name, fields) end
    return entity
end

named("Ground", { 0, -0.5, 0 }, { BoxCollider = { Size = { 500, 0.5, 500 } } })
named("Boss", { 0, 0, -5 }, { NPC = {} })
local player = Mission.GetPlayer() or named("Player", { 0, 0, -2 }, { ThirdPersonController = {} })
local guard = named("Guard", { 0, 0, 10 }, { NPC = {} })
WaitTicks(30)

local names = {
    player = player,
    guard = guard,
    person = guard,
    entity = Entity.Query("Resident")[1],
    turret = guard,
    car = named("Car", { 20, 1, 0 }, { VehicleInteraction = {} }),
    door = named("Front door", { 4, 0, 9 }, { Door = {} }),
    radio = Entity.FindByTag("Radio"),
    hero = Entity.FindByTag("Hero"),
    x = 0,
    y = 0,
    from = Math.Vec3(0, 0, 0),
    to = Math.Vec3(10, 0, 5),
    muzzle = Math.Vec3(0, 1, 1),
    target = Math.Vec3(0, 1, 30),
}
return names
