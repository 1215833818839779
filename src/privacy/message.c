/* Making users' messages, a mailbox at a time. */
#include "privacy/message.h"

#include "base/memory.h"
#include "base/text.h"
#include "numeric/batch.h"
#include "numeric/tape.h"

#include <stdlib.h>

enum nonce { NONCE_NORMALS, NONCE_UNIFORMS };

/* About this many numbers of noise are drawn at a time: enough for ChaCha20 to run at full speed,
 * and few enough to stay in the first-level cache. */
enum { MAILBOX_NUMBERS = 2048 };

void row_map_apply(const struct row_map *map, const struct rows *rows, size_t first_user, double *z,
                   struct error *failure)
{
    if (map->apply) {
        map->apply(map, rows, z);
    } else {
        map->try_apply(map, rows, first_user, z, failure);
    }
}

size_t message_length(const struct message *message)
{
    size_t length = 0;
    for (size_t i = 0; i < message->part_count; i++) {
        length += message->parts[i].copies * message->parts[i].randomizer.d;
    }
    return length;
}

struct guarantee message_guarantee(const struct message *message)
{
    struct guarantee total = {0};
    for (size_t i = 0; i < message->part_count; i++) {
        const struct message_part *part = &message->parts[i];
        const struct guarantee one = randomizer_guarantee(&part->randomizer);
        for (size_t copy = 0; copy < part->copies; copy++) {
            total = guarantee_compose(total, one);
        }
    }
    return total;
}

void message_describe(const struct message *message, struct text *out)
{
    size_t reports = 0;
    for (size_t i = 0; i < message->part_count; i++) {
        reports += message->parts[i].copies;
    }
    text_printf(out, "%zu %s report%s%s", reports, message->parts[0].randomizer.type->name,
                plural(reports), message->parts[0].randomizer.type->script ? " (claimed)" : "");
}

bool message_write_definition(const struct message *message, struct text *out)
{
    text_printf(out, "%a %zu", message->radius, message->coordinate);
    for (size_t i = 0; i < message->part_count; i++) {
        const struct message_part *part = &message->parts[i];
        const struct randomizer *randomizer = &part->randomizer;
        if (part->quantity == QUANTITY_MAPPED) {
            return false;
        }
        text_printf(out, " %d %zu %s %zu %a", (int)part->quantity, part->copies,
                    randomizer->type->name, randomizer->d, randomizer->type->loss(randomizer));
        if (randomizer->type->script) {
            text_printf(out, " %a %s", randomizer->delta, randomizer->type->script);
        }
    }
    return true;
}

static struct noise_size message_noise_size(const struct message *message)
{
    struct noise_size total = {0};
    for (size_t i = 0; i < message->part_count; i++) {
        const struct noise_size one = message->parts[i].randomizer.noise;
        total.normals += message->parts[i].copies * one.normals;
        total.uniforms += message->parts[i].copies * one.uniforms;
    }
    return total;
}

/* Returns how many numbers the longest quantity of `message` has, for rows of `d` features. A map's
 * value may be far shorter than the row. */
static size_t quantity_room(const struct message *message, size_t d)
{
    size_t room = 1;
    for (size_t i = 0; i < message->part_count; i++) {
        const struct message_part *part = &message->parts[i];
        room = size_max(room, part->quantity == QUANTITY_MAPPED ? part->map->d : d);
    }
    return room;
}

bool mailbox_init(struct mailbox *mailbox, const struct message *message, size_t d,
                  struct error *err)
{
    const struct noise_size noise = message_noise_size(message);
    const size_t length = message_length(message);
    const size_t drawn = noise.normals + noise.uniforms;
    const size_t width = quantity_room(message, d);
    const size_t capacity = size_max(1, MAILBOX_NUMBERS / size_max(drawn, width));
    double *room = memory_resize(NULL, capacity * (length + drawn + 1 + width), sizeof *room,
                                 "users' messages", err);
    *mailbox = (struct mailbox){capacity, length, .messages = room, .noise = noise};
    if (!room) {
        return false;
    }
    mailbox->failure = xmalloc(sizeof *mailbox->failure);
    mailbox->failure->kind = ERROR_NONE;
    mailbox->normals = room + capacity * length;
    mailbox->uniforms = mailbox->normals + capacity * noise.normals;
    mailbox->clips = mailbox->uniforms + capacity * noise.uniforms;
    mailbox->quantities = mailbox->clips + capacity;
    return true;
}

