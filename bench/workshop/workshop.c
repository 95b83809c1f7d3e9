// See `run`.
#include "measure.h"

#include "base/random.h"
#include "play/workshop/bot.h"
#include "runtime/workshop/workshop.h"

enum { QUESTIONS = 16384, INPUTS = 3, KINDS = 22, SMITHY_DAYS = 10 };

typedef struct Quiz {
    const Image *image;
    Thing questions[QUESTIONS][INPUTS];
    double expected, answered; // sums of recipes' numbers
} Quiz;

// Each input is one of KINDS items of its own, so no two recipes are twins.
static uint32_t input_of(uint32_t recipe, uint32_t input) {
    return input * KINDS +
           (uint32_t[]){recipe, recipe / KINDS, recipe / KINDS / KINDS}[input] % KINDS;
}

static qs_File write_recipes(Arena *arena, uint32_t count) {
    Buffer text = {.allocator = &arena->allocator};
    qs_append_text(&text, "{\"Craft Items\": [{\"Id\": 0}");
    for (uint32_t item = 1; item < INPUTS * KINDS; item++) {
        qs_append_format(&text, ", {\"Id\": %u}", item);
    }
    qs_append_text(&text, "], \"Recipes\": [");
    for (uint32_t i = 0; i < count; i++) {
        qs_append_format(&text,
                         "%s{\"worktopType\": 0, \"inputs\": [%u, %u, %u], \"outputs\": [0]}",
                         i ? ",\n" : "", input_of(i, 0), input_of(i, 1), input_of(i, 2));
    }
    qs_append_text(&text, "]}");
    return (qs_File){"game.json", qs_buffer_text(&text), text.bytes.count};
}

static void answer(void *context) {
    Quiz *quiz = context;
    uint64_t sum = 0;
    for (int i = 0; i < QUESTIONS; i++) {
        sum += qs_find_recipe(quiz->image, 0, quiz->questions[i], INPUTS) + 1; // 0 for NONE
    }
    quiz->answered = (double)sum;
}

static double time_finding(uint32_t recipes) {
    Arena arena;
    qs_arena_init(&arena, (qs_Allocator){0});
    qs_File file = write_recipes(&arena, recipes);
    qs_Build *build = build_or_exit(&file, 1);
    Quiz *quiz = ARENA_NEW(&arena, Quiz);
    quiz->image = &qs_build_game(build)->image;
    Random random = {1};
    for (int i = 0; i < QUESTIONS; i++) {
        uint32_t recipe = (uint32_t)random_below(&random, recipes);
        uint64_t turn = random_below(&random, INPUTS);
        bool matches = random_below(&random, 4) > 0;
        for (uint32_t input = 0; input < INPUTS; input++) {
            quiz->questions[i][(input + turn) % INPUTS].item =
                input_of(recipe, matches ? input : input % 2);
        }
        quiz->expected += matches ? recipe + 1 : 0;
    }
    double seconds = time_of(answer, quiz) / QUESTIONS;
    require_equal("the recipes found", quiz->answered, quiz->expected);
    qs_build_destroy(build);
    qs_arena_release(&arena);
    return seconds;
}

typedef struct Career {
    const qs_Game *game;
    uint64_t ticks;
    int days_won;
} Career;

static void play_career(void *context) {
    Career *career = context;
    qs_Play *play;
    qs_play_start(career->game, &(qs_PlayDef){.seed = 1}, &play);
    Runner *runner = qs_runner_create(&(RunnerDef){.play = play, .without_undo = true});
    while (qs_bot_buy_upgrades(runner, NULL) == BOT_DONE &&
           qs_bot_play_day(runner, NULL) == BOT_DONE) {
    }
    career->ticks = play->state.time;
    career->days_won = qs_day_number(play) - 1;
    qs_runner_destroy(runner);
    qs_play_destroy(play);
}

static void measure_days(const char *folder) {
    qs_Build *build = qs_build(&(qs_BuildDef){.path = folder});
    Career career = {.game = qs_build_game(build)};
    double simulated = career.game ? time_of(play_career, &career) / SMITHY_DAYS : 0;
    double played = (double)career.ticks / TICKS_PER_SECOND / SMITHY_DAYS;
    require_equal("the days won", career.days_won, SMITHY_DAYS);
    report_ratio("a day of the smithy by the bot, against playing it", played / simulated, AT_LEAST,
                 10000, "%.2f ms and %.0f s", simulated * 1e3, played);
    qs_build_destroy(build);
}

// Usage: workshop SMITHY
int main(int count, char **arguments) {
    double few = time_finding(10);
    double many = time_finding(10000);
    report_ratio("finding a recipe among 10,000, against 10", many / few, AT_MOST, 2,
                 "ns: %.1f and %.1f", many * 1e9, few * 1e9);
    measure_days(arguments[count - 1]);
    return 0;
}
