#include "script/native_names.h"

#include "core/file.h"
#include "core/hash.h"
#include "core/map.h"
#include "core/path.h"
#include "ecs/query.h"
#include "scene/node.h"
#include "script/native.h"

#include <string.h>

enum {
    MAX_SOURCE_SIZE = 64 << 20,
};

/// Takes whatever lies between any two quotes on a line. That is more than the strings, and needs no parser.
static void add_quoted(const char *source, sp_names *quoted)
{
    for (const char *quote = strchr(source, '"'); quote; quote = strchr(quote + 1, '"')) {
        size_t length = strcspn(quote + 1, "\"\n");
        if (quote[length + 1] == '"') {
            sp_array_push(quoted, sp_format("%.*s", (int)length, quote + 1));
        }
    }
}

static sp_names list_quoted(const char *root)
{
    sp_names files = {0};
    sp_folder_find(root, "scripts", ".c", &files);
    sp_folder_find(root, "scripts", ".h", &files);
    sp_names quoted = {0};
    SP_EACH (char *, file, &files) {
        char *path = sp_path_join(root, *file);
        sp_text source = {0};
        if (sp_file_read(path, MAX_SOURCE_SIZE, &source, NULL)) {
            add_quoted(sp_or_empty(source.chars), &quoted);
        }
        sp_text_deinit(&source);
        free(path);
    }
    sp_names_deinit(&files);
    return quoted;
}

/// The name itself if it is there, or else one like it, or else NULL.
static const char *find_closest(const sp_names *quoted, const char *name)
{
    const char *similar = NULL;
    SP_EACH (char *const, text, quoted) {
        if (strcmp(*text, name) == 0) {
            return name;
        }
        similar = sp_is_misspelling(name, *text) ? *text : similar;
    }
    return similar;
}

void sp_native_check_names(sp_world *world, const char *scene, const char *root, sp_problems *problems)
{
    if (sp_count(world, &sp_script_component) == 0) {
        return;
    }
    sp_names quoted = list_quoted(root);
    sp_map seen = {0};
    for (sp_query q = SP_QUERY(world, &sp_script_component); sp_query_next(&q);) {
        const char *name = sp_or_empty(((const sp_script_call *)q.items[0])->script_name);
        uint64_t key = sp_hash_text(name) | 1;
        const char *closest = sp_is_empty(name) || sp_map_find(&seen, key) ? name : find_closest(&quoted, name);
        sp_map_put(&seen, key, 1);
        if (closest != name) {
            sp_problems_warn(problems, "%s: \"%s\" has the Script \"%.80s\", which no C file in scripts/ names%s%s%s",
                             scene, sp_node_tag(world, q.entity), name, closest ? "; did you mean " : "",
                             sp_or_empty(closest), closest ? "?" : "");
        }
    }
    sp_map_deinit(&seen);
    sp_names_deinit(&quoted);
}

bool sp_native_quotes(const char *root, const char *name)
{
    sp_names quoted = list_quoted(root);
    bool found = find_closest(&quoted, name) == name;
    sp_names_deinit(&quoted);
    return found;
}
