// An entry holds, in order: the scene's sections, the prefabs that it uses, its warnings, and the world's image.
#include "scene/scene_cache.h"

#include "asset/cache.h"
#include "core/build_id.h"
#include "core/hash.h"
#include "ecs/image.h"
#include "ecs/query.h"
#include "reflect/patch.h"
#include "scene/kept.h"
#include "scene/prefab_private.h"
#include "scene/scene_file.h"

static void add_with_needs(sp_components *known, const sp_component *component)
{
    SP_EACH (const sp_component *, listed, known) {
        if (*listed == component) {
            return;
        }
    }
    sp_array_push(known, component);
    for (const sp_need *need = component->needs; need && need->component; need++) {
        add_with_needs(known, need->component);
    }
}

/// All that reading a scene can put into a world.
static sp_components list_known(const sp_registry *registry)
{
    sp_components known = {0};
    add_with_needs(&known, &sp_node_component);
    add_with_needs(&known, &sp_kept_components);
    add_with_needs(&known, &sp_kept_fields);
    add_with_needs(&known, &sp_instance_component);
    SP_EACH (const sp_component *const, component, &registry->components) {
        add_with_needs(&known, *component);
    }
    return known;
}

sp_digest sp_scene_cache_key(const sp_scene_source *source, const sp_text *bytes)
{
    sp_components known = list_known(source->registry);
    uint64_t engine = sp_hash_combine(sp_image_fingerprint(&known), sp_build_id());
    sp_array_deinit(&known);
    SP_EACH (const sp_resource *const, section, &source->registry->sections) {
        engine = sp_type_fingerprint(engine, &(*section)->type);
    }
    return sp_digest_combine(sp_digest_of(bytes->chars, bytes->length),
                             (sp_digest){engine, sp_hash_text(source->path)});
}

/// Fails if one is broken: that is to be looked into afresh at each load.
static bool pack_prefabs(sp_text *bytes, sp_world *world)
{
    sp_names paths = {0};
    sp_prefabs_list(world, &paths);
    sp_pack_word(bytes, paths.count);
    bool ok = true;
    SP_EACH (char *, path, &paths) {
        const sp_template *template = sp_template_get(world, *path);
        sp_pack_text(bytes, *path);
        sp_pack_word(bytes, template->content);
        ok = ok && !template->is_broken;
    }
    sp_names_deinit(&paths);
    return ok;
}

static bool prefabs_are_unchanged(sp_unpacker *in, sp_world *world)
{
    for (size_t left = sp_unpack_count(in, 1); left > 0; left--) {
        sp_template *template = sp_template_get(world, sp_unpack_text(in));
        template->was_reported = true;
        if (template->is_broken || template->content != sp_unpack_word(in)) {
            return false;
        }
    }
    return true;
}

static void pack_warnings(sp_text *bytes, const sp_problems *problems)
{
    sp_pack_word(bytes, problems->listed.count);
    SP_EACH (const sp_problem, problem, &problems->listed) {
        sp_pack_text(bytes, problem->message);
    }
    sp_pack_word(bytes, problems->warning_count - problems->listed.count);
}

static void unpack_warnings(sp_unpacker *in, sp_problems *problems)
{
    for (size_t left = sp_unpack_count(in, 1); left > 0; left--) {
        sp_problems_warn(problems, "%s", sp_unpack_text(in));
    }
    problems->warning_count += sp_unpack_word(in);
}

void sp_scene_cache_put(const sp_scene_source *source, sp_world *world, const sp_value *root,
                        const sp_problems *problems)
{
    sp_arena arena = {0};
    sp_text bytes = {0};
    sp_value sections = sp_value_without(&arena, root, "entities");
    sp_value_append(&arena, &sections, "entities", SP_EMPTY_LIST);
    sp_pack_value(&bytes, &sections);
    bool ok = pack_prefabs(&bytes, world);
    pack_warnings(&bytes, problems);
    sp_components known = list_known(source->registry);
    if (ok && sp_image_pack(world, &known, &bytes)) {
        sp_cache_put(source->key, bytes.chars, bytes.length);
    }
    sp_array_deinit(&known);
    sp_text_deinit(&bytes);
    sp_arena_deinit(&arena);
}

static bool all_have_ids(const sp_world *world)
{
    size_t count = 0;
    for (sp_query q = SP_QUERY(world, &sp_node_component); sp_query_next(&q);) {
        count += ((const sp_node *)q.items[0])->id != 0;
    }
    return count == sp_count(world, &sp_node_component);
}

/// `problems` gets the warnings only if the entry is whole.
static bool unpack_entities(const sp_scene_source *source, sp_unpacker *in, sp_world *world, sp_problems *problems)
{
    sp_unpacker warnings = *in;
    sp_problems passed_over = {0};
    unpack_warnings(in, &passed_over);
    sp_problems_deinit(&passed_over);
    sp_components known = list_known(source->registry);
    bool ok = sp_world_entity_count(world) == 0 && sp_image_unpack(world, &known, in) && all_have_ids(world);
    if (ok) {
        sp_node_reindex(world);
        unpack_warnings(&warnings, problems);
    }
    sp_array_deinit(&known);
    return ok;
}

sp_world *sp_scene_cache_get(const sp_scene_source *source, sp_problems *problems)
{
    sp_text bytes = {0};
    if (!sp_cache_get(source->key, &bytes)) {
        return NULL;
    }
    sp_arena arena = {0};
    sp_unpacker in = {bytes.chars, bytes.chars + bytes.length};
    sp_value sections = sp_unpack_value(&in, &arena);
    sp_world *world = sp_scene_from_value_in(source->registry, &sections, source->path, source->project, NULL, NULL);
    if (world && !(prefabs_are_unchanged(&in, world) && unpack_entities(source, &in, world, problems))) {
        sp_world_destroy(world);
        world = NULL;
    }
    sp_arena_deinit(&arena);
    sp_text_deinit(&bytes);
    return world;
}
