// The view's store, and snapshots on their way in. The profiles are kept by web/player/profiles.ts.
#include "wasm/browser.h"

#include "base/hash.h"
#include "base/number.h"

#include <math.h>

static Arena listing, loading;
static LIST(ViewProfile) profiles;
static LIST(qs_Token) tokens;

static void run_out(void *context) {
    (void)context;
    __builtin_trap(); // the script catches this, and tells the player
}

__attribute__((constructor)) static void prepare_arenas(void) {
    qs_arena_init(&listing, (qs_Allocator){0});
    qs_arena_init(&loading, (qs_Allocator){0});
    listing.on_failure = loading.on_failure = run_out;
}

static const char *keep(Arena *arena, const char *text) {
    return text ? qs_copy_text(arena, slice_of(text)) : NULL;
}

void wasm_add_profile(const char *name, const char *problem, int day, int best_day) {
    ARENA_PUSH(&listing, profiles,
               (ViewProfile){keep(&listing, name), keep(&listing, problem), day, best_day, {{0}}});
}

void wasm_add_slot(int slot, const char *location, const char *date, double time, int percent) {
    profiles.items[profiles.count - 1].slots[slot] =
        (ViewSlot){keep(&listing, location), keep(&listing, date), (int64_t)time, percent};
}

uint64_t wasm_hash_text(const char *text) {
    return qs_hash_bytes(0, slice_of(text));
}

void wasm_add_token(qs_TokenKind kind, const char *key, const char *text, double number) {
    double thousandths = fmin(fmax(round(number * QS_ONE), -NUMBER_MAX), NUMBER_MAX);
    ARENA_PUSH(&loading, tokens,
               (qs_Token){kind, keep(&loading, key), keep(&loading, text), (qs_Number)thousandths});
}

bool wasm_load(qs_Play *play) {
    bool loaded = play && qs_play_load(play, tokens.items, tokens.count) == QS_OK;
    qs_arena_reset(&loading);
    memset(&tokens, 0, sizeof tokens);
    return loaded;
}

static const ViewProfile *list(void *context, size_t *count) {
    (void)context;
    qs_arena_reset(&listing);
    memset(&profiles, 0, sizeof profiles);
    browser_list_profiles();
    *count = profiles.count;
    return profiles.items;
}

static const char *create(void *context, const char *profile) {
    (void)context;
    return browser_create_profile(profile);
}

static const char *remove_profile(void *context, const char *profile) {
    (void)context;
    return browser_remove_profile(profile);
}

static const char *save(void *context, const char *profile, int slot, qs_Play *play) {
    (void)context;
    return browser_save(profile, slot, play);
}

static const char *load(void *context, const char *profile, int slot, qs_Play *play) {
    (void)context;
    return browser_load(profile, slot, play);
}

static const char *lose_run(void *context, const char *profile, int day) {
    (void)context;
    return browser_lose_run(profile, day);
}

static void download(void *context, const char *profile) {
    (void)context;
    browser_download(profile);
}

static void upload(void *context) {
    (void)context;
    browser_upload();
}

const ViewStore browser_store = {.list = list,
                                 .create = create,
                                 .remove = remove_profile,
                                 .save = save,
                                 .load = load,
                                 .lose_run = lose_run,
                                 .download = download,
                                 .upload = upload};
