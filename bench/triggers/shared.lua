local shared = {}

-- The same numbers as `below` in triggers.c.
local state = 1
function shared.below(count)
  state = state * 48271 % 2147483647
  return state % count
end

-- The same method as `time_of` in measure.c.
function shared.time_of(work)
  local least, calls, rounds = math.huge, 1, 0
  while rounds < 7 do
    local start = os.clock()
    for _ = 1, calls do work() end
    local taken = os.clock() - start
    if taken < 0.04 then
      calls = calls * 2
    else
      least, rounds = math.min(least, taken / calls), rounds + 1
    end
  end
  return least
end

return shared
