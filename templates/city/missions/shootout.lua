-- Cooking the Books: a fight through the warehouse, and another on the way out.
local story = require("story")

local function places(group)
    return Entity.GetChildren(Entity.FindByTag(group))
end

local function post_violets(group, weapons)
    local violets = {}
    for number, post in ipairs(places(group)) do violets[number] = story.violet(post, weapons[number]) end
    return violets
end

-- A crate of fireworks is anything with Health that sends a Blast when it dies.
for _, spot in ipairs(places("Fireworks spots")) do
    Mission.Spawn(spot, {
        tag = "Fireworks",
        Mesh = { Texture = "builtin:crate", Color = { 1, 0.2, 0.15 } },
        BoxCollider = {},
        Health = { Health = 20 },
    })
end
Events.On("Died", function(death)
    if Entity.IsValid(death.Target) and Entity.GetTag(death.Target) == "Fireworks" then
        local position = story.at(death.Target)
        Entity.Destroy(death.Target)
        Events.Emit("Blast", { Source = story.player(), Position = position, Radius = 5 })
    end
end)

Mission.Stage("briefing", function()
    story.meet("Juno", "Shootout")
    Weapon.Give(story.player(), "Pistol", 120)
end)

Mission.Stage("get there", function()
    Mission.GoTo("Warehouse door", "Go to Plum's warehouse.", 3)
end)

Mission.Stage("fight", function()
    local guards = post_violets("Guard posts", { "Pistol", "Pistol", "Shotgun", "SMG" })
    Mission.SetObjective("Go inside.")
    WaitUntil(function() return Interior.GetCurrent() == "Warehouse" end)
    Mission.Say("Violet: We didn't order a cab!")
    Mission.Defeat(guards, "Deal with the guards.")
    Mission.Collect(Mission.Spawn("Ledger spot", { Pickup = { Type = "MISSION" } }), "Take the ledger.")
end)

Mission.Stage("get out", function()
    local ambush = post_violets("Ambush posts", { "Pistol", "SMG", "Pistol" })
    for _, violet in ipairs(ambush) do NPC.Attack(violet, story.player()) end
    Mission.Say("Violet: That's the boss's book! He hasn't finished it!")
    Mission.Defeat(ambush, "Fight your way out.")
    Mission.GoTo("Warehouse door", "Leave with the ledger.", 4)
end)

Mission.Pass(900)
