-- OSRM's car profile, changed to a three-axle refuse truck.
--
-- To the truck a way is open, closed or limited. It enters a limited way to serve it, and drives
-- through only where there is no other road.
local car = require('car')
local Handlers = require('lib/way_handlers')
local Measure = require('lib/measure')

local OPEN, LIMITED, CLOSED = 1, 2, 3
local WEIGHT_KG, AXLE_LOAD_KG = 26000, 11500

local WEIGHT_LIMITS = {
  maxweight = WEIGHT_KG,
  maxweightrating = WEIGHT_KG,
  maxaxleload = AXLE_LOAD_KG,
}
local FOR_SERVING = { 'destination', 'delivery', 'private', 'permit', 'waste', 'garbage' }
local WORKING_DAY = { from = 6 * 60, to = 18 * 60 }

local car_setup = car.setup

function car.setup()
  local profile = car_setup()
  profile.vehicle_height = 3.6
  profile.vehicle_width = 2.55
  profile.vehicle_length = 10
  profile.vehicle_weight = WEIGHT_KG
  profile.vehicle_max_speed = 80
  profile.access_tags_hierarchy = Sequence { 'hgv', 'motor_vehicle', 'vehicle', 'access' }
  profile.restrictions = Sequence { 'hgv', 'motor_vehicle', 'vehicle' }
  profile.properties.u_turn_penalty = 60
  profile.speeds.highway.pedestrian = 5
  -- A stop may be on a private service road.
  profile.service_access_tag_blacklist = Set {}
  -- ASO never asks to avoid tolls or ferries, and each such choice is one more graph to build.
  profile.excludable = Sequence {}
  return profile
end

-- Reading tags

local function tag(way, key, direction, suffix)
  suffix = suffix or ''
  return way:get_value_by_key(key .. ':' .. direction .. suffix)
    or way:get_value_by_key(key .. suffix)
end

-- The pairs of "none @ destination; 7.5 @ (Mo-Fr 22:00-06:00; Su)". Those with a year are road
-- works, which a graph outlasts.
local function conditionals(way, key, direction)
  local found = {}
  local text = tag(way, key, direction, ':conditional')
  if not text then
    return found
  end
  text = text:gsub('%b()', function(inner) return (inner:gsub(';', ',')) end)
  for value, condition in text:gmatch('%s*([^;@]-)%s*@([^;]*)') do
    if not condition:find('20%d%d %a') then
      table.insert(found, { value = value, condition = condition })
    end
  end
  return found
end

local function is_for_serving(text)
  for _, word in ipairs(FOR_SERVING) do
    if text:find(word, 1, true) then
      return true
    end
  end
  return false
end

local function has_hours(condition)
  return condition:find('%d:%d%d') ~= nil
end

-- False for what holds only at night, at weekends, or for heavier vehicles.
local function may_hold_at_work(condition)
  local tonnes = condition:match('weight%a*%s*>=?%s*([%d.]+)')
  if tonnes and (tonumber(tonnes) or 0) * 1000 > WEIGHT_KG then
    return false
  end
  local names_weekend = condition:find('Sa') or condition:find('Su') or condition:find('PH')
  local names_weekday = condition:find('Mo') or condition:find('Tu') or condition:find('We')
    or condition:find('Th') or condition:find('Fr')
  if names_weekend and not names_weekday then
    return false
  end
  for h1, m1, h2, m2 in condition:gmatch('(%d+):(%d%d)%s*%-%s*(%d+):(%d%d)') do
    local from, to = h1 * 60 + m1, h2 * 60 + m2
    local starts_before_evening, ends_after_morning = from < WORKING_DAY.to, to > WORKING_DAY.from
    local passes_midnight = to <= from
    if starts_before_evening and ends_after_morning
      or passes_midnight and (starts_before_evening or ends_after_morning) then
      return true
    end
  end
  return not has_hours(condition)
end

local function is_bridge(way)
  local bridge = way:get_value_by_key('bridge')
  return bridge ~= nil and bridge ~= 'no'
end

-- Weight

local function is_below(limit, kilograms)
  local most = Measure.get_max_weight(limit)
  return most ~= nil and most < kilograms
end

