// Runs the groups of rows that are named, or all of them. `run` gives the method.
#include "rows.h"

#include <stdio.h>

typedef struct Group {
    const char *name;
    void (*measure)(Bench *bench);
} Group;

static const Group groups[] = {{"stories", measure_stories}, {"dungeons", measure_dungeons},
                               {"chests", measure_chests},   {"additions", measure_additions},
                               {"sokoban", measure_sokoban}, {"games", measure_games}};

static const Group *group_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        if (strcmp(groups[i].name, name) == 0) {
            return &groups[i];
        }
    }
    return NULL;
}

static int show_usage(void) {
    (void)fputs("usage: check QUESTSMITH PROJECT [GROUP…]\ngroups:", stderr);
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        (void)fprintf(stderr, " %s", groups[i].name);
    }
    (void)fputs("\n", stderr);
    return 2;
}

int main(int count, char **arguments) {
    enum { FIRST_GROUP = 3 };
    bool is_valid = count >= FIRST_GROUP;
    for (int i = FIRST_GROUP; i < count; i++) {
        is_valid &= group_named(arguments[i]) != NULL;
    }
    if (!is_valid) {
        return show_usage();
    }
    Bench bench = {.program = arguments[1], .project = arguments[2]};
    qs_arena_init(&bench.arena, (qs_Allocator){0});
    for (size_t i = 0; count == FIRST_GROUP && i < COUNT_OF(groups); i++) {
        groups[i].measure(&bench);
    }
    for (int i = FIRST_GROUP; i < count; i++) {
        group_named(arguments[i])->measure(&bench);
    }
    qs_arena_release(&bench.arena);
    return bench.has_failed;
}
