-- What the missions share. A place is an entity, or the tag of one in scenes/main.json.
local story = { player = Mission.GetPlayer }

function story.at(place)
    return Math.Vec3(Entity.GetPosition(type(place) == "string" and Entity.FindByTag(place) or place))
end

function story.distance(from, to)
    return Math.Distance(story.at(from), story.at(to))
end

-- A cutscene round the player, with no passers-by in front of the camera.
function story.play(cutscene)
    local set = Mission.CloseOff(story.player(), 24)
    Cutscene.PlayAndWait(cutscene)
    Entity.Destroy(set)
end

-- Stands the player before someone, and plays their cutscene.
function story.meet(name, cutscene)
    local player, mark = story.player(), Entity.FindChild(Entity.FindByTag(name), "Mark")
    local facing = Entity.GetForward(mark)
    Vehicle.Leave(player)
    Entity.SetPosition(player, story.at(mark))
    Entity.Get(player, "Transform").Rotation = { 0, math.deg(math.atan(facing.x, facing.z)), 0 }
    story.play(cutscene)
end

-- Lines are said one after another, while the game goes on.
function story.chat(lines)
    return Spawn(function()
        for _, line in ipairs(lines) do
            Mission.Say(line, 4.5)
            Wait(6)
        end
    end)
end

-- One of the kit's cars, at the entity with that tag.
function story.car(place, model, paint)
    return Mission.Spawn(place, {
        tag = "Story car",
        Mesh = { FilePath = "builtin:" .. model, Materials = { Paint = { Color = paint } } },
        Vehicle = { Handling = "builtin:" .. (model == "taxi" and "sedan" or model) },
        VehicleInteraction = {},
    })
end

function story.person(place, model)
    return Mission.Spawn(place, {
        Mesh = { FilePath = "builtin:" .. model },
        NPC = { State = "IDLE", CanWander = false, CanFlee = false },
    })
end

-- One of Mr. Plum's people.
function story.violet(place, weapon)
    local violet = story.person(place, "gang_1")
    Entity.Add(violet, "Faction", { Name = "Violets" })
    Entity.Add(violet, "NPC", { IsAggressive = true })
    Entity.Add(violet, "Inventory", { Accuracy = 0.3 })
    if weapon then Weapon.Give(violet, weapon) end
    return violet
end

-- The points of the race's circuit.
function story.circuit()
    local points = {}
    for number, gate in ipairs(Entity.FindAllByTag("Race gate")) do points[number] = story.at(gate) end
    return points
end

-- Thins the traffic and the crowds everywhere, until the mission ends.
function story.quieten(share)
    Mission.Spawn("Rank", { DensityZone = { Size = { 5000, 5000 }, Traffic = share, Pedestrians = share } })
end

return story
