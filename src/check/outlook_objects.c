// What an outlook knows of objects: which may be there, which must be, and what they may hold.
#include "check/outlook.h"

#include "runtime/world/objects.h"

// The objects whose variable is set are those of the loop that the block opens.
static bool may_act_on(const Outlook *outlook, const Instruction *at, ObjectKind kind) {
    uint32_t trigger = outlook->matcher->owners[at - outlook->image->instructions];
    for (bool sets = at->operation == OP_SET_FIELD; sets && at->operation != OP_EACH;) {
        at--;
    }
    return qs_may_match(outlook->matcher, at->a, trigger, kind);
}

// Whether a block of that kind may act on the object. For OP_SET_FIELD, on its health.
static bool is_subject_to(const Outlook *outlook, Operation operation, ObjectKind kind) {
    for (uint32_t i = 0; i < outlook->image->count.instructions; i++) {
        const Instruction *at = &outlook->image->instructions[i];
        if (at->operation == operation && (operation != OP_SET_FIELD || at->b == FIELD_HEALTH) &&
            may_act_on(outlook, at, kind)) {
            return true;
        }
    }
    return false;
}

// The engine changes the others by itself.
static bool is_tracked(uint32_t field) {
    return field > FIELD_Y && field != FIELD_HEALTH;
}

static void add_fields(const Image *image, Interval *fields, const World *world, uint32_t slot,
                       bool is_first) {
    for (uint32_t field = 0; field < image->count.field_types; field++) {
        Number value = is_tracked(field) ? world_field(world, slot, field) : ABSENT;
        Interval own = value == ABSENT ? ANY_VALUE : (Interval){value, value};
        fields[field] = is_first ? own : hull_of(own, fields[field]);
    }
}

// `world` is NULL if it is as the file has it, or as play may have left it.
static void add_object(Outlook *outlook, IndexMap *known, Cohort cohort, const World *world,
                       uint32_t slot) {
    const Image *image = outlook->image;
    ObjectKind *kind = &cohort.kind;
    uint64_t key = ((uint64_t)kind->prototype * 2 + kind->is_dead_for_good) << 32 | kind->name;
    uint32_t index = index_map_get(known, key);
    bool is_first = index == NONE;
    if (is_first) {
        // A player brings variables from other levels.
        bool is_known = world && !qs_starts_in_set(image, kind->prototype, SET_PLAYER);
        kind->is_dead_for_good &= is_known && !is_subject_to(outlook, OP_SET_FIELD, *kind);
        cohort.is_carried = !is_known || is_subject_to(outlook, OP_TELEPORT, *kind);
        cohort.stays = !cohort.is_carried && !is_subject_to(outlook, OP_REMOVE, *kind) &&
                       !qs_starts_in_set(image, kind->prototype, SET_PLAYER) &&
                       !image->info.workshop.exists;
        kind->fields =
            is_known ? ARENA_ARRAY(&outlook->arena, Interval, image->count.field_types) : NULL;
        index = outlook->objects.count;
        qs_index_map_put(known, &outlook->arena.allocator, key, index);
        ARENA_PUSH(&outlook->arena, outlook->objects, cohort);
    }
    Cohort *joined = &outlook->objects.items[index];
    joined->id = is_first ? cohort.id : 0;
    if (joined->kind.fields) {
        add_fields(image, joined->kind.fields, world, slot, is_first);
    }
}

void qs_allow_objects(Outlook *outlook, bool takes_any) {
    const Image *image = outlook->image;
    for (uint32_t level = 0; level < image->count.levels; level++) {
        IndexMap known = {0};
        const World *world = outlook->play->state.worlds.of_level[level];
        bit_put(outlook->fresh_levels, level, !world || !world->has_been_entered);
        world = takes_any ? NULL : world;
        for (uint32_t i = 0; !world && i < image->levels[level].placements.count; i++) {
            const Placement *placed = &image->placements[image->levels[level].placements.first + i];
            add_object(outlook, &known,
                       (Cohort){{placed->prototype, .name = placed->name}, .level = level}, NULL,
                       0);
        }
        for (uint32_t slot = 0; world && slot < world->slot_count; slot++) {
            if (world_in_set(world, slot, SET_ALL)) {
                ObjectKind kind = {world->prototypes[slot], world->names[slot],
                                   .is_dead_for_good = !has_health(world, slot)};
                add_object(outlook, &known, (Cohort){kind, level, .id = world->ids[slot]}, world,
                           slot);
            }
        }
    }
    for (uint32_t i = 0; image->count.levels > 0 && i < image->count.classes; i++) {
        qs_allow_class(outlook, takes_any || i == CLASS_PLAYER ? i : NONE);
    }
}

void qs_allow_class(Outlook *outlook, uint32_t class_index) {
    if (class_index != NONE && !bit_test(outlook->spawned, class_index)) {
        ObjectKind kind = {outlook->image->classes[class_index].prototype, .name = NONE};
        qs_allow(outlook, outlook->spawned, class_index);
        ARENA_PUSH(&outlook->arena, outlook->objects, (Cohort){kind, NONE, .is_carried = true});
    }
}

