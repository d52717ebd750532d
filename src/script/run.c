#include "script/run.h"

#include "core/log.h"
#include "ecs/worlds.h"
#include "script/components.h"
#include "script/memory.h"
#include "script/meter.h"

#include <string.h>

/// How an error that was raised in the engine's own Lua begins.
#define ENGINE_PLACE "[engine]:"

enum {
    MAX_NESTING = 24, // Of callbacks that set off other callbacks.
    RESUME_COST = 20,
    MOST_PAID_FOR_ANOTHER = SP_SCRIPT_FUEL / 32, // So that another script's slow listener does not stop an emitter.
    MAX_TRACEBACK_LINES = 12,
};

sp_script *sp_script_create(sp_scripts *scripts, const char *name)
{
    sp_script *script = sp_arena_alloc(&scripts->lasting, sizeof *script);
    script->name = sp_arena_strdup(&scripts->lasting, name);
    sp_array_push(&scripts->scripts, script);
    return script;
}

void sp_script_fail(sp_scripts *scripts, sp_script *script, const char *format, ...)
{
    if (script->stopped) {
        return;
    }
    script->stopped = true;
    sp_text message = {0};
    va_list arguments;
    va_start(arguments, format);
    sp_text_vprintf(&message, format, arguments);
    va_end(arguments);
    if (!scripts->first_error) {
        scripts->first_error = sp_arena_strndup(&scripts->lasting, message.chars, strcspn(message.chars, "\n"));
        sp_make_printable(scripts->first_error);
    }
    if (scripts->desc.problems) {
        sp_problems_error(scripts->desc.problems, "%s", message.chars);
    } else if (script == scripts->main) {
        sp_log_error("LUA", "%s", message.chars);
    } else {
        sp_log_error("LUA", "%s\n%s %s", message.chars, script->name,
                     script->on_trial ? "carries on as it was before the change." : "is stopped until it is changed.");
    }
    sp_text_deinit(&message);
}

void sp_script_warn(lua_State *lua, const char *message)
{
    luaL_where(lua, 1);
    sp_problems *problems = sp_scripts_of(lua)->desc.problems;
    if (problems) {
        sp_problems_warn(problems, "%s%s", lua_tostring(lua, -1), message);
    } else {
        sp_log_warn("LUA", "%s%s", lua_tostring(lua, -1), message);
    }
    lua_pop(lua, 1);
}

/// NULL for a world that has gone with its scene.
static sp_world *if_still_there(const sp_scripts *scripts, const sp_world *world)
{
    SP_EACH_WORLD (each, scripts->world) {
        if (each == world) {
            return each;
        }
    }
    return NULL;
}

sp_script *sp_owner_renew(const sp_scripts *scripts, sp_owner *owner)
{
    owner->world = owner->world && !owner->component ? if_still_there(scripts, owner->world) : NULL;
    sp_script *script = owner->component ? sp_instance_script(scripts, owner, &owner->world) : owner->script;
    owner->script = script && !script->stopped ? script : NULL;
    return owner->script;
}

bool sp_owner_is_gone(const sp_scripts *scripts, const sp_owner *owner)
{
    sp_world *world = NULL;
    return owner->component ? !sp_instance_script(scripts, owner, &world) : owner->script->stopped;
}

static void work_in(sp_scripts *scripts, sp_world *world)
{
    if (scripts->world != world) {
        scripts->world = world;
        scripts->recent_id = 0;
        scripts->recent_entity = SP_NO_ENTITY;
    }
}

/// Users' files are the chunks whose names start with @.
static bool is_users_frame(const lua_Debug *frame)
{
    return frame->source[0] == '@' && frame->currentline > 0;
}

static void append_frame(sp_text *text, const lua_Debug *frame)
{
    sp_text_printf(text, "\n    %s:%d: ", frame->source + 1, frame->currentline);
    if (frame->name) {
        sp_text_printf(text, "in function '%s'", frame->name);
    } else if (frame->linedefined == 1 && frame->isvararg) {
        sp_text_append(text, "at the top level");
    } else {
        sp_text_printf(text, "in the function at line %d", frame->linedefined);
    }
}

