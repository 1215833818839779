/* Summing over a release's messages on every thread. */
#include "privacy/server.h"

#include "base/chunks.h"
#include "base/memory.h"
#include "numeric/batch.h"

struct reading_loop {
    struct chunk_loop loop;
    const struct release *release;
    size_t first_user;
    const struct reading *reading;
    struct mailbox *mailboxes; /* one for each thread */
};

static void read_chunk(const struct chunk_loop *loop, const struct chunk *chunk)
{
    const struct reading_loop *self = (const struct reading_loop *)loop;
    struct mailbox *mailbox = &self->mailboxes[chunk->thread];
    for (size_t done = 0; done < chunk->count; done += mailbox->capacity) {
        const size_t count = size_min(mailbox->capacity, chunk->count - done);
        release_read(self->release, self->first_user + chunk->first + done, count, mailbox);
        const struct points messages = {mailbox->messages, count, mailbox->length};
        self->reading->add(self->reading, &messages, chunk->sum);
    }
}

/* Returns the size of a chunk, for messages of `length` numbers. A chunk has up to about 10,000
 * numbers. The chunks are even in number and about equal, so that two threads finish a short batch
 * together. */
static size_t users_per_chunk(size_t users, size_t length)
{
    const size_t most = size_max(1, 10000 / (length + 8));
    const size_t chunks = size_groups(users, most);
    return chunks > 1 ? size_groups(users, 2 * size_groups(chunks, 2)) : most;
}

bool server_sum(const struct release *release, struct users users, const struct reading *reading,
                double *sum, struct error *err)
{
    const size_t size = users_per_chunk(users.count, message_length(release_message(release)));
    const size_t threads =
        size_max(1, size_min(threads_available(), size_groups(users.count, size)));
    const struct reading_loop self = {
        .loop = {read_chunk, users.count, size, reading->width, threads, NULL, NULL},
        .release = release,
        .first_user = users.first,
        .reading = reading,
        .mailboxes = release_mailboxes(release, threads, err),
    };
    if (!self.mailboxes) {
        return false;
    }
    bool summed = chunks_run(&self.loop, sum, err);
    if (summed) {
        summed = release_check(release, self.mailboxes, threads, err);
    }
    release_mailboxes_free(self.mailboxes, threads);
    return summed;
}

static void add_messages(const struct reading *self, const struct points *messages, double *sum)
{
    batch_add(&(struct batch){messages->x, messages->count, self->width, NULL}, NULL, sum);
}

bool server_sum_messages(const struct release *release, struct users users, double *sum,
                         struct error *err)
{
    const struct reading reading = {message_length(release_message(release)), add_messages};
    return server_sum(release, users, &reading, sum, err);
}
