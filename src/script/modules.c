// require: the project's own Lua files, and nothing else.
#include "script/files.h"

#include "core/path.h"
#include "script/meter.h"

#include <string.h>

enum {
    SEARCH_COST = 2000,
};

static const char *const places[] = {"scripts/", "assets/lua_pipeline/", "assets/", ""};
static const char *const endings[] = {".lua", "/init.lua"};

/// The module's name as a path; NULL if it could lead out of the project.
static const char *to_path(const char *name, sp_arena *arena)
{
    if (name[0] == '\0' || strchr("./\\", name[0]) || strstr(name, "..") || strchr(name, ':') || strlen(name) > 200) {
        return NULL;
    }
    size_t length = strlen(name) - (sp_path_has_extension(name, ".lua") ? strlen(".lua") : 0);
    char *path = sp_arena_strndup(arena, name, length);
    for (char *at = path; *at; at++) {
        if (*at == '.' || *at == '\\') {
            *at = '/';
        }
    }
    return path;
}

static sp_script_file *find_module(sp_scripts *scripts, const char *path)
{
    for (size_t i = 0; i < SP_COUNT(places) * SP_COUNT(endings); i++) {
        char *typed = sp_format("%s%s%s", places[i / SP_COUNT(endings)], path, endings[i % SP_COUNT(endings)]);
        char *name = sp_path_in_project(typed);
        char *whole = sp_path_join(scripts->desc.root, sp_or_empty(name));
        sp_script_file *file = sp_file_kind_of(whole) == SP_FILE_REGULAR ? sp_files_get(scripts, name, true) : NULL;
        if (!file && name) {
            sp_files_await(scripts, name);
        }
        free(whole);
        free(name);
        free(typed);
        if (file) {
            return file;
        }
    }
    return NULL;
}

/// A table from the names asked for to their files spares the search.
static sp_script_file *check_module(lua_State *lua, const char *name)
{
    sp_scripts *scripts = sp_scripts_of(lua);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, "modules");
    lua_getfield(lua, -1, name);
    sp_script_file *file = lua_touserdata(lua, -1);
    if (file && !file->stale) {
        return file;
    }
    sp_meter_burn(lua, SEARCH_COST);
    const char *path = to_path(name, &scripts->scratch);
    if (!path) {
        luaL_error(lua, "require: \"%s\" is not the name of a module inside the project", name);
    }
    file = find_module(scripts, path);
    if (!file) {
        luaL_error(lua,
                   "require: there is no %s.lua in scripts/, assets/lua_pipeline/, assets/ or the project's folder",
                   path);
    }
    lua_pushlightuserdata(lua, file);
    lua_setfield(lua, -3, name);
    return file;
}

static int require(lua_State *lua)
{
    sp_scripts *scripts = sp_scripts_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    sp_script_file *file = check_module(lua, name);
    if (file->loading) {
        return luaL_error(lua, "require: %s requires itself, directly or through others", file->name);
    }
    if (file->stale) {
        scripts->caller = lua;
        sp_source source;
        sp_source_read(&source, scripts->desc.root, file->name);
        sp_files_load(scripts, file, &source);
        sp_source_deinit(&source);
    }
    if (file->broken) {
        return luaL_error(lua, "require: %s failed to load", file->name);
    }
    if (lua_rawgeti(lua, LUA_REGISTRYINDEX, file->result) == LUA_TNIL) {
        lua_pushboolean(lua, true);
    }
    return 1;
}

const sp_lua_function sp_module_functions[] = {
    {{.name = "require",
      .doc =
          "Runs one of the project's Lua files, once, and gives what it returned. \"a.b\" is a/b.lua or a/b/init.lua "
          "in scripts/, assets/lua_pipeline/, assets/ or the project's folder.",
      .params = {{"module", SP_SLOT_TEXT}},
      .results = {{"value", SP_SLOT_SCRIPT, .type = "any"}}},
     require},
    {{0}, NULL},
};
