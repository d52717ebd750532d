// The code editors' text, files and definitions, with no window; and then the editors themselves, under Xvfb.
#include "support/document.h"

#include "core/random.h"
#include "editor/code/api.h"
#include "editor/code/drafts.h"
#include "editor/code/editing.h"
#include "editor/code/syntax.h"
#include "editor/console/log_book.h"
#include "editor/files/export_output.h"
#include "editor/pipeline/definition.h"
#include "editor/pipeline/renaming.h"
#include "editor/scripts/registering.h"
#include "reflect/json.h"
#include "support/program.h"

static sp_code_text text;
static sp_definition definition;

/// The caret is at the end.
static void start(const char *bytes)
{
    sp_code_deinit(&text);
    sp_code_init(&text, SP_CODE_LUA, bytes);
    sp_code_move(&text, SP_REACH_TEXT_END, true, false);
}

static void type(const char *keys)
{
    for (; *keys; keys++) {
        if (*keys == '\n') {
            sp_code_break_line(&text);
        } else {
            sp_code_type(&text, (char[]){*keys, '\0'});
        }
    }
}

#define assert_text(expected) assert_string_equal(text.bytes.chars, expected)

TEST(typing_indents_as_the_file_does_and_keeps_its_line_endings)
{
    start("do\r\n\tx()\r\nend\r\n");
    type("if a then\nending = 1\nelseif b then\nf(function()\nend)\nend");
    assert_text("do\r\n\tx()\r\nend\r\nif a then\r\n\tending = 1\r\nelseif b then\r\n\tf(function()\r\n\tend)\r\nend");
    start("a\r\n");
    sp_code_paste(&text, "b\nc\xff");
    assert_text("a\r\nb\r\nc\xef\xbf\xbd");
}

TEST(the_caret_steps_over_whole_characters_and_keeps_its_column)
{
    start("\xc3\xa9\xe2\x82\xac\tx\r\n\r\nabcde");
    sp_code_move_by_lines(&text, -1, false);
    sp_code_move_by_lines(&text, -1, false);
    assert_int_equal(text.caret, 7);
    sp_code_erase(&text, SP_REACH_LETTER, true);
    sp_code_erase(&text, SP_REACH_WORD, false);
    sp_code_erase(&text, SP_REACH_LETTER, false);
    sp_code_erase(&text, SP_REACH_LETTER, false);
    assert_text("\xc3\xa9\r\nabcde");
}

TEST(lines_are_indented_commented_and_replaced_in_one_step_each)
{
    start("a = A\n\n  b");
    sp_code_select(&text, 0, text.bytes.length);
    sp_code_tab(&text, true);
    sp_code_toggle_comment(&text);
    assert_text("  -- a = A\n\n  --   b");
    sp_code_toggle_comment(&text);
    sp_code_tab(&text, false);
    assert_int_equal(sp_code_replace_all(&text, (sp_code_query){"a"}, "aa"), 2);
    assert_text("aa = aa\n\n  b");
    assert_true(sp_code_undo(&text));
    assert_text("a = A\n\n  b");
    assert_true(sp_code_find(&text, 6, (sp_code_query){"A", true}, true));
    assert_int_equal(text.anchor, 4);
}

static void edit_at_random(uint64_t bits)
{
    static const char *const pieces[] = {"end", "\xc3\xa9", "--[[", "]]", "\"", " ", "{", "\\", "x\ny"};
    bool flag = bits >> 8 & 1;
    switch (bits % 10) {
    case 0:
        sp_code_paste(&text, pieces[(bits >> 16) % SP_COUNT(pieces)]);
        break;
    case 1:
        sp_code_type(&text, pieces[(bits >> 16) % (SP_COUNT(pieces) - 1)]);
        break;
    case 2:
        sp_code_break_line(&text);
        break;
    case 3:
        sp_code_erase(&text, (sp_code_reach)(bits >> 16 & 1), flag);
        break;
    case 4:
        sp_code_tab(&text, flag);
        break;
    case 5:
        (flag ? sp_code_toggle_comment : sp_code_duplicate_lines)(&text);
        break;
    case 6:
        sp_code_move_by_lines(&text, flag ? 1 : -1, bits >> 9 & 1);
        break;
    default:
        sp_code_move(&text, (sp_code_reach)((bits >> 16) % 3), flag, (bits >> 9) % 4 == 0);
    }
}

