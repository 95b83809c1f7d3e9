// What a real play must show for each claim.
#include "check/replay/replay.h"

#include "check/search/explicit.h"
#include "runtime/story/story.h"

#include <questsmith/workshop.h>

enum { SPARE_STEPS = 200, STEPS_A_WAYPOINT = 3, LONGEST_DEADLINE = 3600 * TICKS_PER_SECOND };

typedef struct ClaimGoal {
    Model *model;
    const Witness *witness;
} ClaimGoal;

static bool raises(qs_Play *play, uint32_t error) {
    bool is_raised = false;
    for (qs_Event event; qs_play_next_event(play, &event);) {
        is_raised |= event.kind == QS_EVENT_ERROR && qs_error_subject(&event) == error;
    }
    return is_raised;
}

// Some errors show only once the options, or a rule, are looked at.
static bool shows_error(const Arrival *arrival, uint32_t error) {
    const Image *image = arrival->play->image;
    if (lists(arrival->errors, error) || play_has_ended(arrival->play)) {
        return lists(arrival->errors, error);
    }
    qs_play_options(arrival->play, &(size_t){0});
    for (uint32_t i = 0; i < image->count.rules; i++) {
        guard_holds(arrival->play, &image->rules[i].guard, NULL);
    }
    return raises(arrival->play, error);
}

static bool is_version_in_doubt(const qs_Play *play, uint32_t location, VersionReason wanted) {
    VersionReason reason;
    return story_state(play).location == location && qs_current_version(play, &reason) &&
           reason == wanted;
}

// The search has shown that of the way's last state. A real play with its sketch is in that very
// state, unless something is pending.
static bool is_at_end_of_way(const ClaimGoal *goal, const Arrival *arrival) {
    const Way *way = &goal->witness->way;
    return way->count > 0 && arrival->sketch == way->items[way->count - 1].sketch &&
           (is_exact(goal->model) || goal->witness->claim == CLAIM_ENDLESS ||
            qs_is_quiet(goal->model, arrival->state) ||
            qs_probe(goal->model, arrival->state, NONE, NULL) == PROBE_IS_LOST);
}

static bool bears_out(void *context, Arrival *arrival) {
    const ClaimGoal *goal = context;
    qs_Play *play = arrival->play;
    const Image *image = play->image;
    StoryState story = story_state(play);
    uint32_t subject = goal->witness->subject;
    bool is_free = story.ending == NONE && story.choice == NONE;
    size_t count = 0;
    switch (goal->witness->claim) {
    case CLAIM_WIN:
        return story.ending != NONE && image->endings[story.ending].wins;
    case CLAIM_TRAP:
    case CLAIM_ENDLESS:
        return story.ending == NONE && is_at_end_of_way(goal, arrival);
    case CLAIM_NO_OPTIONS:
        return story.choice == subject && (qs_play_options(play, &count), count == 0);
    case CLAIM_RULE_BROKEN:
        return is_free && !guard_holds(play, &image->rules[subject].guard, NULL);
    case CLAIM_POSSIBLE:
        return is_free && guard_holds(play, &image->rules[subject].guard, NULL);
    case CLAIM_TIE:
        return is_free && is_version_in_doubt(play, subject, VERSION_BY_TIE);
    case CLAIM_NO_VERSION:
        return is_free && is_version_in_doubt(play, subject, VERSION_BY_FALLBACK);
    case CLAIM_ERROR:
        return shows_error(arrival, subject);
    case CLAIM_FEAT:
        return qs_has_won_feat(goal->model->checker, subject);
    }
    return false;
}

Quest qs_quest_for(Model *model, const Witness *witness) {
    ClaimGoal *goal = ARENA_NEW(&model->checker->arena, ClaimGoal);
    *goal = (ClaimGoal){model, witness};
    return (Quest){model, witness, .is_goal = bears_out, .context = goal,
                   .most_steps = SPARE_STEPS * (witness->claim == CLAIM_FEAT ? 3 : 1) +
                                 STEPS_A_WAYPOINT * witness->way.count};
}

void qs_bear_out(Witness *witness, const Quest *quest) {
    Quest bolder = *quest;
    bolder.fights_first = true;
    witness->playback = qs_find_play(quest);
    for (uint32_t i = 0; i < quest->model->checker->feats.count && !witness->playback; i++) {
        if (feat_at(quest->model->checker, i)->kind == FEAT_FIGHT) {
            witness->playback = qs_find_play(&bolder);
            break;
        }
    }
    witness->is_tried = true;
}

static bool has_lost(const qs_Play *play) {
    return play_has_ended(play) && !is_good_ending(play->image, story_state(play).ending);
}

// Whatever takes no time must change nothing, and whatever is held down for one tick must lose.
static bool is_hopeless(qs_Play *play, qs_Play *trial) {
    const Image *image = play->image;
    uint64_t hash = qs_play_hash(play);
    size_t count;
    const qs_Option *options = qs_play_options(play, &count);
    bool is_so = !qs_play_workshop(play, &(qs_Workshop){0});
    for (size_t i = 0; is_so && i < count + image_name_count(image, NAME_SIGNAL); i++) {
        qs_play_copy(trial, play);
        if (i < count) {
            qs_play_pick(trial, options[i].menu, options[i].id);
        } else {
            qs_play_signal(trial, image_name(image, NAME_SIGNAL, (uint32_t)(i - count)));
        }
        is_so = has_lost(trial) || qs_play_hash(trial) == hash;
    }
    for (uint32_t buttons = 0; is_so && buttons < 1U << BUTTON_COUNT; buttons++) {
        qs_play_copy(trial, play);
        qs_play_tick(trial, &(qs_Input){{buttons}});
        is_so = has_lost(trial) && dice_of(trial)->state == dice_of(play)->state;
    }
    return is_so;
}

bool qs_is_one_tick_from_losing(Model *model, Arrival *arrival) {
    Checker *checker = model->checker;
    qs_Play *play = qs_new_play(checker);
    qs_Play *trial = qs_new_play(checker);
    uint32_t level = current_level(arrival->play);
    uint32_t ticks = 0;
    qs_play_copy(trial, arrival->play);
    while (ticks < LONGEST_DEADLINE && time_can_pass(trial) && current_level(trial) == level &&
           (ticks % 1024 != 0 || !qs_must_stop(checker))) {
        qs_play_tick(trial, NULL);
        ticks++;
    }
    bool is_so = ticks > 0 && has_lost(trial);
    uint32_t ending = story_state(trial).ending;
    qs_play_copy(play, arrival->play);
    for (uint32_t tick = 1; is_so && tick < ticks; tick++) {
        qs_play_tick(play, NULL);
    }
    if (is_so && is_hopeless(play, trial)) {
        arrival->ticks_more = ticks - 1;
        arrival->ending = ending;
    }
    qs_drop_play(checker, play);
    qs_drop_play(checker, trial);
    return arrival->ending != NONE;
}
