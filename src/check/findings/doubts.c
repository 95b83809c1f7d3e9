// Says which race keeps a game from being decided, where it is, and what would settle it.
#include "check/findings/findings.h"

static const char *title_of(const Model *model, qs_ObjectId id) {
    Arena *arena = &model->checker->arena;
    uint32_t placement = id - FIRST_PLACED_ID;
    if (placement >= model->image->count.placements) {
        return id == FIRST_PLAYER_ID ? "the player" : "something that was spawned";
    }
    return qs_format(arena, "'%s'",
                     qs_kind_title(model, model->slice.kinds.of_placement[placement]));
}

static const char *phrase_of(const Model *model, TypedMove move) {
    Arena *arena = &model->checker->arena;
    const char *object = title_of(model, move.subject);
    switch (move.kind) {
    case MOVE_USE:
    case MOVE_HANDLE:
    case MOVE_WORK:
    case MOVE_CRAFT:
    case MOVE_PASS:
        return qs_format(arena, "using %s", object);
    case MOVE_STRIKE:
        return qs_format(arena, "striking %s", object);
    case MOVE_ROAM:
        return qs_format(arena, "where %s goes", object);
    case MOVE_MEET:
        return qs_format(arena, "a meeting of %s and %s", object, title_of(model, move.detail));
    case MOVE_BLOW:
        return qs_format(arena, "a blow from %s", object);
    case MOVE_HAZARD:
        return qs_format(arena, "harm from '%s'",
                         qs_kind_title(model, model->slice.hazards.items[move.subject].kind));
    case MOVE_CROSS:
        return qs_format(arena, "walking toward %d,%d", (int)move.subject / TILE,
                         (int)move.detail / TILE);
    case MOVE_PUSH:
        return "pushing something";
    case MOVE_DRIFT:
        return "a change of distance";
    case MOVE_TIME:
    case MOVE_FINISH:
        return "what happens after a wait";
    case MOVE_OPEN:
    case MOVE_SELL:
    case MOVE_STAY_HOME:
    case MOVE_LOSE_DAY:
        return "how a day at the shop goes";
    case MOVE_BUY:
        return qs_format(arena, "buying '%s'",
                         image_name(model->image, NAME_UPGRADE, move.subject));
    case MOVE_LIST:
    case MOVE_RULE:
    case MOVE_START:
    case MOVE_OPTION:
    case MOVE_ITEM:
    case MOVE_SIGNAL:
    case MOVE_REFILL:
    case MOVE_PRESS:
    case MOVE_HALT:
        break;
    }
    return "this move";
}

void qs_note_doubtful_move(Model *model, const uint32_t *state, TypedMove move,
                           const Successor *successor, Doubtful why) {
    const Image *image = model->image;
    uint32_t location = place_of(model, state)->story.location;
    uint32_t site = location == NONE ? 0 : image->locations[location].site;
    site = move.kind == MOVE_TIME && qs_site_of_pending(model, state) != 0
               ? qs_site_of_pending(model, state)
               : site;
    site = successor->trigger == NONE ? site : image->triggers[successor->trigger].site;
    site = successor->option == NONE ? site : image->options[successor->option].site;
    const char *phrase = phrase_of(model, move);
    switch (why) {
    case MAY_TRAP:
        qs_note_gap(model->checker, site,
                    "%s may leave the game unwinnable, depending on timing, but no real play was "
                    "found in which it does. "
                    "Make it possible to undo, or guard it with a [require]",
                    phrase);
        break;
    case MAY_LOSE:
        qs_note_gap(model->checker, site,
                    "%s may lose the game before the player can get away. If that is meant, list "
                    "the ending in Rules.\"Fair Endings\"",
                    phrase);
        break;
    case MAY_FAIL:
        qs_note_gap(model->checker, site,
                    "winning depends on a race with %s, which the checker couldn't show can always "
                    "be won. Give the player more time or "
                    "another try, or show how in a script of Rules.Moves",
                    phrase);
        break;
    }
}
