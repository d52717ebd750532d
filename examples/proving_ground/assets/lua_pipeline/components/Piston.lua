RegisterComponent({
    name = "Piston",
    description = "Runs a SliderJoint's motor from one limit to the other, and back.",
    fields = {
        { name = "Speed", type = "float", default = 1, tooltip = "Metres a second" },
    },
    onUpdate = function(entity)
        local slider = Entity.Get(entity, "SliderJoint")
        local speed = Entity.Get(entity, "Piston").Speed
        if slider.Offset < slider.LowerLimit + 0.01 then
            Joint.SetSliderMotor(entity, speed, slider.MaxMotorForce)
        elseif slider.Offset > slider.UpperLimit - 0.01 then
            Joint.SetSliderMotor(entity, -speed, slider.MaxMotorForce)
        end
    end,
})
