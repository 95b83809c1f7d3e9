-- Prints the time of a tick, and the sum of the counters after the first 100 ticks.
local shared = require "shared"
local below = shared.below

local variables, watchers, names = {}, {}, {}
for i = 0, 99 do variables["c" .. i] = 0 end
for i = 0, 999 do
  local name = "v" .. i
  names[i], variables[name], watchers[name] = name, -1, {}
  for wanted = 0, 9 do
    local a, b, c, d, e = "c" .. below(100), "c" .. below(100), "c" .. below(100),
      "c" .. below(100), "c" .. below(100)
    table.insert(watchers[name], {
      was_true = false,
      holds = function(v) return v[name] == wanted end,
      run = function(v)
        v[a] = v[a] + 1
        v[b] = v[b] + 2
        v[c] = v[c] + 3
        v[d] = v[d] - 4
        v[e] = v[e] - 1
      end,
    })
  end
end

local function set(name, value)
  if variables[name] == value then return end
  variables[name] = value
  local list = watchers[name]
  for i = 1, #list do
    local trigger = list[i]
    local holds = trigger.holds(variables)
    if holds and not trigger.was_true then trigger.run(variables) end
    trigger.was_true = holds
  end
end

local targets, values, next_write = {}, {}, 0
for i = 1, 100000 do targets[i], values[i] = names[below(1000)], below(10) end

local function tick()
  for i = next_write + 1, next_write + 100 do set(targets[i], values[i]) end
  next_write = (next_write + 100) % 100000
end

for _ = 1, 100 do tick() end
local sum = 0
for i = 0, 99 do sum = sum + variables["c" .. i] * (i + 1) end
print(shared.time_of(tick), sum)
