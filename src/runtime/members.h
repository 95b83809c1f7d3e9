// Every struct in a play's state is made from a table of its members, so none can gain a member
// without saying how it is copied, how it is saved and how a search holds it.
//
// A row of a record, which owns no memory, is X(Type, name, saved, held).
// A row of an owner is X(Type, name, memory, saved, held).
//
// memory  PLAIN     starts as zeros, and is copied as it is
//         INDEX     likewise, but starts as NONE
//         BLOCK     points to NAME_bytes(image) bytes
//         LISTED    a LIST of items that own nothing
//         MAP       an IndexMap
//         CUSTOM    starts as zeros, and has copy_NAME and release_NAME
//         PART      an owner, which has qs_NAME_start, qs_NAME_copy and qs_NAME_release
//         LAID_OUT  set when the owner is allocated, and left alone after that
//
// saved   SECTION(name)     qs_save_NAME and qs_load_NAME, in the order of the rows of `State`
//         SAVED("key", …)   under these keys, by the functions of the section that it lies in
//         REBUILT("from")   a load works it out, and it has no bearing on the hash
//
// held    HELD(SLOT_X, …)   in these kinds of slot, wherever it can matter
//         BY_MEMBERS        as the table of its type says
//         DERIVED("from")   it follows from what is held
//         UNHELD("why")     the search merges states that differ in it, and this is the argument
#pragma once

#include "base/index_map.h"

#define STATE_RECORD(Name, MEMBERS)                                                                \
    typedef struct Name {                                                                          \
        MEMBERS(DECLARE_PLAIN_MEMBER)                                                              \
    } Name

#define STATE_OWNER(Name, MEMBERS)                                                                 \
    typedef struct Name {                                                                          \
        MEMBERS(DECLARE_MEMBER)                                                                    \
    } Name

// ---- Declaring. A word that isn't listed above, or is in the wrong column, doesn't compile. ----

#define DECLARE_PLAIN_MEMBER(Type, name, saved, held) DECLARE_MEMBER(Type, name, PLAIN, saved, held)

#define DECLARE_MEMBER(Type, name, memory, saved, held)                                            \
    Type name;                                                                                     \
    _Static_assert(SAVING_##saved, "say how " #name " is saved");                                  \
    _Static_assert(HOLDING_##held, "say how a search holds " #name);

#define SAVING_SECTION(name) (sizeof #name > 1)
#define SAVING_SAVED(...) (sizeof #__VA_ARGS__ > sizeof "\"\"")
#define SAVING_REBUILT(from) (sizeof "" from > 1)
#define HOLDING_HELD(...) (sizeof #__VA_ARGS__ > sizeof "SLOT_")
#define HOLDING_BY_MEMBERS 1
#define HOLDING_DERIVED(from) (sizeof "" from > 1)
#define HOLDING_UNHELD(why) (sizeof "" why > 1)

// ---- Statements for an owner's functions, over `play`, `to` and `from`, in the order of rows ----

// `to` is all zeros. A failure to allocate is left in `play->out_of_memory`.
#define START_MEMBER(Type, name, memory, saved, held) START_##memory(name)
#define START_PLAIN(name)
#define START_INDEX(name) to->name = NONE;
#define START_BLOCK(name) to->name = qs_allocate(&play->allocator, name##_bytes(play->image));
#define START_LISTED(name)
#define START_MAP(name)
#define START_CUSTOM(name)
#define START_PART(name) qs_##name##_start(play, &to->name);
#define START_LAID_OUT(name)

#define COPY_MEMBER(Type, name, memory, saved, held) COPY_##memory(name)
#define COPY_PLAIN(name) memcpy(&to->name, &from->name, sizeof to->name);
#define COPY_INDEX(name) to->name = from->name;
#define COPY_BLOCK(name) qs_copy_bytes(to->name, from->name, name##_bytes(play->image));
#define COPY_LISTED(name) LIST_COPY(&play->allocator, to->name, from->name);
#define COPY_MAP(name) qs_index_map_copy(&to->name, &play->allocator, &from->name);
#define COPY_CUSTOM(name) copy_##name(play, to, from);
#define COPY_PART(name) qs_##name##_copy(play, &from->name);
#define COPY_LAID_OUT(name)

// `from` may have run out of memory as it started.
#define RELEASE_MEMBER(Type, name, memory, saved, held) RELEASE_##memory(name)
#define RELEASE_PLAIN(name)
#define RELEASE_INDEX(name)
#define RELEASE_BLOCK(name) qs_release(&play->allocator, from->name, name##_bytes(play->image));
#define RELEASE_LISTED(name) LIST_RELEASE(&play->allocator, from->name);
#define RELEASE_MAP(name) qs_index_map_release(&from->name, &play->allocator);
#define RELEASE_CUSTOM(name) release_##name(play, from);
#define RELEASE_PART(name) qs_##name##_release(play, &from->name);
#define RELEASE_LAID_OUT(name)

// For an item whose place is used again: `to`, which owns nothing, gets the room in `from`'s lists.
#define INHERIT_ROOM(Type, name, memory, saved, held) INHERIT_##memory(name)
#define INHERIT_PLAIN(name)
#define INHERIT_LISTED(name)                                                                       \
    to->name = from->name;                                                                         \
    to->name.count = 0;