TEST(any_edits_keep_the_lines_right_and_undo_to_the_first_bytes)
{
    const char *first = "RegisterComponent{name = 'A',\r\n\tfields = {{}}}\n\rb\xc3\xa9";
    sp_random random = sp_random_stream(7, "edits");
    for (int round = 0; round < 200; round++) {
        start(first);
        for (int i = 0; i < 60; i++) {
            edit_at_random(sp_random_bits(&random));
            sp_code_text fresh;
            sp_code_init(&fresh, SP_CODE_LUA, text.bytes.chars);
            assert_int_equal(text.starts.count, fresh.starts.count);
            assert_memory_equal(text.starts.items, fresh.starts.items, fresh.starts.count * sizeof(size_t));
            size_t last = fresh.starts.count - 1;
            assert_int_equal(sp_code_line_lexer(&text, last).state, sp_code_line_lexer(&fresh, last).state);
            sp_code_deinit(&fresh);
            sp_definition_read(&definition, &text, false);
        }
        const char *last = test_format("%s", text.bytes.chars);
        while (sp_code_undo(&text)) {
        }
        assert_text(first);
        while (sp_code_redo(&text)) {
        }
        assert_text(last);
    }
}

TEST(completion_offers_the_api_outside_comments_and_strings)
{
    sp_document *document = test_document("{'entities': []}");
    sp_api api;
    sp_api_offers offers = {0};
    sp_api_init(&api, sp_world_registry(document->world));
    start("--[==[ ]]\nEntity.FindBy");
    sp_api_offer(&api, &text, &offers);
    assert_int_equal(offers.count, 0);
    start("x = 'a'..findbytag");
    sp_api_offer(&api, &text, &offers);
    assert_int_equal(offers.count, 1);
    sp_api_insert(offers.items[0], &text, sp_code_name_before(&text, text.caret));
    assert_text("x = 'a'..Entity.FindByTag()");
    assert_ptr_equal(sp_api_call_at_caret(&api, &text), offers.items[0]);
    sp_array_deinit(&offers);
    sp_api_deinit(&api);
    sp_document_close(document);
}

static const sp_written *root(void)
{
    sp_definition_read(&definition, &text, false);
    assert_present(definition.root);
    return definition.root;
}

static void set(const char *key, const char *value)
{
    sp_value given = sp_value_text(value);
    sp_definition_set(&definition, &text, root(), key, value ? &given : NULL);
}

TEST(a_definition_is_rewritten_around_comments_and_expressions)
{
    start("-- RegisterSystem{}\r\nRegisterComponent {\r\n  name = 'A', -- One.\r\n"
          "  onAdd = function(a, b) if a then return 1, 2 end end,\r\n  category = 'x' .. y -- Two.\r\n}");
    assert_int_equal(sp_written_find(root(), "category")->value.kind, SP_VALUE_NIL);
    set("name", "B");
    set("description", "\"]]\\\n");
    assert_string_equal(sp_written_find(root(), "description")->value.text, "\"]]\\\n");
    set("description", NULL);
    set("onAdd", NULL);
    assert_text(
        "-- RegisterSystem{}\r\nRegisterComponent {\r\n  name = \"B\", -- One.\r\n  category = 'x' .. y -- Two.\r\n}");
}

