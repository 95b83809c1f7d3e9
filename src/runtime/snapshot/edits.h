// Fits a save to a game that has been edited since it was made.
#pragma once

#include "image/outline.h"
#include "runtime/snapshot/snapshot.h"

static inline Outline outline_of(const Image *image, uint32_t trigger) {
    return outline_in(image_string(image, image->triggers[trigger].outline));
}

// ---- blocks.c ----

// How alike two blocks are. The values are weights.
enum { UNLIKE = 0, SAME_FORM = 1, SAME_GIST = 3, SAME_TEXT = 4 };
uint32_t qs_likeness(const Fingerprint *a, const Fingerprint *b);

// Which block of the row as it is now was that one before. NONE if it is gone, or in doubt.
uint32_t qs_follow_block(Loader *loader, Outline old, Outline now, uint32_t block);

// The index of the row's first, second… block that can wait. NONE if it has too few.
uint32_t qs_nth_wait(Outline outline, uint32_t number);

// Of the blocks from `first` on.
uint32_t qs_count_role(Outline outline, uint32_t first, BlockRole role);

// ---- rows.c ----

typedef struct RowMatch {
    uint32_t trigger; // or NONE
    bool is_edited;
    Outline old; // empty if the save doesn't have it
} RowMatch;

// A row's id without its level's name, which is saved apart so that it can be renamed.
const char *qs_row_id(const Image *image, uint32_t trigger);

// What the level, as a save calls it, has under that name. The level of `Scripts` is "".
uint32_t qs_find_in_level(Loader *loader, NameKind kind, const char *level, const char *name);

void qs_save_outlines(const Saver *saver);
void qs_load_outlines(Loader *loader, Node root);

RowMatch qs_find_row(Loader *loader, const char *level, const char *id);

// The group of that name, or NONE. One that holds an `attack`'s targets follows its block.
uint32_t qs_find_saved_group(Loader *loader, const char *name);

// Whether an edit has taken a block that sets `control` out of some row.
bool qs_lost_control_block(Loader *loader);

// ---- waits.c ----

// How many of a run's blocks that can wait it has reached. No edit to another row changes that.
uint32_t qs_waits_reached(const Image *image, const Run *run);

// A waiting run, as a save has it.
typedef struct SavedWait {
    uint32_t waits_reached;
    uint32_t open_loops;
    char role; // of the block that it waits at; 0 if that isn't known
} SavedWait;

// The address at which the run goes on, or NONE.
uint32_t qs_find_wait(Loader *loader, RowMatch row, SavedWait wait);

// The most ticks for which the run's `wait` can last, or NONE.
uint32_t qs_longest_wait(const Image *image, const Run *run);

// Gives control back to players whom an edit would leave without it.
void qs_thaw_players(Loader *loader);

// ---- options.c ----

// What a save keeps of a menu. Nothing is known of one that is too long.
void qs_put_menu_outline(const Saver *saver, Range menu);

// The option that had this label in a menu with that outline, or NONE.
uint32_t qs_find_option(const Image *image, Range menu, const char *label, const char *outline);

// ---- walls.c ----

// Notes who stands in a wall or off the map on purpose.
void qs_save_walled_in(const Saver *saver, const World *world);

// Sends the rest who do so back to their starting places.
void qs_free_walled_in(Loader *loader, Node saved_level, World *world);
