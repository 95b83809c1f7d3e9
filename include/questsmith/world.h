// Levels: time, players and objects. All of it concerns the level that the player is in, and is
// refused outside QS_MODE_LEVEL unless it only looks. Positions are in tiles.
#ifndef QUESTSMITH_WORLD_H
#define QUESTSMITH_WORLD_H

#include "questsmith.h"

#ifdef __cplusplus
extern "C" {
#endif

#define QS_TICKS_PER_SECOND 60
#define QS_MAX_PLAYERS 4

typedef enum qs_Button {
    QS_BUTTON_UP = 1 << 0,
    QS_BUTTON_DOWN = 1 << 1,
    QS_BUTTON_LEFT = 1 << 2,
    QS_BUTTON_RIGHT = 1 << 3,
    QS_BUTTON_USE = 1 << 4,
    QS_BUTTON_TAKE = 1 << 5,
    QS_BUTTON_WORK = 1 << 6,
    QS_BUTTON_ATTACK = 1 << 7,
    QS_BUTTON_PAUSE = 1 << 8,
} qs_Button;

// The buttons that each player holds down.
typedef struct qs_Input {
    uint32_t buttons[QS_MAX_PLAYERS];
} qs_Input;

// Plays a sixtieth of a second. NULL holds no buttons. A steady tick allocates nothing.
qs_Status qs_play_tick(qs_Play *play, const qs_Input *input);

// Sets what `{button(…)}` shows. The text is borrowed; NULL restores the default.
void qs_play_name_button(qs_Play *play, qs_Button button, const char *key);

// Players count from 0. Gives 0 for one who hasn't joined.
qs_ObjectId qs_play_player(const qs_Play *play, int player);

// Brings in the next player, beside the first.
qs_Status qs_play_join(qs_Play *play);

// ---- Looking at objects ----

typedef struct qs_Object {
    const char *name;       // "" if it has none, and likewise the next two
    const char *class_name; // the first that it was given
    const char *asset;
    qs_Number x, y;
} qs_Object;

// The matches of a filter, in the order of their creation. The state doesn't change.
const qs_ObjectId *qs_play_select(qs_Play *play, const qs_Query *filter, size_t *count);

// False if there is no such object here.
bool qs_object_read(const qs_Play *play, qs_ObjectId id, qs_Object *object);

// False if the object lacks the variable.
bool qs_object_get(const qs_Play *play, qs_ObjectId id, const char *variable, qs_Value *value);

// Names the object's variables other than x and y, one a call, and gives NULL after the last. Start
// *cursor at 0.
const char *qs_object_next_variable(const qs_Play *play, qs_ObjectId id, uint32_t *cursor);

// ---- For a host with a world of its own ----
// Each of these runs the triggers that it wakes.

// From now on the engine moves nobody and strikes no blows. The host acts on QS_EVENT_ORDER events,
// and reports back with the functions below.
void qs_play_take_over_orders(qs_Play *play);

qs_Status qs_object_create(qs_Play *play, const char *class_name, qs_Number x, qs_Number y,
                           qs_ObjectId *id);
qs_Status qs_object_remove(qs_Play *play, qs_ObjectId id);

// A `move` order ends within half a tile of its goal or, if that is something solid, beside it.
qs_Status qs_object_move(qs_Play *play, qs_ObjectId id, qs_Number x, qs_Number y);

// The game must use a variable of that name somewhere.
qs_Status qs_object_set(qs_Play *play, qs_ObjectId id, const char *variable, qs_Value value);

// `by` becomes `Other`, and may be 0.
qs_Status qs_object_use(qs_Play *play, qs_ObjectId id, qs_ObjectId by);
qs_Status qs_object_hurt(qs_Play *play, qs_ObjectId id, qs_Number amount, qs_ObjectId by);
qs_Status qs_object_kill(qs_Play *play, qs_ObjectId id, qs_ObjectId by);

#ifdef __cplusplus
}
#endif

#endif