void qs_allow_field(Outlook *outlook, const Instruction *write, Interval values) {
    for (uint32_t i = 0; i < outlook->objects.count; i++) {
        ObjectKind kind = outlook->objects.items[i].kind;
        Interval *known = kind.fields ? &kind.fields[write->b] : NULL;
        if (known && (values.low < known->low || values.high > known->high) &&
            may_act_on(outlook, write, kind)) {
            *known =
                values.low == values.high ? hull_of(*known, values) : hull_of(values, ANY_VALUE);
            outlook->has_grown = true;
        }
    }
}

bool qs_any_may_match(const Outlook *outlook, uint32_t filter, uint32_t trigger) {
    for (uint32_t i = 0; i < outlook->objects.count; i++) {
        if (qs_may_match(outlook->matcher, filter, trigger, outlook->objects.items[i].kind)) {
            return true;
        }
    }
    return false;
}

// The level that the player is in whenever that trigger's code runs, or NONE.
static uint32_t level_of_code(const Outlook *outlook, uint32_t trigger) {
    const Image *image = outlook->image;
    if (trigger != NONE && image->triggers[trigger].scope != EVERYWHERE &&
        !bit_test(outlook->matcher->is_called, trigger)) {
        return image->triggers[trigger].scope;
    }
    size_t words = words_for(image->count.locations);
    uint32_t location = bit_next(outlook->locations, words, 0);
    return location == NONE || bit_next(outlook->locations, words, location + 1) != NONE
               ? NONE
               : image->locations[location].level;
}

static bool self_stays(const Outlook *outlook, uint32_t filter, uint32_t trigger) {
    const Image *image = outlook->image;
    const IndexList *conditions = &outlook->matcher->conditions[trigger];
    bool stays = !bit_test(outlook->matcher->is_called, trigger) &&
                 image->triggers[trigger].watchers.count == 0;
    for (uint32_t i = 0; i < conditions->count; i++) {
        stays &= image->conditions[conditions->items[i]].self != NONE;
    }
    for (uint32_t i = 0; stays && i < outlook->objects.count; i++) {
        const Cohort *cohort = &outlook->objects.items[i];
        stays = cohort->stays || !qs_may_match(outlook->matcher, filter, trigger, cohort->kind);
    }
    return stays;
}

bool qs_one_must_match(const Outlook *outlook, uint32_t filter, uint32_t trigger) {
    uint32_t level = level_of_code(outlook, trigger);
    if (level != NONE && trigger != NONE && outlook->image->filters[filter].kind == FILTER_SELF) {
        return self_stays(outlook, filter, trigger);
    }
    for (uint32_t i = 0; i < outlook->objects.count; i++) {
        const Cohort *cohort = &outlook->objects.items[i];
        if (cohort->stays && cohort->level == level &&
            qs_must_match(outlook->matcher, filter, trigger, cohort->kind)) {
            return true;
        }
    }
    return false;
}

Interval qs_field_values(const Outlook *outlook, uint32_t filter, uint32_t trigger,
                         uint32_t field) {
    bool has_none = qs_one_must_match(outlook, filter, trigger);
    Interval values = {0, 0};
    for (uint32_t i = 0; i < outlook->objects.count; i++) {
        ObjectKind kind = outlook->objects.items[i].kind;
        if (qs_may_match(outlook->matcher, filter, trigger, kind)) {
            Interval own = qs_values_in(kind, field);
            values = has_none ? own : hull_of(values, own);
            has_none = false;
        }
    }
    return values;
}

static bool may_take_part(const Outlook *outlook, const Condition *condition, const Cohort *cohort,
                          bool is_self) {
    const Image *image = outlook->image;
    ObjectKind kind = cohort->kind;
    uint32_t trigger = condition->trigger;
    bool is_struck = is_self && (condition->kind == ON_DEATH || condition->kind == ON_HURT);
    bool crosses = condition->kind == ON_ENTER || condition->kind == ON_LEAVE;
    if (kind.is_dead_for_good &&
        (is_struck || (crosses && !cohort->is_carried &&
                       qs_starts_in_set(image, kind.prototype, SET_CHARACTER)))) {
        return false;
    }
    if (is_self && cohort->id != 0 && !cohort->is_carried &&
        image->triggers[trigger].repeats == REPEATS_ONCE_EACH &&
        index_map_get(&outlook->play->state.scripts.started_for,
                      once_each_key(trigger, cohort->id)) != NONE) {
        return false;
    }
    return qs_may_match(outlook->matcher, is_self ? condition->self : condition->other, trigger,
                        kind);
}

bool qs_objects_may_cause(const Outlook *outlook, const Condition *condition) {
    bool has_self = false;
    bool has_other = false;
    for (uint32_t i = 0; i < outlook->objects.count && !(has_self && has_other); i++) {
        has_self = has_self || may_take_part(outlook, condition, &outlook->objects.items[i], true);
        has_other =
            has_other || may_take_part(outlook, condition, &outlook->objects.items[i], false);
    }
    return has_self && has_other;
}