/// Lists users' frames, innermost first, and gives the first one's "file:line".
static void trace(lua_State *thread, sp_text *traceback, sp_text *where)
{
    lua_Debug frame;
    for (int level = 0, lines = 0; lines <= MAX_TRACEBACK_LINES && lua_getstack(thread, level, &frame); level++) {
        lua_getinfo(thread, "Slnu", &frame);
        if (!is_users_frame(&frame)) {
            continue;
        }
        if (lines == 0) {
            sp_text_printf(where, "%s:%d", frame.source + 1, frame.currentline);
            sp_text_append(traceback, "\nstack traceback:");
        }
        if (lines++ < MAX_TRACEBACK_LINES) {
            append_frame(traceback, &frame);
        } else {
            sp_text_append(traceback, "\n    ...");
        }
    }
}

static void append_cause(lua_State *thread, int status, sp_text *cause)
{
    if (status == LUA_ERRMEM) {
        sp_text_printf(cause, "out of memory: a script may hold %d MiB", SP_SCRIPT_MEMORY_MIB);
    } else if (lua_isstring(thread, -1)) {
        sp_text_printf(cause, "%.2000s", lua_tostring(thread, -1));
    } else {
        sp_text_printf(cause, "an error was raised with a %s value", luaL_typename(thread, -1));
    }
}

/// Lua shortens a long file name at the front of a message, and the traceback has it whole. A place in the engine's
/// own Lua means nothing to a user.
static const char *without_short_place(const char *cause)
{
    const char *extension = strncmp(cause, "...", 3) == 0 ? strstr(cause, ".lua:") : NULL;
    extension = strncmp(cause, ENGINE_PLACE, strlen(ENGINE_PLACE)) == 0 ? cause : extension;
    const char *rest = extension ? strstr(extension, ": ") : NULL;
    return rest ? rest + 2 : cause;
}

int sp_lua_place_error(lua_State *lua)
{
    lua_State *thread = lua_isthread(lua, 2) ? lua_tothread(lua, 2) : lua;
    lua_settop(lua, 2);
    const char *message = lua_type(lua, 1) == LUA_TSTRING ? lua_tostring(lua, 1) : "";
    if (strncmp(message, ENGINE_PLACE, strlen(ENGINE_PLACE)) != 0) {
        lua_settop(lua, 1);
        return 1;
    }
    lua_Debug frame;
    for (int level = 0; level < MAX_TRACEBACK_LINES && lua_getstack(thread, level, &frame); level++) {
        lua_getinfo(thread, "Sl", &frame);
        if (is_users_frame(&frame)) {
            lua_pushfstring(lua, "%s:%d: %s", frame.short_src, frame.currentline, without_short_place(message));
            return 1;
        }
    }
    lua_pushstring(lua, without_short_place(message));
    return 1;
}

static void report(sp_scripts *scripts, sp_script *script, lua_State *thread, int status)
{
    sp_text cause = {0};
    sp_text traceback = {0};
    sp_text where = {0};
    append_cause(thread, status, &cause);
    trace(thread, &traceback, &where);
    const char *words = without_short_place(cause.chars);
    const char *place = strstr(words, ".lua:");
    bool has_place = place && (size_t)(place - words) < strcspn(words, ":") && place[5] >= '0' && place[5] <= '9';
    const char *prefix = where.chars ? where.chars : script->name;
    sp_script_fail(scripts, script, "%s%s%s%s", has_place ? "" : prefix, has_place ? "" : ": ", words,
                   sp_or_empty(traceback.chars));
    sp_text_deinit(&where);
    sp_text_deinit(&traceback);
    sp_text_deinit(&cause);
}

