/* Drawing users with replacement, a window of messages at a time. */
#include "privacy/sampler.h"

#include "base/chunks.h"
#include "base/memory.h"

enum { WINDOW_NUMBERS = 16384, CHUNKS_PER_WINDOW = 4 };

struct window_loop {
    struct chunk_loop loop;
    const struct sampler *sampler;
    struct mailbox *mailboxes; /* one for each thread */
};

static size_t user_for(const struct sampler *sampler, double uniform)
{
    const size_t users = release_size(sampler->release);
    return size_min((size_t)(uniform * (double)users), users - 1);
}

static size_t user_at(const struct sampler *sampler, size_t place)
{
    return user_for(sampler, sampler->uniforms[place]);
}

static void read_chunk(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct window_loop *self = (const struct window_loop *)loop;
    const struct sampler *sampler = self->sampler;
    struct mailbox mailbox = self->mailboxes[chunk->thread];
    /* All the rows are prefetched first, since together they arrive from memory in about the time
     * that one takes. */
    for (size_t i = chunk->first; i < chunk->first + chunk->count; i++) {
        release_prefetch(sampler->release, user_at(sampler, i));
    }
    for (size_t i = chunk->first; i < chunk->first + chunk->count; i++) {
        mailbox.messages = sampler->messages + i * sampler->length;
        release_read(sampler->release, user_at(sampler, i), 1, &mailbox);
    }
}

/* Makes the messages of a window of draws that begins with draw number `first`. */
static bool fill_window(struct sampler *sampler, size_t first, struct error *err)
{
    sampler->length = message_length(release_message(sampler->release));
    const size_t count = size_groups(WINDOW_NUMBERS, sampler->length);
    if (!sampler->uniforms) {
        sampler->uniforms =
            memory_alloc(count * (1 + sampler->length), sizeof(double), "users' messages", err);
        if (!sampler->uniforms) {
            return false;
        }
        sampler->messages = sampler->uniforms + count;
    }
    random_uniforms(&sampler->key, 0, first, count, sampler->uniforms);

    const size_t threads = size_min(threads_available(), CHUNKS_PER_WINDOW);
    const struct window_loop self = {
        .loop = {read_chunk, count, size_groups(count, CHUNKS_PER_WINDOW), 0, threads, NULL, NULL},
        .sampler = sampler,
        .mailboxes = release_mailboxes(sampler->release, threads, err),
    };
    bool filled = false;
    if (self.mailboxes) {
        filled = chunks_run(&self.loop, NULL, err);
    }
    release_mailboxes_free(self.mailboxes, threads);
    sampler->first = first;
    sampler->count = filled ? count : 0;
    return filled;
}

const double *sampler_message(struct sampler *sampler, size_t draw, size_t *user, struct error *err)
{
    const bool held = draw >= sampler->first && draw - sampler->first < sampler->count;
    if (!held && !fill_window(sampler, draw, err)) {
        return NULL;
    }
    *user = user_at(sampler, draw - sampler->first);
    return sampler->messages + (draw - sampler->first) * sampler->length;
}

size_t sampler_user(const struct sampler *sampler, size_t draw)
{
    double uniform = 0;
    random_uniforms(&sampler->key, 0, draw, 1, &uniform);
    return user_for(sampler, uniform);
}

void sampler_free(struct sampler *sampler)
{
    memory_free(sampler->uniforms);
    sampler->uniforms = NULL;
    sampler->count = 0;
}
