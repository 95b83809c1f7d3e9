// Long work for the page, such as a check. Each job is this same program, run again as a child, so
// that it can be given up as soon as the page asks again.
#pragma once

#include "app/app.h"

#include <pthread.h>
#include <sys/types.h>

typedef enum JobKind { JOB_CHECK, JOB_BALANCE, JOB_KIND_COUNT } JobKind;

typedef struct Jobs {
    pthread_mutex_t lock;
    pid_t running[JOB_KIND_COUNT];
    bool are_over;
} Jobs;

// JOB_KIND_COUNT if there is none of that name.
JobKind find_job(const char *name);

// Ends any earlier job of its kind, and gives what the command prints with --json: "" if it gave
// nothing or was ended in turn.
const char *run_job(Jobs *jobs, Arena *arena, JobKind kind, const char *main_file);

// Ends those that run, and starts no more.
void end_jobs(Jobs *jobs);

// False if no program for that could be started.
bool open_in_browser(const char *address);
