// What must be moved before each step of a book's entry. A recipe starts only on exactly its
// inputs, and only the top item of a worktop can be taken, so the steps are played through here, on
// one worktop of each type. What is taken off, and not used at once, is put aside anywhere.
#include "runtime/workshop/book.h"

#include "runtime/workshop/workshop.h"

// The items on a worktop, from the bottom up.
typedef struct Heap {
    uint32_t worktop;
    IndexList items;
} Heap;

typedef struct Rehearsal {
    Arena *arena;
    const Image *image;
    LIST(Heap) heaps; // none is empty
} Rehearsal;

static void note_clearing(Rehearsal *rehearsal, BookStep *step, Clearing clearing) {
    if (clearing.items.count > 0) {
        ARENA_PUSH(rehearsal->arena, step->clearings, clearing);
    }
}

// On the step's own worktop, the inputs at the bottom can stay, unless the step is repeated.
static void make_room(Rehearsal *rehearsal, BookStep *step, Heap *heap) {
    Clearing clearing = {.worktop = heap->worktop};
    uint32_t kept = 0;
    while (step->times == 1 && kept < heap->items.count &&
           remove_one(step->added.items, &step->added.count, heap->items.items[kept])) {
        ARENA_PUSH(rehearsal->arena, step->kept, heap->items.items[kept]);
        kept++;
    }
    for (uint32_t i = heap->items.count; i-- > kept;) {
        ARENA_PUSH(rehearsal->arena, clearing.items, heap->items.items[i]);
    }
    heap->items.count = 0;
    note_clearing(rehearsal, step, clearing);
}

// Takes from another worktop what is wanted, and clears off whatever lies on top of that.
static void fetch_from(Rehearsal *rehearsal, BookStep *step, Heap *heap, IndexList *wanted) {
    Clearing clearing = {.worktop = heap->worktop};
    for (uint32_t i = heap->items.count; i-- > 0;) {
        if (remove_one(wanted->items, &wanted->count, heap->items.items[i])) {
            while (--heap->items.count > i) {
                ARENA_PUSH(rehearsal->arena, clearing.items, heap->items.items[heap->items.count]);
            }
        }
    }
    note_clearing(rehearsal, step, clearing);
}

static IndexList copy_of(Rehearsal *rehearsal, const uint32_t *items, uint32_t count,
                         uint32_t times) {
    IndexList copy = {0};
    for (uint32_t i = 0; i < count * times; i++) {
        ARENA_PUSH(rehearsal->arena, copy, items[i % count]);
    }
    return copy;
}

static void rehearse(Rehearsal *rehearsal, BookStep *step) {
    const Image *image = rehearsal->image;
    const Recipe *recipe = &image->recipes[step->recipe];
    Heap *heaps = rehearsal->heaps.items;
    step->added = copy_of(rehearsal, craft_list(image, recipe->inputs), recipe->inputs.count, 1);
    for (uint32_t i = 0; i < rehearsal->heaps.count; i++) {
        if (heaps[i].worktop == recipe->worktop) {
            make_room(rehearsal, step, &heaps[i]);
        }
    }
    // No heap is higher than a recipe's outputs, so more repeats would fetch nothing more.
    IndexList wanted = copy_of(rehearsal, step->added.items, step->added.count,
                               MIN(step->times, MAX_RECIPE_ITEMS));
    uint32_t left = 0;
    for (uint32_t i = 0; i < rehearsal->heaps.count; i++) {
        fetch_from(rehearsal, step, &heaps[i], &wanted);
        if (heaps[i].items.count > 0) {
            heaps[left++] = heaps[i];
        }
    }
    rehearsal->heaps.count = left;
    Heap made = {recipe->worktop,
                 copy_of(rehearsal, craft_list(image, recipe->outputs), recipe->outputs.count, 1)};
    ARENA_PUSH(rehearsal->arena, rehearsal->heaps, made);
}

void qs_rehearse_steps(Arena *arena, const Image *image, BookEntry *entry) {
    Rehearsal rehearsal = {.arena = arena, .image = image};
    for (uint32_t i = 0; i < entry->steps.count; i++) {
        rehearse(&rehearsal, &entry->steps.items[i]);
    }
}
