-- What the corner shop keeps under its counter. The menu is made from this table.
local story = require("story")

local shop = {}

local goods = {
    { name = "Pistol", price = 100, weapon = "Pistol", rounds = 72 },
    { name = "Body armour", price = 150 },
    { name = "Shotgun", price = 350, weapon = "Shotgun", rounds = 36 },
    { name = "SMG", price = 500, weapon = "SMG", rounds = 240 },
    { name = "Rifle", price = 900, weapon = "Rifle", rounds = 240 },
    { name = "Rocket launcher", price = 2500, weapon = "RocketLauncher", rounds = 6 },
}

local function add(parent, components)
    local entity = Mission.Spawn(story.player(), components) -- In the player's world: the shop.
    Entity.SetParent(entity, parent)
    return entity
end

-- Returns what the shopkeeper says.
local function sell(item)
    local player = story.player()
    local health = Entity.Get(player, "Health")
    if not item.weapon and health.Armor >= health.MaxArmor then return "You're already wearing my best." end
    if not Money.Spend(player, item.price) then return "No credit. Drive a few more fares." end
    if item.weapon then
        Weapon.Give(player, item.weapon, item.rounds)
        Weapon.Select(player, item.weapon)
    else
        health.Armor = health.MaxArmor
    end
    Audio.PlaySound("builtin:coin")
    return item.name .. ". You never got it here."
end

local function open()
    local menu = add(nil, { tag = "Shop menu", UIPanel = { Modal = true }, UIElement = { Size = { 480, 0 } } })
    add(menu, { UILabel = { Text = "Under the counter", Style = "HEADING" } })
    local reply = add(menu, { UILabel = { Text = "Milk? Eggs? No, I thought not.", Style = "MUTED" } })
    local on_sale = {}
    for _, item in ipairs(goods) do
        local text = ("%s  ·  $%d"):format(item.name, item.price)
        on_sale[add(menu, { tag = "Buy " .. item.name, UIButton = { Text = text } })] = item
    end
    local leave = add(menu, { tag = "Leave shop", UIButton = { Text = "Leave" } })

    local is_done = false
    local clicks = Events.On("UIClicked", function(event)
        if on_sale[event.Entity] then Entity.Get(reply, "UILabel").Text = sell(on_sale[event.Entity]) end
        is_done = event.Entity == leave
    end)
    WaitUntil(function() return is_done or Input.WasPressed("MenuBack") end)
    clicks:Cancel()
    Entity.Destroy(menu)
end

-- The shop's room is generated, so its trigger is added here, unless a save has brought it.
function shop.set_up()
    local counter = Entity.FindByTag("Shopkeeper")
    if counter and not Entity.FindByTag("Shop counter") then
        local trigger = Mission.Spawn(counter, {
            tag = "Shop counter",
            Mission = {
                TriggerType = "INTERACT", TriggerAction = "SHOW_MESSAGE", Prompt = "Buy weapons", Radius = 0.8,
            },
        })
        Entity.Translate(trigger, Entity.GetForward(counter) * 2.2)
    end
    Events.On("MissionTriggered", function(event)
        if Entity.GetTag(event.Trigger) == "Shop counter" then open() end
    end)
end

return shop