sp_run_result sp_run_resume(sp_scripts *scripts, lua_State *thread, int argument_count, sp_owner owner)
{
    if (scripts->depth == MAX_NESTING) {
        sp_script_fail(scripts, owner.script, "%s: callbacks have set each other off %d deep; is one feeding itself?",
                       owner.script->name, MAX_NESTING);
        return SP_RUN_FAILED;
    }
    sp_owner outer = scripts->owner;
    int64_t outer_fuel = scripts->fuel;
    sp_world *outer_world = scripts->depth > 0 ? scripts->world : sp_worlds_shown(scripts->desc.world);
    work_in(scripts, owner.world ? owner.world : sp_worlds_shown(scripts->desc.world));
    scripts->owner = owner;
    scripts->fuel = scripts->full_fuel - RESUME_COST;
    scripts->depth++;
    int result_count = 0;
    lua_State *caller = scripts->depth > 1 ? scripts->caller : NULL;
    int status = lua_resume(thread, caller, argument_count, &result_count);
    scripts->caller = caller;
    scripts->depth--;
    work_in(scripts, outer_world);
    scripts->owner = (sp_owner){0};
    bool failed = status > LUA_YIELD || scripts->fuel < 0;
    if (status > LUA_YIELD) {
        report(scripts, owner.script, thread, status);
    } else if (failed) { // It caught the error that cut it off.
        sp_script_fail(scripts, owner.script, "%s: %s", owner.script->name,
                       sp_meter_push_reason(scripts->lua, owner.script));
        lua_pop(scripts->lua, 1);
    } else if (status == LUA_YIELD) {
        lua_pop(thread, result_count);
    }
    int64_t burnt = failed ? 0 : scripts->full_fuel - scripts->fuel;
    scripts->fuel =
        outer_fuel - (outer.script != owner.script && burnt > MOST_PAID_FOR_ANOTHER ? MOST_PAID_FOR_ANOTHER : burnt);
    scripts->owner = outer;
    if (failed) {
        return SP_RUN_FAILED;
    }
    return status == LUA_YIELD ? SP_RUN_WAITING : SP_RUN_RETURNED;
}

static int call_without_waiting(lua_State *lua)
{
    lua_call(lua, lua_gettop(lua) - 1, 1);
    return 1;
}

lua_State *sp_run_new_thread(sp_scripts *scripts, int value_count)
{
    sp_owner outer = scripts->owner;
    scripts->owner = (sp_owner){0};
    lua_State *thread = lua_newthread(scripts->lua);
    lua_checkstack(thread, value_count + LUA_MINSTACK);
    lua_checkstack(scripts->lua, LUA_MINSTACK);
    scripts->owner = outer;
    lua_insert(scripts->lua, -value_count - 1);
    lua_xmove(scripts->lua, thread, value_count);
    return thread;
}

bool sp_run_call(sp_scripts *scripts, int argument_count, sp_owner owner)
{
    lua_State *lua = scripts->lua;
    lua_pushcfunction(lua, call_without_waiting);
    lua_insert(lua, -argument_count - 2);
    lua_State *thread = sp_run_new_thread(scripts, argument_count + 2);
    if (sp_run_resume(scripts, thread, argument_count + 1, owner) != SP_RUN_RETURNED) {
        lua_pop(lua, 1);
        return false;
    }
    lua_xmove(thread, lua, 1);
    lua_remove(lua, -2);
    return true;
}

int sp_callback_take(lua_State *lua, int index, const char *key)
{
    int type = lua_getfield(lua, index, key);
    if (type == LUA_TNIL || (type == LUA_TSTRING && lua_rawlen(lua, -1) == 0)) {
        lua_pop(lua, 1);
        return LUA_NOREF;
    }
    if (type != LUA_TFUNCTION && type != LUA_TSTRING) {
        luaL_error(lua, "%s is a %s; it must be a function, or the name of one", key, lua_typename(lua, type));
    }
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

bool sp_callback_resolve(sp_scripts *scripts, sp_script *script, int callback)
{
    lua_State *lua = scripts->lua;
    int top = lua_gettop(lua);
    int type = callback == LUA_NOREF ? LUA_TNIL : lua_rawgeti(lua, LUA_REGISTRYINDEX, callback);
    if (type == LUA_TSTRING) {
        lua_pushglobaltable(lua);
        lua_pushvalue(lua, -2);
        type = lua_rawget(lua, -2);
        if (type == LUA_TFUNCTION) {
            lua_rawseti(lua, LUA_REGISTRYINDEX, callback);
        } else {
            sp_script_fail(scripts, script, "%s: \"%s\" is named as a callback, but no global function has that name",
                           script->name, lua_tostring(lua, top + 1));
        }
    }
    lua_settop(lua, top);
    return type == LUA_TFUNCTION && !script->stopped;
}
