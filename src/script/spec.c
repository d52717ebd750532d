#include "script/spec.h"

#include "core/encoding.h"
#include "script/run.h"

#include <string.h>

static const char *closest_key(const char *key, const char *const *known)
{
    const char *similar = NULL;
    for (; *known; known++) {
        if (strcmp(key, *known) == 0) {
            return *known;
        }
        similar = sp_is_misspelling(key, *known) ? *known : similar;
    }
    return similar;
}

void sp_spec_check_keys(const sp_spec *spec, const char *const *known)
{
    lua_State *lua = spec->lua;
    for (lua_pushnil(lua); lua_next(lua, spec->index); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "(no name)";
        const char *meant = closest_key(key, known);
        if (meant && strcmp(meant, key) == 0) {
            continue;
        }
        sp_script_warn(lua, lua_pushfstring(lua, "%s: %s is unknown, and has no effect%s%s%s", spec->what, key,
                                            meant ? "; did you mean " : "", sp_or_empty(meant), meant ? "?" : ""));
        lua_pop(lua, 1);
    }
}

/// Pushes the key's value and returns true, unless it is absent.
static bool push_if_present(const sp_spec *spec, const char *key, int wanted)
{
    int type = lua_getfield(spec->lua, spec->index, key);
    if (type == LUA_TNIL) {
        lua_pop(spec->lua, 1);
        return false;
    }
    if (type != wanted) {
        luaL_error(spec->lua, "%s: %s is a %s; it must be a %s", spec->what, key, lua_typename(spec->lua, type),
                   lua_typename(spec->lua, wanted));
    }
    return true;
}

const char *sp_spec_text(const sp_spec *spec, const char *key)
{
    if (!push_if_present(spec, key, LUA_TSTRING)) {
        return NULL;
    }
    size_t length = 0;
    const char *text = lua_tolstring(spec->lua, -1, &length);
    if (length > 4000 || sp_utf8_valid_length(text, length) != length) {
        luaL_error(spec->lua, "%s: %s must be UTF-8 text of 4000 bytes at most", spec->what, key);
    }
    text = sp_arena_strdup(spec->arena, text);
    lua_pop(spec->lua, 1);
    return text;
}

const char *sp_spec_name(const sp_spec *spec)
{
    const char *name = sp_spec_text(spec, "name");
    if (!name || !sp_is_identifier(name)) {
        luaL_error(spec->lua, "%s: name must be up to 64 letters, digits and underscores, and not start with a digit",
                   spec->what);
    }
    return name;
}

bool sp_spec_number(const sp_spec *spec, const char *key, double *number)
{
    if (!push_if_present(spec, key, LUA_TNUMBER)) {
        return false;
    }
    *number = lua_tonumber(spec->lua, -1);
    lua_pop(spec->lua, 1);
    if (isnan(*number)) {
        luaL_error(spec->lua, "%s: %s is not a number", spec->what, key);
    }
    return true;
}

bool sp_spec_bool(const sp_spec *spec, const char *key, bool *flag)
{
    if (!push_if_present(spec, key, LUA_TBOOLEAN)) {
        return false;
    }
    *flag = lua_toboolean(spec->lua, -1);
    lua_pop(spec->lua, 1);
    return true;
}
