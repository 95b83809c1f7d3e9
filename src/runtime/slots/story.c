#include "runtime/slots/slots.h"

#include "runtime/values.h"

void qs_pack_value(Packer *packer, const qs_Play *play, Number value) {
    const char *text = qs_public_value(play, value).text;
    if (text && play != packer->texts) {
        value = qs_text_value(packer->texts, slice_of(text));
    }
    pack_detail(packer, (uint32_t)value);
    pack_detail(packer, (uint32_t)((uint64_t)value >> 32));
    packer->sketch = text ? qs_hash_bytes(packer->sketch, slice_of(text))
                          : hash_add(packer->sketch, (uint64_t)value);
}

void qs_restore_started_for(qs_Play *play, uint32_t trigger, qs_ObjectId self) {
    qs_index_map_put(&play->state.scripts.started_for, &play->allocator,
                     once_each_key(trigger, self), 0);
}

void qs_begin_restoring(qs_Play *play, StoryState story, qs_ObjectId next_id) {
    State *state = &play->state;
    state->story = story;
    qs_drop_all_runs(play);
    qs_index_map_clear(&state->scripts.started_for);
    state->worlds.current_level = state->worlds.last_level = NONE;
    state->worlds.next_id = next_id;
    // Whole worlds are replaced, so the count can't be kept. It must only stay within its limits.
    state->worlds.object_count = MAX_OBJECTS / 2;
    if (play->image->info.workshop.exists) {
        Shop blank;
        qs_shop_init(play->image, &blank);
        qs_shop_copy(play, &blank);
    }
}

void qs_restore_whereabouts(qs_Play *play, uint32_t level, uint32_t last) {
    play->state.worlds.current_level = level;
    play->state.worlds.last_level = last;
}

void qs_end_restoring(qs_Play *play) {
    play->output.unread = play->output.events.count;
    qs_forget_changes(play);
    play->step.orders_ended = false;
    qs_begin_command(play);
}
