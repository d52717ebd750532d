-- Shows one of the run's numbers in a UILabel.
local run = require("run")

local function show(label)
    local readout = Entity.Get(label, "Readout")
    Entity.Get(label, "UILabel").Text = readout.Format:format(run[readout.Of])
end

RegisterComponent({
    name = "Readout",
    fields = {
        { name = "Of", type = "enum", values = { "score", "coins", "lives" } },
        { name = "Format", type = "string", default = "%d" },
    },
    onAdd = show,
    onUpdate = show,
})
