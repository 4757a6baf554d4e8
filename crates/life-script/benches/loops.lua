-- Times the two loops that scripts spend their time in. It runs under `life script` and in Golly's window.
local g = golly()

local function timed(name, work)
    local start = g.millisecs()
    local result = work()
    print(string.format("%s: %.2f s, result %d", name, (g.millisecs() - start) / 1000, result))
end

-- This clears the cells and does not call `new`, which takes 7 ms in Golly's window.
timed("10,000 collisions", function()
    g.new("")
    local glider, total = g.parse("bo$2bo$3o!"), 0
    for number = 0, 9999 do
        if not g.empty() then g.select(g.getrect()); g.clear(0) end
        g.putcells(glider)
        g.putcells(g.evolve(glider, number % 4), 20 + number // 4 % 25, number // 100 % 10 - 5, -1, 0, 0, 1)
        g.run(256)
        total = total + tonumber(g.getpop()) + #g.getcells(g.getrect())
    end
    return total
end)

timed("A million cells", function()
    g.new("")
    for y = 0, 999 do
        for x = 0, 999 do g.setcell(x, y, (x * x + y) % 3 % 2) end
    end
    return tonumber(g.getpop())
end)
io.stdout:flush()
os.exit()
