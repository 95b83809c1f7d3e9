-- Prints the time of the loop, and its result.
local shared = require "shared"

local game = {i = 0, gold = 0, debt = 0, price = 0, stock = 0}
local function loop()
  local v = game
  v.i, v.gold, v.debt, v.stock = 0, 0, 0, 0
  while v.i < 10000 do
    v.i = v.i + 1
    v.price = v.i % 7 * 3
    v.gold = v.gold + v.price
    v.debt = v.gold - v.i
    v.stock = v.stock + 2
    v.gold = v.gold - 1
  end
end

loop()
print(shared.time_of(loop), game.gold + game.debt + game.stock)
