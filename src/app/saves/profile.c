// {"format": 1, "name": …, "id": …, "best_day": …,
//  "slots": {"1": {"location", "percent", "day", "time", "snapshot"}}}
//
// Members that aren't known here are carried over when a slot is written.
#include "app/saves/profile.h"

#include "app/files.h"
#include "app/json_writer.h"
#include "compiler/read/unicode.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

enum { PROFILE_FORMAT = 1, LONGEST_NAME = 200 };

// A profile's file, parsed.
typedef struct Profile {
    Project reader;
    const char *path;
    const Json *root; // NULL if the file is missing or has a problem
    const char *problem;
    bool is_damaged;
} Profile;

// What a write does to a profile. A zeroed one only creates it.
typedef struct Change {
    qs_Play *play; // goes in the slot
    int slot;
    bool empties_slots;
    const Json *first_slots; // of a new profile
    int day;                 // that was reached
} Change;

// NULL unless the member is of that kind.
static const Json *member(const Json *object, const char *key, JsonKind kind) {
    const Json *found = qs_json_get(object, key);
    return found && found->kind == kind ? found : NULL;
}

static int64_t whole_member(const Json *object, const char *key) {
    const Json *found = member(object, key, JSON_NUMBER);
    return found ? strtoll(found->text, NULL, 10) : 0;
}

static bool is_whole_profile(const Json *root) {
    const Json *slots = member(root, "slots", JSON_DICTIONARY);
    JSON_EACH (slot, slots) {
        if (!member(slot, "location", JSON_TEXT) || !member(slot, "snapshot", JSON_DICTIONARY)) {
            return false;
        }
    }
    return slots && member(root, "name", JSON_TEXT) && whole_member(root, "format") > 0;
}

static void open_profile(Profile *profile, Arena *arena, const char *path) {
    *profile = (Profile){.path = path};
    qs_project_init(&profile->reader, heap); // which never fails, so nothing jumps
    Slice bytes;
    if (!read_file(&profile->reader.arena, path, &bytes)) {
        if (errno != ENOENT) {
            profile->problem = qs_format(arena, "can't read '%s': %s", path, strerror(errno));
        }
        return;
    }
    const Source *source = qs_project_add(&profile->reader, path, bytes);
    const Json *root = source ? qs_json_parse(&profile->reader, source) : NULL;
    if (whole_member(root, "format") > PROFILE_FORMAT) {
        profile->problem = qs_format(
            arena,
            "the profile '%s' has format %lld, from a newer Questsmith; this one reads format %d",
            path, (long long)whole_member(root, "format"), PROFILE_FORMAT);
    } else if (profile->reader.error_count > 0 || !is_whole_profile(root)) {
        profile->problem =
            qs_format(arena, "the profile '%s' is damaged, and has been kept as it is", path);
        profile->is_damaged = true;
    } else {
        profile->root = root;
    }
}

static void close_profile(Profile *profile) {
    qs_arena_release(&profile->reader.arena);
}

static const Json *find_slot(const Profile *profile, int slot) {
    return qs_json_get(qs_json_get(profile->root, "slots"), slot_key(slot));
}

// "" if there is no shelf.
static const char *profile_path(Arena *arena, const Shelf *shelf, const char *name) {
    return shelf->folder ? qs_format(arena, "%s/%s.json", shelf->folder, name_hash(arena, name))
                         : "";
}

const char *profile_name_fault(const char *name) {
    Slice text = qs_trim(slice_of(name));
    if (text.length == 0 || text.length > LONGEST_NAME) {
        return text.length ? "a profile's name can be at most 200 bytes long"
                           : "a profile's name can't be empty";
    }
    if (qs_valid_utf8_length(text) < text.length) {
        return "a profile's name must be UTF-8";
    }
    while (text.length > 0) {
        if (is_control(take_character(&text).point)) {
            return "a profile's name can't hold control characters";
        }
    }
    return NULL;
}

static const char *copy_member(Arena *arena, const Json *object, const char *key) {
    const Json *found = member(object, key, JSON_TEXT);
    return found ? qs_copy_text(arena, slice_of(found->text)) : NULL;
}

