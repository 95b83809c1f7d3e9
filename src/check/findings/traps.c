// A trap as a finding: whether the player is stuck or doomed, the rule that would make it fair, and
// what there is to see of it.
#include "check/findings/findings.h"

#include "check/search/explicit.h"
#include "runtime/world/crossings.h"
#include "runtime/world/objects.h"

enum { TICKS_OF_IDLING = 60 * TICKS_PER_SECOND, MOST_CLOCKS_TRIED = 4 };

typedef struct Trap {
    Model *model;
    const Witness *witness;
    const Rerun *rerun;
    uint32_t *state; // NULL if the model can't hold it
} Trap;

// The model's endings leave out harm that skill can avoid. It counts if it comes unasked.
static uint32_t ending_of_idling(const Trap *trap) {
    Checker *checker = trap->model->checker;
    if (is_exact(trap->model)) {
        return NONE;
    }
    qs_Play *play = qs_new_play(checker);
    qs_play_copy(play, trap->rerun->play);
    for (int tick = 0; tick < TICKS_OF_IDLING && time_can_pass(play); tick++) {
        qs_play_tick(play, NULL);
    }
    uint32_t ending = story_state(play).ending;
    qs_drop_play(checker, play);
    return ending;
}

static void find_endings(const Trap *trap, Finding *finding, uint64_t *endings) {
    const Image *image = trap->model->image;
    const Witness *witness = trap->witness;
    uint32_t sure =
        witness->playback->ending != NONE ? witness->playback->ending : ending_of_idling(trap);
    bool has_all = witness->after.endings || witness->claim == CLAIM_ENDLESS;
    if (witness->after.endings) {
        memcpy(endings, witness->after.endings, words_for(image->count.endings) * sizeof *endings);
    } else if (!has_all && trap->state) {
        has_all = qs_probe(trap->model, trap->state, NONE, endings) == PROBE_IS_LOST;
    }
    if (sure != NONE) {
        bit_set(endings, sure);
    }
    for (uint32_t i = NONE;
         (i = bit_next(endings, words_for(image->count.endings), i + 1)) != NONE;) {
        ARENA_PUSH(&trap->model->checker->report->arena, finding->endings,
                   image_name(image, NAME_ENDING, i));
    }
    if (finding->endings.count > 0 || has_all) {
        finding->trap = finding->endings.count > 0 ? TRAP_DOOMED : TRAP_STUCK;
    }
}

static bool would_save(const Trap *trap, uint32_t variable) {
    const Model *model = trap->model;
    const Variable *own = &model->image->variables[variable];
    uint32_t slot = model->slot_of_variable[variable];
    return slot != NONE && trap->state[slot] != 0 && !own->read_only && !own->is_clock &&
           !value_is_text(own->start) &&
           qs_probe(trap->model, trap->state, variable, NULL) == PROBE_FINISHES;
}

// A variable that the losing move has changed, and with which refilled the game could be won.
static uint32_t find_clock(const Trap *trap) {
    uint32_t tried = 0;
    for (uint32_t i = 0; i < trap->model->image->count.variables && tried < MOST_CLOCKS_TRIED;
         i++) {
        if (variable_value(trap->rerun->before, i) == variable_value(trap->rerun->play, i)) {
            continue;
        }
        if (would_save(trap, i)) {
            return i;
        }
        tried += trap->model->slot_of_variable[i] != NONE;
    }
    return NONE;
}

static void write_remedy(const Trap *trap, const uint64_t *endings, uint32_t clock, Buffer *note) {
    const Image *image = trap->model->image;
    Arena *arena = &trap->model->checker->arena;
    TextList titles = {0};
    uint32_t own = NONE;
    for (uint32_t i = NONE;
         (i = bit_next(endings, words_for(image->count.endings), i + 1)) != NONE;) {
        const char *title = qs_format(arena, "'%s'", image_name(image, NAME_ENDING, i));
        ARENA_PUSH(arena, titles, title);
        own = own == NONE && image->endings[i].site != 0 ? i : own;
    }
    qs_write_list(note, " It can only end in ", &titles, " or ");
    if (clock != NONE) {
        qs_append_format(
            note, " If running out of '%s' is meant to lose the game, list it in Rules.Clocks.",
            image_name(image, NAME_VARIABLE, clock));
    } else if (own != NONE) {
        qs_append_format(note,
                         " If '%s' is a fair way to finish, list it in Rules.\"Fair Endings\".",
                         image_name(image, NAME_ENDING, own));
    }
}

