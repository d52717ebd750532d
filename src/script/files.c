#include "script/files.h"

#include "core/path.h"
#include "script/components.h"
#include "script/systems.h"

#include <string.h>

#define COMPONENTS_FOLDER "assets/lua_pipeline/components"
#define SYSTEMS_FOLDER "assets/lua_pipeline/systems"

static sp_script_file *find_file(const sp_scripts *scripts, const char *name)
{
    SP_EACH (sp_script_file *const, file, &scripts->files) {
        if (strcmp((*file)->name, name) == 0) {
            return *file;
        }
    }
    return NULL;
}

sp_script_file *sp_files_get(sp_scripts *scripts, const char *name, bool is_module)
{
    sp_script_file *file = find_file(scripts, name);
    if (!file) {
        file = sp_arena_alloc(&scripts->lasting, sizeof *file);
        *file = (sp_script_file){.name = sp_arena_strdup(&scripts->lasting, name), .stale = true, .result = LUA_NOREF};
        sp_array_push(&scripts->files, file);
    }
    file->is_module = file->is_module || is_module;
    return file;
}

static void copy_table(lua_State *lua, int from, int to)
{
    for (lua_pushnil(lua); lua_next(lua, from);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, to);
    }
}

/// Pushes a copy of the globals.
static void save_globals(lua_State *lua)
{
    lua_newtable(lua);
    lua_pushglobaltable(lua);
    copy_table(lua, lua_gettop(lua), lua_gettop(lua) - 1);
    lua_pop(lua, 1);
}

/// Puts back, from the copy at the top of the stack, the globals that a failed loading overwrote.
static void restore_globals(lua_State *lua)
{
    lua_pushglobaltable(lua);
    copy_table(lua, lua_gettop(lua) - 1, lua_gettop(lua));
    lua_pop(lua, 1);
}

static void resolve_callbacks(sp_scripts *scripts, sp_script *script)
{
    SP_EACH (sp_lua_component *, definition, &script->components) {
        sp_callback_resolve(scripts, script, (*definition)->on_add);
        sp_callback_resolve(scripts, script, (*definition)->on_update);
        sp_callback_resolve(scripts, script, (*definition)->on_remove);
    }
    SP_EACH (sp_lua_system *, system, &script->systems) {
        sp_callback_resolve(scripts, script, (*system)->on_update);
    }
}

static bool is_under(const char *name, const char *folder)
{
    return strncmp(name, folder, strlen(folder)) == 0 && name[strlen(folder)] == '/';
}

/// Returns a reference to what the file returned, or LUA_NOREF if it failed.
static int run_top_level(sp_scripts *scripts, sp_script *script, const sp_source *source)
{
    if (!sp_source_compile(scripts, script, source) || !sp_run_call(scripts, 0, (sp_owner){.script = script})) {
        return LUA_NOREF;
    }
    int result = luaL_ref(scripts->lua, LUA_REGISTRYINDEX);
    if (source->header && script->components.count + script->systems.count == 0) {
        bool is_system = is_under(script->name, SYSTEMS_FOLDER);
        sp_source_register_header(scripts, script, source, is_system ? "RegisterSystem" : "RegisterComponent");
    }
    resolve_callbacks(scripts, script);
    if (script->stopped) {
        luaL_unref(scripts->lua, LUA_REGISTRYINDEX, result);
        return LUA_NOREF;
    }
    return result;
}

/// `fresh` is NULL when the file has gone.
static void replace(sp_scripts *scripts, sp_script_file *file, sp_script *fresh)
{
    file->live->stopped = true;
    sp_components_replace(scripts, file->live, fresh);
    sp_systems_replace(scripts, file->live, fresh);
    luaL_unref(scripts->lua, LUA_REGISTRYINDEX, file->result);
    file->result = LUA_NOREF;
    file->live = fresh;
}

bool sp_files_load(sp_scripts *scripts, sp_script_file *file, const sp_source *source)
{
    sp_owner outer = scripts->owner;
    scripts->owner = (sp_owner){0};
    sp_script *script = sp_script_create(scripts, file->name);
    script->on_trial = file->live != NULL;
    save_globals(scripts->lua);
    file->loading = true;
    int result = run_top_level(scripts, script, source);
    file->loading = file->stale = false;
    file->hash = source->hash;
    file->broken = result == LUA_NOREF;
    file->clashed = file->broken && script->clashed;
    if (file->broken) {
        restore_globals(scripts->lua);
    } else if (file->live) {
        replace(scripts, file, script);
    }
    if (!file->broken || !file->live) {
        file->live = script;
        file->result = result;
    }
    script->on_trial = false;
    lua_pop(scripts->lua, 1);
    scripts->owner = outer;
    return !file->broken;
}