TEST(a_header_is_rewritten_in_its_own_form)
{
    start("--[[PIPELINE\n{\"name\": \"A\", \"fields\": [{\"name\": \"B\"}, {\"name\": \"C\"}]}\nPIPELINE_END]]");
    set("category", "D");
    sp_definition_swap_with_next(&text, sp_written_find(root(), "fields")->first);
    const sp_written *fields = sp_written_find(root(), "fields");
    sp_definition_remove(&text, fields, fields->first->next);
    assert_text(
        "--[[PIPELINE\n{\"name\": \"A\", \"fields\": [{\"name\": \"C\"}], \"category\": \"D\"}\nPIPELINE_END]]");
    start("--[[PIPELINE\nname = 'A'\npriority = -1\nPIPELINE_END]]");
    set("onUpdate", "B");
    assert_text("--[[PIPELINE\nname = 'A'\npriority = -1\nonUpdate = \"B\"\nPIPELINE_END]]");
}

TEST(a_file_keeps_its_mark_and_loses_to_no_change_on_disk)
{
    sp_document *document = test_document("{'entities': []}");
    const char *folder = document->project->root;
    const char *path = test_write(folder, "a.lua", "\xef\xbb\xbfx = 1\r\n");
    sp_error err;
    sp_code_file *file = sp_code_file_open(folder, "a.lua", &err);
    assert_ok(file, err);
    sp_code_paste(&file->text, "\n=");
    sp_code_file_check(file);
    assert_int_equal(sp_code_line_of(&file->text, file->text.marks.items[0].place), 1);
    assert_ok(sp_code_file_save(file, document, 0, &err), err);
    assert_string_equal(test_read(path), "\xef\xbb\xbf\r\n=x = 1\r\n");
    assert_false(sp_document_has_changes(document));

    sp_code_type(&file->text, "mine");
    test_write(folder, "a.lua", "theirs");
    assert_false(sp_code_file_save(file, document, 0, &err));
    test_do(document, "edit.undo", NULL);
    assert_string_equal(test_read(path), "\xef\xbb\xbfx = 1\r\n");
    test_do(document, "edit.redo", NULL);
    assert_string_equal(test_read(path), "theirs");
    assert_ok(sp_code_file_reload(file, folder, &err), err);
    sp_code_undo(&file->text);
    assert_contains(file->text.bytes.chars, "mine");
    sp_code_file_close(file);

    test_write(folder, "b.lua", "caf\xe9");
    assert_null(sp_code_file_open(folder, "b.lua", &err));
    assert_contains(test_try(document, "script.write", "{'path': 'scene.json'}", 0), "must be a .lua");
    assert_string_not_equal(test_try(document, "script.write", "{'path': '../a.lua'}", 0), "");
    sp_document_close(document);
}

TEST(unsaved_code_comes_back_from_its_draft_and_minds_the_disk)
{
    const char *folder = test_folder();
    setenv("XDG_DATA_HOME", test_folder(), true);
    test_write(folder, "a.lua", "old\r\n");
    sp_code_file *file = sp_code_file_create("a.lua", "old\r\n");
    sp_code_type(&file->text, "mine ");
    sp_draft_keep(folder, file, false);
    sp_code_files files = {0};
    sp_drafts_restore(folder, &files);
    test_write(folder, "a.lua", "theirs");
    sp_drafts_restore(folder, &files);
    sp_draft_keep(folder, file, true);
    sp_drafts_restore(folder, &files);
    assert_int_equal(files.count, 2);
    for (size_t i = 0; i < files.count; i++) {
        assert_string_equal(files.items[i]->text.bytes.chars, "mine old\r\n");
        assert_int_equal(files.items[i]->disk, i == 0 ? SP_DISK_AGREES : SP_DISK_CHANGED);
        sp_code_file_close(files.items[i]);
    }
    sp_array_deinit(&files);
    sp_code_file_close(file);
}

TEST(a_duplicate_takes_its_new_name_throughout)
{
    sp_document *document = test_document("{'entities': []}");
    test_do(document, "script.write",
            "{'path': 'assets/lua_pipeline/systems/Door.lua', 'text': 'OnDoorAdd Doorway a.Door'}");
    test_do(document, "script.duplicate", "{'path': 'assets/lua_pipeline/systems/Door.lua', 'name': 'Gate'}");
    const sp_value *result = test_do(document, "script.read", "{'path': 'assets/lua_pipeline/systems/Gate.lua'}");
    assert_string_equal(sp_value_find(result, "text")->text, "OnGateAdd Doorway a.Door");
    sp_document_close(document);
}