static void add_tile(Arena *arena, TileList *tiles, TilePoint tile) {
    for (uint32_t i = 0; i < tiles->count; i++) {
        if (same_tile(tiles->items[i], tile)) {
            return;
        }
    }
    ARENA_PUSH(arena, *tiles, tile);
}

// What the losing move has shut, shoved or killed; failing that, what it was aimed at.
static void find_culprits(const Trap *trap, TrapScene *scene) {
    const GameSlice *slice = &trap->model->slice;
    Arena *arena = &trap->model->checker->report->arena;
    const World *before = world_of_level(trap->rerun->before, scene->level);
    const World *after = world_of_level(trap->rerun->play, scene->level);
    for (uint32_t slot = 0; slot < world_slot_count(after); slot++) {
        uint32_t kind = world_in_set(after, slot, SET_ALL)
                            ? qs_kind_of(&slice->kinds, after, scene->level, slot)
                            : NONE;
        if (kind == NONE || kind == KIND_PLAYER || !slice->parts[kind].is_kept) {
            continue;
        }
        uint32_t was = world_find(before, world_id(after, slot));
        bool was_there = was != NONE && is_obstacle(before, was) &&
                         same_point(world_position(before, was), world_position(after, slot));
        bool has_died = was != NONE && has_health(before, was) && !has_health(after, slot);
        if (has_died || (is_obstacle(after, slot) && !was_there)) {
            add_tile(arena, &scene->culprits, tile_of(world_position(after, slot)));
        }
    }
    TypedMove move = trap->witness->playback->last_move;
    uint32_t aimed =
        move.kind == MOVE_USE || move.kind == MOVE_STRIKE ? world_find(before, move.subject) : NONE;
    if (scene->culprits.count == 0 && aimed != NONE) {
        add_tile(arena, &scene->culprits, tile_of(world_position(before, aimed)));
    } else if (scene->culprits.count == 0 && scene->route.count > 0) {
        add_tile(arena, &scene->culprits, scene->route.items[scene->route.count - 1]);
    }
}

static const TrapScene *scene_of(const Trap *trap) {
    uint32_t level = current_level(trap->rerun->before);
    if (level == NONE) {
        return NULL;
    }
    TrapScene *scene = ARENA_NEW(&trap->model->checker->report->arena, TrapScene);
    *scene =
        trap->witness->scene.level == level ? trap->witness->scene : (TrapScene){.level = level};
    scene->route = trap->rerun->route;
    find_culprits(trap, scene);
    return scene;
}

Finding *qs_report_trap(Model *model, const Witness *witness, const Rerun *rerun,
                        IndexList *clocks) {
    Checker *checker = model->checker;
    const Image *image = model->image;
    Trap trap = {model, witness, rerun, new_state(model, &checker->arena, model->blank)};
    uint64_t *endings = new_bits(&checker->arena, image->count.endings);
    Finding facts = {0};
    trap.state = qs_abstract(model, rerun->play, trap.state) ? trap.state : NULL;
    for (size_t i = 0; i < words_for(image->count.triggers); i++) {
        checker->report->springs_a_trap[i] |= rerun->last_triggers[i];
    }
    find_endings(&trap, &facts, endings);
    uint32_t clock = facts.trap == TRAP_DOOMED && trap.state ? find_clock(&trap) : NONE;
    if (clock != NONE && lists(clocks, clock)) {
        return NULL;
    }
    CHECK_PUSH(checker, *clocks, clock);
    Buffer note = {.allocator = &checker->arena.allocator};
    uint32_t site = qs_write_trap_note(model, witness, rerun, &note);
    write_remedy(&trap, endings, clock, &note);
    Finding *finding = qs_add_finding(checker, CODE_TRAP, site, "%s", qs_buffer_text(&note));
    finding->ends_in_losing_move = true;
    finding->trap = facts.trap;
    finding->endings = facts.endings;
    finding->scene = scene_of(&trap);
    return finding;
}
