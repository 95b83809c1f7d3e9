#include "app/app.h"
#include "app/files.h"
#include "support/testing.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const char new_text[] = "the new save";

// Replaces the file in a process that the system kills once it has written that many bytes.
static void replace_until_killed(Arena *arena, const char *path, rlim_t bytes) {
    pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, bytes});
        _exit(replace_file(arena, path, slice_of(new_text)));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ);
}

TEST(a_kill_at_any_byte_leaves_the_old_file) {
    Arena arena;
    qs_arena_init(&arena, heap);
    char folder[] = "/tmp/questsmith-XXXXXX";
    assert_non_null(mkdtemp(folder));
    const char *path = qs_format(&arena, "%s/save", folder);
    assert_true(create_file(path, slice_of("old")));
    Slice found;
    for (rlim_t bytes = 0; bytes < strlen(new_text); bytes++) {
        replace_until_killed(&arena, path, bytes);
        assert_true(read_file(&arena, path, &found));
        assert_string_equal(found.data, "old");
    }
    assert_true(replace_file(&arena, path, slice_of(new_text)));
    assert_true(read_file(&arena, path, &found));
    assert_string_equal(found.data, new_text);
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(folder), 0); // so no draft was left behind
    qs_arena_release(&arena);
}

RUN_TESTS(cmocka_unit_test(a_kill_at_any_byte_leaves_the_old_file))
