/* How an oracle fills a cover: with one hypothesis for each labelling of its rows. */
#include "optim/oracles/oracle_type.h"

#include "numeric/vector.h"

#include <assert.h>

/* Copies `hypothesis` into place number `index` of the cover's blocks. */
static void put(struct cover *cover, size_t index, const struct model *hypothesis)
{
    struct model *slot = &cover->hypotheses[index];
    *slot = *hypothesis;
    slot->numbers = NULL;
    if (cover->weights) {
        slot->w = cover->weights + index * slot->d;
        vector_copy(slot->w, hypothesis->w, slot->d);
    }
    if (hypothesis->count > 0) {
        assert(hypothesis->count <= cover->numbers_each); /* or `most_numbers` is wrong */
        slot->numbers = cover->numbers + index * cover->numbers_each;
        vector_copy(slot->numbers, hypothesis->numbers, slot->count);
    }
}

void cover_add(struct cover *cover, const struct model *hypothesis)
{
    assert(cover->size < cover->capacity); /* or `labellings` is wrong */
    put(cover, cover->size++, hypothesis);
}

/* The SplitMix64 mixer. Two labellings share a fingerprint about once in 2^64 pairs, which would
 * cost the cover one hypothesis, and no privacy. */
uint64_t cover_tag(size_t row)
{
    uint64_t bits = (row + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

bool cover_add_distinct(struct cover *cover, const struct model *hypothesis, uint64_t fingerprint,
                        struct error *err)
{
    char word[11]; /* the fingerprint as text, six bits to a character */
    for (size_t i = 0; i < sizeof word; i++) {
        word[i] = (char)('0' + (fingerprint >> 6 * i & 63));
    }
    uint32_t index;
    if (!words_add(&cover->fingerprints, word, sizeof word, &index, err)) {
        return false;
    }
    if (index == cover->size) {
        cover_add(cover, hypothesis);
    } else if (cover->weights && vector_norm(hypothesis->w, hypothesis->d) <
                                     vector_norm(cover->hypotheses[index].w, hypothesis->d)) {
        put(cover, index, hypothesis);
    }
    return true;
}
