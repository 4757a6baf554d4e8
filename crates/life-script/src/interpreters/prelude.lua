-- Runs before every script. It gets the commands, the folders of packages, three functions of the host, and the
-- error that ends a script without a fault.
local commands, folders, is_stopped, set_exit_status, quick_setcell, aborted = ...

-- A command returns true and its results, or false and a message. Scripts expect an error to be a plain string.
local function results(is_done, ...)
    if is_done then return ... end
    error(..., 2)
end

-- Between this function and the script there is a function of the host, so the script is at level 3.
local setcell = quick_setcell(function(...)
    local is_done, message = commands.setcell(...)
    if not is_done then error(message, 3) end
end)

function golly()
    local g = {}
    for name, command in pairs(commands) do
        g[name] = function(...) return results(command(...)) end
    end
    g.setcell = setcell
    return g
end

for _, folder in ipairs(folders) do
    package.path = package.path .. ";" .. folder .. "?.lua;" .. folder .. "?/init.lua"
end

-- This ends the script, and not the program around it.
function os.exit(status)
    set_exit_status(status == false and 1 or tonumber(status) or 0)
    error(aborted, 0)
end

-- The host can interrupt only the main thread, so each coroutine looks for itself whether the script has been stopped.
local function check()
    if is_stopped() then error(aborted, 0) end
end

for _, name in ipairs({"create", "wrap"}) do
    local make = coroutine[name]
    coroutine[name] = function(body)
        return make(function(...)
            debug.sethook(check, "", 100000)
            return body(...)
        end)
    end
end
