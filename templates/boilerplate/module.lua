-- Other files load this with: local NAME = require("NAME")
local NAME = {}

function NAME.Greet(who)
    Debug.Log("Hello, " .. who)
end

return NAME
