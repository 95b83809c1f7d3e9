// BuDDy has global state and can't be interrupted, so it runs in a child process. The child sends
// its evidence down a pipe: an Answer, the bit sets, and each witness followed by its turns.
#include "check/tables/model.h"
#include "check/tables/tables.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FIRST_NODES = 4000, CACHE_RATIO = 4, BYTES_A_NODE = 64, POLL_MILLISECONDS = 20 };

// The two processes have their literals at the same addresses.
typedef struct Answer {
    bool is_complete;
    Stop stop;
    const char *gap;
    uint64_t best_marks;
    uint32_t witness_count;
} Answer;

// Only ever set in a child.
static Checker *child_checker;
static int child_pipe;

static void send_bytes(const void *bytes, size_t size) {
    for (const char *at = bytes; size > 0;) {
        ssize_t sent = write(child_pipe, at, size);
        if (sent < 0) {
            _exit(1);
        }
        at += sent;
        size -= (size_t)sent;
    }
}

_Noreturn void qs_abandon(Checker *checker, const char *gap) {
    Answer answer = {.stop = gap ? STOP_NONE : checker->stop, .gap = gap};
    send_bytes(&answer, sizeof answer);
    _exit(0);
}

static void on_buddy_error(int code) {
    child_checker->stop = STOP_MEMORY;
    qs_abandon(child_checker,
               code == BDD_NODENUM || code == BDD_MEMORY ? NULL : "the BDD library failed");
}

static void on_no_memory(void *context) {
    (void)context;
    on_buddy_error(BDD_MEMORY);
}

static size_t seen_bytes(const Checker *checker, int kind) {
    return words_for(qs_seen_count(checker->image, kind)) * sizeof(uint64_t);
}

static _Noreturn void be_the_child(Checker *checker, Engine engine, int pipe_end) {
    const Evidence *evidence = &checker->evidence;
    child_checker = checker;
    child_pipe = pipe_end;
    checker->def.progress = NULL;
    checker->arena.on_failure = on_no_memory;
    signal(SIGINT, SIG_IGN);                             // the parent decides
    alarm((unsigned)MIN(checker->def.seconds, 1e9) + 2); // in case it is gone
    bdd_init(FIRST_NODES, FIRST_NODES / CACHE_RATIO);
    bdd_error_hook(on_buddy_error);
    bdd_gbc_hook(NULL);
    bdd_setcacheratio(CACHE_RATIO);
    bdd_setmaxincrease(1 << 22);
    bdd_setminfreenodes(60);
    uint64_t nodes = MIN(checker->def.megabytes, 60000) * (1048576 / 2) / BYTES_A_NODE;
    bdd_setmaxnodenum((int)MAX(nodes, 2 * FIRST_NODES));

    Model model;
    qs_build_model(checker, &model);
    (engine == ENGINE_REDUCED ? qs_search_reduced : qs_search_symbolically)(&model);
    Answer answer = {true, STOP_NONE, NULL, evidence->best_marks, evidence->witnesses.count};
    send_bytes(&answer, sizeof answer);
    for (int kind = 0; kind < SEEN_KIND_COUNT; kind++) {
        send_bytes(evidence->seen[kind], seen_bytes(checker, kind));
    }
    for (uint32_t i = 0; i < evidence->witnesses.count; i++) {
        const Witness *witness = &evidence->witnesses.items[i];
        send_bytes(witness, sizeof *witness);
        send_bytes(witness->turns.items, witness->turns.count * sizeof(Turn));
    }
    _exit(0);
}

// False if the checker must stop first, or the child has died.
static bool receive(Checker *checker, int pipe_end, void *bytes, size_t size) {
    for (char *at = bytes; size > 0;) {
        if (qs_must_stop(checker)) {
            return false;
        }
        if (poll(&(struct pollfd){.fd = pipe_end, .events = POLLIN}, 1, POLL_MILLISECONDS) <= 0) {
            continue;
        }
        ssize_t got = read(pipe_end, at, size);
        if (got == 0 || (got < 0 && errno != EINTR)) {
            checker->gap = "the search's process died";
            return false;
        }
        at += MAX(got, 0);
        size -= (size_t)MAX(got, 0);
    }
    return true;
}

static bool receive_evidence(Checker *checker, int pipe_end) {
    Evidence *evidence = &checker->evidence;
    Answer answer;
    if (!receive(checker, pipe_end, &answer, sizeof answer)) {
        return false;
    }
    checker->stop = answer.stop;
    checker->gap = answer.gap;
    evidence->best_marks = answer.best_marks;
    bool is_whole = answer.is_complete;
    for (int kind = 0; is_whole && kind < SEEN_KIND_COUNT; kind++) {
        is_whole = receive(checker, pipe_end, evidence->seen[kind], seen_bytes(checker, kind));
    }
    for (uint32_t i = 0; is_whole && i < answer.witness_count; i++) {
        Witness witness;
        if (!receive(checker, pipe_end, &witness, sizeof witness)) {
            return false;
        }
        witness.turns.items = ARENA_ARRAY(&checker->arena, Turn, witness.turns.count);
        witness.turns.capacity = witness.turns.count;
        is_whole =
            receive(checker, pipe_end, witness.turns.items, witness.turns.count * sizeof(Turn));
        if (is_whole && qs_is_news(checker, witness.claim, witness.subject)) {
            CHECK_PUSH(checker, evidence->witnesses, witness);
        }
    }
    return is_whole;
}

void qs_search_tables(Checker *checker, Engine engine) {
    int ends[2];
    if (checker->image->count.levels > 0) {
        checker->gap = "only the explicit engine can follow levels";
        return;
    }
    if (pipe(ends) != 0) {
        checker->gap = "no process could be started for the search";
        return;
    }
    pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        be_the_child(checker, engine, ends[1]);
    }
    close(ends[1]);
    checker->evidence.is_complete = receive_evidence(checker, ends[0]);
    close(ends[0]);
    if (child > 0) {
        kill(child, SIGKILL);
        while (waitpid(child, NULL, 0) < 0 && errno == EINTR) {
        }
    }
}