static ProfileSummary summarise_file(Arena *arena, const char *path) {
    Profile profile;
    open_profile(&profile, arena, path);
    ProfileSummary summary = {
        .name = copy_member(arena, profile.root, "name"),
        .id = qs_copy_text(arena, (Slice){name_of(path), strcspn(name_of(path), ".")}),
        .path = path,
        .problem = profile.problem,
        .best_day = (int)whole_member(profile.root, "best_day"),
    };
    int64_t latest = INT64_MIN;
    for (int slot = 0; slot <= SAVE_SLOTS; slot++) {
        const Json *saved = find_slot(&profile, slot);
        summary.slots[slot] = (SlotSummary){
            copy_member(arena, saved, "location"), (int)whole_member(saved, "percent"),
            whole_member(saved, "time"), (int)whole_member(saved, "day")};
        if (saved && summary.slots[slot].time > latest) {
            latest = summary.slots[slot].time;
            summary.day = summary.slots[slot].day;
        }
    }
    close_profile(&profile);
    return summary;
}

ProfileSummary summarise_profile(Arena *arena, const Shelf *shelf, const char *name) {
    return summarise_file(arena, profile_path(arena, shelf, name));
}

static int compare_names(const void *left, const void *right) {
    const ProfileSummary *a = left;
    const ProfileSummary *b = right;
    return strcasecmp(a->name ? a->name : a->id, b->name ? b->name : b->id);
}

ProfileList list_profiles(Arena *arena, const Shelf *shelf) {
    ProfileList profiles = {0};
    Lines paths = shelf->folder ? find_files(arena, shelf->folder, PROFILE_PATTERN) : (Lines){0};
    for (uint32_t i = 0; i < paths.count; i++) {
        ProfileSummary summary = summarise_file(arena, paths.items[i]);
        if (summary.name || summary.problem) {
            ARENA_PUSH(arena, profiles, summary);
        }
    }
    LIST_SORT(profiles, compare_names);
    return profiles;
}

static void copy_members_but(JsonWriter *json, const Json *object, const Json *left_out,
                             const Json *also_left_out) {
    JSON_EACH (kept, object) {
        if (kept != left_out && kept != also_left_out) {
            json_tree(json, kept->key, kept);
        }
    }
}

static void write_slot(JsonWriter *json, int slot, qs_Play *play) {
    qs_Scene scene = qs_play_scene(play);
    json_open_object(json, slot_key(slot));
    json_text(json, "location", scene.location);
    json_integer(json, "percent", scene.percent);
    if (day_of(play) > 0) {
        json_integer(json, "day", day_of(play));
    }
    json_integer(json, "time", time(NULL));
    const char *snapshot;
    require_memory(qs_play_save_json(play, &snapshot) == QS_OK);
    json_verbatim(json, "snapshot", snapshot);
    json_close_object(json);
}

static const char *write_profile(Arena *arena, const Profile *old, const char *name,
                                 Change change) {
    JsonWriter json;
    json_begin(&json);
    if (!old->root) {
        json_integer(&json, "format", PROFILE_FORMAT);
        json_text(&json, "name", qs_copy_text(arena, qs_trim(slice_of(name))));
        json_text(&json, "id", name_hash(arena, name));
    }
    const Json *slots = old->root ? qs_json_get(old->root, "slots") : change.first_slots;
    copy_members_but(&json, old->root, slots, qs_json_get(old->root, "best_day"));
    int64_t best_day = MAX(whole_member(old->root, "best_day"), change.day);
    if (best_day > 0) {
        json_integer(&json, "best_day", best_day);
    }
    json_open_object(&json, "slots");
    copy_members_but(&json, change.empties_slots ? NULL : slots,
                     change.play ? find_slot(old, change.slot) : NULL, NULL);
    if (change.play) {
        write_slot(&json, change.slot, change.play);
    }
    json_close_object(&json);
    Slice text = slice_of(json_finish(&json, arena));
    if (text.length > MAX_FILE_BYTES) {
        return "the profile would pass the limit of 256 MB a file";
    }
    return replace_file(arena, old->path, text)
               ? NULL
               : qs_format(arena, "can't write '%s': %s", old->path, strerror(errno));
}

