-- Prints the cells of a Godot scene on standard input, by the engine's rules: the cell, where the
-- top-left corner of its picture falls, the image, the place in that, and the flips.
local scene = io.read("a")

local function section(id)
    return (scene .. "\n"):match('id="' .. id .. '"%]\n(.-\n)\n')
end

local function pair(text, key)
    local x, y = text:match(key .. " = Vector2i?%((.-), (.-)%)")
    return tonumber(x or 0), tonumber(y or 0)
end

local tile_set = section(scene:match('tile_set = SubResource%("(.-)"%)'))
local shape, layout, axis = tile_set:match("shape = (%d).*layout = (%d).*axis = (%d)")
local width, height = pair(tile_set, "tile_size")

local function centre(x, y)
    if axis == "1" then x, y = y, x end
    if layout == "5" then
        x, y = (x - y) / 2, x + y
    elseif shape ~= "0" and y % 2 ~= tonumber(layout) then
        x = x + 0.5
    end
    y = y * (({ ["1"] = 0.5, ["3"] = 0.75 })[shape] or 1)
    if axis == "1" then x, y = y, x end
    return (x + 0.5) * width, (y + 0.5) * height
end

local function print_cell(node, x, y, source, column, row, alternative)
    local atlas = section(tile_set:match("sources/" .. source .. ' = SubResource%("(.-)"%)'))
    local image = scene:match('path="([^\n]*)" id="' .. atlas:match('ExtResource%("(.-)"%)') .. '"')
    local tile = ("\n%d:%d/%d"):format(column, row, alternative & 0xfff)
    assert(atlas:find(tile .. " = 0\n"), "no such tile")
    local flips = ""
    for bit, name in ipairs { "flip_h", "flip_v", "transpose" } do
        if alternative >> 11 + bit & 1 == 1 or atlas:find(tile .. "/" .. name .. " = true") then
            flips = flips .. ("hvd"):sub(bit, bit)
        end
    end
    local w, h = pair(atlas, "texture_region_size")
    if flips:find("d") then w, h = h, w end
    local centre_x, centre_y = centre(x, y)
    local origin_x, origin_y = pair(atlas, tile .. "/texture_origin")
    local node_x, node_y = pair(node, "position")
    print(("%d,%d %g,%g %s %d:%d+%s"):format(x, y, node_x + centre_x - origin_x - w / 2,
        node_y + centre_y - origin_y - h / 2, image, column, row, flips))
end

for node, list in scene:gmatch('type="TileMapLayer"(.-)tile_map_data = PackedByteArray%((.-)%)') do
    local bytes = list:gsub("(%d+),? ?", string.char)
    assert(string.unpack("<I2", bytes) == 0 and #bytes % 12 == 2)
    for at = 3, #bytes, 12 do
        print_cell(node, string.unpack("<i2i2I2I2I2I2", bytes, at))
    end
end
