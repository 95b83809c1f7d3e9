-- Prints the time, the count and the sum of the indices for one filter.
local shared = require "shared"
local below = shared.below

local kinds = {
  {Character = true, Man = true}, {Character = true, Woman = true},
  {Character = true, Man = true, Sheriff = true}, {Character = true, Man = true, PianoPlayer = true},
  {Character = true, Woman = true, SaloonOwner = true},
  {Character = true, Woman = true, Mother = true}, {}, {},
}
local people = {"man_hat", "woman", "bandit", "sheriff"}
local things = {"tree_green", "tree_red", "tree_pot_green", "barrel"}

local objects = {}
for id = 1, 100000 do
  local is = kinds[below(8) + 1]
  local object = {id = id, is = is, x = below(256) + 0.5, y = below(256) + 0.5}
  object.asset = (is.Character and people or things)[below(4) + 1]
  object.money, object.health, object.ally = below(10), below(5), below(10) == 0
  objects[id] = object
end

local filters = {
  function(o)
    local is = o.is
    return is.Character and not is.Player and not is.PianoPlayer and not is.SaloonOwner
      and not o.ally and o.health > 0
  end,
  function(o)
    local is = o.is
    return (is.Man or is.Woman) and not is.Sheriff and not is.Player and o.money == 5
  end,
  function(o) return o.asset:find("tree", 1, true) and o.asset:find("green", 1, true) end,
  function(o) return o.is.Mother and o.x >= 64 and o.x < 128 and o.y >= 64 and o.y < 128 end,
}

local matches = filters[tonumber(arg[1])]
local function select()
  local ids, count = {}, 0
  for i = 1, #objects do
    if matches(objects[i]) then
      count = count + 1
      ids[count] = objects[i].id
    end
  end
  return ids
end

local ids, sum = select(), 0
for _, id in ipairs(ids) do sum = sum + id end
print(shared.time_of(select), #ids, sum)
