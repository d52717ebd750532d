// Random commands, undone and redone.
#include "core/file.h"
#include "support/document.h"
#include "support/program.h"
#include "support/random_value.h"

enum {
    SEEDS = 10,
    COMMANDS = 250,
};

typedef struct monkey {
    sp_document *document;
    sp_random chance;
    sp_arena arena;
    sp_value arguments;
} monkey;

static size_t below(monkey *m, size_t bound)
{
    return (size_t)sp_random_below(&m->chance, bound);
}

static void give(monkey *m, const char *key, sp_value value)
{
    sp_value_append(&m->arena, &m->arguments, key, value);
}

static sp_entity any_entity(monkey *m)
{
    sp_entities all = {0};
    sp_node_list(m->document->world, &all);
    sp_entity entity = all.count > 0 ? all.items[below(m, all.count)] : SP_NO_ENTITY;
    sp_array_deinit(&all);
    return entity;
}

static sp_value name_of(monkey *m, sp_entity entity)
{
    return sp_value_entity(&m->arena, sp_node_id(m->document->world, entity));
}

static sp_entity give_targets(monkey *m)
{
    sp_value list = SP_EMPTY_LIST;
    sp_entity entity = SP_NO_ENTITY;
    for (size_t i = below(m, 5) == 0 ? 3 : 1; i > 0; i--) {
        entity = any_entity(m);
        sp_value_append(&m->arena, &list, NULL, name_of(m, entity));
    }
    give(m, "entities", list);
    return entity;
}

static const sp_component *any_component(monkey *m, sp_entity owner)
{
    const sp_registry *registry = sp_world_registry(m->document->world);
    const sp_component *component = NULL;
    for (int attempt = 0; attempt < 200 && (!component || !sp_has(m->document->world, owner, component)); attempt++) {
        component = registry->components.items[below(m, registry->components.count)];
    }
    return component;
}

static void give_field(monkey *m, const sp_type *type, bool with_value)
{
    const sp_field *field = type->field_count > 0 ? &type->fields[below(m, type->field_count)] : NULL;
    give(m, "path", sp_value_text(field ? test_format("%s.%s", type->name, field->name) : type->name));
    if (with_value && field && field->kind != SP_KIND_ALIAS) {
        bool is_prefab = strcmp(type->name, "Prefab") == 0 && field->kind == SP_KIND_ASSET && below(m, 4) > 0;
        give(m, "value",
             is_prefab ? sp_value_text(below(m, 2) ? "lamp.json" : "street.json")
                       : test_random_value(&m->chance, &m->arena, field));
    }
}

static sp_value any_vector(monkey *m)
{
    return sp_value_vec3(&m->arena,
                         (sp_vec3){sp_random_range(&m->chance, -3, 3), 0.5, sp_random_range(&m->chance, 1, 2)});
}

static const char *invent_entity_command(monkey *m, size_t choice)
{
    if (choice == 0) {
        give(m, "parent", name_of(m, below(m, 2) ? any_entity(m) : SP_NO_ENTITY));
        return "entity.create";
    }
    give_targets(m);
    if (choice == 1) {
        sp_entity sibling = any_entity(m);
        const sp_node *node = sp_node_of(m->document->world, sibling);
        bool goes_inside = !node || below(m, 2);
        give(m, "parent", name_of(m, goes_inside ? sibling : node->parent));
        give(m, "before", name_of(m, goes_inside ? SP_NO_ENTITY : sibling));
    } else if (choice == 2) {
        give(m, "tag", sp_value_text(below(m, 2) ? "Bulb" : ""));
    } else if (choice == 3 || choice == 4) {
        give(m, "by", any_vector(m));
    } else if (choice == 5) {
        give(m, "axis", any_vector(m));
        give(m, "degrees", sp_value_int(40));
    }
    const char *names[] = {"",
                           "entity.reparent",
                           "entity.rename",
                           "entity.move",
                           "entity.scale",
                           "entity.rotate",
                           "entity.delete",
                           "entity.duplicate",
                           "selection.set"};
    return names[choice];
}

static const char *invent_command(monkey *m)
{
    m->arguments = SP_EMPTY_TABLE;
    size_t choice = below(m, 22);
    if (choice < 9) {
        return invent_entity_command(m, choice);
    }
    if (choice == 9) {
        const sp_registry *registry = sp_world_registry(m->document->world);
        give_field(m, &registry->sections.items[below(m, registry->sections.count)]->type, below(m, 4) > 0);
        return "section.set";
    }
    if (choice == 10) {
        return below(m, 3) > 0 ? "edit.undo" : "edit.redo";
    }
    sp_entity target = give_targets(m);
    const sp_type *type = &any_component(m, choice < 14 ? SP_NO_ENTITY : target)->type;
    if (choice < 15) {
        give(m, "component", sp_value_text(type->name));
        return choice < 14 ? "component.add" : "component.remove";
    }
    give_field(m, type, choice > 15);
    return choice > 15 ? "field.set" : "field.reset";
}

