-- same_table.lua OURS THEIRS: all that Tiled's export says must be in ours too. Ours may say more,
-- as later releases of Tiled do.
local about_the_file = { version = true, tiledversion = true }

local function compare(ours, theirs, place)
    if type(theirs) == "number" and type(ours) == "number" then
        assert(math.abs(ours - theirs) <= 1e-5 * math.abs(theirs) and
            (math.type(theirs) == "float" or math.abs(ours - theirs) < 1), place)
    elseif type(theirs) ~= "table" or type(ours) ~= "table" then
        assert(ours == theirs, ("%s is %s, not %s"):format(place, ours, theirs))
    else
        assert(#ours == #theirs, ("%s has %d items, not %d"):format(place, #ours, #theirs))
        for key, value in pairs(theirs) do
            if not about_the_file[key] then
                compare(ours[key], value, place .. "." .. key)
            end
        end
    end
end

compare(dofile(arg[1]), dofile(arg[2]), "map")
