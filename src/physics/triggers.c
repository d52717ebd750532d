// Who is in which trigger. Both sides list each crossing, and only a side that has moved looks again.
#include "physics/mirror.h"

#include "physics/reports.h"

/// The record on the other side of one of `record`'s crossings.
static sp_body_record *counterpart(const sp_mirror *mirror, const sp_body_record *record, sp_entity entity)
{
    const sp_mirror_slot *slot = &mirror->slots.items[entity.index];
    return record->form.senses ? slot->solid : slot->trigger;
}

/// The count of its crossings if there is none with that entity.
static size_t find_crossing(const sp_body_record *record, sp_entity entity)
{
    size_t i = 0;
    while (i < record->crossings.count && !sp_entity_equal(record->crossings.items[i], entity)) {
        i++;
    }
    return i;
}

static void report(sp_world *world, const sp_body_record *a, const sp_body_record *b, bool entered)
{
    sp_report_crossing(world, a->form.senses ? (sp_crossing){a->id, b->id} : (sp_crossing){b->id, a->id}, entered);
}

static void leave(sp_world *world, sp_mirror *mirror, sp_body_record *record, size_t index)
{
    sp_body_record *other = counterpart(mirror, record, record->crossings.items[index]);
    sp_array_erase(&other->crossings, find_crossing(other, record->form.entity), 1);
    sp_array_erase(&record->crossings, index, 1);
    report(world, record, other, false);
}

void sp_triggers_forget(sp_world *world, sp_mirror *mirror, sp_body_record *record)
{
    while (record->crossings.count > 0) {
        leave(world, mirror, record, record->crossings.count - 1);
    }
}

static void append_entity(void *list, sp_entity entity)
{
    sp_array_push((sp_entities *)list, entity);
}

static bool is_listed(const sp_entities *list, sp_entity entity)
{
    SP_EACH (const sp_entity, listed, list) {
        if (sp_entity_equal(*listed, entity)) {
            return true;
        }
    }
    return false;
}

static void look_again(sp_world *world, sp_mirror *mirror, sp_body_record *record, sp_entities *found)
{
    if (!record) {
        return;
    }
    found->count = 0;
    sp_bullet_crossings(mirror->bullet, record->body, append_entity, found);
    for (size_t i = record->crossings.count; i-- > 0;) {
        if (!is_listed(found, record->crossings.items[i])) {
            leave(world, mirror, record, i);
        }
    }
    SP_EACH (const sp_entity, entity, found) {
        if (!is_listed(&record->crossings, *entity)) {
            sp_body_record *other = counterpart(mirror, record, *entity);
            sp_array_push(&record->crossings, *entity);
            sp_array_push(&other->crossings, record->form.entity);
            report(world, record, other, true);
        }
    }
}

void sp_triggers_update(sp_world *world, sp_mirror *mirror)
{
    sp_entities found = {0};
    SP_EACH (const sp_entity, entity, &mirror->stirred) {
        sp_mirror_slot *slot = sp_mirror_slot_of(mirror, *entity);
        if (slot) {
            slot->stirred = false;
            look_again(world, mirror, slot->trigger, &found);
            look_again(world, mirror, slot->solid, &found);
        }
    }
    mirror->stirred.count = 0;
    for (size_t i = 0; mirror->trigger_count > 0 && i < sp_bullet_awake_count(mirror->bullet); i++) {
        look_again(world, mirror, sp_mirror_find(mirror, sp_bullet_awake_entity(mirror->bullet, i)), &found);
    }
    sp_array_deinit(&found);
}