static uint64_t present_hash(const sp_scripts *scripts, const char *name)
{
    sp_source source;
    sp_source_read(&source, scripts->desc.root, name);
    sp_source_deinit(&source);
    return source.hash;
}

void sp_files_await(sp_scripts *scripts, const char *name)
{
    if (!find_file(scripts, name)) {
        sp_script_file *file = sp_files_get(scripts, name, true);
        file->awaited = true;
        file->hash = present_hash(scripts, name);
    }
}

static bool is_listed(const sp_names *names, const char *name)
{
    SP_EACH (char *const, listed, names) {
        if (strcmp(*listed, name) == 0) {
            return true;
        }
    }
    return false;
}

/// Marks what must be loaded again, and returns how many files have changed. Nothing records who required a module,
/// so a change to one marks every file.
static int mark_stale(sp_scripts *scripts, const sp_names *pipeline)
{
    int changed = 0;
    bool module_changed = false;
    SP_EACH (sp_script_file *, entry, &scripts->files) {
        sp_script_file *file = *entry;
        uint64_t hash = file->live || file->awaited ? present_hash(scripts, file->name) : file->hash;
        if (hash == file->hash) {
            continue;
        }
        changed++;
        file->hash = hash;
        file->stale = true;
        module_changed = module_changed || file->is_module;
        if (file->live && !file->is_module && !is_listed(pipeline, file->name)) {
            replace(scripts, file, NULL);
        }
    }
    SP_EACH (sp_script_file *, file, &scripts->files) {
        (*file)->stale = (*file)->stale || module_changed;
    }
    return changed;
}

/// Returns how many of the files are new.
static int load_stale(sp_scripts *scripts, const sp_names *pipeline, bool and_clashed)
{
    int added = 0;
    SP_EACH (char *const, name, pipeline) {
        sp_script_file *file = sp_files_get(scripts, *name, false);
        added += !file->live;
        if (file->stale || (and_clashed && file->clashed)) {
            sp_source source;
            sp_source_read(&source, scripts->desc.root, *name);
            sp_files_load(scripts, file, &source);
            sp_source_deinit(&source);
        }
    }
    return added;
}

int sp_files_refresh(sp_scripts *scripts)
{
    if (!scripts->desc.root) {
        return 0;
    }
    sp_names pipeline = {0};
    sp_folder_find(scripts->desc.root, COMPONENTS_FOLDER, ".lua", &pipeline);
    sp_folder_find(scripts->desc.root, SYSTEMS_FOLDER, ".lua", &pipeline);
    int changed = mark_stale(scripts, &pipeline);
    int added = load_stale(scripts, &pipeline, false);
    if (changed > 0) { // A definition that moved to another file may only now have given up its name.
        load_stale(scripts, &pipeline, true);
    }
    sp_names_deinit(&pipeline);
    return changed + added;
}

void sp_files_deinit(sp_scripts *scripts)
{
    SP_EACH (sp_script *, script, &scripts->scripts) {
        sp_array_deinit(&(*script)->components);
        sp_array_deinit(&(*script)->systems);
    }
    sp_array_deinit(&scripts->scripts);
    sp_array_deinit(&scripts->files);
}

void sp_scripts_check_syntax(sp_scripts *scripts)
{
    static const char *const folders[] = {"assets", "missions", "scripts", "tests"};
    sp_names names = {0};
    for (size_t i = 0; i < SP_COUNT(folders); i++) {
        sp_folder_find(scripts->desc.root, folders[i], ".lua", &names);
    }
    sp_names top = {0};
    sp_folder_list(scripts->desc.root, &top, NULL);
    SP_EACH (char *, name, &top) {
        if (sp_path_has_extension(*name, ".lua") && (*name)[0] != '.') {
            sp_array_push(&names, sp_strdup(*name));
        }
    }
    SP_EACH (char *, name, &names) {
        if (!find_file(scripts, *name)) {
            sp_source source;
            sp_source_read(&source, scripts->desc.root, *name);
            if (sp_source_compile(scripts, sp_script_create(scripts, *name), &source)) {
                lua_pop(scripts->lua, 1);
            }
            sp_source_deinit(&source);
        }
    }
    sp_names_deinit(&top);
    sp_names_deinit(&names);
}
