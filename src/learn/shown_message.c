/* Reading a release once more, for whoever inspects a learner. */
#include "learn/shown_message.h"

struct shown_message publish_sender(struct named_values *out, const struct release *release,
                                    size_t index)
{
    const size_t length = message_length(release_message(release));
    if (release_sender(release, index) > 0) {
        publish_number(out, BY_SERVER, "user", (double)release_sender(release, index),
                       "the sender: a private row, from 1");
    }
    struct error ignored;
    double *sent = publish_room(out, length), *truth = publish_secret_room(out, length);
    struct mailbox *mailbox = sent ? release_mailboxes(release, 1, &ignored) : NULL;
    if (!mailbox) {
        return (struct shown_message){0};
    }
    release_read(release, index, 1, mailbox);
    vector_copy(sent, mailbox->messages, length);
    release_mailboxes_free(mailbox, 1);
    if (truth && !release_truth(release, index, truth)) {
        truth = NULL;
    }
    return (struct shown_message){sent, truth};
}

const double *true_mean_message(struct named_values *out, const struct release *release,
                                struct users users)
{
    const size_t length = message_length(release_message(release));
    double *mean = publish_secret_room(out, 2 * length);
    for (size_t i = users.first; mean && i < users.first + users.count; i++) {
        if (!release_truth(release, i, mean + length)) {
            return NULL;
        }
        vector_add(mean, 1 / (double)users.count, mean + length, length);
    }
    return mean;
}