static sp_document *open_street(void)
{
    const char *root = test_project(
        "{'weather': {'Hour': 20}, 'mystery': [1], 'entities': ["
        "{'id': '1', 'tag': 'Car', 'Vehicle': {}, 'Spinner': {'Speed': 3, 'Old': true}, 'Unheard': {'Of': 1}},"
        "{'id': '2', 'tag': 'Hero', 'GtaCharacter': {}, 'ThirdPersonController': {}},"
        "{'parent': '2', 'tag': 'Hat', 'Mesh': {}, 'Transform': {'Rotation': [0, 370, 0]}},"
        "{'id': '5', 'Prefab': {'FilePath': 'street.json', 'Overrides': {'Lamp/Bulb': {'Hidden': {}}}}},"
        "{'parent': '5/8', 'tag': 'Poster', 'Sprite': {}}, {'Prefab': {'FilePath': 'lost.json'}}]}");
    test_write(root, "lamp.json",
               test_json("{'entities': [{'id': '1', 'tag': 'Lamp', 'Mesh': {}},"
                         "{'id': '2', 'parent': '1', 'tag': 'Bulb', 'PointLight': {}}]}"));
    test_write(root, "street.json",
               test_json("{'entities': [{'id': '7', 'tag': 'Kerb', 'BoxCollider': {}},"
                         "{'id': '8', 'Prefab': {'FilePath': 'lamp.json'}}]}"));
    test_write(root, TEST_COMPONENTS "Spinner.lua",
               "RegisterComponent{name = 'Spinner', fields = {{name = 'Speed', type = 'float'}, {name = 'Goal', type = "
               "'entity'}}}");
    return test_document_open(test_format("%s/scene.json", root));
}

static void check_same(const char *found, const char *expected, const char *command)
{
    size_t at = 0;
    while (found[at] && found[at] == expected[at]) {
        at++;
    }
    if (found[at] != expected[at]) {
        at = at > 300 ? at - 300 : 0;
        test_fail(__FILE__, __LINE__, "after %s:\n%.500s\nin place of:\n%.500s", command, found + at, expected + at);
    }
}

/// Each step of the history has its bytes in `texts`, by the number of steps done.
static int play_with(monkey *m, const char **texts)
{
    int refused = 0;
    texts[0] = test_document_text(m->document);
    for (int i = 0; i < COMMANDS; i++) {
        const char *name = invent_command(m);
        uint64_t serial = m->document->last_serial;
        sp_request request = {name, &m->arguments, .gesture = below(m, 3) == 0 ? 0 : 1 + (uint64_t)i / 3};
        refused += !sp_document_run(m->document, &request, NULL);
        const char *after = test_document_text(m->document);
        if (m->document->last_serial != serial) {
            texts[m->document->steps_done] = after;
        }
        check_same(after, texts[m->document->steps_done], name);
        sp_arena_reset(&m->arena);
    }
    return refused;
}

static void check_each_step(sp_document *document, const char *const *texts, const char *command)
{
    while (strcmp(test_try(document, command, NULL, 0), "") == 0) {
        check_same(test_document_text(document), texts[document->steps_done], command);
    }
}

TEST(undoing_random_commands_gives_the_first_bytes_and_redoing_them_the_last)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        monkey m = {open_street(), sp_random_stream(seed, "monkey")};
        m.document->ids = sp_random_stream(seed, "ids");
        const char *texts[COMMANDS + 1];
        assert_between(play_with(&m, texts), 1, COMMANDS / 2.0);
        size_t steps = m.document->steps.count;
        assert_true(steps > COMMANDS / 4);
        check_each_step(m.document, texts, "edit.undo");
        assert_int_equal(m.document->steps_done, 0);
        assert_false(sp_document_has_changes(m.document));
        check_each_step(m.document, texts, "edit.redo");
        assert_int_equal(m.document->steps_done, steps);

        test_do(m.document, "scene.save", NULL);
        if (!strstr(texts[steps], "\"Streamed\"")) { // Such trees go to the cells' files.
            check_same(test_read(m.document->path), texts[steps], "scene.save");
        }
        test_do(m.document, "scene.open", "{'path': 'scene.json'}");
        sp_arena_deinit(&m.arena);
        sp_document_close(m.document);
    }
}

TEST(undo_brings_an_attached_entity_back_from_its_bone)
{
    sp_document *document = test_document("{'entities': [{'id': 1}, {'parent': 1, 'BoneAttachment': {'Bone': 'Head'},"
                                          "'Transform': {'Position': [1, 2, 3]}}]}");
    const char *before = test_document_text(document);
    test_do(document, "component.add", "{'entities': [1], 'component': 'GtaCharacter'}");
    assert_null(strstr(test_document_text(document), "[1, 2, 3]"));
    test_do(document, "edit.undo", NULL);
    assert_string_equal(test_document_text(document), before);
    sp_document_close(document);
}

TEST(a_scaled_group_settles_as_it_would_when_opened)
{
    sp_document *document = test_document(
        "{'entities': [{'id': 1}, {'id': 2, 'parent': 1, 'GtaCharacter': {}}, {'parent': 2, 'BoneAttachment': {}}]}");
    test_document_text(document);
    test_do(document, "entity.scale", "{'entities': [1], 'by': [3, 3, 3]}");
    sp_document *opened = test_document(test_document_text(document));
    assert_string_equal(test_document_text(opened), test_document_text(document));
    sp_document_close(opened);
    sp_document_close(document);
}

TEST(opening_and_saving_the_town_changes_no_byte)
{
    const char *root = test_format("%s/town", test_folder());
    assert_status(SPRAWL("new", root, "--size", "800"), 0);
    sp_document *document = test_document_open(root);
    const char *list_sums = "find \"$0/scenes\" -type f -exec cksum {} + | sort";
    const char *before = RUN("sh", "-c", list_sums, root).out;
    test_do(document, "scene.save", NULL);
    assert_contains(before, "main.json");
    assert_string_equal(RUN("sh", "-c", list_sums, root).out, before);
    sp_document_close(document);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undoing_random_commands_gives_the_first_bytes_and_redoing_them_the_last),
        cmocka_unit_test(undo_brings_an_attached_entity_back_from_its_bone),
        cmocka_unit_test(a_scaled_group_settles_as_it_would_when_opened),
        cmocka_unit_test(opening_and_saving_the_town_changes_no_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