void mailbox_free(struct mailbox *mailbox)
{
    memory_free(mailbox->messages);
    free(mailbox->failure);
    *mailbox = (struct mailbox){0};
}

/* Writes to `z` a built-in `quantity` of each row. `clips` holds each row's factor from
 * vector_clip_factor. */
INLINED void compute_quantities(const struct message *message, enum quantity quantity,
                                const struct rows rows, const double *clips, double *z)
{
    for (size_t user = 0; user < rows.count; user++) {
        const double *x = rows_at(&rows, user);
        const double y = rows.y[user];
        if (quantity == QUANTITY_Y) {
            z[user] = y;
        } else if (quantity == QUANTITY_COORDINATE) {
            z[user] = y * clips[user] * x[message->coordinate];
        } else {
            vector_scale(z + user * rows.d, (quantity == QUANTITY_YX ? y : 1) * clips[user], x,
                         rows.d);
        }
    }
}

/* Makes the messages of `rows` from their `noise`. Each stage (clipping, computing a quantity,
 * randomizing) is a short loop over all the users, which lets the processor overlap their work. */
VECTORISED(write_messages,
           (const struct message *message, const struct rows *rows, size_t first_user,
            struct noise noise, struct mailbox *mailbox),
           (message, rows, first_user, noise, mailbox))
{
    batch_clip_factors(&(struct batch){rows->x, rows->count, rows->d, NULL}, message->radius,
                       mailbox->clips);
    struct report_batch batch = {
        .z = mailbox->quantities,
        .count = rows->count,
        .normals = noise.normals,
        .uniforms = noise.uniforms,
        .noise_step = mailbox->noise,
        .reports = mailbox->messages,
        .report_step = mailbox->length,
        .failure = mailbox->failure,
    };
    for (size_t i = 0; i < message->part_count; i++) {
        const struct message_part *part = &message->parts[i];
        if (part->quantity == QUANTITY_MAPPED) {
            row_map_apply(part->map, rows, first_user, batch.z, mailbox->failure);
        } else {
            compute_quantities(message, part->quantity, *rows, mailbox->clips, batch.z);
        }
        batch.copies = part->copies;
        part->randomizer.type->report(&part->randomizer, &batch);

        const struct noise_size used = part->randomizer.noise;
        batch.normals += part->copies * used.normals;
        batch.uniforms += part->copies * used.uniforms;
        batch.reports += part->copies * part->randomizer.d;
    }
}

void message_send(const struct message *message, const struct random_key *key, size_t first_user,
                  const struct rows *rows, struct mailbox *mailbox)
{
    /* Every user takes the same amount of noise, and so owns a fixed stretch of each sequence. */
    const struct noise_size size = mailbox->noise;
    const struct noise noise = {
        tape_normals(key, NONCE_NORMALS, (uint64_t)first_user * size.normals,
                     rows->count * size.normals, mailbox->normals),
        tape_uniforms(key, NONCE_UNIFORMS, (uint64_t)first_user * size.uniforms,
                      rows->count * size.uniforms, mailbox->uniforms),
    };
    write_messages(message, rows, first_user, noise, mailbox);
}

bool mailbox_check(const struct mailbox *mailbox, bool public, struct error *err)
{
    const enum error_kind kind = mailbox->failure->kind;
    if (kind == ERROR_NONE || (!public && kind != ERROR_INTERRUPTED)) {
        return true;
    }
    *err = *mailbox->failure;
    return false;
}

void message_without_noise(const struct message *message, const struct rows *rows, size_t user,
                           double *out)
{
    const struct rows row = rows_slice(rows, 0, 1);
    const double clip = vector_clip_factor(rows->x, rows->d, message->radius);
    for (size_t i = 0; i < message->part_count; i++) {
        const struct message_part *part = &message->parts[i];
        for (size_t copy = 0; copy < part->copies; copy++, out += part->randomizer.d) {
            if (part->quantity == QUANTITY_MAPPED) {
                row_map_apply(part->map, &row, user, out, &(struct error){0});
                keep_in_ball(out, 1, part->map->d);
            } else {
                compute_quantities(message, part->quantity, row, &clip, out);
            }
        }
    }
}