// The new profile starts with the slots and the best day of `source`, which may be NULL.
static const char *add_profile(Arena *arena, const Shelf *shelf, const char *name,
                               const Json *source) {
    int lock;
    const char *failure = lock_shelf(arena, shelf, &lock);
    if (failure) {
        return failure;
    }
    ProfileSummary old = summarise_profile(arena, shelf, name);
    if (old.name) {
        failure = qs_format(arena, "there is already a profile named '%s'", old.name);
    } else {
        Change change = {.first_slots = qs_json_get(source, "slots"),
                         .day = (int)whole_member(source, "best_day")};
        failure = old.problem ? old.problem
                              : write_profile(arena, &(Profile){.path = old.path}, name, change);
    }
    unlock_folder(lock);
    return failure;
}

const char *create_profile(Arena *arena, const Shelf *shelf, const char *name) {
    return add_profile(arena, shelf, name, NULL);
}

const char *import_profile(Arena *arena, const Shelf *shelf, const char *path, const char **name) {
    Profile file;
    open_profile(&file, arena, path);
    const char *failure = file.problem;
    if (file.root) {
        *name = *name ? *name : copy_member(arena, file.root, "name");
        failure = profile_name_fault(*name);
        failure = failure ? failure : add_profile(arena, shelf, *name, file.root);
    } else if (!failure) {
        failure = qs_format(arena, "there is no file '%s'", path);
    }
    close_profile(&file);
    return failure;
}

const char *delete_profile(Arena *arena, const Shelf *shelf, const char *name) {
    const char *path = profile_path(arena, shelf, name);
    if (access(path, F_OK) != 0) {
        return qs_format(arena, "there is no profile named '%s'", name);
    }
    int lock;
    const char *failure = lock_shelf(arena, shelf, &lock);
    if (failure) {
        return failure;
    }
    if (unlink(path) != 0) {
        failure = qs_format(arena, "can't delete '%s': %s", path, strerror(errno));
    }
    unlock_folder(lock);
    return failure;
}

// Gives a damaged file a name that nothing has, so that a new profile can take its place.
static const char *set_aside(Arena *arena, const char *path, const char **warning) {
    const char *kept;
    int number = 0;
    do {
        kept = qs_format(arena, "%s.damaged-%d", path, ++number);
    } while (access(kept, F_OK) == 0);
    if (rename(path, kept) != 0) {
        return qs_format(arena, "the profile '%s' is damaged, and can't be set aside: %s", path,
                         strerror(errno));
    }
    *warning = qs_format(
        arena, "the profile was damaged, so it starts anew; the old file is kept as '%s'", kept);
    return NULL;
}

static const char *change_profile(Arena *arena, const Shelf *shelf, const char *name, Change change,
                                  const char **warning) {
    int lock;
    const char *failure = lock_shelf(arena, shelf, &lock);
    if (failure) {
        return failure;
    }
    Profile old;
    open_profile(&old, arena, profile_path(arena, shelf, name));
    failure = old.is_damaged ? set_aside(arena, old.path, warning) : old.problem;
    if (!failure) {
        failure = write_profile(arena, &old, name, change);
    }
    close_profile(&old);
    unlock_folder(lock);
    return failure;
}

const char *save_to_profile(Arena *arena, const Shelf *shelf, const char *name, int slot,
                            qs_Play *play, const char **warning) {
    return change_profile(arena, shelf, name, (Change){play, slot, .day = day_of(play)}, warning);
}

const char *end_run_in_profile(Arena *arena, const Shelf *shelf, const char *name, int day,
                               bool is_lost, const char **warning) {
    return change_profile(arena, shelf, name, (Change){.empties_slots = is_lost, .day = day},
                          warning);
}

static const char *load_snapshot(Arena *arena, const Json *snapshot, qs_Play *play) {
    JsonWriter json;
    json_begin(&json);
    JSON_EACH (part, snapshot) {
        json_tree(&json, part->key, part);
    }
    const char *text = json_finish(&json, arena);
    return qs_play_load_json(play, text, strlen(text)) == QS_OK ? NULL : take_failure(play, arena);
}

const char *load_from_profile(Arena *arena, const Shelf *shelf, const char *name, int slot,
                              qs_Play *play) {
    Profile profile;
    open_profile(&profile, arena, profile_path(arena, shelf, name));
    const Json *saved = find_slot(&profile, slot);
    const char *failure = profile.problem;
    if (saved) {
        failure = load_snapshot(arena, qs_json_get(saved, "snapshot"), play);
    } else if (!failure) {
        failure = qs_format(arena, "slot %s of the profile '%s' is empty", slot_key(slot), name);
    }
    close_profile(&profile);
    return failure;
}
