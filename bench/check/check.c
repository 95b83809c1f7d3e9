// See `run`, which starts this in a folder that holds plain.json and SPIN's verifier for it.
#define _DEFAULT_SOURCE // for wait4
#include "measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUNDS = 3, SEEDS = 3 };

typedef struct Cost {
    double seconds, megabytes;
} Cost;

static Cost cost_of(const char *command, int wanted_status) {
    pid_t child = fork();
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", command, NULL);
        _exit(127);
    }
    int status = -1;
    struct rusage usage = {0};
    wait4(child, &status, 0, &usage);
    require_equal(command, WIFEXITED(status) ? WEXITSTATUS(status) : -1, wanted_status);
    return (Cost){(double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                      (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6,
                  (double)usage.ru_maxrss / 1024};
}

static Cost least_cost_of(const char *command) {
    Cost least = cost_of(command, 0);
    for (int round = 1; round < ROUNDS; round++) {
        Cost cost = cost_of(command, 0);
        least = cost.seconds < least.seconds ? cost : least;
    }
    return least;
}

// Gives SPIN's time.
static double compare_plain_searches(Arena *arena, const char *program) {
    Cost spin = least_cost_of("./pan -w23 -m100000 -n >spin.txt");
    Cost ours = least_cost_of(
        qs_format(arena, "'%s' check plain.json --engine explicit >ours.txt", program));
    double states[2];
    run_peer("sed -n 's/^Searched all \\([0-9]*\\).*/\\1/p' ours.txt; sed -n 's/states, stored//p' "
             "spin.txt",
             states, 2);
    require_equal("the states of pickups 17", states[0], states[1]);
    report_ratio("plain search of pickups 17, speed", spin.seconds / ours.seconds, AT_LEAST, 5,
                 "%.0f states: %.2f s, SPIN %.2f s", states[0], ours.seconds, spin.seconds);
    report_ratio("plain search of pickups 17, memory", ours.megabytes / spin.megabytes, AT_MOST,
                 0.333, "%.0f MB, SPIN %.0f MB", ours.megabytes, spin.megabytes);
    return spin.seconds;
}

int main(int count, char **arguments) {
    static const char *const stories[] = {"pickups 200", "chapters 1000", "quests 300",
                                          "tangle 150"};
    if (count != 3) {
        fputs("usage: check QUESTSMITH MAKE-PUZZLE\n", stderr);
        return 2;
    }
    Arena arena;
    qs_arena_init(&arena, (qs_Allocator){0});
    double spin = compare_plain_searches(&arena, arguments[1]);
    for (size_t i = 0; i < COUNT_OF(stories); i++) {
        double slowest = 0;
        for (int game = 0; game < 2 * SEEDS; game++) {
            int has_trap = game % 2;
            cost_of(qs_format(&arena, "'%s' %s --seed %d %s >large.json", arguments[2], stories[i],
                              1 + game / 2, has_trap ? "--trap" : ""),
                    0);
            Cost cost = cost_of(
                qs_format(&arena, "'%s' check large.json >ours.txt 2>&1", arguments[1]), has_trap);
            slowest = MAX(slowest, cost.seconds);
        }
        report_ratio(qs_format(&arena, "deciding %s, time", stories[i]), slowest / spin, AT_MOST, 1,
                     "%.2f s, SPIN on pickups 17 %.2f s", slowest, spin);
    }
    qs_arena_release(&arena);
    return 0;
}
