#include "check/replay.h"

#include "check/levels/levels.h"

enum { MOST_SEEDS = 20000, MOST_ERRORS = 64 };

typedef struct Player {
    Checker *checker;
    Playback *playback;
    Runner *runner;
} Player;

static void hear_event(void *context, const qs_Event *event) {
    Player *player = context;
    Arena *arena = &player->checker->report->arena;
    if (event->kind == QS_EVENT_ERROR && player->playback->errors.count < MOST_ERRORS) {
        qs_Event kept = *event;
        kept.text = qs_copy_text(arena, slice_of(event->text));
        CHECK_PUSH(player->checker, player->playback->errors, kept);
    }
}

static bool obey(Player *player, Slice text) {
    Arena *arena = &player->checker->report->arena;
    const char *line = qs_copy_text(arena, text);
    ARENA_PUSH(arena, player->playback->replay->lines, line);
    return qs_runner_do(player->runner, line) != OUTCOME_FAILED;
}

static bool obey_all(Player *player, const char *lines) {
    Slice rest = slice_of(lines ? lines : "");
    for (Slice line; qs_split(&rest, "\n", &line);) {
        if (line.length > 0 && !obey(player, line)) {
            return false;
        }
    }
    return true;
}

// NULL if it isn't on offer.
static const char *command_for(Player *player, const Turn *turn) {
    const Image *image = player->checker->image;
    if (turn->kind == TURN_SIGNAL) {
        return qs_format(&player->checker->arena, "signal %s",
                         image_name(image, NAME_SIGNAL, turn->index));
    }
    const Option *picked = turn->kind == TURN_OPTION ? &image->options[turn->index] : NULL;
    qs_Menu menu = picked ? (qs_Menu)picked->menu : QS_MENU_USE;
    uint32_t id = picked && menu == QS_MENU_USE ? picked->item : turn->index;
    size_t count;
    const qs_Option *options = qs_play_options(player->playback->play, &count);
    for (size_t i = 0; i < count; i++) {
        if (options[i].menu == menu && options[i].id == id) {
            return qs_runner_line_for(player->runner, &options[i]);
        }
    }
    return NULL;
}

static bool play_turn(Player *player, const Turn *turn) {
    if (turn->kind != TURN_START && turn->kind != TURN_ERRAND) {
        const char *command = obey_all(player, turn->before) ? command_for(player, turn) : NULL;
        if (!command || !obey(player, slice_of(command))) {
            return false;
        }
    }
    return obey_all(player, turn->after);
}

// No `roll` can come before a game's start, so a seed must give those rolls. 0 if none is found.
static uint64_t seed_for(Checker *checker, const char *rolls) {
    Survey survey = {0};
    if (checker->image->count.levels > 0) {
        qs_survey_game(checker, &survey);
    }
    qs_Play *blank = qs_new_play(checker);
    qs_Play *play = qs_new_play(checker);
    Dice dice = {.checker = checker, .is_idle = survey.is_idle, .random = &play->state.random};
    qs_attach_dice(&dice, play);
    for (uint64_t seed = 1; seed <= MOST_SEEDS; seed++) {
        qs_play_copy(play, blank);
        play->state.random.state = seed;
        forget_rolls(&dice);
        qs_step_start(play);
        const char *rolled = qs_with_rolls(&dice, (Turn){.kind = TURN_START}).before;
        if (rolled && strcmp(rolled, rolls) == 0) {
            return seed;
        }
    }
    return 0;
}

bool qs_play_back(Checker *checker, const Witness *witness, Playback *playback) {
    const TurnList *turns = &witness->turns;
    *playback =
        (Playback){.replay = ARENA_NEW(&checker->report->arena, Replay),
                   .play = qs_new_play(checker),
                   .before = qs_new_play(checker),
                   .last_triggers = new_bits(&checker->arena, checker->image->count.triggers)};
    bool rolls_at_start =
        turns->count > 0 && turns->items[0].kind == TURN_START && turns->items[0].before;
    playback->replay->seed = rolls_at_start ? seed_for(checker, turns->items[0].before) : 1;
    playback->play->state.random.state = playback->replay->seed;
    playback->play->output.muted = false;
    Player player = {checker, playback, NULL};
    player.runner = qs_runner_create(&(RunnerDef){.play = playback->play,
                                                  .listener = {hear_event, .context = &player},
                                                  .without_undo = true,
                                                  .allocator = checker->arena.allocator});
    bool is_fine = playback->replay->seed != 0 && qs_step_start(playback->play) == QS_OK;
    qs_runner_flush(player.runner);
    qs_play_copy(playback->before, playback->play);
    for (uint32_t i = 0; is_fine && i < turns->count; i++) {
        if (i + 1 == turns->count) {
            qs_play_copy(playback->before, playback->play);
            playback->play->triggers_seen = playback->last_triggers;
            playback->last_turn_line = playback->replay->lines.count;
        }
        is_fine = play_turn(&player, &turns->items[i]);
    }
    qs_runner_destroy(player.runner);
    return is_fine;
}
