#include "edit/filter_words.h"

typedef struct Telling {
    const Image *image;
    const Program *program;
    Buffer text;
} Telling;

static void say(Telling *telling, const char *words) {
    qs_append_text(&telling->text, words);
}

static const Filter *filter_at(const Telling *telling, uint32_t index) {
    return &telling->program->filters[index];
}

static void say_amount(Telling *telling, const Filter *filter) {
    const Image *image = telling->image;
    NumberText number = qs_number_text(filter->amount);
    if (filter->variable != NONE) {
        say(telling, image_name(image, NAME_VARIABLE, filter->variable));
    } else if (value_is_text(filter->amount)) {
        qs_append_format(&telling->text, "“%s”",
                         filter->text ? telling->program->strings + filter->text
                                      : image_name(image, NAME_TEXT,
                                                   (uint32_t)(filter->amount - FIRST_TEXT_VALUE)));
    } else {
        say(telling, number.text);
    }
}

static void say_set(Telling *telling, uint32_t index) {
    static const char *const states[] = {[SET_ALL] = "anything at all",
                                         [SET_ALIVE] = "alive",
                                         [SET_DEAD] = "dead",
                                         [SET_NPC] = "a non-player character"};
    const ObjectSet *set = &telling->image->sets[index];
    if (index < COUNT_OF(states)) {
        say(telling, states[index]);
        return;
    }
    const char *name = image_name(telling->image, set->kind, set->index);
    if (set->kind == NAME_CLASS) {
        say(telling, strchr("aeiou", ascii_lower(name[0])) ? "an " : "a ");
    } else {
        say(telling, set->kind == NAME_GROUP ? "in the group " : "pictured as ");
    }
    say(telling, name);
}

static void say_objects(Telling *telling, uint32_t index);
static void say_quality(Telling *telling, uint32_t index);

// Of the object, the class or the group that it picks; or else NULL.
static const char *name_in(const Telling *telling, const Filter *filter) {
    if (filter->kind == FILTER_NAME) {
        return image_name(telling->image, NAME_OBJECT, filter->index);
    }
    if (filter->kind != FILTER_SET || filter->index <= SET_NPC) {
        return NULL;
    }
    const ObjectSet *set = &telling->image->sets[filter->index];
    return set->kind == NAME_CLASS || set->kind == NAME_GROUP
               ? image_name(telling->image, set->kind, set->index)
               : NULL;
}

// One word can mean a class, a group and an object at once, and compiles to a choice of them.
static bool is_one_name(const Telling *telling, const Filter *list) {
    const char *first =
        list->kind == FILTER_EITHER ? name_in(telling, filter_at(telling, list->index)) : NULL;
    for (uint32_t term = list->index; first && term != NONE;
         term = filter_at(telling, term)->next) {
        const char *name = name_in(telling, filter_at(telling, term));
        if (!name || !qs_is_word(slice_of(name), first)) {
            return false;
        }
    }
    return first != NULL;
}

static void say_meanings(Telling *telling, const Filter *list) {
    say(telling, name_in(telling, filter_at(telling, list->index)));
    for (uint32_t term = list->index; term != NONE; term = filter_at(telling, term)->next) {
        const Filter *meaning = filter_at(telling, term);
        say(telling, term == list->index ? " by " : " or by ");
        say(telling, meaning->kind == FILTER_NAME
                         ? "name"
                         : qs_name_noun(telling->image->sets[meaning->index].kind));
    }
}

static void say_list(Telling *telling, const Filter *list) {
    if (is_one_name(telling, list)) {
        say_meanings(telling, list);
        return;
    }
    for (uint32_t term = list->index; term != NONE; term = filter_at(telling, term)->next) {
        bool is_list = filter_at(telling, term)->kind == FILTER_NARROW;
        say(telling, term == list->index ? "" : (list->kind == FILTER_EITHER ? " or " : " and "));
        say(telling, is_list ? "(" : "");
        say_quality(telling, term);
        say(telling, is_list ? ")" : "");
    }
}

static void say_opposite(Telling *telling, uint32_t index) {
    const Filter *filter = filter_at(telling, index);
    bool is_list = filter->kind == FILTER_NARROW || filter->kind == FILTER_EITHER;
    say(telling, is_list ? "not (" : "not ");
    say_quality(telling, index);
    say(telling, is_list ? ")" : "");
}

// What follows "that is".
static void say_quality(Telling *telling, uint32_t index) {
    static const char *const comparisons[] = {
        [IS_EQUAL] = "",           [IS_NOT_EQUAL] = "other than ", [IS_LESS] = "below ",
        [IS_AT_MOST] = "at most ", [IS_MORE] = "above ",           [IS_AT_LEAST] = "at least "};
    const Filter *filter = filter_at(telling, index);
    switch ((FilterKind)filter->kind) {
    case FILTER_NARROW:
    case FILTER_EITHER:
        say_list(telling, filter);
        break;
    case FILTER_NOT:
        say_opposite(telling, filter->index);
        break;
    case FILTER_SET:
        say_set(telling, filter->index);
        break;
    case FILTER_NAME:
        say(telling, image_name(telling->image, NAME_OBJECT, filter->index));
        break;
    case FILTER_SELF:
        say(telling, "the one that the event is about");
        break;
    case FILTER_OTHER:
        say(telling, "the one who caused the event");
        break;
    case FILTER_IT:
        say(telling, "the one at hand");
        break;
    case FILTER_AREA:
        say(telling, "inside ");
        say(telling, image_name(telling->image, NAME_AREA, filter->index));
        break;
    case FILTER_COMPARE:
        qs_append_format(&telling->text, "one whose %s is %s",
                         image_name(telling->image, NAME_FIELD, filter->index),
                         comparisons[filter->comparison]);
        say_amount(telling, filter);
        break;
    case FILTER_WITHIN:
        say(telling, "within ");
        say_amount(telling, filter);
        say(telling, " tiles of ");
        say_objects(telling, filter->index);
        break;
    case FILTER_NEAREST:
        say(telling, "nearest to ");
        say_objects(telling, filter->index);
        break;
    case FILTER_FIRST:
    case FILTER_RANDOM:
        say(telling, filter->kind == FILTER_FIRST ? "among the first " : "among a random ");
        say_amount(telling, filter);
        break;
    }
}

static void say_objects(Telling *telling, uint32_t index) {
    const Filter *filter = filter_at(telling, index);
    if (filter->kind == FILTER_SET && filter->index == SET_ALL) {
        say(telling, "everything");
    } else if (filter->kind == FILTER_NARROW) {
        say(telling, "everything that is ");
        for (uint32_t term = filter->index; term != NONE; term = filter_at(telling, term)->next) {
            bool is_pick = filter_at(telling, term)->kind >= FILTER_NEAREST;
            bool is_last = filter_at(telling, term)->next == NONE;
            if (term != filter->index) {
                say(telling, is_pick ? "; of those, what is " : (is_last ? ", and " : ", "));
            }
            say_quality(telling, term);
        }
    } else {
        bool is_one = filter->kind >= FILTER_NAME && filter->kind <= FILTER_IT;
        say(telling, is_one ? "" : "everything that is ");
        say_quality(telling, index);
    }
}

const char *qs_filter_in_words(Arena *arena, const Image *image, const qs_Query *filter) {
    Telling telling = {image, &filter->program, {.allocator = &arena->allocator}};
    say_objects(&telling, filter->entry);
    return qs_buffer_text(&telling.text);
}
