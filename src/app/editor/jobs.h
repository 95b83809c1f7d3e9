// Long work for the page, such as a check. Each job is this same program, run again as a child, so
// that it can be given up as soon as the game changes. A job belongs to a revision of the game, not
// to a request: every tab that asks shares it, and no request waits for it.
#pragma once

#include "app/app.h"

#include <pthread.h>
#include <stdio.h>
#include <sys/types.h>

typedef enum JobKind { JOB_CHECK, JOB_BALANCE, JOB_TEST, JOB_KIND_COUNT } JobKind;

typedef struct Job {
    FILE *output; // NULL if there is no job
    pid_t child;  // 0 once it has ended
    uint64_t revision;
} Job;

typedef struct Jobs {
    pthread_mutex_t lock;
    Job of_kind[JOB_KIND_COUNT];
    bool are_over;
} Jobs;

// JOB_KIND_COUNT if there is none of that name.
JobKind find_job(const char *name);

// Starts the job if need be, and gives JSON. While it runs, that is an object with `"pending":
// true` and what the command has reported so far. After that it is what the command printed last,
// or null if it failed.
const char *ask_job(Jobs *jobs, Arena *arena, JobKind kind, const char *main_file,
                    uint64_t revision);

// Ends those that run, and starts no more.
void end_jobs(Jobs *jobs);

// False if no program for that could be started.
bool open_in_browser(const char *address);
