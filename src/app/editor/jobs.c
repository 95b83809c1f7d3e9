#include "app/editor/jobs.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static const char *const commands[] = {[JOB_CHECK] = "check", [JOB_BALANCE] = "balance"};

JobKind find_job(const char *name) {
    JobKind kind = 0;
    while (kind < JOB_KIND_COUNT && strcmp(commands[kind], name) != 0) {
        kind++;
    }
    return kind;
}

// In a process group of its own, so that ending it ends its children. `output` may be -1. Gives 0
// on failure.
static pid_t start(const char *program, const char *const *words, int output) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
    }
    if (output >= 0) {
        posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    }
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    pid_t child = 0;
    int fault = posix_spawnp(&child, program, &files, &attributes, (char *const *)words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return fault ? 0 : child;
}

static void end_job(Jobs *jobs, JobKind kind) {
    if (jobs->running[kind]) {
        kill(-jobs->running[kind], SIGKILL);
        jobs->running[kind] = 0;
    }
}

// The lock also keeps one job's pipe from being inherited by another.
static pid_t start_job(Jobs *jobs, JobKind kind, const char *main_file, int *output) {
    const char *words[] = {"questsmith",
                           commands[kind],
                           main_file,
                           "--json",
                           kind == JOB_CHECK ? "--time" : NULL,
                           "20",
                           NULL};
    int ends[2] = {-1, -1};
    pthread_mutex_lock(&jobs->lock);
    end_job(jobs, kind);
    if (!jobs->are_over && pipe(ends) == 0) {
        fcntl(ends[0], F_SETFD, FD_CLOEXEC);
        fcntl(ends[1], F_SETFD, FD_CLOEXEC);
        jobs->running[kind] = start("/proc/self/exe", words, ends[1]);
        close(ends[1]);
    }
    pid_t child = jobs->running[kind];
    pthread_mutex_unlock(&jobs->lock);
    *output = ends[0];
    return child;
}

const char *run_job(Jobs *jobs, Arena *arena, JobKind kind, const char *main_file) {
    int output;
    pid_t child = start_job(jobs, kind, main_file, &output);
    Buffer text = {.allocator = &arena->allocator};
    char piece[4096];
    for (ssize_t got; (got = read(output, piece, sizeof piece)) > 0;) {
        qs_append(&text, (Slice){piece, (size_t)got});
    }
    close(output);
    pthread_mutex_lock(&jobs->lock);
    bool was_ended = jobs->running[kind] != child;
    jobs->running[kind] = was_ended ? jobs->running[kind] : 0;
    pthread_mutex_unlock(&jobs->lock);
    if (child) {
        waitpid(child, NULL, 0);
    }
    return was_ended ? "" : qs_buffer_text(&text);
}

void end_jobs(Jobs *jobs) {
    pthread_mutex_lock(&jobs->lock);
    jobs->are_over = true;
    for (JobKind kind = 0; kind < JOB_KIND_COUNT; kind++) {
        end_job(jobs, kind);
    }
    pthread_mutex_unlock(&jobs->lock);
}

bool open_in_browser(const char *address) {
    return start("xdg-open", (const char *[]){"xdg-open", address, NULL}, -1) != 0;
}