static const char *renames_of(const char *before, const char *after)
{
    sp_arena arena = {0};
    start(after);
    sp_value renames = sp_definition_renames(&arena, before, &text);
    sp_text json = {0};
    sp_json_append_line(&json, &renames);
    const char *kept = test_format("%s", json.chars);
    sp_text_deinit(&json);
    sp_arena_deinit(&arena);
    return kept;
}

#define GATE(name, fields) "RegisterComponent({name = '" name "', fields = {" fields "}})"
#define FIELD(name, type) "{name = '" name "', type = '" type "'},"

TEST(a_renaming_is_told_from_other_changes)
{
    const char *gate = GATE("Gate", FIELD("A", "int") FIELD("B", "int"));
    assert_contains(renames_of(gate, GATE("Gate", FIELD("A", "int") FIELD("Pace", "int"))), "Pace");
    assert_contains(renames_of(gate, GATE("Portal", "")), "Portal");
    assert_string_equal(renames_of(gate, GATE("Gate", FIELD("B", "int") FIELD("A", "int"))), "null");
    assert_string_equal(renames_of(gate, GATE("Gate", FIELD("B", "int") FIELD("C", "int"))), "null");
    assert_string_equal(renames_of(gate, GATE("Gate", FIELD("A", "int") FIELD("C", "bool"))), "null");
    assert_string_equal(renames_of(gate, GATE("Lock", "") GATE("Gate", "")), "null");
    assert_string_equal(renames_of(gate, "RegisterComponent({"), "null");
}

TEST(values_move_to_new_names_only_where_nothing_is_overwritten)
{
    sp_document *document = test_document("{'entities': [{'id': 1, 'Gate': {'A': 7}, 'Lock': {}}]}");
    const char *first = test_document_text(document);
    assert_contains(test_try(document, "component.rename", "{'component': 'Gate', 'name': 'Lock'}", 0), "has both");
    assert_contains(test_try(document, "component.rename", "{'component': 'Gate', 'name': 'Mesh'}", 0), "engine's");
    assert_contains(test_try(document, "component.rename", "{'component': 'Gate', 'name': ''}", 0), "letters");
    test_do(document, "component.rename", "{'component': 'Gate', 'name': 'Portal', 'fields': {'A': 'Pace'}}");
    assert_contains(test_document_text(document), "Portal");
    assert_contains(test_document_text(document), "\"Pace\": 7");
    test_do(document, "edit.undo", NULL);
    assert_string_equal(test_document_text(document), first);
    sp_document_close(document);
}

TEST(a_new_c_file_is_called_from_the_definition_that_registers)
{
    sp_code_deinit(&text);
    sp_code_init(&text, SP_CODE_C, "void sp_register_scripts(sp_game *);\n// sp_register_scripts() {}\n");
    assert_false(sp_code_registers_scripts(&text));
    sp_code_replace_whole(&text, "void sp_register_scripts(sp_game *g)\n{\n    if (g) { puts(\"}\"); }\n}\n");
    sp_code_add_registering(&text, "Spin");
    assert_contains(text.bytes.chars, "); }\n    void register_Spin(sp_game *);\n    register_Spin(g);\n}\n");
}

