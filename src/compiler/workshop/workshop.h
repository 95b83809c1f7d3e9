// Compiles the workshop's keys.
#pragma once

#include "compiler/game.h"

typedef struct WorkshopDraft {
    Table items_by_id;
    Table worktops_by_id;
    Table worktops_by_class;
    JsonList worktops;          // by type; NULL for one that is named after its id
    LIST(Place) worktop_places; // by recipe, where it names its worktop
    // A game that lists none has them named after their ids, as they are met.
    bool makes_up_items;
    bool makes_up_worktops;
} WorkshopDraft;

// ---- worktops.c ----

// Before anything else has a variable's slot: `coins` and `day`.
void qs_declare_workshop_variables(Builder *builder, const GameFiles *files);

// After the classes are declared and before they are read: the items, and the worktops' classes.
void qs_declare_workshop(Builder *builder, const GameFiles *files);

// By id or by name. NONE after reporting that there is none.
uint32_t qs_resolve_craft_item(Builder *builder, Span name);
uint32_t qs_resolve_worktop(Builder *builder, Span name);

// Adds them to `craft_lists`.
Range qs_read_craft_items(Builder *builder, const Json *entries, bool sorts);

// After the recipes.
void qs_compile_worktops(Builder *builder, const GameFiles *files);

// ---- recipes.c ----

void qs_compile_workshop(Builder *builder, const GameFiles *files);

// ---- unusable_recipes.c ----

// After the recipes and the worktops, if there are no errors so far.
void qs_warn_of_unusable_recipes(Builder *builder);

// ---- days.c ----

void qs_compile_days(Builder *builder, const GameFiles *files);
