-- A title screen, an options dialog and a HUD, around a ball that bounces.

local GROUND = 620
local GRAVITIES = { 500, 1800, 4200 }
local COLOURS = {
    { "Coral", { 0.95, 0.4, 0.35 } },
    { "Lemon", { 1, 0.88, 0.3 } },
    { "Mint", { 0.45, 0.9, 0.65 } },
    { "Sky", { 0.45, 0.75, 1 } },
    { "Violet", { 0.65, 0.45, 0.95 } },
    { "Snow", { 1, 1, 1 } },
}

local function get(tag, component)
    return Entity.Get(Entity.FindByTag(tag), component)
end

local function show(tag)
    Entity.Remove(Entity.FindByTag(tag), "Hidden")
end

local function hide(tag)
    Entity.Add(Entity.FindByTag(tag), "Hidden")
end

local buttons = {
    Play = function() hide("Title") show("HUD") end,
    Customise = function() show("Options") end,
    Settings = UI.OpenSettings,
    Quit = Game.Quit,
    Done = function() hide("Options") end,
    ["Title screen"] = function() hide("HUD") show("Title") end,
}

for _, colour in ipairs(COLOURS) do
    local name = colour[1]
    local button = Entity.Create(name)
    Entity.SetParent(button, Entity.FindByTag("Colours"))
    Entity.Add(button, "UIButton", { Text = name })
    buttons[name] = function() get("Ball", "Shape").color = colour[2] end
end

Events.On("UIClicked", function(event) buttons[event.Tag]() end)

Events.On("UIChanged", function(event)
    if event.Tag == "Size" then
        get("Ball", "Shape").radius = event.Value
    elseif event.Tag == "Hollow" then
        Entity.Add(Entity.FindByTag("Ball"), "Shape", { filled = not event.On, thickness = 6 })
    end
end)

Events.On("UIBack", function(event)
    if event.Tag == "Options" then
        hide("Options")
    end
end)

local fall, bounces = 0, 0

RegisterSystem({
    name = "Ball",
    onUpdate = function(dt)
        local ball, energy = Entity.FindByTag("Ball"), get("Energy", "UIBar")
        local x, y = Entity.GetPosition(ball)
        local floor = GROUND - get("Ball", "Shape").radius
        fall = y < floor and fall + GRAVITIES[get("Gravity", "UISlider").Value + 1] * dt or 0
        energy.Value = math.min(energy.Value + 10 * dt, energy.Max)
        if Input.WasPressed("Jump") and energy.Value >= 25 then
            fall, bounces = -800, bounces + 1
            energy.Value = energy.Value - 25
            get("Bounces", "UILabel").Text = "Bounces: " .. bounces
        end
        Entity.SetPosition(ball, (x + 400 * Input.Get("MoveX") * dt) % 1280, math.min(y + fall * dt, floor), 0)
    end,
})
