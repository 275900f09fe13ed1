-- OSRM's car profile, changed to a three-axle refuse truck.
local car = require('car')
local car_setup = car.setup

function car.setup()
  local profile = car_setup()
  profile.vehicle_height = 3.6
  profile.vehicle_width = 2.55
  profile.vehicle_length = 10
  profile.vehicle_weight = 26000
  profile.vehicle_max_speed = 80
  profile.access_tags_hierarchy = Sequence { 'hgv', 'motor_vehicle', 'vehicle', 'access' }
  profile.restrictions = Sequence { 'hgv', 'motor_vehicle', 'vehicle' }
  profile.properties.u_turn_penalty = 60
  return profile
end

return car