TEST(an_export_that_fails_always_has_a_reason)
{
    static const struct {
        const char *output;
        int status;
        const char *problems;
    } cases[] = {
        {"warning: odd\n/out/game\n", 0, ""},
        {"[12:00:00][MAIN][ERROR]no room\n", 1, "no room\n"},
        {" 40%  Cooking\n", 137,
         "The exporter was killed, perhaps for lack of memory. Its last line was:  40%  Cooking\n"},
        {"", 139, "The exporter was ended by signal 11.\n"},
        {"", 2, "The exporter ended with status 2.\n"},
    };
    test_log_capture();
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        sp_arena arena = {0};
        sp_text problems = {0};
        sp_export_output_read(cases[i].output, cases[i].status, &arena, &problems);
        assert_string_equal(sp_or_empty(problems.chars), cases[i].problems);
        sp_text_deinit(&problems);
        sp_arena_deinit(&arena);
    }
    assert_contains(test_log(), "[EXPORT][WARNING]odd");
}

TEST(the_console_takes_each_loggers_colour_and_labels)
{
    static const struct {
        const char *colour;
        sp_vec3 bytes;
    } cases[] = {
        {"BRIGHT_GREEN", {0x8a, 0xf0, 0xa8}},       {"ERROR_COLOUR", {0xff, 0x6b, 0x6b}}, {"38;5;208m", {255, 135, 0}},
        {"1;38;2;10;20;30;48;5;31m", {10, 20, 30}}, {"38;5;99999m", {238, 238, 238}},     {"4m", {0xd0, 0xd4, 0xdc}},
    };
    sp_log_book *book = sp_log_book_create();
    for (size_t i = 0; i < SP_COUNT(cases); i++) {
        sp_logger_desc desc = SP_LOGGER_DESC_INIT;
        desc.colour = cases[i].colour;
        desc.type = "SUCCESS";
        assert_true(sp_logger_define("own", &desc, NULL));
        sp_log("own", NULL, "%zu", i);
        assert_true(sp_log_book_has_news(book, NULL));
        const sp_log_entry *entry = &sp_log_book_entries(book)->items[i];
        assert_string_equal(entry->line, test_format("[SUCCESS]%zu", i));
        assert_vec3_near(cases[i].bytes, 255 * entry->color.r, 255 * entry->color.g, 255 * entry->color.b, 1e-9);
    }
    sp_log_book_destroy(book);
}

static void run_script(const char *name)
{
    test_result result =
        RUN("python3", "-B", test_format("%s/tests/editor/%s.py", TEST_SOURCE_DIR, name), TEST_PROGRAM, test_folder());
    if (result.status != 0) {
        test_fail(__FILE__, __LINE__, "%s\n%s", result.err, result.out);
    }
}

TEST(lua_and_c_are_written_in_the_window)
{
    run_script("coding");
}

TEST(clips_are_cut_and_weapons_placed_in_the_window)
{
    run_script("clips");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(typing_indents_as_the_file_does_and_keeps_its_line_endings),
        cmocka_unit_test(the_caret_steps_over_whole_characters_and_keeps_its_column),
        cmocka_unit_test(lines_are_indented_commented_and_replaced_in_one_step_each),
        cmocka_unit_test(any_edits_keep_the_lines_right_and_undo_to_the_first_bytes),
        cmocka_unit_test(completion_offers_the_api_outside_comments_and_strings),
        cmocka_unit_test(a_definition_is_rewritten_around_comments_and_expressions),
        cmocka_unit_test(a_header_is_rewritten_in_its_own_form),
        cmocka_unit_test(a_file_keeps_its_mark_and_loses_to_no_change_on_disk),
        cmocka_unit_test(unsaved_code_comes_back_from_its_draft_and_minds_the_disk),
        cmocka_unit_test(a_duplicate_takes_its_new_name_throughout),
        cmocka_unit_test(a_renaming_is_told_from_other_changes),
        cmocka_unit_test(values_move_to_new_names_only_where_nothing_is_overwritten),
        cmocka_unit_test(a_new_c_file_is_called_from_the_definition_that_registers),
        cmocka_unit_test(an_export_that_fails_always_has_a_reason),
        cmocka_unit_test(the_console_takes_each_loggers_colour_and_labels),
        cmocka_unit_test(lua_and_c_are_written_in_the_window),
        cmocka_unit_test(clips_are_cut_and_weapons_placed_in_the_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
