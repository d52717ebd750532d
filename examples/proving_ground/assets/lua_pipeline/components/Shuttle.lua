RegisterComponent({
    name = "Shuttle",
    description = "Glides to and fro. On a kinematic body, it carries what stands there.",
    fields = {
        { name = "Travel", type = "vec3", default = { 0, 0, 5 }, tooltip = "From one end to the other" },
        { name = "Period", type = "range", default = 10, min = 0.1, max = 600, tooltip = "Seconds, there and back" },
    },
    onUpdate = function(entity, dt)
        local self = Entity.Get(entity, "Shuttle")
        local function share_at(seconds)
            return (1 - math.cos(2 * math.pi * seconds / self.Period)) / 2
        end
        local now = Time.GetSeconds()
        Entity.Translate(entity, self.Travel * (share_at(now + dt) - share_at(now)))
    end,
})
