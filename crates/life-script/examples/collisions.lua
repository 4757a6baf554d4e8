-- Lets two gliders collide at a right angle, with every delay up to a limit. The results are laid out in a row.
local g = golly()
local limit = tonumber(g.getstring("The longest delay:", "15")) or g.exit("That is not a number")

local glider = g.parse("bo$2bo$3o!")
local row = {}
for delay = 0, limit do
    g.new("Collision")
    g.putcells(glider)
    g.putcells(g.evolve(glider, delay), 16, 0, -1, 0, 0, 1)
    g.run(200)
    row = g.join(row, g.transform(g.getcells(g.getrect()), 150 * delay, 0))
end

g.new("Collisions")
g.putcells(row)
g.fit()
g.show(string.format("%d collisions leave %s cells", limit + 1, g.getpop(",")))
