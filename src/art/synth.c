// A sound is the sum of its voices. Only integers are used, so it is the same everywhere.
#include "art/data.h"
#include "base/hash.h"

enum { FULL = 32767, ATTACK_SAMPLES = ART_SAMPLE_RATE / 400 };

// From -FULL to FULL. `phase` counts cycles in its high half.
static int32_t wave_at(ArtWave wave, uint64_t phase) {
    int32_t turn = (int32_t)(phase >> 16 & 0xFFFF);
    int32_t half = turn & FULL;
    int32_t sign = turn > FULL ? -1 : 1;
    int32_t arch = MIN(FULL, half * (FULL - half) >> 13); // a parabola, close to half a sine
    switch (wave) {
    case ART_SINE:
        return sign * arch;
    case ART_TRIANGLE:
        return sign * 2 * MIN(half, FULL - half);
    case ART_SQUARE: // with sloping sides, which are less harsh
        return sign * MIN(FULL, 4 * arch);
    case ART_NOISE:
        break;
    }
    // A line through one random point for each cycle, so that low notes rumble and high ones hiss.
    int64_t from = (int64_t)(hash_mix(phase >> 32) & 0xFFFF) - FULL;
    int64_t to = (int64_t)(hash_mix((phase >> 32) + 1) & 0xFFFF) - FULL;
    return (int32_t)(from + (to - from) * turn / 0x10000);
}

static void add_voice(int16_t *samples, const ArtVoice *voice) {
    int64_t length = art_samples_in(voice->length);
    uint64_t phase = 0;
    samples += art_samples_in(voice->start);
    for (int64_t i = 0; i < length; i++) {
        int64_t left = length - i;
        int64_t hertz = (voice->from_hertz * left + voice->to_hertz * i) / length;
        phase += ((uint64_t)hertz << 32) / ART_SAMPLE_RATE;
        int64_t value = wave_at(voice->wave, phase) * voice->volume / 100;
        value = value * MIN(i, ATTACK_SAMPLES) / ATTACK_SAMPLES * left / length * left / length;
        samples[i] = (int16_t)MAX(-FULL, MIN(FULL, samples[i] + value));
    }
}

void qs_art_render_sound(const ArtSound *sound, int16_t *samples) {
    memset(samples, 0, sound->sample_count * sizeof *samples);
    for (int i = 0; i < sound->voice_count; i++) {
        add_voice(samples, &qs_art_voices[sound->first_voice + i]);
    }
}
