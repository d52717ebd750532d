#include "script/source.h"

#include "core/hash.h"
#include "core/path.h"
#include "reflect/json.h"
#include "script/check_text.h"
#include "script/meter.h"
#include "script/values.h"

#include <string.h>

#define HEADER_START "--[[PIPELINE"
#define HEADER_END "PIPELINE_END]]"
#define SPACES " \t\r\n"

enum {
    MAX_SOURCE_SIZE = 16 << 20,
};

static void blank(char *from, const char *to)
{
    for (; from < to; from++) {
        if (*from != '\n' && *from != '\r') {
            *from = ' ';
        }
    }
}

/// The header is cut out by its own markers, because a ]] inside it would end it early as a Lua comment.
static void take_header(sp_source *source)
{
    char *text = source->text.chars;
    if (text[0] == '#') {
        blank(text, text + strcspn(text, "\r\n"));
    }
    char *start = text + strspn(text, SPACES);
    const char *end = strncmp(start, HEADER_START, strlen(HEADER_START)) == 0 ? strstr(start, HEADER_END) : NULL;
    const char *inside = start + strlen(HEADER_START);
    if (end && end >= inside) {
        source->header = sp_format("%.*s", (int)(end - inside), inside);
        blank(start, end + strlen(HEADER_END));
    }
}

void sp_source_read(sp_source *source, const char *root, const char *name)
{
    *source = (sp_source){0};
    char *path = sp_path_join(sp_or_empty(root), name);
    bool escapes = root && sp_file_kind_of(path) != SP_FILE_MISSING && !sp_file_is_inside(path, root);
    source->readable = escapes
                           ? sp_fail(&source->fault, SP_ERR_IO, "%s: it is a link to a file outside the project", name)
                           : sp_file_read_text(path, MAX_SOURCE_SIZE, &source->text, &source->fault);
    free(path);
    sp_text_append(&source->text, "");
    source->hash = sp_hash_text(source->readable ? source->text.chars : source->fault.message);
    if (source->readable) {
        take_header(source);
    }
}

void sp_source_deinit(sp_source *source)
{
    sp_text_deinit(&source->text);
    free(source->header);
}

bool sp_source_compile(sp_scripts *scripts, sp_script *script, const sp_source *source)
{
    if (!source->readable) {
        sp_script_fail(scripts, script, "%s", source->fault.message);
        return false;
    }
    // Compiled under a short name, since Lua would cut a long one down in its message.
    lua_State *lua = scripts->lua;
    if (luaL_loadbufferx(lua, source->text.chars, source->text.length, "=", "t") != LUA_OK) {
        const char *cause = lua_tostring(lua, -1);
        sp_script_fail(scripts, script, "%s%s%s", script->name, cause[0] == ':' ? "" : ": ", cause);
        lua_pop(lua, 1);
        return false;
    }
    lua_pop(lua, 1);
    char *name = sp_format("@%s", script->name);
    bool ok = sp_meter_compile(lua, source->text.chars, source->text.length, name, 0);
    free(name);
    if (!ok) {
        sp_script_fail(scripts, script, "%s", lua_tostring(lua, -1));
        lua_pop(lua, 1);
    }
    return ok;
}

bool sp_lua_check_text(const char *text, sp_error *err)
{
    lua_State *lua = luaL_newstate();
    if (!lua) {
        return sp_fail(err, SP_ERR_IO, "there is no memory to check it in");
    }
    sp_source source = {0};
    sp_text_append(&source.text, text);
    take_header(&source);
    bool ok = luaL_loadbufferx(lua, source.text.chars, source.text.length, "=", "t") == LUA_OK;
    if (!ok && err) {
        const char *cause = lua_tostring(lua, -1);
        sp_error_set(err, SP_ERR_SYNTAX, "%s", cause + strspn(cause, ":0123456789 "));
        err->line = (uint32_t)strtoul(cause + (cause[0] == ':'), NULL, 10);
    }
    sp_source_deinit(&source);
    lua_close(lua);
    return ok;
}

/// Runs Lua with an empty table as its globals, and pushes what it returns, or else that table.
static bool push_evaluated(lua_State *lua, const char *format, const char *header)
{
    const char *text = lua_pushfstring(lua, format, header);
    lua_newtable(lua);
    int globals = lua_gettop(lua);
    if (!sp_meter_compile(lua, text, strlen(text), "=the header", globals) || lua_pcall(lua, 0, 1, 0) != LUA_OK) {
        return false;
    }
    if (!lua_istable(lua, -1)) {
        lua_pushvalue(lua, globals);
    }
    return true;
}

/// Takes the name of the function to register with, and the header.
static int register_from_header(lua_State *lua)
{
    sp_arena *scratch = &sp_scripts_of(lua)->scratch;
    const char *header = lua_tostring(lua, 2);
    bool has_braces = header[strspn(header, SPACES)] == '{';
    sp_value json = SP_NIL;
    if (has_braces && sp_json_parse(header, strlen(header), scratch, &json, NULL)) {
        sp_lua_push_value(lua, &json, NULL);
    } else if (has_braces ? !push_evaluated(lua, "return %s", header)
                          : !push_evaluated(lua, "return {%s\n}", header) && !push_evaluated(lua, "%s", header)) {
        return luaL_error(lua, "the code registers nothing, and the header is neither JSON nor a Lua table");
    }
    lua_getglobal(lua, lua_tostring(lua, 1));
    lua_insert(lua, -2);
    lua_call(lua, 1, 0);
    return 0;
}

bool sp_source_register_header(sp_scripts *scripts, sp_script *script, const sp_source *source, const char *function)
{
    lua_pushcfunction(scripts->lua, register_from_header);
    lua_pushstring(scripts->lua, function);
    lua_pushstring(scripts->lua, source->header);
    bool ok = sp_run_call(scripts, 2, (sp_owner){.script = script});
    if (ok) {
        lua_pop(scripts->lua, 1);
    }
    return ok;
}