-- On a street a limit keeps through traffic out. On a bridge it is what the bridge bears, unless
-- the sign itself lets the truck over.
local function by_limit(way, key, kilograms, direction)
  local limit = tag(way, key .. ':hgv', direction) or tag(way, key, direction)
  local is_too_heavy = is_below(limit, kilograms)
  local for_destination = way:get_value_by_key(key .. ':destination')
  local is_excepted = for_destination ~= nil and not is_below(for_destination, kilograms)

  for _, each_key in ipairs { key, key .. ':hgv' } do
    for _, rule in ipairs(conditionals(way, each_key, direction)) do
      if may_hold_at_work(rule.condition) then
        if is_below(rule.value, kilograms) then
          is_too_heavy = true
        elseif is_for_serving(rule.condition) or has_hours(rule.condition) then
          is_excepted = true
        end
      end
    end
  end

  if not is_too_heavy then
    return OPEN
  end
  return is_bridge(way) and not is_excepted and CLOSED or LIMITED
end

local function by_weight(way, direction)
  local verdict = OPEN
  for key, kilograms in pairs(WEIGHT_LIMITS) do
    verdict = math.max(verdict, by_limit(way, key, kilograms, direction))
  end
  return verdict
end

-- Access

local function by_access_value(profile, value)
  value = resolve_access(value, profile)
  if profile.restricted_access_tag_list[value] then
    return LIMITED
  end
  return profile.access_tag_blacklist[value] and CLOSED or OPEN
end

-- What one key says with its conditions, given what the more general keys have said.
local function by_access_key(profile, way, key, direction, so_far)
  local value = tag(way, key, direction)
  local verdict = value and by_access_value(profile, value) or so_far
  -- A ban on lorries alone is there to keep through traffic out, like a weight limit.
  if key == 'hgv' and value == 'no' and so_far ~= CLOSED and not is_bridge(way) then
    verdict = LIMITED
  end
  for _, rule in ipairs(conditionals(way, key, direction)) do
    local is_ours = is_for_serving(rule.value) or is_for_serving(rule.condition)
    local meanwhile = by_access_value(profile, rule.value)
    if verdict == CLOSED and meanwhile ~= CLOSED and (is_ours or has_hours(rule.condition)) then
      verdict = LIMITED
    elseif verdict == OPEN and meanwhile ~= OPEN and may_hold_at_work(rule.condition) then
      verdict = LIMITED
    end
  end
  return verdict
end

local function by_access(profile, way, highway, direction)
  local is_road = profile.speeds.highway[highway] ~= nil or highway == nil
  if not is_road and highway ~= 'track' then
    return CLOSED
  end
  local is_zone = highway == 'pedestrian'
  local verdict = is_road and not is_zone and OPEN or CLOSED
  for _, key in ipairs { 'access', 'vehicle', 'motor_vehicle', 'goods', 'hgv' } do
    local said = by_access_key(profile, way, key, direction, verdict)
    -- On a pedestrian zone, access=yes speaks of people. A ban on vans says nothing new of lorries.
    local is_beside_the_point = key == 'access' and is_zone and said == OPEN
      or key == 'goods' and said == CLOSED
    if not is_beside_the_point then
      verdict = said
    end
  end
  return is_zone and math.max(verdict, LIMITED) or verdict
end

-- In place of the car's handlers

function Handlers.handle_weight() end

function Handlers.access(profile, way, result, data)
  for _, direction in ipairs { 'forward', 'backward' } do
    local verdict = by_access(profile, way, data.highway, direction)
    if verdict ~= CLOSED then
      verdict = math.max(verdict, by_weight(way, direction))
    end
    if verdict == CLOSED then
      result[direction .. '_mode'] = mode.inaccessible
    else
      -- The car's turn rules make entering such a way cost as much as an hour's detour.
      result[direction .. '_restricted'] = verdict == LIMITED
      -- A track has no speed of its own, and gets the default one by this.
      data[direction .. '_access'] = data.highway and 'yes'
    end
  end
  if result.forward_mode == mode.inaccessible and result.backward_mode == mode.inaccessible then
    return false
  end
end

local car_penalties = Handlers.penalties

-- Once inside, the truck leaves by the nearest way out. This weighs on the choice, not on the time.
function Handlers.penalties(profile, way, result, data)
  car_penalties(profile, way, result, data)
  for _, direction in ipairs { 'forward', 'backward' } do
    local rate = direction .. '_rate'
    if result[direction .. '_restricted'] and result[rate] > 0 then
      result[rate] = result[rate] / 3
    end
  end
end

return car
