// Runs the generators and the checker, and measures them from outside.
#define _DEFAULT_SOURCE // for wait4
#include "rows.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUNDS = 3, MOST_SECONDS = 30, SECONDS_WORTH_REPEATING = 2 };

static Cost run_command(const char *command, int *status) {
    (void)fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", command, NULL);
        _exit(127);
    }
    int outcome = -1;
    struct rusage usage = {0};
    wait4(child, &outcome, 0, &usage);
    *status = WIFEXITED(outcome) ? WEXITSTATUS(outcome) : -1;
    return (Cost){(double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                      (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6,
                  (double)usage.ru_maxrss / 1024};
}

Cost cost_of(const char *command, int wanted_status) {
    int status;
    Cost cost = run_command(command, &status);
    require_equal(command, status, wanted_status);
    return cost;
}

static Cost cheaper(Cost a, Cost b) {
    return a.seconds < b.seconds ? a : b;
}

Cost least_cost_of(const char *command) {
    Cost least = cost_of(command, 0);
    for (int round = 1; round < ROUNDS; round++) {
        least = cheaper(least, cost_of(command, 0));
    }
    return least;
}

void run_tool(Bench *bench, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *line = qs_format_list(&bench->arena, format, arguments);
    va_end(arguments);
    cost_of(qs_format(&bench->arena, "'%s'/bench/check/%s", bench->project, line), 0);
}

static bool succeeds(const char *command) {
    int status;
    run_command(command, &status);
    return status == 0;
}

bool file_has_line(Bench *bench, const char *path, const char *line) {
    return succeeds(qs_format(&bench->arena, "grep -qxF '%s' '%s'", line, path));
}

// The program's exit statuses are the first two members of Expected.
static const char *fault_in_report(int status, Expected expected) {
    if (status != EXPECT_PROVED && status != EXPECT_REFUTED) {
        return "it is undecided";
    }
    if (expected != EXPECT_EITHER && status != (int)expected) {
        return status == EXPECT_PROVED ? "it is proved, and has a trap" : "it is safe, and refuted";
    }
    if (status == EXPECT_REFUTED && !succeeds("grep -q '\"code\": *\"trap\"' report.json")) {
        return "it is refuted, but by no trap";
    }
    return succeeds("grep -q '\"walkthrough\": *\\[' report.json") ? NULL : "no win was found";
}

Decision decide(Bench *bench, const char *title, const char *game, Expected expected) {
    const char *command = qs_format(&bench->arena, "'%s' check '%s' --json --time %d >report.json",
                                    bench->program, game, MOST_SECONDS);
    int status;
    Cost cost = run_command(command, &status);
    const char *fault = fault_in_report(status, expected);
    if (fault) {
        printf("%-58s FAILED: %s (status %d, %.2f s, %.0f MB)\n", title, fault, status,
               cost.seconds, cost.megabytes);
        bench->has_failed = true;
    }
    for (int round = 1; round < ROUNDS && !fault && cost.seconds < SECONDS_WORTH_REPEATING;
         round++) {
        cost = cheaper(cost, cost_of(command, status));
    }
    return (Decision){cost, !fault};
}
